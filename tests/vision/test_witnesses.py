"""Where a solution proves little, the rest of the picture decides."""

import numpy as np
import pytest

from benchmarks.accuracy import judge
from nonoscan import Puzzle
from scenes.dice import Dice
from scenes.drawn import boards
from scenes.drawn.impostors import counts_all_round, route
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


@pytest.mark.parametrize("seed", range(8))
def test_the_counts_of_a_path_with_its_pieces_are_another_game(seed):
    assert not is_trusted(route(Dice(seed), "builtin"))


@pytest.mark.parametrize("seed", [50169, 60392])
def test_a_small_colour_puzzle_is_not_trusted_in_black_and_white(seed, held_out_fonts):
    """One has fills of two colours and faint clues. In the other, one colour is nearly finished."""
    shot = boards.small(seed)
    assert judge(read_or_none(shot.image), shot.puzzle) in ("exact", "flagged")


def test_the_lanes_of_the_clues_on_a_turned_page_add_no_empty_line(held_out_fonts):
    """The layout network takes them for field only when it sees the board by itself."""
    shot = boards.photo(60245)
    assert judge(read_or_none(shot.image), shot.puzzle) in ("exact", "flagged")
