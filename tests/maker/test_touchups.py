"""Single changes that leave one solution, and making a drawing unique round its givens."""

import random
from dataclasses import replace

from nonoscan import Puzzle, make, solve
from nonoscan.maker.budget import Budget
from nonoscan.maker.touchups import keeping_givens, single_changes
from nonoscan.puzzle import Cell

COLORS = {"a": "#000000", "b": "#dd0000"}


def puzzle_of(grid):
    return Puzzle.from_grid(grid, colors=None if "#" in "".join(grid) else COLORS)


def test_single_changes_are_just_those_that_trying_every_one_finds():
    chance, found = random.Random(4), 0
    for inks in ["#..", "ab...."] * 25:
        grid = ["".join(chance.choices(inks, k=5)) for _ in range(4)]
        if solve(puzzle_of(grid)).verdict != "multiple":
            continue
        tried = {
            (Cell(y, x), value): [*grid[:y], row[:x] + value + row[x + 1 :], *grid[y + 1 :]]
            for y, row in enumerate(grid)
            for x, old in enumerate(row)
            for value in set("".join(grid)) - {old}
        }
        right = {
            change for change, new in tried.items() if solve(puzzle_of(new)).verdict == "unique"
        }
        assert set(single_changes(puzzle_of(grid), Budget(None))) == right, grid
        found += len(right)
    assert found > 50


def test_a_given_stays_and_saves_the_change_that_it_makes_needless():
    plain = Puzzle.from_grid(["#....", ".#...", ".....", "#####"])
    assert solve(plain).verdict == "multiple"
    drawn = replace(plain, givens=["#....", *["....."] * 3])
    for unique in ("edit", "givens"):
        kept = keeping_givens(drawn, make(drawn, unique=unique, trim=False).puzzle, Budget(None))
        assert (kept.goal, kept.givens) == (drawn.goal, drawn.givens)
