"""Link cells to their neighbours, and so give each a row and a column.

Points and steps are complex numbers here: dividing by a step gives "how far along it, and how far
to its side".
"""

import heapq
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.reader.locate.cells import Cells
from nonoscan.vision.reader.locate.seeds import (
    ALIKE,
    AROUND,
    FEWEST_CELLS,
    IN_PLACE,
    NEARLY_IN_PLACE,
    Site,
    fresh_seeds,
)

INSET = 1.7
"""A filled cell may be this much smaller than an empty one, but must then be exactly in place."""
WIDEST_GAP = 0.55
"""Cells of extra distance to a neighbour in the next block of five."""
LONGEST_JUMP = 4
"""How many cells on a neighbour is sought, where filled cells hide the lines."""
ADAPTATION = 0.35
"""How fast the expected step follows the measured one, round a page's curl."""
MOST_SEEDS = 40
FEWEST_LINES = 4
SCATTERED = 0.2
"""With fewer 2×2 blocks than this for each cell, a patch has no body to tell strays from."""
MOST_LINES = 3 * MAX_SIDE // 2
"""The largest field with its ruled clues. Anything larger is a texture."""


@dataclass(frozen=True, eq=False)
class Patch:
    """Cells in rows and columns. ``centres`` is (rows, columns, 2), and valid where ``seen``."""

    centres: Floats
    seen: Mask
    area: float
    """Of all the cells together, in square pixels."""

    def is_field(self, fullness: float) -> bool:
        """Whether it is more than a keypad, and fills this share of its bounds."""
        return bool(min(self.seen.shape) >= FEWEST_LINES and self.seen.mean() >= fullness)

    @property
    def middle(self) -> Floats:
        point: Floats = self.centres[self.seen].mean(axis=0)
        return point

    def surrounds(self, other: "Patch") -> bool:
        """Whether the other's middle lies among these cells."""
        x, y = other.middle.tolist()
        hull = cv2.convexHull(self.centres[self.seen].astype(np.float32))
        return cv2.pointPolygonTest(hull, (x, y), measureDist=False) >= 0

    @property
    def weight(self) -> float:
        """Large, full and of many cells: a field outweighs its own blocks, a keypad and a logo."""
        squareness = min(self.seen.shape) / max(self.seen.shape)
        return float(self.area * np.sqrt(self.seen.sum() * self.seen.mean() * squareness))


def find_patches(cells: Cells) -> list[Patch]:
    """Every group of cells that forms part of a lattice, the weightiest first."""
    taken = np.zeros(len(cells.sizes), bool)
    patches = []
    for seed in islice(fresh_seeds(cells, taken), MOST_SEEDS):
        finder = _Finder(cells, seed)
        placed = _grow(seed, finder)
        taken[finder.twins(list(placed.values()))] = True
        patch = _to_patch(placed, cells, seed)
        if patch is not None:
            patches.append(patch)
    return sorted(patches, key=lambda patch: -patch.weight)


class _Finder:
    """Looks up the cell of about a seed's size that is near a point."""

    BINS_PER_CELL = 5
    LEAST_BIN = 1.5
    """Pixels. It bounds the table when the seed is a speck of some texture."""
    SIZE_RANGE = 2.2
    """Perspective changes the size of cells by up to this, from a seed to the far side."""

    def __init__(self, cells: Cells, seed: Site) -> None:
        self.centres: list[complex] = cells.centres.tolist()
        self.sizes: list[float] = cells.sizes.tolist()
        self._cells = cells
        self._bin = max(min(abs(seed.across), abs(seed.down)) / self.BINS_PER_CELL, self.LEAST_BIN)
        unlike = abs(np.log(cells.sizes / seed.size))
        self._peers = np.flatnonzero(unlike < np.log(self.SIZE_RANGE))
        # The likest are written last, so that a cell wins over the mark inside it.
        order = self._peers[np.argsort(-unlike[self._peers])]
        rows, columns = self._bins(order)
        self._height, self._width = int(rows.max()) + 3, int(columns.max()) + 3
        self._table = np.full((self._height, self._width), -1, np.int32)
        for step in (*AROUND, 0j):
            self._table[rows + int(step.imag), columns + int(step.real)] = order

    def _bins(self, indexes: Ints) -> tuple[Ints, Ints]:
        scaled = self._cells.centres[indexes] / self._bin
        return scaled.imag.astype(int) + 1, scaled.real.astype(int) + 1

    def near(self, point: complex) -> int:
        """The index of a cell, or -1."""
        row, column = int(point.imag / self._bin) + 1, int(point.real / self._bin) + 1
        if 0 <= row < self._height and 0 <= column < self._width:
            return int(self._table.item(row, column))
        return -1

    def twins(self, indexes: list[int]) -> Ints:
        """These cells, and the same ones as other masks found them."""
        covered = np.zeros(self._table.shape, np.uint8)
        covered[self._bins(np.array(indexes))] = 1
        wider = cv2.dilate(covered, np.ones((3, 3), np.uint8))
        return self._peers[wider[self._bins(self._peers)] > 0]


