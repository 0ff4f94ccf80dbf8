"""A lattice of cells laid over an image."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nonoscan.vision.arrays import Floats, median


@dataclass(frozen=True, eq=False)
class Lattice:
    """Where each crossing of a grid lies in the image.

    ``crossings`` has shape (rows + 1, columns + 1, 2) and holds ``(x, y)``. A mesh, unlike a
    homography, can follow a curled page and the extra width of thick fifth lines. Turning from
    "along a row" to "down a column" is clockwise in the image, unless the picture is mirrored.
    """

    crossings: Floats

    def __repr__(self) -> str:
        return f"Lattice({self.columns}x{self.rows}, {self.pitch[0]:.1f} px)"

    @property
    def rows(self) -> int:
        return int(self.crossings.shape[0]) - 1

    @property
    def columns(self) -> int:
        return int(self.crossings.shape[1]) - 1

    @cached_property
    def pitch(self) -> tuple[float, float]:
        """A typical cell's width and height, in pixels."""
        width = np.linalg.norm(np.diff(self.crossings, axis=1), axis=2)
        height = np.linalg.norm(np.diff(self.crossings, axis=0), axis=2)
        return float(median(width)), float(median(height))

    def at(self, row: ArrayLike, column: ArrayLike) -> Floats:
        """Image points, shape (..., 2), for lattice coordinates that broadcast together.

        Cell (r, c) covers r to r + 1 and c to c + 1. Past the edge, the last cell continues.
        """
        down, across = np.broadcast_arrays(np.asarray(row, float), np.asarray(column, float))
        top = np.clip(np.floor(down), 0, self.rows - 1).astype(int)
        left = np.clip(np.floor(across), 0, self.columns - 1).astype(int)
        lower, right = (down - top)[..., None], (across - left)[..., None]
        mesh = self.crossings
        above = mesh[top, left] * (1 - right) + mesh[top, left + 1] * right
        below = mesh[top + 1, left] * (1 - right) + mesh[top + 1, left + 1] * right
        points: Floats = above * (1 - lower) + below * lower
        return points

    def mesh(self, rows: Floats, columns: Floats) -> Floats:
        """As ``at`` for each of the rows with each of the columns, and quicker."""
        points = self.crossings
        for axis, places in sorted(enumerate((rows, columns)), key=lambda pair: len(pair[1])):
            first = places.clip(0, points.shape[axis] - 2).astype(int)
            share = (places - first).reshape(-1, *(1,) * (2 - axis))
            points = points.take(first, axis) * (1 - share) + points.take(first + 1, axis) * share
        return points

    def part(self, top: int, left: int, bottom: int, right: int) -> "Lattice":
        """The cells ``[top:bottom, left:right]``. The bounds may lie past the edges."""
        return Lattice(self.mesh(np.arange(top, bottom + 1.0), np.arange(left, right + 1.0)))

    def turned(self, quarters: int) -> "Lattice":
        """The same cells, renumbered as ``numpy.rot90`` would."""
        return Lattice(np.rot90(self.crossings, quarters))
