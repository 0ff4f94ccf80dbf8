"""Closed regions that are shaped like a cell, from whatever angle it is seen."""

from dataclasses import dataclass

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels

SMALLEST_AREA = 4
"""Square pixels inside the outline: what is left of a 6 px cell between its edges."""
LEAST_SOLID = 0.6
"""Share of its hull that a region fills. A digit that touches the line bites into the cell."""
LEAST_PLUMP = 0.94
"""Area over that of the parallelogram with the same moments: a disc has 1.05, and the triangles
that a cross cuts a cell into have 0.87."""
MOST_OBLONG = 3.5
"""Length over width. Longer regions are clue strips, or the inside of thick lines."""
RIM = 2.5
"""Pixels that the edge takes off a region's width; with it, small cells compare fairly."""


@dataclass(frozen=True, eq=False)
class Cells:
    """Centres as complex ``x + iy``, and sizes as the side of a square of the same area."""

    centres: np.ndarray[tuple[int, ...], np.dtype[np.complex128]]
    sizes: Floats

    def __add__(self, other: "Cells") -> "Cells":
        return Cells(np.append(self.centres, other.centres), np.append(self.sizes, other.sizes))


def find_cells(ground: Pixels, *, late: float = 0) -> Cells:
    """The cell-shaped regions of a mask that lies ``late`` pixels right of and below true."""
    # Opening removes specks, and the leaks through a line with a pixel missing.
    opened = cv2.morphologyEx(ground, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(opened, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    found = []
    for outline in outlines:
        area = -cv2.contourArea(outline, oriented=True)  # Holes run the other way round.
        if area >= SMALLEST_AREA:
            hull = cv2.moments(cv2.convexHull(outline))
            if area >= LEAST_SOLID * hull["m00"]:
                found.append([hull[key] for key in ("m00", "m10", "m01", "mu20", "mu11", "mu02")])
    moments = np.array(found, float).reshape(-1, 6).T
    areas = moments[0]
    x, y, xx, xy, yy = moments[1:] / areas
    spread = np.sqrt(xx * yy - xy**2)
    plump = areas >= LEAST_PLUMP * 12 * spread  # A unit square has a variance of 1/12.
    compact = xx + yy <= (MOST_OBLONG + 1 / MOST_OBLONG) * spread
    keep = plump & compact
    return Cells((x - late + 1j * (y - late))[keep], np.sqrt(areas[keep]) + RIM)
