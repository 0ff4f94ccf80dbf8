"""A hypothesis for the lattice of cells, and when two of them say the same."""

from dataclasses import dataclass

import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.reader.geometry.lattice import Lattice

SAME_PLACE = 0.09
"""Crossings nearer than this, in cells, give the readers the same picture."""
CLUE_DEPTH = 0.3
"""How far past the evidence, as a share of its size, two lattices must agree to be the same."""


def same_places(ours: Floats, theirs: Floats) -> bool:
    """Whether two meshes have the same crossings, for all that the readers could tell."""
    if ours.shape != theirs.shape:
        return False
    apart = float(np.abs(ours - theirs).max())
    # The first cell settles most cases without the cost of the median pitch.
    if apart > np.linalg.norm(ours[1, 1] - ours[0, 0]):
        return False
    return apart < SAME_PLACE * min(Lattice(ours).pitch)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A lattice that covers a possible field and the room for clues on all four sides of it."""

    lattice: Lattice
    seen: Mask
    """Rows × columns: the cells with direct evidence."""

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Top, left, bottom and right of the cells that were seen, as for ``Lattice.part``."""
        rows, columns = np.nonzero(self.seen)
        return int(rows.min()), int(columns.min()), int(rows.max()) + 1, int(columns.max()) + 1

    def repeats(self, earlier: "Candidate") -> bool:
        """Whether ``earlier`` has the same crossings over the evidence, and room round it."""
        top, left, bottom, right = self.bounds
        ours = self.lattice.crossings[top : bottom + 1, left : right + 1]
        theirs = earlier.lattice.crossings
        distances = np.abs(theirs - ours[0, 0]).sum(axis=2)
        row, column = (
            int(index) for index in np.unravel_index(distances.argmin(), distances.shape)
        )
        height, width = bottom - top, right - left
        needed = np.minimum(self._room(top, left, height, width), CLUE_DEPTH * max(height, width))
        if (earlier._room(row, column, height, width) < np.floor(needed)).any():
            return False
        return same_places(ours, theirs[row : row + height + 1, column : column + width + 1])

    def _room(self, top: int, left: int, height: int, width: int) -> Floats:
        """The number of cells on each side of a block."""
        below, beside = self.lattice.rows - top - height, self.lattice.columns - left - width
        return np.array([top, left, below, beside], float)
