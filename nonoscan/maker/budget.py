"""The time limit, and the reports that feed a progress bar."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic

from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import Puzzle
from nonoscan.solver.hints import Difficulty, grade


class Budget:
    """Time can stop the work but never steers it, so every machine makes the same puzzle."""

    def __init__(
        self,
        timeout: float | None,
        progress: Callable[[float], None] | None = None,
        remedy: str = "try a smaller --size, a longer --timeout, or --unique off",
    ) -> None:
        self._timeout, self._remedy = timeout, remedy
        self._deadline = monotonic() + (inf if timeout is None else timeout)
        self._progress = progress
        self._done = 0.0

    @property
    def seconds_left(self) -> float | None:
        return None if self._timeout is None else max(0.0, self._deadline - monotonic())

    def check(self) -> None:
        if self.seconds_left == 0:
            raise self._overrun()

    def grade(self, puzzle: Puzzle) -> Difficulty:
        self.check()
        with suppress(TimeLimitError):
            if (difficulty := grade(puzzle, timeout=self.seconds_left)).complete:
                return difficulty
        raise self._overrun()

    def report(self, done: float) -> None:
        """Say what share of the work is done. The bar never moves backwards."""
        self._done = max(self._done, done)
        if self._progress:
            self._progress(self._done)

    def _overrun(self) -> TimeLimitError:
        return TimeLimitError(f"the puzzle wasn't finished in {self._timeout:g} s; {self._remedy}")
