"""The cells of a field, as a network sees them. They need be neither closed nor ruled."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.reader import network
from nonoscan.vision.reader.locate.cells import Cells
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.patches import Patch, find_patches

MOST_PIXELS = 600_000
"""Of the usual first look."""
SCALE_STEP = 3
"""Between one look and the next. The network knows cells over a somewhat wider range."""
LEAST_SIDE = 32
LEAST_HEAT = -0.8
"""Log-odds."""


@dataclass(frozen=True, eq=False)
class CentreMap:
    """The network's answer on a copy that was made ``factor`` times smaller."""

    answer: Floats
    factor: int

    def points(self, places: Mask) -> np.ndarray:
        """Places of the answer in the copy's pixels, as ``x + iy``."""
        (rows, columns), stride = np.nonzero(places), self.factor * network.CENTRE_STRIDE
        points: np.ndarray = (columns + 0.5 + 1j * (rows + 0.5)) * stride - 0.5 - 0.5j
        return points

    @cached_property
    def patches(self) -> list[Patch]:
        """The weightiest first."""
        heat = self.answer[network.HEAT]
        peaks = (heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > LEAST_HEAT)
        own = self.answer[:, peaks].astype(float)
        sizes = network.CELL_PIXELS * np.exp(own[network.LENGTHS].mean(axis=0))
        centres = self.points(peaks) + [1, 1j] @ own[network.OFFSET] * sizes * self.factor
        inside = (centres.real >= 0) & (centres.imag >= 0) & (sizes < network.CENTRE_PITCHES[1])
        return find_patches(Cells(centres[inside], sizes[inside] * self.factor))


def at_each_scale(copy: Copy) -> Iterator[CentreMap]:
    height, width = copy.pixels.shape[:2]
    factor = math.ceil(math.sqrt(height * width / MOST_PIXELS))
    while min(height, width) >= LEAST_SIDE * factor:
        yield _look(copy, factor)
        factor *= SCALE_STEP


def in_detail(copy: Copy) -> Iterator[CentreMap]:
    """For cells that are too small for the first of the usual scales."""
    if copy.pixels[..., 0].size > MOST_PIXELS:
        yield _look(copy, 1)


def _look(copy: Copy, factor: int) -> CentreMap:
    pixels = copy.reduced(factor).pixels
    spare = [(0, -side % network.CENTRE_BLOCK) for side in pixels.shape[:2]]
    answer = network.run("centres", np.pad(pixels, [*spare, (0, 0)], "edge")[None])[0]
    rows, columns = (side // network.CENTRE_STRIDE for side in pixels.shape[:2])
    return CentreMap(answer[:, :rows, :columns], factor)
