"""Whether a grid is likely to show anything once it is solved."""

from collections import Counter
from itertools import groupby, pairwise
from typing import Literal

from nonoscan.puzzle import EMPTY, Grid

_LEAST_SIDE = 8
"""A smaller grid is too coarse to judge."""
_SOLID, _BLOB, _PLAIN_LINES = 0.88, 0.74, 0.9
"""The share of one colour that is too much; or too much if so many lines have a single run.
A disc fills 0.79 of its square."""
_RESTLESS, _AS_NOISE = 0.33, 0.85
"""The share of neighbours that differ, and that share beside what shuffled cells would give."""
_SPECKS = 0.3


def flaw_of(grid: Grid) -> Literal["solid", "specks"] | None:
    if min(len(grid), len(grid[0])) < _LEAST_SIDE:
        return None
    cells = "".join(grid)
    shares = {cell: count / len(cells) for cell, count in Counter(cells).items()}
    lines = [*grid, *map("".join, zip(*grid, strict=True))]
    most = max((share for cell, share in shares.items() if cell != EMPTY), default=0)
    plain = sum(len([*groupby(line.strip(EMPTY))]) <= 1 for line in lines) / len(lines)
    if most >= _SOLID or (most >= _BLOB and plain >= _PLAIN_LINES):
        return "solid"
    steps = [first != second for line in lines for first, second in pairwise(line)]
    shuffled = 1 - sum(share**2 for share in shares.values())
    is_noise = sum(steps) / len(steps) > max(_RESTLESS, _AS_NOISE * shuffled)
    return (
        "specks" if is_noise or _alone(grid) > _SPECKS * (len(cells) - cells.count(EMPTY)) else None
    )


def _alone(grid: Grid) -> int:
    """The filled cells that have no neighbour of their colour, even at a corner."""
    return sum(
        "".join(near[max(0, x - 1) : x + 2] for near in grid[max(0, y - 1) : y + 2]).count(cell)
        == 1
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if cell != EMPTY
    )
