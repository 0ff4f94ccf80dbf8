"""Colours in a space where distance is how different they look."""

import numpy as np
from skimage.color import lab2rgb, rgb2lab

from nonoscan.vision.arrays import Floats, Pixels

_CHROMA_DAMPING = 0.045
"""CIE94's figure: the more vivid two colours are, the less the same step between them shows."""

WHITE = np.array([100, 0, 0], np.float32)
APART = 13.0
"""Colours at least this far apart can be told from each other in print, at a glance."""


def perceived(rgb: Pixels) -> Floats:
    """CIELAB with its chroma compressed, in the same shape. Lightness runs from 0 to 100."""
    # The conversion is slow, and most pictures repeat their colours.
    packed = rgb.reshape(-1, 3) @ np.array([1, 1 << 8, 1 << 16], np.uint32)
    distinct, places = np.unique(packed, return_inverse=True)
    lab = rgb2lab(distinct.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3] / np.float32(255))
    damped = _CHROMA_DAMPING * np.hypot(lab[..., 1:2], lab[..., 2:]) + np.float32(1e-6)
    lab[..., 1:] *= np.log1p(damped) / damped
    return np.asarray(lab[places].reshape(rgb.shape), np.float32)


def lightened(rgb: Pixels, lightness: float) -> Pixels:
    """One dark colour at this lightness, with the hue and the chroma that it had."""
    lab = rgb2lab(rgb / 255)
    lab[0] = lightness
    return np.asarray(np.rint(255 * lab2rgb(lab)), np.uint8)


def distance(first: Floats, second: Floats) -> Floats:
    difference = first - second
    return np.asarray(np.sqrt(np.einsum("...i,...i", difference, difference)))
