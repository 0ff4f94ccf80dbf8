"""How much it shows when one cell of a picture is changed."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist

from nonoscan.puzzle import EMPTY, FILLED, Cell, Grid, Puzzle, rgb

Firmness = Sequence[Sequence[float]]
"""For each cell, from 0 where the source picture could have gone either way, to 1."""

_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""The neighbours in order round a cell. Those at even places share a side with it."""

_STANDS_OUT, _JOINS_SHAPES, _SHORTENS_LINE = 1.5, 1.2, 2.0
_MAKES_SPECK, _BREAKS_LINE, _ERASES_DETAIL = 3.0, 8.0, 6.0
"""What each harm costs, where the least visible change costs 1."""
_FULL_CONTRAST = 300
"""The distance in RGB beyond which two colours differ as plainly as black and white."""
_LEAST_FIRMNESS = 0.3
"""Even a cell that was half covered stands out a little when it changes."""


class Visibility:
    def __init__(self, puzzle: Puzzle, firmness: Firmness | None = None) -> None:
        colors = {EMPTY: puzzle.background, **(puzzle.colors or {FILLED: "#000000"})}
        self._contrast = {
            (old, new): min(1.0, dist(rgb(colors[old]), rgb(colors[new])) / _FULL_CONTRAST)
            for old in colors
            for new in colors
        }
        self._firmness = firmness

    def cost(self, grid: Grid, cell: Cell, old: str, new: str) -> float:
        """At least 1, so that fewer changes count for something too."""
        ring = _ring(grid, cell)
        firmness = 1 if self._firmness is None else self._firmness[cell.row][cell.column]
        harm = _STANDS_OUT * _unlike(ring, new) * max(_LEAST_FIRMNESS, firmness)
        return 1 + (harm + _harm_to_shapes(ring, old, new)) * self._contrast[old, new]


def _ring(grid: Grid, cell: Cell) -> str:
    height, width = len(grid), len(grid[0])
    places = [(cell.row + down, cell.column + across) for down, across in _RING]
    return "".join(
        [
            grid[row][column] if 0 <= row < height and 0 <= column < width else EMPTY
            for row, column in places
        ]
    )


def _unlike(ring: str, value: str) -> float:
    """The share of the neighbours that differ from the value. Those at a side count twice."""
    neighbours = ring + ring[::2]
    return 1 - neighbours.count(value) / len(neighbours)


@lru_cache(maxsize=4096)
def _harm_to_shapes(ring: str, old: str, new: str) -> float:
    parts = _JOINS_SHAPES if old == EMPTY else _BREAKS_LINE
    return (
        _MAKES_SPECK * ((new not in ring[::2]) + 2 * (new not in ring))
        + _ERASES_DETAIL * (old not in ring)
        + _SHORTENS_LINE * (old != EMPTY and ring.count(old) == 1)
        + parts * (_pieces(ring, old) > 1)
    )


def _pieces(ring: str, value: str) -> int:
    """How many separate shapes of this value meet in the middle cell (Yokoi's count).

    Ink hangs together at a corner. Blank cells don't: ink on both sides parts them.
    """
    inside = [neighbour == value for neighbour in ring * 2]
    if value != EMPTY:
        inside = [not each for each in inside]
    return sum(inside[at] and not (inside[at + 1] and inside[at + 2]) for at in range(0, 8, 2))
