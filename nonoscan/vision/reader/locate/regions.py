"""Fields from the network's regions and steps, for boards on which it can't place each cell."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.reader import network
from nonoscan.vision.reader.locate.centres import CentreMap
from nonoscan.vision.reader.locate.surface import Surface

FEWEST_LINES = 3
STEP_ERROR = 1.2
"""The factor by which the network's step may be off."""
BREADTHS = (0.5, 0.25)
"""A field may end where its region has such a share of its greatest breadth."""
UPRIGHT = 0.04
"""Radians. A smaller turn is within the network's error."""


class Region(NamedTuple):
    """A rectangle of even cells. On its surface they are one unit wide, and start at the origin."""

    surface: Surface
    shape: tuple[int, int]
    weight: float


class _Lines(NamedTuple):
    first: float
    pitch: float
    cells: int
    rhythm: float
    """From 0 to 1, how well the heat of the centres keeps step with them."""


def regions(look: CentreMap) -> Iterator[Region]:
    """In the pixels of the look's copy."""
    inside = (look.answer[network.REGION] > 0).astype(np.uint8)
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(inside, connectivity=4)
    least = (FEWEST_LINES * network.CENTRE_PITCHES[0] / network.CENTRE_STRIDE) ** 2
    for label in 1 + np.flatnonzero(sizes[1:, cv2.CC_STAT_AREA] >= least):
        if min((region := _divided(look, labels == label)).shape) >= FEWEST_LINES:
            yield region


def _divided(look: CentreMap, inside: Mask) -> Region:
    own, stride = look.answer[:, inside].astype(float), look.factor * network.CENTRE_STRIDE
    heat = 1 / (1 + np.exp(-own[network.HEAT]))
    steps = np.exp(np.average(own[network.LENGTHS], axis=1, weights=heat))
    turn = float(np.average(own[network.TURNS].mean(axis=0), weights=heat))
    axis = np.exp(1j * turn * (abs(turn) > UPRIGHT))
    places = look.points(inside) / axis
    xs, ys = (
        _lines(along, heat, step * look.factor * network.CELL_PIXELS, stride)
        for along, step in zip((places.real, places.imag), steps, strict=True)
    )
    frame = axis * np.array([xs.pitch, 1j * ys.pitch, xs.first + 1j * ys.first])
    surface = Surface(np.array([frame.real, frame.imag, [0, 0, 1]]))
    return Region(surface, (ys.cells, xs.cells), len(heat) * stride**2 * xs.rhythm * ys.rhythm)


def _lines(along: Floats, heat: Floats, step: float, stride: int) -> _Lines:
    """The step gives about how many cells lie along this axis, and the heat exactly how many.

    The heat also says whether a narrow end counts: a blank field may fade far from its clues.
    """
    bins = ((along - along.min()) / stride + 0.5).astype(int)
    breadths, warmths = np.bincount(bins), np.bincount(bins, heat - heat.mean())

    def as_far_as(share: float) -> _Lines:
        first, last = np.flatnonzero(breadths >= share * breadths.max())[[0, -1]]
        warmth, length = warmths[first : last + 1], (last + 1 - first) * stride
        about = length / step
        counts = np.arange(max(int(about / STEP_ERROR), 1), int(about * STEP_ERROR) + 2)
        phases = 2 * np.pi * counts[:, None] * (np.arange(len(warmth)) + 0.5) / len(warmth)
        rhythms = -np.cos(phases) @ warmth / heat.sum()
        cells, start = int(counts[rhythms.argmax()]), along.min() + (first - 0.5) * stride
        return _Lines(start, length / cells, cells, max(rhythms.max(), 0))

    return max(map(as_far_as, BREADTHS), key=lambda one: one.rhythm)
