"""Finds a board of hexagonal cells, on which no square lattice is right."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.locate.cells import Cells
from nonoscan.vision.reader.locate.seeds import ALIKE

NEIGHBOURS, FEWEST = 6, 7
"""Of a hexagon; and the cells with all their neighbours in a board of three to a side."""
MOST_CELLS, SMALLEST = 500, 10
"""The largest cells are looked at, down to this size in pixels."""
LEAST_COVER = 0.7
"""A cell's size over the distance to its neighbours. The dots of a halftone have less."""


def honeycomb(cells: Cells) -> Floats | None:
    """The outline round the cells that have six neighbours of their size, all equally far off."""
    largest = np.argsort(-cells.sizes)[: min(MOST_CELLS, (cells.sizes > SMALLEST).sum())]
    if len(largest) <= NEIGHBOURS:
        return None
    centres, sizes = cells.centres[largest], cells.sizes[largest]
    distances = abs(centres - centres[:, None])
    unlike = abs(np.log(sizes / sizes[:, None])) > np.log(ALIKE)
    nearest = np.sort(np.where(unlike, np.inf, distances))[:, 1 : NEIGHBOURS + 1]
    inner = (nearest[:, -1] < ALIKE * nearest[:, 0]) & (sizes > LEAST_COVER * nearest[:, -1])
    if inner.sum() < FEWEST:
        return None
    points = centres[(distances[inner] <= nearest[inner, -1:]).any(axis=0)]
    return np.asarray(cv2.convexHull(np.c_[points.real, points.imag].astype(np.float32))[:, 0])
