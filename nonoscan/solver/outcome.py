"""What the solver reports, at the end and on the way."""

from dataclasses import dataclass
from typing import Literal

from nonoscan.puzzle import Cell, Grid, Line, Marks
from nonoscan.shown import Shown, counted, quoted

Verdict = Literal["unique", "multiple", "none", "timeout"]


@dataclass(frozen=True, repr=False)
class Outcome(Shown):
    """The result of solving a puzzle.

    ``settled`` holds the cells proved to be the same in every solution, and ``differing`` those in
    which the solutions found disagree. A time-out keeps a solution that was found before it.
    With no solution, ``reason`` says why, and ``conflict`` names lines that can't all be met.
    """

    verdict: Verdict
    solutions: tuple[Grid, ...] = ()
    settled: Marks = ()
    differing: tuple[Cell, ...] = ()
    reason: str = ""
    conflict: tuple[Line, ...] = ()
    seconds: float = 0.0

    def _summary(self) -> list[str]:
        return [self.verdict, counted(self.solutions, "solution"), quoted(self.reason)]


class Progress:
    """How far a long solve has come: ``settled`` of the ``cells`` are known after ``seconds``."""

    # Not a dataclass, since making one adds a millisecond to every start.
    __slots__ = ("cells", "seconds", "settled", "solutions")

    def __init__(self, settled: int, cells: int, solutions: int, seconds: float) -> None:
        self.settled = settled
        self.cells = cells
        self.solutions = solutions
        self.seconds = seconds
