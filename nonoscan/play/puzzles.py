"""A game on a puzzle that a clue string can't describe: it has colours, or unknown clues."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from nonoscan.errors import InputError, NoSolutionError, TimeLimitError
from nonoscan.play.actions import NonogramAction
from nonoscan.play.clues import NonogramClues, side_of
from nonoscan.play.session import NonogramSession
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Grid, Puzzle
from nonoscan.solver import solve


class PuzzleSession(NonogramSession):
    """``clues`` are those of the final picture in black, since the score needs plain numbers.

    A fill that names no colour is taken to have had the right one.
    """

    def __init__(
        self, start: datetime, puzzle: Puzzle, actions: Iterable[NonogramAction], timeout: float
    ) -> None:
        blank = NonogramClues([()] * puzzle.width, [()] * puzzle.height)
        super().__init__(None, start, blank, actions)
        self._whole = replace(puzzle, givens=None)
        outline = Puzzle.from_grid(self._drawn(FILLED, EMPTY))
        self.clues = NonogramClues(side_of(outline.columns), side_of(outline.rows))
        if puzzle.colors:
            self._find_colors(timeout)

    def _find_colors(self, timeout: float) -> None:
        colors = self._whole.colors
        fills = [action for action in self.actions if action.type is NonogramAction.ActionType.F]
        for action in fills:
            if action.color and action.color not in colors:
                raise InputError(
                    f"the action {action} has a colour that the puzzle lacks; "
                    f"check that the log is of this puzzle, which has {', '.join(colors)}"
                )
        self._answer = () if all(action.color for action in fills) else self._solution(timeout)

    @property
    def _puzzle(self) -> Puzzle:
        return self._whole

    def _mark(self, action: NonogramAction) -> str:
        if action.type is not NonogramAction.ActionType.F or not self._whole.colors:
            return super()._mark(action)
        ink = action.color or self._answer[action.y][action.x]
        return next(iter(self._whole.colors)) if ink == EMPTY else ink

    def _drawn(self, filled: str, other: str) -> Grid:
        return tuple("".join(filled if cell else other for cell in row) for row in self.cells)

    def _solution(self, timeout: float) -> Grid:
        """Of several, one that has the outline of the final picture."""
        for givens in (self._drawn(UNTOUCHED, CROSSED), None):
            outcome = solve(replace(self._whole, givens=givens), timeout=timeout / 2, count=1)
            if outcome.solutions:
                return outcome.solutions[0]
        if outcome.verdict == "none":
            raise NoSolutionError(f"the puzzle has no solution: {outcome.reason}")
        raise TimeLimitError("time ran out before the fills' colours were found; raise --timeout")
