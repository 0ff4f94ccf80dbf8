"""Many puzzles in one PDF."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import get_args

from nonoscan import solver
from nonoscan.api.hinting import hint
from nonoscan.errors import InputError, NoSolutionError, TimeLimitError
from nonoscan.formats import Written
from nonoscan.maker.making import Made
from nonoscan.puzzle import CROSSED, EMPTY, Cell, Puzzle
from nonoscan.render.sheet import write_booklet
from nonoscan.render.sheet.entries import Entry, Example, Step
from nonoscan.render.sheet.figure import Place
from nonoscan.render.sheet.plan import Plan
from nonoscan.solver.hints import grade
from nonoscan.solver.hints.difficulty import Level
from nonoscan.solver.hints.solutions import blank, overlaid

_PRINTED_LEVELS = {"ambiguous": "several solutions", "unknown": ""}
_EXAMPLE = ("..#..", ".###.", "#####", "##.##", "##.##")
_EXAMPLE_HINTS = 4
_EXAMPLE_END = "Go on like this, line by line, until every clue is met and the picture appears."


def booklet_pdf(puzzles: Iterable[Puzzle | Made], plan: Plan, timeout: float | None) -> Written:
    """A booklet's bytes, and its warnings. ``timeout`` is for solving and grading each puzzle.

    A puzzle with no solution is left out, with a warning.
    """
    entries, left_out = [], []
    for number, puzzle in enumerate(puzzles, 1):
        if isinstance(puzzle, Made):
            entries.append(entry_of(puzzle))
            continue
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
    return Entry(puzzle, _printed(level), meant or next(iter(outcome.solutions), None))


def entry_of(made: Made) -> Entry:
    entry = Entry(made.puzzle, _printed(made.difficulty), made.grid)
    if made._tile is None:
        return entry
    whole, row, column = made._tile
    rows, columns = whole.height // made.puzzle.height, whole.width // made.puzzle.width
    return entry._replace(mosaic=whole, place=Place(row, column, rows, columns))


def bound(entries: Sequence[Entry], plan: Plan) -> Written:
    """The PDF of puzzles that are solved and graded already."""
    if not entries:
        raise InputError("a booklet needs a puzzle; give at least one")
    if plan.sort:
        levels = [_printed(level) for level in (*get_args(Level), "unknown")]
        entries = sorted(entries, key=lambda entry: levels.index(entry.difficulty))
    warnings = []
    for number, entry in enumerate(entries, 1):
        if entry.difficulty == _printed("ambiguous"):
            warnings.append(f"puzzle {number} has several solutions, and its caption says so")
        elif not entry.difficulty:
            lacks = "difficulty or answer" if plan.answers and not entry.solution else "difficulty"
            warnings.append(f"time ran out, so puzzle {number} has no {lacks}; allow more time")
    data, faults = write_booklet(entries, plan, _worked_example() if plan.front else None)
    return Written(data, (*warnings, *faults))


def _printed(level: str) -> str:
    return _PRINTED_LEVELS.get(level, level)


def _worked_example() -> Example:
    """The first hints that a player would get, and the solved board."""
    puzzle = Puzzle.from_grid(_EXAMPLE)
    marks, steps = blank(puzzle), []
    for _ in range(_EXAMPLE_HINTS):
        given = hint(puzzle, marks=marks, level=3, timeout=None)
        marks = overlaid(marks, {Cell(row, column): value for row, column, value in given.cells})
        steps.append(Step(given.text, given.lines, marks))
    solved = tuple(row.replace(EMPTY, CROSSED) for row in _EXAMPLE)
    return Example(puzzle, (*steps, Step(_EXAMPLE_END, (), solved)))
