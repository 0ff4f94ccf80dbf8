import math
from dataclasses import replace

import numpy as np
import pytest

import nonoscan
from nonoscan import Puzzle
from nonoscan.puzzle import COLOR_LETTERS, Line, Run, rgb
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.clues.ranking import Option
from scenes import camera, canvas
from scenes.dice import Dice
from scenes.drawn import boards
from scenes.drawn.page import compose
from scenes.drawn.samples import APP, BOAT, PRINT, SEED, TULIP, plain_order
from scenes.pictures import random_grid, random_marks
from scenes.truth import same_clues
from tests.vision.drawn import draw

BRIGHT = {"a": "#d63040", "b": "#2e8b48", "c": "#2050d0"}
NEAR = {"a": "#d63040", "b": "#c02838", "c": "#2050d0"}
BLACKS = {"a": "#000000", "b": "#1e1e1e"}
TWELVE = "000000 e6194b 3cb44b ffe119 4363d8 f58231 911eb4 42d4f4 f032e6 9a6324 808080 000075"


def read_back(puzzle, theme=PRINT, colored="box", **details):
    order = plain_order(puzzle, theme, 34, "boxes")
    order = replace(order, clue_style=replace(order.clue_style, colored=colored), **details)
    reading = nonoscan.extract(compose(Dice(SEED), order).image)
    assert reading.status != "doubtful"
    assert same_clues(reading.puzzle, puzzle)
    return reading.puzzle


@pytest.mark.parametrize(("colors", "colored"), [(BRIGHT, "box"), (BRIGHT, "ink"), (NEAR, "box")])
def test_the_palette_is_found(colors, colored):
    found = read_back(Puzzle.from_grid(TULIP.split(), colors=colors), colored=colored).colors
    for color in colors.values():
        assert min(math.dist(rgb(color), rgb(ours)) for ours in found.values()) < 30


def test_twelve_colours():
    colors = {letter: f"#{rgb}" for letter, rgb in zip(COLOR_LETTERS, TWELVE.split(), strict=False)}
    puzzle = Puzzle.from_grid(random_grid(Dice(0), 30, 24, 12), colors=colors)
    assert len(set("".join(puzzle.goal)) - {"."}) == len(read_back(puzzle).colors) == 12


def test_the_background_need_not_be_white():
    sky = (190, 220, 250)
    puzzle = read_back(Puzzle.from_grid(TULIP.split(), colors=BRIGHT), replace(PRINT, cell=sky))
    assert rgb(puzzle.background) == sky


@pytest.mark.parametrize("rows_played", [0, 2, 5])
@pytest.mark.parametrize(
    "goal",
    [
        ("aaa....", "aa...b.", ".....bb", "a...bbb", "aa...b."),
        ("aaa....", "aaa..bb", "....bbb", "aa..bbb", "aa...bb"),
    ],
)
def test_colours_that_never_touch_are_still_colours(goal, rows_played):
    puzzle = Puzzle.from_grid(goal, colors={"a": "#d63040", "b": "#2050d0"})
    read_back(puzzle, marks=goal[:rows_played] + ("." * 7,) * (5 - rows_played))


@pytest.mark.parametrize("seed", range(4))
def test_a_photo_of_colour_print(seed):
    puzzle = Puzzle.from_grid(TULIP.split(), colors=BRIGHT)
    sheet = draw(puzzle, theme=PRINT, pitch=40, holder="boxes", seed=2, margin=1).image
    photo, _ = camera.photograph(sheet, Dice(seed), digit_height=16, turn=5, monitor=False)
    assert same_clues(nonoscan.extract(photo).puzzle, puzzle)


def test_ink_that_bleeds_into_the_ground_makes_no_palette_of_boxes(held_out_fonts):
    shot = boards.screen(40004, colors=True)
    assert same_clues(nonoscan.extract(shot.image).puzzle, shot.puzzle)


def test_a_tinged_ink_on_a_coloured_box_is_no_further_colour(held_out_fonts):
    shot = boards.screen(60194, colors=True)
    assert same_clues(nonoscan.extract(shot.image).puzzle, shot.puzzle)


