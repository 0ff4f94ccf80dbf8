"""Which moves of a game were wrong."""

import time
from dataclasses import replace

from nonoscan.errors import NoSolutionError, TimeLimitError
from nonoscan.play.session import NonogramSession, final_grid, mark_of, played
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Cell, Puzzle
from nonoscan.solver import Outcome, solve


def wrong_moves(session: NonogramSession, *, timeout: float) -> list[int]:
    """The positions in ``session.actions`` of the fills and marks that no solution allows."""
    judge = _Judge(played(session), time.monotonic() + timeout)
    if session.is_solved:
        judge.solutions.append(final_grid(session))
    return [
        position
        for position, action in enumerate(session.actions)
        if not judge.allows(Cell(action.y, action.x), mark_of(session, action))
    ]


class _Judge:
    """Remembers the solutions that it finds, so that few moves need a search of their own."""

    def __init__(self, puzzle: Puzzle, deadline: float) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        outcome = self._solve(puzzle, count=2)
        if outcome.verdict == "none":
            raise NoSolutionError(f"the puzzle has no solution: {outcome.reason}")
        self.solutions = list(outcome.solutions)
        self.settled = [list(row) for row in outcome.settled]

    def allows(self, cell: Cell, mark: str) -> bool:
        if mark == UNTOUCHED:
            return True
        if (settled := self.settled[cell.row][cell.column]) != UNTOUCHED:
            return settled == mark
        value = EMPTY if mark == CROSSED else mark
        if any(grid[cell.row][cell.column] == value for grid in self.solutions):
            return True
        givens = [row.copy() for row in self.settled]
        givens[cell.row][cell.column] = mark
        supposed = replace(self.puzzle, givens=tuple(map("".join, givens)))
        found = self._solve(supposed, count=1).solutions
        self.solutions += found
        if not (found or self.puzzle.colors):
            self.settled[cell.row][cell.column] = CROSSED if mark == FILLED else FILLED
        return bool(found)

    def _solve(self, puzzle: Puzzle, *, count: int) -> Outcome:
        seconds = self.deadline - time.monotonic()
        outcome = (
            solve(puzzle, timeout=seconds, count=count, explain=False) if seconds > 0 else None
        )
        if outcome is None or (outcome.verdict == "timeout" and not outcome.solutions):
            raise TimeLimitError("time ran out before the moves were checked; raise --timeout")
        return outcome
