"""Boards in play whose player crosses out the number of each finished run."""

from dataclasses import replace
from itertools import count

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Marks, Puzzle
from nonoscan.solver import solve
from scenes import pictures
from scenes.dice import Dice
from scenes.drawn import boards
from scenes.scene import Scene


def crossed_clues(seed: int, fonts: str = "held-out", *, mistakes: int = 0) -> Scene:
    """A puzzle with one solution, on screen or paper. Up to half its finished runs are crossed."""
    dice = Dice(f"crossed clues {seed}")
    paper = dice.chance(0.4)
    size = boards.random_size(dice, 20)
    orders = (boards.random_order(dice, size, fonts, paper=paper) for _ in count())
    order = next(one for one in orders if solve(one.puzzle).verdict == "unique")
    goal = order.puzzle.goal or ()
    marks = pictures.random_marks(dice, goal, dice.uniform(0.2, 0.8), crosses=dice.chance(0.7))
    for _ in range(mistakes):
        marks = _with_a_longer_run(dice, order.puzzle, marks)
    order = replace(
        order, marks=marks, pitch=dice.scale(22, 44), margin=2, least_digit=10,
        finished=dice.uniform(0.1, 0.5),
    )  # fmt: skip
    if paper:
        return boards.shoot(dice, order, dice.uniform(-8, 8))
    return boards.capture(dice, order, least_digit=9)


def _with_a_longer_run(dice: Dice, puzzle: Puzzle, marks: Marks) -> Marks:
    """Fills an empty cell at the end of a filled stretch of some row."""
    goal = puzzle.goal or ()
    places = [
        (row, column)
        for row, cells in enumerate(marks)
        for column in range(1, puzzle.width)
        if goal[row][column] == EMPTY and cells[column - 1] not in (UNTOUCHED, CROSSED)
    ]
    if not places:
        return marks
    row, column = dice.choice(places)
    longer = marks[row][:column] + marks[row][column - 1] + marks[row][column + 1 :]
    return (*marks[:row], longer, *marks[row + 1 :])