@pytest.mark.parametrize("seed", range(6))
def test_finished_clues_do_not_make_a_colour_puzzle(seed):
    puzzle = Puzzle.from_grid(BOAT.split()[:12])
    marks = random_marks(Dice(seed), puzzle.goal, 0.5, crosses=True)
    page = compose(Dice(seed), replace(plain_order(puzzle, APP, 40, "none"), marks=marks))
    assert nonoscan.extract(page.image).puzzle.colors == {}


@pytest.mark.parametrize(
    "name", ["nonochill-1", "nonogramsorg-1", "nonogramsorg-2", "picrossexporter-1"]
)
def test_real_colour_screenshots(shared, name):
    image = shared / "images" / "screens" / f"{name}.png"
    reading = nonoscan.extract(image)
    assert reading.status != "doubtful"
    assert same_clues(reading.puzzle, nonoscan.load(image.with_suffix(".non")))


def test_two_shades_of_one_ink_are_two_colours():
    shades = {"a": "#d63040", "b": "#1e5aaa", "c": "#3c78c3"}
    puzzle = Puzzle.from_grid(TULIP.split(), colors=shades)
    page = draw(puzzle, theme=PRINT, pitch=50, clues={"colored": "ink"})
    assert same_clues(nonoscan.extract(page.image).puzzle, puzzle)


def test_two_blacks_that_balance_are_one_ink():
    puzzle = Puzzle.from_grid(["aaa.b", "aaa..", "aaa..", ".....", "b.b.b"], colors=BLACKS)
    order = plain_order(puzzle, PRINT, 50, "none")
    order = replace(order, clue_style=replace(order.clue_style, colored="ink"))
    reading = nonoscan.extract(compose(Dice(SEED), order).image)
    assert (reading.status, dict(reading.puzzle.colors)) == ("sure", {})


def test_a_colour_must_be_in_both_the_rows_and_the_columns():
    def choice(row, column):
        clues = {Line("row", 0): Run(1, row), Line("column", 0): Run(1, column)}
        return {line: Option(0, (Run(1, "a"), run), ()) for line, run in clues.items()}

    candidates = Candidates({}, {"a": "#000000", "b": "#ff0000"})
    assert candidates.uses_palette(choice("b", "b"))
    assert not candidates.uses_palette(choice("b", "a"))
    assert not candidates.uses_palette(choice("a", "a"))


def test_a_colour_like_the_blank_cells_gets_another_background():
    colors = {"a": "#d63040", "b": "#ffffff", "c": "#2050d0"}
    puzzle = read_back(Puzzle.from_grid(TULIP.split(), colors=colors))
    assert "#ffffff" in puzzle.colors.values()
    assert math.dist(rgb(puzzle.background), rgb("#ffffff")) > 60


@pytest.mark.parametrize(
    "name", ["screens/gbaadvance-1.png", "fresh/bestcrosswords-2.png", "wild/grafilogika-2.gif"]
)
def test_real_palettes_have_just_the_true_colours(shared, name):
    image = shared / "images" / name
    found, true = nonoscan.extract(image).puzzle.colors, nonoscan.load(image.with_suffix(".non"))
    assert len(found) == len(true.colors)
    for color in true.colors.values():
        assert min(math.dist(rgb(color), rgb(ours)) for ours in found.values()) < 30


@pytest.mark.parametrize("every", [7, 11, 17, 23, 31])
def test_finished_clues_may_swap_their_ink_and_ground(every):
    puzzle = Puzzle.from_grid(TULIP.split(), colors=BRIGHT)
    boxes, inks = (
        draw(puzzle, theme=PRINT, holder="boxes", clues={"colored": how}) for how in ("box", "ink")
    )
    for number, swapped in list(zip(boxes.numbers, inks.numbers, strict=True))[::every]:
        x, y = number.box.centre
        slot = canvas.Box(x - 14, y - 14, x + 14, y + 14)
        shift = np.subtract(swapped.box.centre, (x, y))
        source = canvas.Box(*np.add(slot, np.tile(shift, 2)))
        canvas.region(boxes.image, slot)[:] = canvas.region(inks.image, source)
    reading = nonoscan.extract(boxes.image)
    assert reading.status != "doubtful"
    assert same_clues(reading.puzzle, puzzle)
