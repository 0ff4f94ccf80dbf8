from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import nonoscan
from benchmarks import blame
from nonoscan import Puzzle
from nonoscan.puzzle import Line
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks import drawings
from nonoscan.vision.reader.marks.board import read_marks
from nonoscan.vision.reader.marks.states import CROSSED_CELL, UNTOUCHED_CELL
from nonoscan.vision.reader.records import sure_marks
from scenes import camera
from scenes.cuts import random_case
from scenes.dice import Dice
from scenes.drawn import mishaps
from scenes.drawn.page import compose
from scenes.drawn.samples import APP, BOAT, PRINT, SEED, TULIP, plain_order
from scenes.pictures import random_marks
from tests.vision.drawn import scene

PUZZLE = Puzzle.from_grid(BOAT.split()[:12])


def share_right(read, true):
    pairs = list(zip("".join(read), "".join(true), strict=True))
    return sum(ours == theirs for ours, theirs in pairs) / len(pairs)


def in_play(seed, puzzle=PUZZLE, theme=APP, holder="none"):
    marks = random_marks(Dice(seed), puzzle.goal, 0.4, crosses=True)
    order = replace(plain_order(puzzle, theme, 36, holder), marks=marks, margin=2)
    return compose(Dice(seed), order).image, marks


def test_marks_on_screens_with_cursors_and_shading():
    boards = [in_play(seed) for seed in range(10)]
    shares = [share_right(nonoscan.extract(image).marks, marks) for image, marks in boards]
    assert sum(shares) / len(shares) >= 0.98


def test_pencil_marks_in_photos():
    shares = []
    for seed in range(6):
        sheet, marks = in_play(seed, theme=PRINT, holder="boxes")
        photo, _ = camera.photograph(sheet, Dice(seed), digit_height=16, turn=-5, monitor=False)
        shares.append(share_right(nonoscan.extract(photo).marks, marks))
    assert sum(shares) / len(shares) >= 0.97


def test_marks_have_their_colours():
    colors = {"a": "#902030", "b": "#2e8b48", "c": "#f0b428"}
    image, marks = in_play(SEED, Puzzle.from_grid(TULIP.split(), colors=colors), holder="boxes")
    assert nonoscan.extract(image).marks == marks


def test_a_players_mistake_is_read_as_it_stands():
    marks = ("#......x.......", *["." * 15] * 9, "#" * 15, "x" + "." * 14)
    page = compose(Dice(SEED), replace(plain_order(PUZZLE, APP, 36, "none"), marks=marks))
    reading = nonoscan.extract(page.image)
    assert (reading.status, reading.marks, reading.unsure_marks) == ("sure", marks, ())


@pytest.mark.parametrize(
    ("row", "confidence", "unsure"), [(0, 0.9999, ()), (0, 0.96, ((0, 0),)), (5, 0.96, ())]
)
def test_a_mistake_on_a_repaired_line_is_no_surer_than_the_reading(row, confidence, unsure):
    solved = tuple(row.replace(".", "x") for row in PUZZLE.goal)
    assert solved[0][0] == "x"
    board = scene(PUZZLE, marks=("#" + solved[0][1:], *solved[1:]))
    cells = map_cells(Rectified(Sampler(board.image), board.lattice(3)))
    layout = Layout(cells, Extent(3, 3, 3 + PUZZLE.height, 3 + PUZZLE.width))
    read = read_marks(layout, {}, solved, [Line("row", row), Line("row", 7)], confidence)
    assert (read.marks, read.unsure) == (board.marks, unsure)


def test_real_marks(shared):
    read, true = [], []
    for path in sorted((shared / "images" / "screens").glob("*.marks")):
        read += nonoscan.extract(path.with_suffix(".png")).marks
        true += path.read_text().split()
    assert share_right(read, true) >= 0.98


@pytest.mark.parametrize("thing", ["finger", "dialog", "pointer"])
@pytest.mark.parametrize("seed", range(2))
def test_cells_under_something_are_never_misread(thing, seed):
    marks = random_marks(Dice(seed), PUZZLE.goal, 0.4, crosses=True)
    reading = nonoscan.extract(mishaps.covered(scene(PUZZLE, marks=marks), Dice(seed), thing).image)
    assert all(
        seen in (".", true)
        for seen, true in zip("".join(sure_marks(reading)), "".join(marks), strict=True)
    )
    assert len(reading.unsure_marks) >= 4 * (thing != "pointer")


@pytest.mark.parametrize("seed", range(3))
def test_a_sparkle_is_no_mistake(seed):
    marks = random_marks(Dice(seed), PUZZLE.goal, 0.4, crosses=True)
    image = mishaps.covered(scene(PUZZLE, marks=marks), Dice(seed), "sparkle").image
    read = "".join(sure_marks(nonoscan.extract(image)))
    assert all(
        one in (".", true.replace(".", "x"))
        for one, true in zip(read, "".join(PUZZLE.goal), strict=True)
    )


