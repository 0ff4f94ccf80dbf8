"""Hints and difficulty: the steps that a person would take, as data. ``render`` words them."""

from nonoscan.solver.hints.asking import NoStep
from nonoscan.solver.hints.coach import Advice, Coach, Solved
from nonoscan.solver.hints.difficulty import Difficulty, grade
from nonoscan.solver.hints.mistakes import Mistakes
from nonoscan.solver.hints.prover import Ambiguous
from nonoscan.solver.hints.steps import CellStep, Deduction, LineStep, Technique

__all__ = [
    "Advice",
    "Ambiguous",
    "CellStep",
    "Coach",
    "Deduction",
    "Difficulty",
    "LineStep",
    "Mistakes",
    "NoStep",
    "Solved",
    "Technique",
    "grade",
]
