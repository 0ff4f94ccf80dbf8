"""One time limit, shared by the many solves that a hint can need."""

from math import inf
from time import monotonic

from nonoscan.errors import TimeLimitError


class Deadline:
    def __init__(self, timeout: float | None) -> None:
        self._timeout = inf if timeout is None else timeout
        self._end = monotonic() + self._timeout

    @property
    def left(self) -> float:
        return max(self._end - monotonic(), 0.0)

    def check(self) -> None:
        if monotonic() >= self._end:
            raise self.passed()

    def passed(self) -> TimeLimitError:
        return TimeLimitError(
            f"found no next step within {self._timeout:g} s; allow more time with --timeout"
        )
