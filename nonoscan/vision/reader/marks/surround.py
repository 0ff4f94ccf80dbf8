"""What the clues' part of the picture says about the board."""

from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Mask, median
from nonoscan.vision.reader.layout.cells import FACING
from nonoscan.vision.reader.layout.field import Layout

SAMPLES, GAP, REACH = 12, 0.3, 3
"""Pixels along a cell; and in cells, where the clues are looked at."""
RED, RED_PIXELS = 60, 4
"""By how much red leads the other channels in an alarm's ink, and in how many pixels."""


class Surround(NamedTuple):
    ground: Floats
    """The colour behind the clues."""
    alarms: Mask
    """For each cell, whether the game shows the clue of its row or column in red."""


def surround(layout: Layout) -> Surround:
    grounds, alarms = [], []
    for near, far in FACING:
        upright = layout if near == "left" else layout.mirrored().turned(1)
        rows, columns = upright.field.rows, upright.field.columns
        leads = layout.coverage(near) >= layout.coverage(far)
        span = (-REACH, -GAP) if leads else (columns + GAP, columns + REACH)
        zone = upright.view.patch((0, rows), span, (SAMPLES * REACH, SAMPLES * rows)).astype(int)
        red = (zone[..., 0] - zone[..., 1:].max(axis=2) > RED).reshape(rows, -1).sum(axis=1)
        grounds.append(zone[::3, ::3].reshape(-1, 3))
        alarms.append((red > RED_PIXELS) & (median(red) == 0))
    return Surround(median(np.vstack(grounds), axis=0), np.logical_or.outer(*alarms).ravel())
