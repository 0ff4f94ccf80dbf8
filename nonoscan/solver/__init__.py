"""The complete solver: line logic, then probing, then search, then SAT."""

from nonoscan.solver.engine import CORE, inks_of
from nonoscan.solver.logic import propagate, settle, solve_line
from nonoscan.solver.outcome import Outcome, Progress, Verdict
from nonoscan.solver.solving import solve

__all__ = [
    "CORE",
    "Outcome",
    "Progress",
    "Verdict",
    "inks_of",
    "propagate",
    "settle",
    "solve",
    "solve_line",
]
