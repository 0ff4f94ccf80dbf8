"""Random drawings of lines, and whether a grid still shows them."""

import cv2
import numpy as np

from nonoscan.puzzle import Grid
from nonoscan.vision.arrays import Pixels

FINE = 3
"""A smooth drawing is made this many times too large, and scaled down."""


def line_drawing(seed: int) -> tuple[Pixels, int]:
    """A grey picture and a size for it. Strokes are from a hair to a cell and a half wide.

    A frame or a ring is divided by bars and diagonals, and may have loose strokes above it.
    """
    rng = np.random.default_rng([seed, 7])
    size, side = int(rng.integers(16, 46)), int(rng.integers(300, 640))
    fine = FINE if rng.random() < 0.6 else 1
    pen = max(fine, round(rng.uniform(0.08, 1.5) * fine * 0.9 * side / max(size, 24)))
    page = np.full((side * fine, side * fine), 255, np.uint8)
    left, right, bottom = 0.05, 0.95, rng.uniform(0.8, 0.95)
    top = 0.3 if rng.random() < 0.3 else 0.05

    def at(x: float, y: float) -> tuple[int, int]:
        return round(x * len(page)), round(y * len(page))

    def stroke(*points: tuple[float, float]) -> None:
        cv2.polylines(page, [np.array([at(*point) for point in points])], False, 0, pen)

    if rng.random() < 0.3:
        middle, reach = (top + bottom) / 2, (bottom - top) / 2
        cv2.ellipse(page, at(0.5, middle), at(0.45, reach), 0, 0, 360, 0, pen)
        angle = rng.uniform(0, np.pi)
        across, down = 0.45 * np.cos(angle), reach * np.sin(angle)
        stroke((0.5 - across, middle - down), (0.5 + across, middle + down))
    else:
        stroke((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
        slant = rng.uniform(-0.06, 0.06) * (rng.random() < 0.3)
        for x in np.linspace(left, right, rng.integers(3, 6))[1:-1]:
            x += rng.uniform(-0.02, 0.02) * (seed % 2)
            stroke((x - slant, top), (x + slant, bottom))
        if rng.random() < 0.5:
            y = (top + bottom) / 2 + rng.uniform(-0.05, 0.05) * (seed % 2)
            stroke((left, y), (right, y))
    for x in (0.3, 0.5, 0.7) if top > 0.1 else ():
        stroke((x, 0.02), (x, 0.13))
    return cv2.resize(page, (side, side), interpolation=cv2.INTER_AREA).astype(np.uint8), size


def losses(picture: Pixels, grid: Grid) -> list[str]:
    """What the grid lacks of the picture, as a list of words."""
    x, y, width, height = cv2.boundingRect((picture < 200).astype(np.uint8))
    ink = (picture[y : y + height, x : x + width] < 200).astype(np.uint8)
    cells = np.array([[cell != "." for cell in row] for row in grid], np.uint8)
    near = cv2.resize(cv2.dilate(cells, np.ones((3, 3))), (width, height), None, 0, 0, 0)
    regions = _regions(ink, ink.size / cells.size), _regions(cells, 1)
    faults = {
        "a stroke is lost": (ink > near).any(),
        "strokes are broken or joined": _pieces(ink) != _pieces(cells),
        "a region is lost": regions[1] < regions[0],
    }
    return [fault for fault, is_there in faults.items() if is_there]


def _pieces(ink: Pixels) -> int:
    return cv2.connectedComponents(ink)[0] - 1


def _regions(ink: Pixels, least_area: float) -> int:
    blank = np.pad(1 - ink, 1, constant_values=1)
    areas = cv2.connectedComponentsWithStats(blank, connectivity=4)[2][2:, cv2.CC_STAT_AREA]
    return int(np.sum(areas >= least_area))
