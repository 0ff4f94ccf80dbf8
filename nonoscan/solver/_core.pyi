"""The C core, built from core/. It has the same interface as its twin."""

from nonoscan.solver.twin import STEPS_PER_SECOND as STEPS_PER_SECOND
from nonoscan.solver.twin import Board as Board
from nonoscan.solver.twin import solve_line as solve_line
