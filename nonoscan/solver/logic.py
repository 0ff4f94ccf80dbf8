"""Line logic alone, for one line or a whole puzzle."""

from collections.abc import Collection, Sequence

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import (
    COLOR_LETTERS,
    CROSSED,
    FILLED,
    UNTOUCHED,
    Clue,
    Line,
    Marks,
    Puzzle,
    rows_of,
)
from nonoscan.solver.engine import board_of, core, inks_of

_EVERY_INK = FILLED + COLOR_LETTERS


def solve_line(clue: Clue | None, cells: str) -> str | None:
    """A line's marks with every cell that its clue forces, or None if the clue can't be met."""
    if not 0 < len(cells) <= MAX_SIDE:
        raise InputError(f"the line has {len(cells)} cells; it must have 1 to {MAX_SIDE}")
    _check_characters(cells, _EVERY_INK)
    return cells if clue is None else core.solve_line(clue, _EVERY_INK, cells)


def propagate(
    puzzle: Puzzle, marks: Sequence[str] | None = None, *, free: Collection[Line] = ()
) -> Marks | None:
    """All that line logic adds to the marks and the givens, or None if it meets a contradiction."""
    start = None
    if marks is not None:
        start = _with_givens(puzzle, _checked(puzzle, marks))
        if start is None:
            return None
    board = board_of(puzzle, free, marks=start)
    board.propagate()
    return None if board.refuted else rows_of(board.marks(), puzzle.width)


def settle(rows: Sequence[Clue], columns: Sequence[Clue], inks: str, marks: str | None) -> str:
    """``propagate`` with no checks, for a caller that tries thousands of solvable puzzles.

    ``inks`` is as ``inks_of`` gives it. The marks are one string, row after row.
    """
    board = core.Board(rows, columns, inks, marks, None)
    board.propagate()
    return board.marks()


def _checked(puzzle: Puzzle, marks: Sequence[str]) -> str:
    if len(marks) != puzzle.height or set(map(len, marks)) != {puzzle.width}:
        raise InputError(
            f"the marks must be {puzzle.height} rows of {puzzle.width} cells, like the puzzle"
        )
    cells = "".join(marks)
    _check_characters(cells, inks_of(puzzle))
    return cells


def _check_characters(cells: str, inks: str) -> None:
    allowed = inks + CROSSED + UNTOUCHED
    if strange := cells.strip(allowed):
        raise InputError(f"{strange[0]!r} can't be in the marks; use: {' '.join(allowed)}")


def _with_givens(puzzle: Puzzle, cells: str) -> str | None:
    """The marks and the givens together, or None where they disagree."""
    if puzzle.givens is None:
        return cells
    merged = list(cells)
    for cell, given in enumerate("".join(puzzle.givens)):
        if given != UNTOUCHED:
            if cells[cell] not in (UNTOUCHED, given):
                return None
            merged[cell] = given
    return "".join(merged)
