"""The layout network's view of every cell of a lattice."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified

SIDES: tuple[Side, ...] = ("top", "left", "bottom", "right")
"""Anticlockwise: a quarter turn takes each to the next."""
FACING: tuple[tuple[Side, Side], ...] = (("left", "right"), ("top", "bottom"))
MIN_SIDE = 3
CERTAIN = 5.0
"""Log-odds are capped here, so that a few confident cells can't outvote their line."""
TILE, TILE_OVERLAP = 110, 8
"""The most cells a side that the network sees at once, which bounds its memory."""


def facing(side: Side) -> Side:
    return SIDES[SIDES.index(side) - 2]


class Extent(NamedTuple):
    """A block of cells, as for ``Lattice.part``."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def grown(self, side: Side, lines: int) -> "Extent":
        outwards = -lines if side in ("top", "left") else lines
        return self._replace(**{side: getattr(self, side) + outwards})

    def line(self, side: Side, beyond: int = 0) -> "Extent":
        """The outermost line on a side, or the one that lies so many lines further out."""
        lines = self.size[side in ("top", "bottom")]
        return self.grown(side, beyond).grown(facing(side), 1 - lines - beyond)

    def meets(self, other: "Extent") -> bool:
        down = self.top < other.bottom and other.top < self.bottom
        return down and self.left < other.right and other.left < self.right


@dataclass(frozen=True, eq=False)
class CellMap:
    """Probabilities, channels first."""

    view: Rectified
    regions: Floats
    marks: Floats
    hidden: Floats

    @property
    def lattice(self) -> Lattice:
        return self.view.lattice

    @cached_property
    def foreseen_odds(self) -> Floats:
        """Log-odds of field, also where the network can only guess at what it would see."""
        field = self.regions[network.FIELD].clip(1e-4, 1 - 1e-4)
        odds: Floats = np.log(field / (1 - field)).clip(-CERTAIN, CERTAIN)
        return odds

    @cached_property
    def field_odds(self) -> Floats:
        """The same, with no field outside the picture."""
        crossings = self.lattice.crossings
        inside = self.view.room((crossings[1:, 1:] + crossings[:-1, :-1]) / 2) > 0
        return np.where(inside, self.foreseen_odds, self.foreseen_odds.clip(max=-1))

    def contains(self, extent: Extent) -> bool:
        inside = extent.bottom <= self.lattice.rows and extent.right <= self.lattice.columns
        return inside and min(extent) >= 0

    def holds(self, extent: Extent) -> bool:
        """Whether a field can lie there."""
        return self.contains(extent) and min(extent.size) >= MIN_SIDE

    def turned(self) -> "CellMap":
        """The same cells, renumbered as ``numpy.rot90`` would."""
        order = [network.OTHER, network.FIELD, network.COLUMN_CLUE, network.ROW_CLUE]
        maps = (
            np.rot90(one, 1, (-2, -1)) for one in (self.regions[order], self.marks, self.hidden)
        )
        return CellMap(self.view.along(self.lattice.turned(1)), *maps)

    def mirrored(self) -> "CellMap":
        maps = (one[..., ::-1] for one in (self.regions, self.marks, self.hidden))
        return CellMap(self.view.along(Lattice(self.lattice.crossings[:, ::-1])), *maps)


def map_cells(view: Rectified) -> CellMap:
    lattice = view.lattice
    logits = np.empty((network.HIDDEN + 1, lattice.rows, lattice.columns), np.float32)
    whole = lattice.rows * lattice.columns <= TILE**2
    cuts = (
        pairwise(np.linspace(0, side, 2 if whole else 2 + side // TILE).astype(int).tolist())
        for side in (lattice.rows, lattice.columns)
    )
    for (top, bottom), (left, right) in product(*cuts):
        rim = 0 if whole else TILE_OVERLAP
        tile = view.along(lattice.part(top - rim, left - rim, bottom + rim, right + rim))
        answer = network.run("layout", tile.cells(network.CELL_PIXELS)[None])[0]
        logits[:, top:bottom, left:right] = answer[:, rim:, rim:][:, : bottom - top, : right - left]
    regions, marks = (network.softmax(logits[part], 0) for part in (network.REGIONS, network.MARKS))
    return CellMap(view, regions, marks, 1 / (1 + np.exp(-logits[network.HIDDEN].clip(-20, 20))))
