"""The time limit."""

from collections.abc import Callable
from math import inf
from time import monotonic

REPORT_SECONDS = 0.2


class OutOfTimeError(Exception):
    """Unwinds whatever phase is running. It never leaves the solver."""


class Clock:
    """Every long loop calls ``tick`` often, which is also when Python notices Ctrl-C."""

    def __init__(self, timeout: float | None) -> None:
        self._start = monotonic()
        self._limit = inf if timeout is None else timeout
        self._next_report = REPORT_SECONDS
        self.report: Callable[[], None] | None = None

    @property
    def seconds(self) -> float:
        return monotonic() - self._start

    def allow_at_most(self, seconds: float) -> None:
        """Bring the limit forward, if it is more than this far away."""
        self._limit = min(self._limit, self.seconds + seconds)

    def tick(self) -> None:
        seconds = self.seconds
        if seconds >= self._limit:
            raise OutOfTimeError
        if self.report and seconds >= self._next_report:
            self._next_report = seconds + REPORT_SECONDS
            self.report()
