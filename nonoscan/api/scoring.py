"""Replaying a play log on a puzzle, and judging the game."""

from datetime import datetime
from typing import NamedTuple

from nonoscan.errors import NonoscanError, NoSolutionError, TimeLimitError
from nonoscan.formats.source import Source
from nonoscan.play import (
    NonogramAction,
    NonogramClues,
    NonogramSession,
    calculate_nonogram_effective_duration,
    calculate_nonogram_score,
)
from nonoscan.play.actions import EPOCH
from nonoscan.play.clues import side_of
from nonoscan.play.mistakes import wrong_moves
from nonoscan.play.puzzles import PuzzleSession
from nonoscan.play.score import Formula
from nonoscan.puzzle import Puzzle


class Game(NamedTuple):
    """A judged game. ``wrong`` has positions in the session's actions.

    It is None where the moves can't be judged, and ``obstacle`` then says why.
    """

    session: NonogramSession
    seconds: float
    score: float
    wrong: list[int] | None
    obstacle: NonoscanError | None


def score_log(
    log: bytes, puzzle: Puzzle, *, start: datetime | None, formula: Formula, timeout: float
) -> Game:
    """Without ``start``, the clock runs from the first action."""
    actions = NonogramAction.from_strings(Source(log).text_without_comments())
    start = start or min((action.time for action in actions), default=EPOCH)
    session: NonogramSession
    if puzzle.colors or puzzle.has_unknowns:
        session = PuzzleSession(start, puzzle, actions, timeout)
    else:
        clues = NonogramClues(side_of(puzzle.columns), side_of(puzzle.rows))
        session = NonogramSession(None, start, clues, actions)
    seconds = calculate_nonogram_effective_duration(session) / 1000
    score = calculate_nonogram_score(session, formula=formula)
    try:
        return Game(session, seconds, score, wrong_moves(session, timeout=timeout), None)
    except (NoSolutionError, TimeLimitError) as obstacle:
        return Game(session, seconds, score, None, obstacle)
