"""Colours between arrays and the ``#rrggbb`` of a puzzle."""

from collections.abc import Mapping

import numpy as np

from nonoscan.puzzle import rgb
from nonoscan.vision.arrays import Floats, Pixels


def hex_of(color: Floats) -> str:
    return "#" + np.rint(color).clip(0, 255).astype(np.uint8).tobytes().hex()


def rgb_rows(colors: Mapping[str, str]) -> Pixels:
    """A puzzle's colours in order, shape (colours, 3)."""
    return np.array([rgb(color) for color in colors.values()], np.uint8)
