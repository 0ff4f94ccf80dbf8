"""The fields that a map of cells suggests."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.layout.cells import FACING, MIN_SIDE, SIDES, CellMap, Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout

EMPTY_LINES = 2
CHARACTER = 0.7
"""Cells narrower than this share of their height may be a terminal's characters."""
ROUND_CLUES, ROUND_FIELD = 2, 1
"""Cells round a puzzle that are kept in sight when its neighbours are left out."""
FIRST_LOOK = 0.25
"""The say that the whole page keeps against a field that only shows without the neighbours."""
UNSEEN_DEPTH = 1
"""The least cells of clues to allow for on a side where none were seen."""
OWN_CLUES = 0.25
"""The least share of lines with a clue. A field that was drawn too long has few."""


def find_layouts(cells: CellMap) -> list[Layout]:
    """One layout for each separate field on the lattice, largest first."""
    inside = (cells.field_odds > 0).astype(np.uint8)
    solid = cv2.morphologyEx(inside, cv2.MORPH_OPEN, np.ones((MIN_SIDE, MIN_SIDE), np.uint8))
    _, _, blobs, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    boxes = [Extent(y, x, y + height, x + width) for x, y, width, height, _ in blobs[1:].tolist()]
    extents = {_settled(cells, box) for box in boxes if cells.holds(box)}
    if not extents and (pointed := where_clues_point(cells)):
        extents = {pointed}
    ranked = sorted(extents, key=lambda extent: (-extent.size[0] * extent.size[1], extent))
    return [_apart_from_neighbours(Layout(cells, extent)) for extent in ranked]


def _apart_from_neighbours(layout: Layout) -> Layout:
    """The layout as it looks with the page's other grids and clues left out of sight.

    The network sees each cell's whole row and column, so it takes the blank beside a field for
    more field where a crossword lies further along.
    """
    cells, near = layout.cells, layout.extent
    for usual, other in FACING:
        # Clues that stand apart are the next puzzle's, and can hide the field's own from view.
        theirs = layout.stands_apart(other) and layout.coverage(other) > OWN_CLUES
        for side in (usual, other):
            own = side == usual if theirs else layout.coverage(side) > OWN_CLUES
            depth = layout.depth(side) if layout.coverage(side) > OWN_CLUES else UNSEEN_DEPTH
            near = near.grown(side, ROUND_CLUES + depth if own else ROUND_FIELD)
    size = cells.lattice.rows, cells.lattice.columns
    near = Extent(*np.clip(near, 0, size * 2).tolist())
    puzzles = cells.regions[network.OTHER] < 0.5
    if puzzles.sum() - puzzles[near.cells].sum() < MIN_SIDE**2:
        return layout
    closer = map_cells(cells.view.along(cells.lattice.part(*near)))
    maps = cells.regions.copy(), cells.marks.copy(), cells.hidden.copy()
    for whole, part in zip(maps, (closer.regions, closer.marks, closer.hidden), strict=True):
        whole[..., *near.cells] = part
    first, second = cells.regions[network.FIELD], maps[0][network.FIELD]
    second -= FIRST_LOOK * (second - first).clip(0)
    cells = CellMap(cells.view, *maps)
    return Layout(cells, _settled(cells, layout.extent))


def wider_cells(layout: Layout) -> list[Lattice]:
    """In a terminal the lattice that shows is the characters', and a cell is several of them."""
    (width, height), (columns, _) = layout.field.pitch, layout.extent.size
    crossings, (_, left, _, right) = layout.cells.lattice.crossings, layout.extent
    steps = [
        step for step in (2, 3, 4) if width < CHARACTER * height and columns >= MIN_SIDE * step
    ]
    # Either edge may have lost the blank character of its cell.
    cuts = dict.fromkeys((edge % step, step) for step in steps for edge in (left, right))
    return [Lattice(crossings[:, start::step]) for start, step in cuts]


def layouts_of_size(cells: CellMap, size: tuple[int, int]) -> list[Layout]:
    """The likeliest place for a field of this size, upright or on its side."""
    pointed = cells.regions[network.ROW_CLUE].max(axis=1)[:, None]
    pointed = pointed * cells.regions[network.COLUMN_CLUE].max(axis=0)
    evidence = (cells.regions[network.FIELD] + pointed).astype(np.float32)
    layouts = []
    for width, height in dict.fromkeys([size, size[::-1]]):
        if height <= evidence.shape[0] and width <= evidence.shape[1]:
            sums = cv2.matchTemplate(evidence, np.ones((height, width), np.float32), cv2.TM_CCORR)
            _, total, _, (left, top) = cv2.minMaxLoc(sums)
            layouts.append((total, Layout(cells, Extent(top, left, top + height, left + width))))
    return [max(layouts, key=lambda scored: scored[0])[1]] if layouts else []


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


def where_clues_point(cells: CellMap) -> Extent | None:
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
