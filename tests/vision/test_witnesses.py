"""Where a solution proves little, the rest of the picture decides."""

import numpy as np
import pytest

from nonoscan import Puzzle
from scenes.dice import Dice
from scenes.drawn.impostors import counts_all_round
from tests.vision.drawn import assert_exact, draw, read_or_none

COUNTS = Puzzle.from_grid(["..#..", ".###.", "#####", ".##..", ".#..."])
OPPOSITE = {"row_sides": ("right",), "column_sides": ("bottom",)}
ALL_ROUND = {"row_sides": ("left", "right"), "column_sides": ("top", "bottom")}


def is_trusted(image):
    reading = read_or_none(np.ascontiguousarray(image))
    return reading is not None and reading.status != "doubtful"


def test_a_players_marks_show_that_counts_are_a_nonogram():
    solved = tuple(row.replace(".", "x") for row in COUNTS.goal)
    assert_exact(draw(COUNTS, pitch=50, clues=OPPOSITE, marks=solved).image, COUNTS)
    trees = ("#...#", ".....", ".....", "#..#.", "....#")
    assert not is_trusted(draw(COUNTS, pitch=50, clues=OPPOSITE, marks=trees).image)


def test_counts_that_are_repeated_on_the_far_sides_are_a_nonogram():
    assert_exact(draw(COUNTS, pitch=50, clues=ALL_ROUND).image, COUNTS)


@pytest.mark.parametrize("seed", range(8))
def test_other_counts_on_the_far_sides_are_another_game(seed):
    assert not is_trusted(counts_all_round(Dice(seed), "builtin"))
