"""The choice of core, and a puzzle's way into it."""

from collections.abc import Callable, Collection

from nonoscan.errors import InputError
from nonoscan.puzzle import FILLED, Clue, Line, Puzzle

try:
    import nonoscan.solver._core as core

    CORE = "C"
except ImportError:
    import nonoscan.solver.twin as core  # type: ignore[no-redef]

    CORE = "Python"

__all__ = ["CORE", "board_of", "clues_of", "core", "inks_of"]


def inks_of(puzzle: Puzzle) -> str:
    return "".join(puzzle.colors) or FILLED


def clues_of(puzzle: Puzzle, free: Collection[Line]) -> tuple[list[Clue | None], list[Clue | None]]:
    """The rows' clues and the columns', with None for each free line."""
    rows: list[Clue | None] = list(puzzle.rows)
    columns: list[Clue | None] = list(puzzle.columns)
    for line in free:
        clues = rows if line.kind == "row" else columns
        if not 0 <= line.position < len(clues):
            raise InputError(f"the puzzle has no {line}; choose one from 1 to {len(clues)}")
        clues[line.position] = None
    return rows, columns


def board_of(
    puzzle: Puzzle,
    free: Collection[Line] = (),
    tick: Callable[[], None] | None = None,
    marks: str | None = None,
) -> core.Board:
    """A board that starts from the marks, or else from the puzzle's givens."""
    if marks is None and puzzle.givens:
        marks = "".join(puzzle.givens)
    return core.Board(*clues_of(puzzle, free), inks_of(puzzle), marks, tick)
