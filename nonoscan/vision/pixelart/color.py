"""Colours in a space where distance is how different they look."""

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels

_CHROMA_DAMPING = 0.045
"""CIE94's figure: the more vivid two colours are, the less the same step between them shows."""

WHITE = np.array([100, 0, 0], np.float32)
APART = 13.0
"""Colours at least this far apart can be told from each other in print, at a glance."""


def perceived(rgb: Pixels) -> Floats:
    """CIELAB with its chroma compressed, in the same shape. Lightness runs from 0 to 100."""
    # OpenCV's conversion of floats builds a table that takes longer than the rest of the work.
    linear = _LINEAR[rgb]
    xyz = linear @ _TO_XYZ.T
    root = np.where(xyz > _TOE**3, np.cbrt(xyz), xyz / (3 * _TOE**2) + 4 / 29)
    lab = root @ _TO_LAB.T - np.array([16, 0, 0], np.float32)
    damped = _CHROMA_DAMPING * np.hypot(lab[..., 1:2], lab[..., 2:]) + np.float32(1e-6)
    lab[..., 1:] *= np.log1p(damped) / damped
    return np.asarray(lab, np.float32)


def distance(first: Floats, second: Floats) -> Floats:
    difference = first - second
    return np.asarray(np.sqrt(np.einsum("...i,...i", difference, difference)))


# The definitions of sRGB and CIELAB, with each row of XYZ divided by that of white.
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)
_TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]], np.float32
)
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)
_TOE = 6 / 29
