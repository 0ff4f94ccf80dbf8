"""Colours between arrays and the ``#rrggbb`` of a puzzle."""

from collections.abc import Mapping

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels


def hex_of(rgb: Floats) -> str:
    return "#" + np.rint(rgb).clip(0, 255).astype(np.uint8).tobytes().hex()


def rgb_rows(colors: Mapping[str, str]) -> Pixels:
    """A puzzle's colours in order, shape (colours, 3)."""
    return np.array([list(bytes.fromhex(color[1:])) for color in colors.values()], np.uint8)
