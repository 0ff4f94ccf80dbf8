"""Counts work, so that a busy machine gives the same answer as an idle one."""

import math
import time

STRIP_PIXEL, CELL, SOLVER_CELL, BELIEF_CELL, LATTICE = 0.016, 0.016, 0.003, 0.006, 60.0
HYPOTHESIS, SIGHTING = 20.0, 0.12
"""What each piece of work counts for. A unit is about a millisecond of one ordinary core."""


class Budget:
    """The clock serves the user's time limit alone."""

    def __init__(self, seconds: float | None = None) -> None:
        self.spent = 0.0
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds

    def spend(self, work: float) -> None:
        self.spent += work

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() >= self._deadline
