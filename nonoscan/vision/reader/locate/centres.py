"""The cells of a field, as a network sees them. They need be neither closed nor ruled."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from nonoscan.vision.reader import network
from nonoscan.vision.reader.locate.cells import Cells
from nonoscan.vision.reader.locate.copies import Copy

MOST_PIXELS = 600_000
"""Of the usual first look."""
SCALE_STEP = 3
"""Between one look and the next. The network knows cells over a somewhat wider range."""
LEAST_SIDE = 32
LEAST_HEAT = -0.8
"""Log-odds."""


def at_each_scale(copy: Copy) -> Iterator[Cells]:
    """In the copy's pixels."""
    height, width = copy.pixels.shape[:2]
    factor = math.ceil(math.sqrt(height * width / MOST_PIXELS))
    while min(height, width) >= LEAST_SIDE * factor:
        cells = _at_one_scale(copy.reduced(factor))
        yield Cells((cells.centres + 0.5 + 0.5j) * factor - 0.5 - 0.5j, cells.sizes * factor)
        factor *= SCALE_STEP


def in_detail(copy: Copy) -> Iterator[Cells]:
    """Those that are too small for the first of the usual scales."""
    if copy.pixels[..., 0].size > MOST_PIXELS:
        yield _at_one_scale(copy)


def _at_one_scale(copy: Copy) -> Cells:
    height, width = copy.pixels.shape[:2]
    spare = [(0, -side % network.CENTRE_BLOCK) for side in (height, width)]
    answer = network.run("centres", np.pad(copy.pixels, [*spare, (0, 0)], "edge")[None])[0]
    heat = answer[network.HEAT]
    rows, columns = np.nonzero((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > LEAST_HEAT))
    across, down = answer[network.OFFSET, rows, columns].astype(float)
    sizes = network.CELL_PIXELS * np.exp(answer[network.SIZE, rows, columns].astype(float))
    places = (columns + 0.5 + 1j * (rows + 0.5)) * network.CENTRE_STRIDE - 0.5 - 0.5j
    centres = places + (across + 1j * down) * sizes
    inside = (centres.real >= 0) & (centres.imag >= 0) & (sizes < network.CENTRE_PITCHES[1])
    return Cells(centres[inside], sizes[inside])
