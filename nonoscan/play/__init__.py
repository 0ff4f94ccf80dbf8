"""Play logs: replay a game, and score it.

The names are those of the ``nonogram-analysis`` package, so that a program written for it needs
only its import changed. As there, ``x`` is the column and ``y`` the row, both from 0.
"""

from nonoscan.play.actions import NonogramAction
from nonoscan.play.clues import (
    NonogramClues,
    convert_nonogram_clues_string_to_tuples,
    flatten_list,
    split_lines_clues,
)
from nonoscan.play.score import (
    EFFICIENCY_AND_SPEED_SCORE_WEIGHTS,
    OPTIMAL_TIME_PER_ACTION,
    calculate_nonogram_effective_action_number,
    calculate_nonogram_effective_duration,
    calculate_nonogram_line_difficulty,
    calculate_nonogram_optimal_action_number,
    calculate_nonogram_optimal_duration,
    calculate_nonogram_score,
    calculate_weighted_average,
)
from nonoscan.play.session import NonogramSession

__all__ = [
    "EFFICIENCY_AND_SPEED_SCORE_WEIGHTS",
    "OPTIMAL_TIME_PER_ACTION",
    "NonogramAction",
    "NonogramClues",
    "NonogramSession",
    "calculate_nonogram_effective_action_number",
    "calculate_nonogram_effective_duration",
    "calculate_nonogram_line_difficulty",
    "calculate_nonogram_optimal_action_number",
    "calculate_nonogram_optimal_duration",
    "calculate_nonogram_score",
    "calculate_weighted_average",
    "convert_nonogram_clues_string_to_tuples",
    "flatten_list",
    "split_lines_clues",
]
