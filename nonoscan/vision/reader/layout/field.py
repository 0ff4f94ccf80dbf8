"""A field on a lattice, and what the layout network sees round it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import Floats, median
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.layout.cells import SIDES, CellMap, Extent

FIRST_GAP, LATER_GAP = 6, 1
"""Blank cells allowed between the field and its clues, and among the clues."""


@dataclass(frozen=True, eq=False)
class Layout:
    cells: CellMap
    extent: Extent

    @cached_property
    def field(self) -> Lattice:
        return self.cells.lattice.part(*self.extent)

    @cached_property
    def view(self) -> Rectified:
        return self.cells.view.along(self.field)

    @property
    def marks(self) -> Floats:
        return self.cells.marks[:, *self.extent.cells]

    @cached_property
    def outline(self) -> Floats:
        return self.field.crossings[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    def outline_with_clues(self, sides: Iterable[Side]) -> Floats:
        extent = self.extent
        for side in sides:
            extent = extent.grown(side, self.depth(side))
        return Layout(self.cells, extent).outline

    def clue_cells(self, side: Side) -> Floats:
        """Each line's chance of a clue on one side, at each cell's distance, the nearest first.

        Distances are in the field's cells, as strips are cut. The lattice may have followed the
        clues' own boxes, which can be wider or narrower.
        """
        return self._clue_cells[side]

    @cached_property
    def _clue_cells(self) -> dict[Side, Floats]:
        return {side: self._clues_beside(side) for side in SIDES}

    def _clues_beside(self, side: Side) -> Floats:
        top, left, bottom, right = self.extent
        crossings, regions = self.cells.lattice.crossings, self.cells.regions
        if side in ("left", "right"):
            lines, near, far = regions[network.ROW_CLUE, top:bottom], left, right
            points = crossings[(top + bottom) // 2]
        else:
            lines, near, far = regions[network.COLUMN_CLUE, :, left:right].T, top, bottom
            points = crossings[:, (left + right) // 2]
        steps = np.linalg.norm(np.diff(points, axis=0), axis=1)
        if side in ("left", "top"):
            lines, steps, far = lines[:, ::-1], steps[::-1], len(steps) - near
        ends = np.cumsum(steps[far:] / steps[far - 1]).clip(max=2 * len(steps))
        places = np.arange(round(ends[-1]) if len(ends) else 0)[:, None] + np.array([0.25, 0.75])
        found: Floats = lines[:, far + np.searchsorted(ends[:-1], places)].max(axis=2)
        return found

    def depth(self, side: Side) -> int:
        """How many cells deep the clues on one side reach."""
        depth = 0
        for distance in np.flatnonzero(self.clue_cells(side).max(axis=0) > 0.4):
            if distance - depth > (LATER_GAP if depth else FIRST_GAP):
                break
            depth = int(distance) + 1
        return depth

    def coverage(self, side: Side) -> float:
        """The share of lines that have a clue on this side."""
        return float(self.clue_cells(side)[:, : self.depth(side)].max(axis=1, initial=0).mean())

    def stands_apart(self, side: Side) -> bool:
        """Whether most lines have no clue next to the field, as with a neighbour's clues."""
        nearest = self.clue_cells(side)[:, :1]
        return bool(nearest.sum() < len(nearest) / 2)

    def presuming_clues(self, side: Side, depth: int = 1) -> "Layout":
        """As if the network had seen a clue for each line, so many cells deep on this side."""
        regions = self.cells.regions.copy()
        clues = regions[network.ROW_CLUE if side in ("left", "right") else network.COLUMN_CLUE]
        clues[Extent(*np.clip(self.extent.grown(side, depth), 0, None)).cells] = 1
        clues[self.extent.cells] = 0
        return replace(self, cells=replace(self.cells, regions=regions))

    def hidden_clues(self, side: Side) -> Floats:
        """For each line, the chance that something lies where its clue would be."""
        zone = np.clip(self.extent.grown(side, max(self.depth(side), 2)), 0, None)
        hidden = self.cells.hidden.copy()
        hidden[self.extent.cells] = 0
        found: Floats = hidden[Extent(*zone).cells].max(axis=int(side in ("left", "right")))
        return found

    def outer_line(self, values: Floats, side: Side, beyond: int) -> Floats:
        """A map's values along the outermost line, or one further out; none past the lattice."""
        line = self.extent.line(side, beyond)
        return values[line.cells].ravel() if self.cells.contains(line) else np.empty(0)

    def room(self, side: Side) -> float:
        """How many cells the picture goes on past most of one edge, from -1 to 2."""
        edge, inner = self.field.turned(-SIDES.index(side)).crossings[:2]
        steps = np.linspace(-1, 2, 25)[:, None, None]
        middles, outwards = (edge[1:] + edge[:-1]) / 2, (edge - inner)[1:]
        seen = self.view.room(middles + steps * outwards) > -1
        return float(median(seen.sum(axis=0)) - 1) / 8 - 1

    def turned(self, quarters: int) -> "Layout":
        """The same cells, renumbered as ``numpy.rot90`` would."""
        if quarters % 4 == 0:
            return self
        (top, left, bottom, right), width = self.extent, self.cells.lattice.columns
        turned = Layout(self.cells.turned(), Extent(width - right, top, width - left, bottom))
        return turned.turned(quarters - 1)

    def mirrored(self) -> "Layout":
        (top, left, bottom, right), width = self.extent, self.cells.lattice.columns
        return Layout(self.cells.mirrored(), Extent(top, width - right, bottom, width - left))