def _grow(seed: Site, finder: _Finder) -> dict[tuple[int, int], int]:
    """The cell at each (row, column) that can be reached from the seed, safest links first."""
    placed: dict[tuple[int, int], int] = {}
    used: set[int] = set()
    offered: dict[tuple[int, int], float] = {}
    queue = [(0.0, 0, 0, 0, seed)]
    count = 0
    while queue:
        _, _, row, column, site = heapq.heappop(queue)
        if (row, column) in placed or site.cell in used:
            continue
        placed[row, column] = site.cell
        used.add(site.cell)
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            for jump in range(1, LONGEST_JUMP + 1):
                place = row + down * jump, column + across * jump
                if place in placed or offered.get(place, 1) < IN_PLACE / 2:
                    break
                link = _link(site, down, across, jump, finder)
                if link is not None:
                    count += 1
                    offered[place] = link[0]
                    heapq.heappush(queue, (link[0], count, *place, link[1]))
                    break
    return placed


def _link(
    site: Site, down: int, across: int, jump: int, finder: _Finder
) -> tuple[float, Site] | None:
    """The risk of linking to the cell that is ``jump`` steps on, and that cell, if there is one."""
    step = site.across * across + site.down * down
    here = finder.centres[site.cell]
    cell = finder.near(here + step * jump)
    if cell < 0 and jump == 1:
        cell = finder.near(here + step * (1 + WIDEST_GAP - NEARLY_IN_PLACE / 2))
    if cell < 0:
        return None
    measured = finder.centres[cell] - here
    miss = measured / step - jump
    ratio = finder.sizes[cell] / site.size
    risk = abs(miss) + jump - 1
    if not 1 / ALIKE < ratio < ALIKE:
        if abs(miss) < IN_PLACE and 1 / INSET < ratio < INSET:
            return risk + NEARLY_IN_PLACE, site._replace(cell=cell)
        return None
    if jump > 1:
        return (risk, site._replace(cell=cell)) if abs(miss) < NEARLY_IN_PLACE else None
    if abs(miss.imag) > NEARLY_IN_PLACE or not -NEARLY_IN_PLACE < miss.real < WIDEST_GAP:
        return None
    if miss.real > NEARLY_IN_PLACE:
        return (risk, site._replace(cell=cell)) if abs(miss.imag) < IN_PLACE else None
    change = 1 + ADAPTATION * miss
    size = site.size * (1 + ADAPTATION * (ratio - 1))
    if across:
        return risk, Site(cell, site.across * change, site.down, size)
    return risk, Site(cell, site.across, site.down * change, size)


def _to_patch(placed: dict[tuple[int, int], int], cells: Cells, seed: Site) -> Patch | None:
    places = np.array(list(placed))
    rows, columns = (places - places.min(axis=0)).T
    shape = rows.max() + 1, columns.max() + 1
    if len(placed) < FEWEST_CELLS or min(shape) < 2 or max(shape) > MOST_LINES:
        return None
    points = cells.centres[list(placed.values())]
    centres, seen = np.zeros((*shape, 2)), np.zeros(shape, bool)
    centres[rows, columns] = np.stack([points.real, points.imag], axis=1)
    seen[rows, columns] = True
    body = _body(seen)
    area = seed.size**2
    return Patch(centres[body], seen[body], int(seen[body].sum()) * area)


def _body(seen: Mask) -> tuple[slice, slice]:
    """The bounds without the strays: gaps between digits that happen to lie in step."""
    blocks = seen[1:, 1:] & seen[1:, :-1] & seen[:-1, 1:] & seen[:-1, :-1]
    if blocks.sum() < SCATTERED * seen.sum():
        return slice(None), slice(None)
    rows, columns = np.nonzero(blocks)
    return slice(rows.min(), rows.max() + 2), slice(columns.min(), columns.max() + 2)
