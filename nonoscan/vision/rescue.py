"""Layouts for an image that can't be located, from the size or corners that the user gives."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from nonoscan.vision import locate, network
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import CellMap, Extent, Layout, map_cells

CLUE_ROOM, LEAST_ROOM = 0.7, 8
"""Cells to look at round the field: this share of its size, and this many more."""


def layouts_from_corners(
    sampler: Sampler, corners: Sequence[tuple[float, float]], size: tuple[int, int] | None
) -> Iterator[Layout]:
    for field in locate.lattice_from_corners(sampler.image, corners, size):
        top, left = (round(CLUE_ROOM * side) + LEAST_ROOM for side in (field.rows, field.columns))
        cells = map_cells(sampler, field.part(-top, -left, field.rows + top, field.columns + left))
        yield Layout(cells, Extent(top, left, top + field.rows, left + field.columns), given=True)


def layouts_of_size(cells: CellMap, size: tuple[int, int]) -> list[Layout]:
    """The likeliest place for a field of this size, upright and on its side."""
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
