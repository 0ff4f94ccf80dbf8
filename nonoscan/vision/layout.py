"""Decides which cells of a lattice are the field, and on which sides its clues stand."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import cv2
import numpy as np

from nonoscan.vision import network
from nonoscan.vision.arrays import Floats
from nonoscan.vision.geometry.lattice import Lattice
from nonoscan.vision.geometry.sampling import Sampler

Side = Literal["left", "right", "top", "bottom"]
SIDES: tuple[Side, ...] = ("top", "left", "bottom", "right")
MIN_SIDE = 3
CERTAIN = 5.0
"""Log-odds are capped here, so that a few confident cells can't outvote their line."""
EDGE_DOUBT = 3.0
"""An edge is also tried one line further in or out, unless that line's log-odds forbid it."""
EMPTY_LINES = 2
CHARACTER = 0.7
"""Cells narrower than this share of their height may be a terminal's characters."""
ROUND_CLUES = 2
"""Cells round a puzzle that are kept in sight when its neighbours are left out."""
FIRST_GAP, LATER_GAP = 6, 1
"""Blank cells allowed between the field and its clues, and among the clues."""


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


@dataclass(frozen=True, eq=False)
class CellMap:
    """The layout network's view of every cell of a lattice, as probabilities, channels first."""

    lattice: Lattice
    regions: Floats
    marks: Floats

    @cached_property
    def field_odds(self) -> Floats:
        field = self.regions[network.FIELD].clip(1e-4, 1 - 1e-4)
        odds: Floats = np.log(field / (1 - field)).clip(-CERTAIN, CERTAIN)
        return odds

    def holds(self, extent: Extent) -> bool:
        inside = extent.bottom <= self.lattice.rows and extent.right <= self.lattice.columns
        return inside and min(extent) >= 0 and min(extent.size) >= MIN_SIDE


@dataclass(frozen=True, eq=False)
class Layout:
    """One hypothesis for the field's extent."""

    cells: CellMap
    extent: Extent
    given: bool = False
    """The user set its corners, so its edges are not in question."""

    @cached_property
    def field(self) -> Lattice:
        return self.cells.lattice.part(*self.extent)

    @property
    def marks(self) -> Floats:
        return self.cells.marks[:, *self.extent.cells]

    def clue_cells(self, side: Side) -> Floats:
        """Each line's chance of a clue on one side, at each cell's distance, the nearest first.

        Distances are in the field's cells, as strips are cut. The lattice may have followed the
        clues' own boxes, which can be wider or narrower.
        """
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

    def sides(self, usual: Side, other: Side) -> list[Side]:
        """Those of two opposite sides that may hold the clues, the likelier first."""
        scores = {usual: self.coverage(usual) * 1.15, other: self.coverage(other)}
        likely = [
            side for side, score in scores.items() if score > max(0.25, max(scores.values()) / 2)
        ]
        return sorted(likely, key=lambda side: -scores[side])

    def presuming_clues(self, side: Side) -> "Layout":
        """As if the network had seen a clue for each line, next to the field on this side."""
        regions = self.cells.regions.copy()
        clues = regions[network.ROW_CLUE if side in ("left", "right") else network.COLUMN_CLUE]
        clues[Extent(*np.clip(self.extent.grown(side, 1), 0, None)).cells] = 1
        clues[self.extent.cells] = 0
        return replace(self, cells=replace(self.cells, regions=regions))

    def cost_of(self, side: Side, lines: int) -> float:
        """How strongly the network speaks against moving an edge out by a line, or in (-1)."""
        moved = self.extent.grown(side, lines)
        if not self.cells.holds(moved):
            return np.inf
        odds = self.cells.field_odds
        change = odds[self.extent.cells].sum() - odds[moved.cells].sum()
        return float(change) / moved.size[side in ("left", "right")]

    def variants(self) -> list["Layout"]:
        """Nearby extents, likeliest first."""
        moves = sorted(
            (self.cost_of(side, lines), side, lines) for side in SIDES for lines in (-1, 1)
        )
        extents = [
            self.extent.grown(side, lines) for cost, side, lines in moves if cost < EDGE_DOUBT
        ]
        pointed = _where_clues_point(self.cells)
        if pointed and pointed != self.extent and pointed not in extents and self._meets(pointed):
            # Empty lines at the edge have no clue to point at them.
            joined = Extent(
                *np.minimum(pointed, self.extent)[:2].tolist(),
                *np.maximum(pointed, self.extent)[2:].tolist(),
            )
            extents[:0] = [one for one in dict.fromkeys([joined, pointed]) if one != self.extent]
        return [replace(self, extent=extent) for extent in extents]

    def _meets(self, other: Extent) -> bool:
        top, left, bottom, right = self.extent
        return (
            top < other.bottom and other.top < bottom and left < other.right and other.left < right
        )

    def turned(self, quarters: int) -> "Layout":
        """The same cells, renumbered as ``numpy.rot90`` would."""
        if quarters % 4 == 0:
            return self
        cells, (top, left, bottom, right) = self.cells, self.extent
        swapped = cells.regions[
            [network.OTHER, network.FIELD, network.COLUMN_CLUE, network.ROW_CLUE]
        ]
        turned = CellMap(
            cells.lattice.turned(1), np.rot90(swapped, 1, (1, 2)), np.rot90(cells.marks, 1, (1, 2))
        )
        width = cells.lattice.columns
        return Layout(turned, Extent(width - right, top, width - left, bottom), self.given).turned(
            quarters - 1
        )


