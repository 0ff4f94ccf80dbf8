"""Solving a puzzle, from whatever holds it."""

from nonoscan import solver
from nonoscan.api.sources import PuzzleSource, open_in_time, warn


def solve(source: PuzzleSource, *, timeout: float | None = 60, count: int = 2) -> solver.Outcome:
    """Find up to ``count`` solutions within ``timeout`` seconds, and say if there is just one.

    The source is a puzzle, a reading, or the path, bytes or array of an image or a puzzle file.
    For a page, a format or givens, pass what ``load`` or ``extract`` gives. No solution and a
    time-out are verdicts, not errors.
    """
    opened = open_in_time(source, timeout)
    if opened.reading is not source:
        warn(opened.cautions)
    return solver.solve(opened.puzzle, timeout=timeout, count=count)
