"""Resamples parts of an image along a lattice, so that they come out straight and at one scale."""

import math
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice

KNOT = 4
"""The lattice is evaluated at every 4th pixel of the result; between them it is nearly straight."""
OUTSIDE = (128, 128, 128)
Span = tuple[float, float]


class Sampler:
    """An image, with reduced copies made on demand: sampling a large one directly would alias.

    ``gaps`` are the pixels that show nothing of the puzzle, as in a canvas between its pictures.
    """

    def __init__(self, image: Pixels, gaps: Mask | None = None) -> None:
        self.image, self.gaps = image, gaps
        self._reduced = {0: image}

    @cached_property
    def flatness(self) -> float:
        """The share of pixels that equal their neighbour."""
        rows = self.image[:: max(1, len(self.image) // 40)]
        return float((rows[:, 1:] == rows[:, :-1]).all(axis=2).mean())

    def _copy(self, level: int) -> Pixels:
        """The image reduced by √2 ** level."""
        if level not in self._reduced:
            finer = self._copy(level - 1 if level % 2 else level - 2)
            # Even sides let OpenCV take its fast route for exact halving.
            even = finer[: max(2, len(finer) & ~1), : max(2, finer.shape[1] & ~1)]
            factor, how = (0.5**0.5, cv2.INTER_LINEAR) if level % 2 else (0.5, cv2.INTER_AREA)
            reduced = cv2.resize(even, None, fx=factor, fy=factor, interpolation=how)
            self._reduced[level] = np.asarray(reduced, np.uint8)
        return self._reduced[level]

    def patch(
        self, lattice: Lattice, rows: Span, columns: Span, size: tuple[int, int], *, smear: bool
    ) -> Pixels:
        """The given spans of the lattice as an image of ``size`` (width, height).

        Past the image's edge its last pixels are repeated with ``smear``, else it is grey.
        """
        width, height = size
        knots = lattice.mesh(_knots(rows, height), _knots(columns, width))
        middle = knots[len(knots) // 2 - 1 :, knots.shape[1] // 2 - 1 :]
        shrink = min(math.dist(middle[0, 0], middle[0, 1]), math.dist(middle[0, 0], middle[1, 0]))
        deepest = 2 * max(0, int(math.log2(min(self.image.shape[:2]))) - 2)
        level = min(deepest, int(2 * math.log2(max(1, shrink / KNOT * 1.1))))
        points = ((knots + 0.5) / 2 ** (level / 2) - 0.5).astype(np.float32)
        dense = cv2.resize(points, None, fx=KNOT, fy=KNOT)[KNOT:, KNOT:][:height, :width]
        return at_points(self._copy(level), np.asarray(dense), smear=smear)

    def cells(self, lattice: Lattice, pitch: int) -> Pixels:
        """The whole lattice, with each cell a square of ``pitch`` pixels."""
        size = lattice.columns * pitch, lattice.rows * pitch
        return self.patch(lattice, (0, lattice.rows), (0, lattice.columns), size, smear=False)


def at_points(
    image: Pixels, points: Floats, how: int = cv2.INTER_LINEAR, *, smear: bool = True
) -> Pixels:
    """The image at ``points``, which are float32 of shape (height, width, 2)."""
    border = cv2.BORDER_REPLICATE if smear else cv2.BORDER_CONSTANT
    unused: Any = None  # The second map, which OpenCV's stubs don't know to be optional.
    return np.asarray(cv2.remap(image, points, unused, how, None, border, OUTSIDE), np.uint8)


def _knots(span: Span, pixels: int) -> Floats:
    """Lattice coordinates of the knots, with one spare at each end for the interpolation."""
    centres = (np.arange(-1, math.ceil(pixels / KNOT) + 1) + 0.5) * KNOT
    return span[0] + centres * (span[1] - span[0]) / pixels
