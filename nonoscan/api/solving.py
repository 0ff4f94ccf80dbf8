"""Solving a puzzle, from whatever holds it."""

from nonoscan import solver
from nonoscan.api.sources import Options, PuzzleSource, open_puzzle, warn
from nonoscan.errors import InputError


def solve(source: PuzzleSource, *, timeout: float | None = 60, count: int = 2) -> solver.Outcome:
    """Find up to ``count`` solutions within ``timeout`` seconds, and say if there is just one.

    The source is a puzzle, a reading, or the path, bytes or array of an image or a puzzle file.
    For a page, a format or givens, pass what ``load`` or ``extract`` gives. No solution and a
    time-out are verdicts, not errors.
    """
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the time limit can't be {timeout}; give seconds, or None for no limit")
    opened = open_puzzle(source, Options(timeout=timeout))
    if opened.reading is not source:
        warn(opened.cautions)
    return solver.solve(opened.puzzle, timeout=timeout, count=count)
