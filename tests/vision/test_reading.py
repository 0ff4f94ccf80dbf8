"""Each test draws a known puzzle in one kind of style or with one kind of fault, and reads it."""

import numpy as np
import pytest

import nonoscan
from benchmarks.accuracy import DISTORTIONS, judge
from nonoscan import Puzzle
from scenes import camera, canvas
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn import boards, clutter, quirky, squared, terminal
from scenes.drawn.impostors import crossword
from scenes.drawn.samples import PRINT, plain_order
from scenes.pictures import random_grid
from scenes.truth import right_lines
from scenes.typeface import choose_typeface
from tests.vision.drawn import DARK, PUZZLE, assert_exact, draw, read_or_none

STYLES = {
    "dark": {"theme": DARK},
    "boxed clues": {"theme": PRINT, "holder": "boxes"},
    "pills": {"holder": "pills"},
    "thick frame round thin lines": {"field": {"frame": 6, "rule": 1, "heavy_rule": 1}},
    "round tiles": {"theme": DARK, "field": {"build": "tiles", "rule": 4, "radius": 6}},
    "fifth rules only": {"field": {"build": "fifths"}},
    "no rules": {"theme": DARK, "field": {"build": "bare"}},
    "chequered": {"field": {"build": "chequered"}},
    "oblong cells": {"field": {"pitch": (44, 30)}},
    "clues right and below": {"clues": {"row_sides": ("right",), "column_sides": ("bottom",)}},
    "clues all round": {
        "clues": {"row_sides": ("left", "right"), "column_sides": ("top", "bottom")}
    },
    "clues set away": {"clues": {"gap": 45}},
    "small digits": {"pitch": 60, "clues": {"height": 10}},
    "small cells": {"theme": PRINT, "pitch": 10, "holder": "rules", "clues": {"slots": True}},
    "solved": {"marks": PUZZLE.goal},
}


@pytest.mark.parametrize("style", STYLES)
def test_style(style):
    assert_exact(draw(**STYLES[style]).image)


@pytest.mark.parametrize(("width", "height", "pitch"), [(3, 3, 60), (4, 9, 40), (100, 100, 24)])
def test_size(width, height, pitch):
    puzzle = Puzzle.from_grid(random_grid(Dice(2), width, height))
    assert_exact(draw(puzzle, theme=PRINT, pitch=pitch, holder="boxes").image, puzzle)


@pytest.mark.parametrize("sides", [("left", "top"), ("right", "bottom")])
@pytest.mark.parametrize("boxed", [False, True])
def test_digits_a_tenth_of_a_cell_tall(sides, boxed):
    puzzle = Puzzle.from_grid([".###.", "##.##", "#####", ".#.#.", "##..."])
    clues = {"height": 10, "row_sides": sides[:1], "column_sides": sides[1:], "gap": 4}
    clues |= {"slots": boxed, "cell_steps": boxed}
    assert_exact(draw(puzzle, pitch=100, clues=clues, margin=0.5).image, puzzle)


def test_empty_lines_at_the_edges_are_kept():
    puzzle = Puzzle.from_grid(["." * 16, *(row + "." for row in PUZZLE.goal)])
    assert_exact(draw(puzzle).image, puzzle)


@pytest.mark.parametrize("build", ["ruled", "tiles", "chequered"])
@pytest.mark.parametrize("seed", range(3))
def test_a_run_of_empty_lines_is_kept_with_or_without_zeros(build, seed):
    puzzle = Puzzle.from_grid([*(row + ".." for row in PUZZLE.goal), *["." * 17] * 3])
    marks = ("." * 17,) * 12 + ("x" * 17,) * 3
    assert_exact(draw(puzzle, field={"build": build}, marks=marks, seed=seed).image, puzzle)


def test_a_dash_marks_an_empty_line():
    puzzle = Puzzle.from_grid([*(row + "." for row in PUZZLE.goal), "." * 16])
    page = draw(puzzle, theme=PRINT, holder="rules")
    for zero in (number for number in page.numbers if not number.value):
        canvas.fill(page.image, zero.box.inset(-2), PRINT.page)
        canvas.stroke(page.image, [zero.box.at(0, 0.5), zero.box.at(1, 0.5)], PRINT.ink, 1)
    assert_exact(page.image, puzzle)


def test_a_crossword_further_along_does_not_lengthen_the_field():
    board = draw(theme=PRINT, holder="rules", margin=0).image
    page = np.full((1000, 1400, 3), 255, np.uint8)
    page[40 : 40 + len(board), 20 : 20 + board.shape[1]] = board
    beside = crossword(Dice(1), "builtin")[:700, :700]
    page[280 : 280 + len(beside), 690 : 690 + beside.shape[1]] = beside
    assert_exact(page)


