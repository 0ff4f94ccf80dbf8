"""Many puzzles in one PDF."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from nonoscan import solver
from nonoscan.errors import InputError, NoSolutionError, TimeLimitError
from nonoscan.formats import Written
from nonoscan.puzzle import Puzzle
from nonoscan.render.sheet import Paper, check_plan, draw_booklet
from nonoscan.render.sheet.booklet import Entry, Plan
from nonoscan.solver.hints import grade

_PRINTED_LEVELS = {"ambiguous": "several solutions", "unknown": ""}


def booklet_pdf(
    puzzles: Iterable[Puzzle],
    *,
    title: str = "",
    author: str = "",
    per_page: int = 1,
    answers: bool = False,
    paper: Paper = "a4",
    timeout: float | None = 60,
) -> Written:
    """A booklet's bytes, and its warnings. ``timeout`` is for solving and grading each puzzle.

    A puzzle with no solution is left out, with a warning.
    """
    plan = Plan(title, author, per_page, answers, paper)
    check_plan(plan)
    entries, left_out = [], []
    for number, puzzle in enumerate(puzzles, 1):
        try:
            entries.append(entry_for(puzzle, timeout))
        except NoSolutionError as error:
            left_out.append(f"{puzzle.title or f'input {number}'}: {error}")
    if left_out and not entries:
        raise NoSolutionError(left_out[0])
    written = bound(entries, plan)
    return Written(written.data, (*left_out, *written.warnings))


def entry_for(puzzle: Puzzle, timeout: float | None) -> Entry:
    """The puzzle, solved and graded. What doesn't finish in time is left blank."""
    outcome = solver.solve(puzzle, timeout=timeout)
    if outcome.verdict == "none":
        raise NoSolutionError(f"left out of the booklet, as it has no solution: {outcome.reason}")
    level = "ambiguous" if outcome.verdict == "multiple" else "unknown"
    if outcome.verdict == "unique":
        left = None if timeout is None else max(0.0, timeout - outcome.seconds)
        with suppress(TimeLimitError):
            level = grade(puzzle, timeout=left).level
    meant = puzzle.goal if puzzle.goal and puzzle.is_solution(puzzle.goal) else None
    return Entry(puzzle, printed_level(level), meant or next(iter(outcome.solutions), None))


def printed_level(level: str) -> str:
    return _PRINTED_LEVELS.get(level, level)


def bound(entries: Sequence[Entry], plan: Plan) -> Written:
    """The PDF of puzzles that are solved and graded already."""
    if not entries:
        raise InputError("a booklet needs a puzzle; give at least one")
    warnings = []
    for number, entry in enumerate(entries, 1):
        if entry.difficulty == printed_level("ambiguous"):
            warnings.append(f"puzzle {number} has several solutions, and its caption says so")
        elif not entry.difficulty:
            lacks = "difficulty or answer" if plan.answers and not entry.solution else "difficulty"
            warnings.append(f"time ran out, so puzzle {number} has no {lacks}; allow more time")
    data, faults = draw_booklet(entries, plan)
    return Written(data, (*warnings, *faults))
