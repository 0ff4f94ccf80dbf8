"""From any bit depth to 8 bits, and from transparency to a plain ground."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from nonoscan.vision.arrays import Pixels

_WHITE, _BLACK, _OPAQUE = 255, 0, 255
_BAND_PIXELS = 1 << 17
# A pixel at least this opaque is ink. The stems of thin digits never reach full opacity.
_INK_ALPHA = 64
# Ink this many grey levels from its ground is legible; it admits the usual light grey rules.
_LEGIBLE = 48
# The share of the ink that may be lost, so that a few highlights don't decide the ground.
_STRAY_SHARE = 0.03


def bands(height: int, width: int) -> Iterator[slice]:
    """Runs of rows, each small enough that working copies of it don't count."""
    step = max(1, _BAND_PIXELS // width)
    return (slice(top, min(top + step, height)) for top in range(0, height, step))


def eight_bit(array: NDArray[Any]) -> Pixels:
    """Scaled by the bits in use, since scanners put 10 or 12 in a 16-bit file. 1.0 is white."""
    if array.dtype == np.uint8:
        return array
    rows = list(bands(*array.shape[:2]))
    brightest = max(float(_finite(array[band]).max()) for band in rows)
    if array.dtype.kind in "bf" and brightest < 2:
        white = 1
    else:
        white = max(_WHITE, (1 << int(brightest).bit_length()) - 1)
    pixels = np.empty(array.shape, np.uint8)
    for band in rows:
        pixels[band] = np.clip(_finite(array[band]) * (_WHITE / white) + 0.5, 0, _WHITE)
    return pixels


def _finite(array: NDArray[Any]) -> NDArray[np.float64]:
    return np.nan_to_num(array.astype(np.float64), posinf=0, neginf=0)


def on_legible_ground(rgba: Pixels) -> Pixels:
    """RGB, with transparency replaced by a grey level that the ink stands out from."""
    rgb = np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), np.uint8)
    alpha = np.asarray(cv2.extractChannel(rgba, 3), np.uint8)
    if alpha.min() == _OPAQUE:
        return rgb
    ground = _ground_for(rgb, alpha)
    for band in bands(*alpha.shape):
        if alpha[band].min() < _OPAQUE:
            cover = cv2.cvtColor(alpha[band], cv2.COLOR_GRAY2RGB)
            ink = cv2.multiply(rgb[band], cover, scale=1 / _OPAQUE)
            rgb[band] = cv2.addWeighted(ink, 1, cover, -ground / _OPAQUE, ground)
    return rgb


def _ground_for(rgb: Pixels, alpha: Pixels) -> int:
    """White if that will do, else black, else the grey furthest from both dark and light ink.

    Only ink that borders on transparency counts: what lies inside an opaque tile has its ground.
    """
    clear = cv2.inRange(alpha, np.array(0), np.array(_INK_ALPHA - 1))
    border = cv2.subtract(cv2.dilate(clear, np.ones((3, 3), np.uint8)), clear)
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    counts = cv2.calcHist([grey], [0], border, [256], [0, 256]).ravel()
    levels = np.arange(256)

    def contrast(ground: int) -> int:
        """The distance from the ground that all but stray ink keeps."""
        nearer = np.cumsum(np.bincount(np.abs(levels - ground), counts))
        return int(np.searchsorted(nearer, _STRAY_SHARE * counts.sum(), side="right"))

    for ground in (_WHITE, _BLACK):
        if contrast(ground) >= _LEGIBLE:
            return ground
    return max(range(_WHITE, _BLACK - 1, -5), key=contrast)
