"""Which numbers round a field are its clues."""

import pytest

from nonoscan import Puzzle
from nonoscan.vision.reader.layout.field import Layout
from scenes.dice import Dice
from scenes.drawn.captions import captioned
from scenes.pictures import detailed_grid
from tests.vision.drawn import assert_exact, draw, scene

DETAILED = Puzzle.from_grid(detailed_grid(Dice(2), 25, 20))


@pytest.mark.parametrize("seed", range(3))
def test_captions_beside_the_clues_are_left_out(seed):
    assert_exact(captioned(scene(), Dice(seed), "builtin").image)


def test_a_clue_far_longer_than_the_others_is_no_caption():
    goal = list(scene().puzzle.goal)
    goal[5] = "#." * 7 + "#"
    puzzle = Puzzle.from_grid(goal)
    assert_exact(draw(puzzle).image, puzzle)


def test_clues_that_reach_further_than_the_layout_network_sees(monkeypatch):
    def short_sighted(layout, side):
        cells = clue_cells(layout, side)
        presumed = (cells == 1).all(axis=0)
        return cells * (presumed | [side != "left" or at < 3 for at in range(len(presumed))])

    clue_cells = Layout.clue_cells
    monkeypatch.setattr(Layout, "clue_cells", short_sighted)
    goal = [row if at % 4 else "#.##.#.###.#.##" for at, row in enumerate(scene().puzzle.goal)]
    puzzle = Puzzle.from_grid(goal)
    assert_exact(draw(puzzle, holder="boxes").image, puzzle)


def test_deep_and_uneven_clues():
    assert_exact(draw(DETAILED, pitch=22).image, DETAILED)


@pytest.mark.parametrize("holder", ["none", "boxes"])
@pytest.mark.parametrize("first", [1, 2, 3])
def test_clues_that_count_up_are_no_line_numbers(holder, first):
    goal = [("#" * (first + row)).ljust(11, ".") + "#" * (1 + row % 2) for row in range(8)]
    puzzle = Puzzle.from_grid([row.ljust(13, ".") for row in goal])
    assert_exact(draw(puzzle, holder=holder).image, puzzle)
