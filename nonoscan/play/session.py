"""A game, replayed."""

from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter

from nonoscan.errors import InputError
from nonoscan.play.actions import NonogramAction, in_utc
from nonoscan.play.clues import NonogramClues, puzzle_of
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Grid, Puzzle

_MARKS = {
    NonogramAction.ActionType.F: FILLED,
    NonogramAction.ActionType.M: CROSSED,
    NonogramAction.ActionType.C: UNTOUCHED,
}


class NonogramSession:
    """One player's game. ``actions`` are in order of time, and ``cells[y][x]`` is the result.

    ``str()`` gives the final grid, with ``X`` for a filled cell and ``.`` for any other.
    """

    def __init__(
        self,
        user: object,
        start_time: datetime,
        clues: NonogramClues,
        actions: Iterable[NonogramAction] | None = None,
    ) -> None:
        self.user = user
        self.start_time = in_utc(start_time)
        self.clues = clues
        self.size = self.width, self.height = len(clues.column_clues), len(clues.row_clues)
        logged = list(actions or ())
        for number, action in enumerate(logged, 1):
            if not (0 <= action.x < self.width and 0 <= action.y < self.height):
                raise InputError(
                    f"action {number}, {action}, is off the {self.width}x{self.height} grid; "
                    "check that the log is of this puzzle, with X and Y counted from 0"
                )
        self.actions = sorted(logged, key=attrgetter("time"))
        self.cells = [[False] * self.width for _ in range(self.height)]
        for action in self.actions:
            self.cells[action.y][action.x] = action.type is NonogramAction.ActionType.F

    @property
    def is_solved(self) -> bool:
        """Whether the final grid matches every clue."""
        return self._puzzle.is_solution(final_grid(self))

    @property
    def _puzzle(self) -> Puzzle:
        return puzzle_of(self.clues)

    def _mark(self, action: NonogramAction) -> str:
        return _MARKS[action.type]

    def __str__(self) -> str:
        return "\n".join(final_grid(self)).replace(FILLED, "X")


def played(session: NonogramSession) -> Puzzle:
    return session._puzzle


def mark_of(session: NonogramSession, action: NonogramAction) -> str:
    """What the action leaves on its cell."""
    return session._mark(action)


def final_grid(session: NonogramSession) -> Grid:
    fills = (action for action in session.actions if action.type is NonogramAction.ActionType.F)
    inks = {(action.y, action.x): mark_of(session, action) for action in fills}
    return tuple(
        "".join(inks.get((y, x), FILLED) if cell else EMPTY for x, cell in enumerate(row))
        for y, row in enumerate(session.cells)
    )