def test_prose_under_the_field_is_no_row():
    page = draw(theme=PRINT, holder="rules")
    image = np.pad(page.image, ((0, 120), (0, 0), (0, 0)), constant_values=255)
    face = choose_typeface(Dice(0), 11, "builtin")
    for line in range(3):
        spot = image.shape[1] / 2, page.field.box.bottom + 22 + 18 * line
        canvas.stamp(image, face.write(clutter.PROSE).mask, spot, PRINT.ink)
    assert_exact(image)


def test_a_heading_of_figures_above_the_clues_is_no_clue():
    page = draw(theme=PRINT, clues={"height": 11})
    image = np.pad(page.image, ((60, 0), (0, 0), (0, 0)), constant_values=255)
    top = 60 + min(number.box.top for number in page.numbers)
    heading = choose_typeface(Dice(0), 11, "builtin").write("#611 - 15x12 - 00:00").mask
    canvas.stamp(image, heading, (page.field.box.centre[0], top - 24), PRINT.ink)
    assert_exact(image)


@pytest.mark.parametrize("seed", range(3))
def test_a_puzzle_in_a_spreadsheet(seed):
    page = draw(theme=PRINT, holder="boxes", margin=0, field={"frame": 3})
    board = np.pad(page.image, ((70, 200), (70, 200), (0, 0)), constant_values=255)
    field, sheet = page.field.seen_from(Box(-70, -70, 0, 0)), np.full_like(board, 255)
    puzzle = Box(70, 70, field.box.right, field.box.bottom)
    squared.draw_squared_paper(sheet, Dice(seed), field, PRINT)
    face = choose_typeface(Dice(0), 11, "builtin")
    squared.draw_headings(sheet, Dice(seed), field, PRINT, face, puzzle)
    canvas.region(sheet, puzzle.inset(-1))[:] = canvas.region(board, puzzle.inset(-1))
    assert_exact(sheet)


def test_boards_in_a_terminal_are_mostly_exact_and_never_silently_wrong():
    order = plain_order(PUZZLE, DARK, 26, "none")
    pages = [terminal.compose(Dice(seed), order) for seed in range(10)]
    outcomes = [judge(read_or_none(page.image), PUZZLE) for page in pages]
    assert "silently wrong" not in outcomes
    assert outcomes.count("exact") >= 8


@pytest.mark.parametrize("name", DISTORTIONS)
def test_distortion(name):
    assert_exact(DISTORTIONS[name](draw().image))


def test_digits_that_look_the_same_on_their_heads_are_turned_by_where_the_clues_stand():
    ones = Puzzle.from_grid(["#.#.#..", ".......", "#.#....", ".......", "#......"])
    page = draw(ones, theme=PRINT, pitch=40)
    assert_exact(np.rot90(page.image, 2), ones)


@pytest.mark.parametrize("turn", [-8, 45, 97, 185])
def test_photo(turn):
    sheet = draw(theme=PRINT, pitch=36, holder="boxes").image
    assert_exact(camera.photograph(sheet, Dice(turn), digit_height=16, turn=turn, monitor=False)[0])


@pytest.mark.parametrize("render", [boards.screen, boards.photo, boards.padded])
def test_random_scenes_are_mostly_exact_and_never_silently_wrong(render):
    shots = [render(seed, "builtin") for seed in range(20)]
    outcomes = [judge(read_or_none(shot.image), shot.puzzle) for shot in shots]
    assert "silently wrong" not in outcomes
    assert outcomes.count("exact") >= 17


SMALL = (".###.", "##.##", "#####", ".#.#.", "##...")
BOXES = {"slots": True, "cell_steps": True}
TRAPS = {
    "clues at another pitch than the cells": (SMALL, {"holder": "boxes", "clues": {"height": 9}}),
    "a line of empty boxes before the clues": (SMALL, {"holder": "boxes", "clues": {"gap": 40}}),
    "an empty column beside the clues": (
        tuple("." + row for row in SMALL), {"holder": "boxes", "clues": BOXES},
    ),
    "two empty columns beside the clues": (tuple(".." + row for row in SMALL), {"holder": "rules"}),
    "an empty row under the clues": ((".....", *SMALL), {"holder": "boxes", "clues": BOXES}),
    "tiny digits": (SMALL, {"pitch": 90, "clues": {"height": 9}}),
    "clues that balance without their outer numbers": (("#.#", "...", "#.#", "#.#"), {}),
    "empty lines in a field with no rules": (
        (*(row + "." for row in SMALL), "......"), {"field": {"build": "bare"}},
    ),
}  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("trap", TRAPS)
def test_a_wrong_reading_that_solves_is_never_sure(trap, seed):
    grid, style = TRAPS[trap]
    puzzle = Puzzle.from_grid(grid)
    image = draw(puzzle, **{"theme": PRINT, "pitch": 40, "seed": seed} | style).image
    assert judge(read_or_none(image), puzzle) in ("exact", "flagged")


