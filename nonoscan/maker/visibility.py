"""How much it shows when one cell of a picture is changed."""

from collections.abc import Sequence
from math import dist

from nonoscan.puzzle import EMPTY, FILLED, Cell, Grid, Puzzle

Firmness = Sequence[Sequence[float]]
"""For each cell, from 0 where the source picture could have gone either way, to 1."""

_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
"""The neighbours in order round a cell. Those at even places share a side with it."""

_STANDS_OUT, _MAKES_SPECK, _ERASES_DETAIL, _BREAKS_LINE = 1.5, 1.5, 3.0, 2.0
"""What each harm costs, where the least visible change costs 1."""
_FULL_CONTRAST = 300
"""The distance in RGB beyond which two colours differ as plainly as black and white."""
_LEAST_FIRMNESS = 0.3


class Visibility:
    def __init__(self, puzzle: Puzzle, firmness: Firmness | None = None) -> None:
        colors = {EMPTY: puzzle.background, **(puzzle.colors or {FILLED: "#000000"})}
        rgb = {value: tuple(bytes.fromhex(color[1:])) for value, color in colors.items()}
        self._contrast = {
            (old, new): min(1.0, dist(rgb[old], rgb[new]) / _FULL_CONTRAST)
            for old in rgb
            for new in rgb
        }
        self._firmness = firmness

    def cost(self, grid: Grid, cell: Cell, new: str) -> float:
        """At least 1, so that fewer changes count for something too."""
        old = grid[cell.row][cell.column]
        harm = _harm(_ring(grid, cell), old, new) * self._contrast[old, new]
        if self._firmness is not None:
            harm *= max(_LEAST_FIRMNESS, self._firmness[cell.row][cell.column])
        return 1 + harm


def _ring(grid: Grid, cell: Cell) -> str:
    height, width = len(grid), len(grid[0])
    places = [(cell.row + down, cell.column + across) for down, across in _RING]
    return "".join(
        [
            grid[row][column] if 0 <= row < height and 0 <= column < width else EMPTY
            for row, column in places
        ]
    )


def _harm(ring: str, old: str, new: str) -> float:
    sides = ring[::2]
    unlike = 1 - (ring.count(new) + sides.count(new)) / (len(ring) + len(sides))
    return (
        _STANDS_OUT * unlike
        + _MAKES_SPECK * (new not in sides)
        + _ERASES_DETAIL * (old not in ring)
        + _BREAKS_LINE * (_pieces(ring, old) > 1)
    )


def _pieces(ring: str, value: str) -> int:
    """How many separate shapes of this value meet in the middle cell (Yokoi's count).

    Ink hangs together at a corner. Blank cells don't: ink on both sides parts them.
    """
    inside = [neighbour == value for neighbour in ring * 2]
    if value != EMPTY:
        inside = [not each for each in inside]
    return sum(inside[at] and not (inside[at + 1] and inside[at + 2]) for at in range(0, 8, 2))
