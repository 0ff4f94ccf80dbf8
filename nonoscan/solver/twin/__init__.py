"""The C core's twin in plain Python: its reference, its test oracle, and its stand-in."""

from nonoscan.solver.twin.board import STEPS_PER_SECOND, Board
from nonoscan.solver.twin.line import solve_line

__all__ = ["STEPS_PER_SECOND", "Board", "solve_line"]