@pytest.mark.parametrize("kind", quirky.LOOKS)
def test_rarer_kinds_are_mostly_exact_and_never_silently_wrong(kind):
    shots = [quirky.scene(kind, seed, "builtin") for seed in range(3)]
    outcomes = [judge(read_or_none(shot.image), shot.puzzle) for shot in shots]
    assert "silently wrong" not in outcomes
    # Terminals are the weakest kind. Three scenes say too little of them, so ten are tested above.
    assert outcomes.count("exact") >= 2 or kind == "terminal"


def test_lone_commas_before_a_clue_are_no_digits():
    page = draw(theme=PRINT, pitch=36)
    image = np.pad(page.image, ((0, 0), (60, 0), (0, 0)), constant_values=255)
    comma = choose_typeface(Dice(0), 16, "builtin").write(",").mask
    for row in range(PUZZLE.height):
        box = min(one.box for one in page.numbers if (one.side, one.position) == ("left", row))
        for step in (20, 40):
            canvas.stamp(image, comma, (60 + box.left - step, box.bottom), PRINT.ink)
    assert_exact(image)


def test_a_mirrored_picture():
    assert_exact(draw().image[:, ::-1])


def test_the_largest_of_several_puzzles_comes_first():
    small = Puzzle.from_grid(random_grid(Dice(5), 7, 6))
    page = np.full((700, 1300, 3), 255, np.uint8)
    for puzzle, left in ((small, 20), (PUZZLE, 520)):
        part = draw(puzzle, theme=PRINT, holder="boxes", margin=0).image
        page[40 : 40 + len(part), left : left + part.shape[1]] = part
    assert "2 puzzles" in assert_exact(page).notes[0]
    assert [one.puzzle.rows for one in nonoscan.extract_all(page)] == [PUZZLE.rows, small.rows]


@pytest.mark.parametrize("given", ["size", "corners", "both"])
def test_size_and_corners(given):
    page = draw()
    left, top, right, bottom = page.field.box
    corners = [(left + 2, top - 1), (right, top + 2), (right - 1, bottom), (left, bottom + 2)]
    options = {"size": (15, 12), "corners": corners}
    assert_exact(page.image, **(options if given == "both" else {given: options[given]}))


def test_corners_and_size_find_a_field_that_shows_no_lattice():
    page = draw(theme=PRINT, field={"build": "bare"})
    left, top, right, bottom = page.field.box
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    assert_exact(page.image, size=(15, 12), corners=corners)


def test_corners_settle_an_empty_edge_that_nothing_else_shows():
    page = draw(theme=PRINT, field={"build": "bare"})
    left, top, right, bottom = page.field.box
    corners = [(left, top), (right + 30, top), (right + 30, bottom), (left, bottom)]
    wider = Puzzle(PUZZLE.rows, [*PUZZLE.columns, []])
    image = np.pad(page.image, ((0, 0), (0, 60), (0, 0)), mode="edge")
    assert_exact(image, wider, size=(16, 12), corners=corners)


def test_each_stage_leaves_a_picture(tmp_path):
    assert_exact(draw().image, debug=tmp_path)
    stages = {path.stem.split("-")[1] for path in tmp_path.glob("*.png")}
    assert stages == {"input", "lattice", "layout", "strips", "numbers"}


def test_tesseract_reads_a_plain_sheet(program):
    program("tesseract")
    reading = nonoscan.extract(draw(theme=PRINT, pitch=40, holder="boxes").image, ocr="tesseract")
    assert right_lines(reading.puzzle, PUZZLE) >= 25
    assert judge(reading, PUZZLE) != "silently wrong"


def test_missing_tesseract_says_how_to_install_it(cli, samples):
    done = cli("extract", samples / "screenshot.png", "--ocr", "tesseract", env={"PATH": ""})
    assert done.returncode == 2
    assert "apt install tesseract-ocr" in done.stderr
