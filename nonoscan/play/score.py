"""The score of a game: a weighted mean of efficiency and speed."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from nonoscan.errors import InputError
from nonoscan.play.actions import MILLISECOND
from nonoscan.play.session import NonogramSession

Formula = Literal["manual", "release"]

OPTIMAL_TIME_PER_ACTION = {3: 800, 5: 900, 8: 1300, 10: 1800}
"""Milliseconds for each cell, by the puzzle's width."""

EFFICIENCY_AND_SPEED_SCORE_WEIGHTS: dict[int, tuple[float, float]] = {
    3: (1, 1),
    5: (3 / 5, 2 / 5),
    8: (2 / 3, 1 / 3),
    10: (3 / 4, 1 / 4),
}
"""The weights of efficiency and of speed, by the puzzle's width."""


def calculate_nonogram_score(
    nonogram_session: NonogramSession, *, formula: Formula = "manual"
) -> float:
    """The score, from 0 to 1, by the manual of ``nonogram-analysis``. Unsolved is 0.

    ``formula="release"`` gives what its release 1.0.1 computes, to compare with stored scores. That
    counts no marks, never multiplies by the weights, and can exceed 1.
    """
    if formula not in get_args(Formula):
        raise InputError(f"{formula!r} is not a formula; use manual or release")
    session = nonogram_session
    if not session.is_solved:
        return 0.0
    width = min(OPTIMAL_TIME_PER_ACTION, key=lambda listed: (abs(listed - session.width), listed))
    weights = EFFICIENCY_AND_SPEED_SCORE_WEIGHTS[width]
    par = calculate_nonogram_optimal_duration(session, OPTIMAL_TIME_PER_ACTION[width])
    speed = _ratio(par, calculate_nonogram_effective_duration(session))
    filled = calculate_nonogram_optimal_action_number(session)
    if formula == "release":
        efficiency = _ratio(filled, calculate_nonogram_effective_action_number(session))
        return (efficiency + speed) / sum(weights)
    efficiency = _ratio(filled, len(session.actions))
    return min(1.0, calculate_weighted_average(zip(weights, (efficiency, speed), strict=True)))


def calculate_nonogram_effective_action_number(
    nonogram_session: NonogramSession, toggle_mode: bool = False
) -> int:
    """Fills and clears. In ``toggle_mode`` a mark is a second click, so each takes one off."""
    counts = Counter(action.type.name for action in nonogram_session.actions)
    return counts["F"] + counts["C"] - (counts["M"] if toggle_mode else 0)


def calculate_nonogram_optimal_action_number(nonogram_session: NonogramSession) -> int:
    """The number of filled cells in a solved game."""
    if not nonogram_session.is_solved:
        raise InputError("the game is not solved; check is_solved first")
    return sum(map(sum, nonogram_session.cells))


def calculate_nonogram_effective_duration(nonogram_session: NonogramSession) -> float:
    """Milliseconds from the start to the last action."""
    start, actions = nonogram_session.start_time, nonogram_session.actions
    end = actions[-1].time if actions else start
    if end < start:
        raise InputError(
            f"the last action, at {end.isoformat()}, is before the start, {start.isoformat()}; "
            "check the start time and its zone"
        )
    return (end - start) / MILLISECOND


def calculate_nonogram_optimal_duration(
    nonogram_session: NonogramSession, optimal_time_per_action: float
) -> float:
    """The par time in milliseconds."""
    clues, (width, height) = nonogram_session.clues, nonogram_session.size
    columns = sum(calculate_nonogram_line_difficulty(clue, height) for clue in clues.column_clues)
    rows = sum(calculate_nonogram_line_difficulty(clue, width) for clue in clues.row_clues)
    difficulty = (columns + rows) / (width * height)
    return (width * height * optimal_time_per_action) * (1 - difficulty)


def calculate_nonogram_line_difficulty(clues: Sequence[int], line_length: int) -> float:
    """The mean of a line's slack and its gaps, each as a share of the most that it could have."""
    gaps = max(len(clues) - 1, 0)
    most_gaps = math.ceil(line_length / 2) - 1
    slack = 1 - (gaps + sum(clues)) / line_length
    return (slack + (gaps / most_gaps if most_gaps else 0)) / 2


def calculate_weighted_average(weighted_values: Iterable[tuple[float, float]]) -> float:
    """The mean of ``(weight, value)`` pairs."""
    pairs = list(weighted_values)
    total = sum(weight for weight, _ in pairs)
    if not total:
        raise InputError("the weights add up to 0; give at least one that is positive")
    return sum(weight * value for weight, value in pairs) / total


def _ratio(best: float, taken: float) -> float:
    """Taking no time, or no actions, is as good as par."""
    return best / taken if taken else 1.0