def test_faint_dots_in_the_empty_lines_alone_are_crosses():
    puzzle = Puzzle.from_grid(["." * 15, *BOAT.split()[3:14]])
    page = scene(puzzle, theme=PRINT)
    for column in range(puzzle.width):
        x, y = page.field.at(0.5, column + 0.5).round().astype(int)
        page.image[y - 2 : y + 2, x - 2 : x + 2] = 200
    assert nonoscan.extract(page.image).marks == ("x" * 15, *["." * 15] * 11)


def test_a_filled_diagonal_is_no_row_of_crosses():
    marks = tuple("." * at + "#" + "." * (4 - at) for at in range(5))[::-1]
    puzzle = Puzzle.from_grid(marks[::-1])
    assert nonoscan.extract(scene(puzzle, pitch=50, marks=marks).image).marks == marks


def test_a_pale_fill_is_read_where_the_board_has_no_other():
    page = scene(PUZZLE, theme=PRINT)
    marks = (*PUZZLE.goal[:6], *["." * PUZZLE.width] * 6)
    for row, column in np.argwhere(np.array([*map(list, marks)]) == "#"):
        x, y = page.field.at(row + 0.5, column + 0.5).round().astype(int)
        reach = round(min(page.field.pitch) / 2) - 2
        page.image[y - reach : y + reach + 1, x - reach : x + reach + 1] = 215
    reading = nonoscan.extract(page.image)
    assert (reading.marks, reading.unsure_marks) == (marks, ())


def test_a_lone_counter_is_no_mistake(held_out_fonts):
    assert blame.judge(*blame.board(80206, mistaken=False)) == "not accused"


@pytest.mark.parametrize("seed", [50074, 50215])
def test_a_lone_wrong_cross_among_stars_and_counters_is_found(seed, held_out_fonts):
    assert blame.judge(*blame.board(seed, mistaken=True)) == "found"


@pytest.mark.parametrize("seed", [80016, 80115])
def test_a_lone_wrong_dot_is_found(seed, held_out_fonts):
    assert blame.judge(*blame.board(seed, mistaken=True)) == "found"


def drawn(close_ups):
    """The pictures that ``drawing`` gets of the first cell, where the others are untouched."""
    states = np.array([CROSSED_CELL] + [UNTOUCHED_CELL] * (len(close_ups) - 1))
    looks = SimpleNamespace(close_ups=np.stack(close_ups).astype(np.uint8))
    cells = SimpleNamespace(looks=looks, states=states, hidden=np.zeros(len(states), bool))
    return drawings.pictures_of(cells, np.array([0]))[0].astype(int)


def test_a_drawing_is_the_same_turned_mirrored_or_in_other_colours():
    cell = np.random.default_rng(0).integers(0, 256, (19, 19, 3))
    blank = np.full_like(cell, 200)
    own = drawn([cell, blank, blank])
    assert np.array_equal(drawn([np.rot90(cell), blank, blank]), np.rot90(own))
    assert np.array_equal(drawn([cell[::-1], blank, blank]), own[::-1])
    assert np.array_equal(drawn([255 - cell[..., ::-1], 255 - blank, 255 - blank]), own)
    assert own.any() and not drawn([blank] * 3).any()


def test_drawings_are_judged_the_same_in_batches(monkeypatch):
    looks = SimpleNamespace(close_ups=np.random.default_rng(0).integers(0, 256, (7, 19, 19, 3)))
    cells = SimpleNamespace(looks=looks, states=np.zeros(7, int), hidden=np.zeros(7, bool))
    whole = drawings.chances_of(cells, np.arange(7))
    monkeypatch.setattr(drawings, "BATCH", 3)
    assert drawings.chances_of(cells, np.arange(7)) == pytest.approx(whole, abs=1e-5)


def test_a_drawing_is_what_a_cell_adds_to_the_likest_untouched_one():
    glossy, other = np.random.default_rng(0).integers(0, 200, (2, 19, 19, 3))
    dotted = glossy.copy()
    dotted[9, 9] = 255
    assert np.argwhere(drawn([dotted, other, glossy])[..., 0]).tolist() == [[8, 8]]


@pytest.mark.parametrize("seed", [80264, 80442])
def test_untouched_cells_that_all_bear_one_sign_are_no_mistakes(seed, held_out_fonts):
    assert blame.judge(*blame.board(seed, mistaken=False)) == "not accused"


def test_dashes_on_untouched_cells_are_not_blamed_beside_a_true_mistake(held_out_fonts):
    assert blame.judge(*blame.board(50036, mistaken=True)) == "found"


@pytest.mark.parametrize("seed", [3018, 3028])
def test_shading_that_agrees_with_the_solution_is_no_mark(seed, held_out_fonts):
    reading = nonoscan.join(random_case(seed).parts)
    assert reading.status != "doubtful" and set("".join(sure_marks(reading))) == {"."}
