"""Asks the solver about a reading, for a set number of steps."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Grid, Line, Marks, Puzzle, rows_of
from nonoscan.solver.engine import board_of, core
from nonoscan.solver.reasons import imbalance
from nonoscan.vision.reader import budget

QUICK, PATIENT = 15.0, 400.0
"""Units of work for one reading among many, and for the likeliest."""
BEYOND_LUCK = 225
"""With so many cells between printed clues, a wrong reading hardly ever has a solution."""


class Checked(NamedTuple):
    verdict: Literal["none", "unique", "multiple", "open"]
    """``open``: the totals agree and probing meets no contradiction, but no solution was found."""
    solutions: tuple[Grid, ...] = ()
    shared: Marks = ()
    """Cells that are proven to be the same in every solution."""

    @property
    def stands(self) -> bool:
        return self.verdict != "none"


REFUTED = Checked("none")


def check(
    puzzle: Puzzle, work: budget.Budget, allowed: float, free: Collection[Line] = ()
) -> Checked:
    """Lines in ``free`` have no clue."""
    work.spend(budget.SOLVER_CELL * puzzle.width * puzzle.height)
    if imbalance(puzzle, free):
        return REFUTED
    board, steps = board_of(puzzle, free), allowed * core.STEPS_PER_SECOND / 1000
    board.propagate()
    if UNTOUCHED in board.marks():
        board.probe(steps / 4)
    if board.refuted:
        return REFUTED
    marks = board.marks()
    shared = rows_of(marks, puzzle.width)
    if UNTOUCHED not in marks:
        return Checked("unique", (rows_of(marks.replace(CROSSED, EMPTY), puzzle.width),), shared)
    grids: list[Grid] = []
    while len(grids) < 2 and (grid := board.search(steps / 2)):
        grids.append(rows_of(grid, puzzle.width))
        board.exclude(grid)
    if len(grids) == 2:
        return Checked("multiple", tuple(grids), shared)
    if board.refuted:
        solved = tuple(row.replace(EMPTY, CROSSED) for grid in grids for row in grid)
        return Checked("unique", tuple(grids), solved) if grids else REFUTED
    work.spend(allowed)
    return Checked("open", tuple(grids), shared)
