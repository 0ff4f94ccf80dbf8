"""The complete solver: line logic, then probing, then search, then SAT."""

from nonoscan.solver.engine import CORE
from nonoscan.solver.logic import propagate, solve_line
from nonoscan.solver.outcome import Outcome, Progress, Verdict
from nonoscan.solver.solving import solve

__all__ = ["CORE", "Outcome", "Progress", "Verdict", "propagate", "solve", "solve_line"]