def map_cells(sampler: Sampler, lattice: Lattice) -> CellMap:
    logits = network.run("layout", sampler.cells(lattice, network.CELL_PIXELS)[None])[0]
    regions, marks = logits[network.REGIONS], logits[network.MARKS]
    return CellMap(lattice, network.softmax(regions, 0), network.softmax(marks, 0))


def find_layouts(sampler: Sampler, cells: CellMap) -> list[Layout]:
    """One layout for each separate field on the lattice, largest first."""
    inside = (cells.field_odds > 0).astype(np.uint8)
    solid = cv2.morphologyEx(inside, cv2.MORPH_OPEN, np.ones((MIN_SIDE, MIN_SIDE), np.uint8))
    _, _, blobs, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    boxes = [Extent(y, x, y + height, x + width) for x, y, width, height, _ in blobs[1:].tolist()]
    extents = {_settled(cells, box) for box in boxes if cells.holds(box)}
    if not extents and (pointed := _where_clues_point(cells)):
        extents = {pointed}
    ranked = sorted(extents, key=lambda extent: (-extent.size[0] * extent.size[1], extent))
    return [_apart_from_neighbours(sampler, Layout(cells, extent)) for extent in ranked]


def _apart_from_neighbours(sampler: Sampler, layout: Layout) -> Layout:
    """The layout as it looks with the page's other grids left out of sight.

    The network sees each cell's whole row and column, so it takes the blank beside a field for
    more field where a crossword lies further along.
    """
    cells, near = layout.cells, layout.extent
    inside = cells.field_odds > 0
    if inside.sum() - inside[near.cells].sum() < MIN_SIDE**2:
        return layout
    for side in SIDES:
        near = near.grown(side, ROUND_CLUES + layout.depth(side) * (layout.coverage(side) > 0.5))
    size = cells.lattice.rows, cells.lattice.columns
    near = Extent(*np.clip(near, 0, size * 2).tolist())
    closer = map_cells(sampler, cells.lattice.part(*near))
    regions, marks = cells.regions.copy(), cells.marks.copy()
    regions[:, *near.cells], marks[:, *near.cells] = closer.regions, closer.marks
    cells = CellMap(cells.lattice, regions, marks)
    return Layout(cells, _settled(cells, layout.extent))


def wider_cells(layout: Layout) -> list[Lattice]:
    """In a terminal the lattice that shows is the characters', and a cell is several of them."""
    (width, height), (columns, _) = layout.field.pitch, layout.extent.size
    crossings, left = layout.cells.lattice.crossings, layout.extent.left
    steps = [
        step for step in (2, 3, 4) if width < CHARACTER * height and columns >= MIN_SIDE * step
    ]
    return [Lattice(crossings[:, left % step :: step]) for step in steps]


def _settled(cells: CellMap, extent: Extent) -> Extent:
    """Moves edges in or out for as long as that takes in more field."""
    while True:
        moves = [extent.grown(side, lines) for side in SIDES for lines in (-1, 1)]
        best = max(
            [extent, *filter(cells.holds, moves)],
            key=lambda moved: float(cells.field_odds[moved.cells].sum()),
        )
        if best == extent:
            return extent
        extent = best


def _where_clues_point(cells: CellMap) -> Extent | None:
    """The rows that have row clues, by the columns that have column clues."""
    top, bottom = _longest_stretch(cells.regions[network.ROW_CLUE].max(axis=1))
    left, right = _longest_stretch(cells.regions[network.COLUMN_CLUE].max(axis=0))
    extent = Extent(top, left, bottom, right)
    return extent if cells.holds(extent) else None


def _longest_stretch(chances: Floats) -> tuple[int, int]:
    """The most lines in a row that have clues, but for an empty line or two."""
    lines = np.flatnonzero(chances > 0.6)
    stretch = max(np.split(lines, np.flatnonzero(np.diff(lines) > EMPTY_LINES + 1) + 1), key=len)
    return (int(stretch[0]), int(stretch[-1]) + 1) if len(stretch) else (0, 0)
