"""The twin's line solver."""

from nonoscan.puzzle import Clue
from nonoscan.solver.chain import Chain
from nonoscan.solver.options import mark_of, options_by_mark


def solve_line(clue: Clue, inks: str, cells: str) -> str | None:
    """The marks with all that the clue forces, or None if it can't be met."""
    options = options_by_mark(inks)
    narrowed = Chain(clue, inks, len(cells)).narrow([options[mark] for mark in cells])
    return None if narrowed is None else "".join(mark_of(left, inks) for left in narrowed)
