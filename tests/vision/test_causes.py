"""Pictures that show no whole puzzle are never trusted, and say what is wrong."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import nonoscan
from nonoscan import Line, Puzzle, Run
from scenes import canvas
from scenes.dice import Dice
from scenes.drawn import mishaps
from scenes.drawn.impostors import IMPOSTORS, hexagons
from scenes.drawn.samples import PRINT
from tests.vision.drawn import PUZZLE, assert_exact, causes_of, draw, scene


def test_a_trusted_reading_has_no_causes():
    assert assert_exact(draw().image).causes == ()


@pytest.mark.parametrize("side", mishaps.SIDES)
def test_a_cut_names_its_side(side):
    assert causes_of(mishaps.cut(scene(), Dice(1), side).image)[0] == ("cut-off", side)


def test_the_side_is_as_the_image_is_shown():
    turned = np.rot90(mishaps.cut(scene(), Dice(1), "bottom").image)
    assert causes_of(turned)[0] == ("cut-off", "right")


def test_a_cut_that_leaves_a_solvable_puzzle_is_not_trusted():
    page = draw(Puzzle.from_grid([".###.", "##.##", "#####", ".....", "....."]), pitch=50)
    assert ("cut-off", "bottom") in causes_of(page.image[: round(page.field.box.top + 3.4 * 50)])


@pytest.mark.parametrize("seed", range(2))
def test_hexagons_are_named(seed):
    with pytest.raises(nonoscan.NoPuzzleError, match="hexagons") as refusal:
        nonoscan.extract(hexagons(Dice(seed), "builtin"))
    assert [(one.cause, one.variant) for one in refusal.value.causes] == [
        ("other-puzzle", "hexagons")
    ]


def test_a_close_crop_is_no_cut():
    page = draw()
    assert_exact(page.image[: round(page.field.box.bottom) + 2, : round(page.field.box.right) + 2])


def test_a_banner_over_the_last_rows_is_a_cover():
    assert causes_of(mishaps.bannered(scene(), Dice(1), "bottom").image)[0].cause == "covered"


@pytest.mark.parametrize("row", [3, 5, 9])
def test_a_blot_on_one_clue_is_the_first_doubt_and_spoils_no_other(row):
    line = Line("row", row)
    reading = nonoscan.extract(mishaps.blotted(scene(), Dice(row), line).image)
    assert (reading.doubts[0].line, reading.causes[0].cause) == (line, "covered")
    assert all(reading.puzzle.clue(at) == PUZZLE.clue(at) for at in PUZZLE.lines() if at != line)


def test_a_blot_on_a_clue_of_one_number_is_worked_out():
    image = mishaps.blotted(scene(), Dice(1), Line("row", 1)).image
    assert [one.line for one in assert_exact(image).repairs] == [Line("row", 1)]


def test_a_typed_clue_settles_a_covered_one_and_keeps_the_marks():
    marks = (PUZZLE.goal[0], *["." * 15] * 11)
    image = mishaps.blotted(scene(marks=marks), Dice(5), Line("row", 5)).image
    typed = " ".join(str(run.length) for run in PUZZLE.rows[5])
    assert assert_exact(image, fix=[f"row 6: {typed}"]).marks == marks
    assert nonoscan.extract(image, fix=["row 6: 1"]).status == "doubtful"


def test_a_misprint_is_called_one():
    rows = (*PUZZLE.rows[:10], (Run(8),), *PUZZLE.rows[11:])
    assert causes_of(draw(replace(PUZZLE, rows=rows)).image) == (("misprint", None),)


@pytest.mark.parametrize("length", [1, 8, 12, 13])
def test_a_misprint_is_doubtful_and_written_as_printed(length):
    rows = (*PUZZLE.rows[:10], (Run(length),), *PUZZLE.rows[11:])
    reading = nonoscan.extract(draw(replace(PUZZLE, rows=rows)).image)
    assert (reading.status, reading.puzzle.rows) == ("doubtful", rows)
    assert Line("row", 10) in dict(reading.doubts)


def test_a_misprint_too_long_for_a_small_puzzle_is_still_a_puzzle():
    small = Puzzle.from_grid([".###.", "##.##", "#####", ".#.#.", "##..."])
    rows = (*small.rows[:4], (Run(9),))
    reading = nonoscan.extract(draw(replace(small, rows=rows), pitch=50).image)
    assert (reading.status, reading.puzzle.rows) == ("doubtful", rows)
    assert Line("row", 4) in dict(reading.doubts)


@pytest.mark.parametrize("color", [(0, 0, 0), (255, 255, 255), (220, 40, 40)])
def test_a_covered_number_is_worked_out_or_doubted(color):
    page, line = draw(), Line("column", 6)
    number = next(n for n in page.numbers if (n.side, n.position) == ("top", 6))
    canvas.fill(page.image, number.box.inset(-3), color, 5)
    reading = nonoscan.extract(page.image)
    if reading.status == "doubtful":
        assert line in dict(reading.doubts)
    else:
        assert [one.line for one in reading.repairs] == [line]
        assert reading.puzzle.columns == PUZZLE.columns


@pytest.mark.parametrize("share", [0.7, 1.2])
def test_a_clue_cut_off_by_the_edge_is_doubtful(share):
    page = draw()
    outermost = min(page.numbers, key=lambda number: number.box.left)
    reading = nonoscan.extract(page.image[:, round(outermost.box.at(share, 0)[0]) :].copy())
    assert reading.status == "doubtful"
    assert Line("row", outermost.position) in dict(reading.doubts)
    assert reading.causes[0] == ("cut-off", "left")


def test_a_missing_block_of_clues_is_explained():
    page = draw()
    with pytest.raises(nonoscan.NoPuzzleError, match="cut off at the left"):
        nonoscan.extract(page.image[:, round(page.field.box.left) - 3 :].copy())


def test_a_shrunken_screenshot_gets_advice_for_screenshots():
    image = draw(theme=PRINT, holder="boxes", clues={"height": 11}).image
    tiny = cv2.resize(image, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    try:
        advice = " ".join(nonoscan.extract(tiny).notes)
    except nonoscan.NoPuzzleError as error:
        advice = str(error)
    assert "too small to read: zoom in" in advice


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("impostor", IMPOSTORS)
def test_other_grids_hold_no_puzzle(impostor, seed):
    with pytest.raises(nonoscan.NoPuzzleError):
        nonoscan.extract(impostor(Dice(seed), "builtin"))


def test_one_count_to_a_line_at_the_right_and_below_is_another_game():
    counts = Puzzle.from_grid(["..#..", ".###.", "#####", ".##..", ".#..."])
    sides = {"row_sides": ("right",), "column_sides": ("bottom",)}
    assert causes_of(draw(counts, pitch=50, clues=sides).image)[0].cause == "other-puzzle"
    assert_exact(draw(counts, pitch=50).image, counts)
