"""Runs the networks that ship in ``models/``, and defines what they take and give."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels

MODELS = Path(__file__).parent / "models"

CELL_PIXELS = 12
"""The layout network sees each cell at this size."""
OTHER, FIELD, ROW_CLUE, COLUMN_CLUE = range(4)
REGIONS, MARKS, HIDDEN = slice(0, 4), slice(4, 7), 7
"""The layout network's channels for each cell. The marks are untouched, filled and crossed. A cell
that is hidden, or just outside the picture, has the region that it would be seen to have."""

CENTRE_PITCHES, CENTRE_STRIDE, CENTRE_BLOCK = (5.5, 26), 2, 16
"""The network that finds cells knows those of so many pixels, and answers at every second pixel. A
picture's sides are multiples of the block."""
HEAT, OFFSET, LENGTHS, TURNS, REGION = 0, slice(1, 3), slice(3, 5), slice(5, 7), 7
"""Its channels: that a field's cell is centred here; the way to that centre, in cells; the steps to
the next cell across and down, as logarithms of their lengths in ``CELL_PIXELS`` and as radians
clockwise from those axes; and that the place lies in a field."""

STRIP_PIXELS = 32
"""The reader sees each strip at this breadth."""
STEP_PIXELS = 2
"""The reader answers at every second pixel along the strip."""
CENTRE, HUNDREDS, TENS, UNITS = 0, slice(1, 4), slice(4, 14), slice(14, 24)
POSE, SHAPE = slice(24, 32), slice(32, 36)
JOINS, KINDS, CROSSED = 36, slice(37, 41), 41
DIGITS, DASH, UNKNOWN, SYMBOL = range(4)
STEP_CHANNELS = 42
"""The reader's channels at each step. ``CENTRE``: a glyph of the clue is centred here. That is one
digit in a row, and all the digits that stand side by side in a column. ``JOINS``: its number goes
on in the next glyph. ``KINDS``: it is digits, a dash, a question mark or blot, or another symbol.
``CROSSED``: it is struck out. ``POSE``: the digits
are turned by 0 to 3 quarters anticlockwise; plus 4, they were mirrored before that. ``SHAPE``: the
glyph's offset across the strip and, as logarithms, its length, breadth and digit height, each in
``SHAPE_PIXELS``."""
SHAPE_PIXELS = 12
TRAINED_POSES = (0.87, 0.017, 0.017, 0.017, 0.04, 0.013, 0.013, 0.013)
"""How often the reader sees each pose in training. It leans that way, which is divided out."""

NOISE_FLOOR = 12
"""Added to a picture's contrast, so that the grain of a blank strip is not blown up into digits."""
_lock = threading.Lock()


def normalised(pictures: Pixels) -> Floats:
    """(count, height, width, 3) pictures, channels first, each at mean 0 and scaled by contrast."""
    values = np.empty((len(pictures), 3, *pictures.shape[1:3]), np.float32)
    for picture, planes in zip(pictures, values, strict=True):
        means, spread = cv2.meanStdDev(picture)
        gain = 1 / (float(spread.mean()) + NOISE_FLOOR)
        for plane, mean, out in zip(cv2.split(picture), means.flat, planes, strict=True):
            cv2.addWeighted(plane, gain, plane, 0, -mean * gain, out, cv2.CV_32F)
    return values


@cache
def _network(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def load(name: str) -> None:
    with _lock:
        _network(name)


def run(name: str, pictures: Pixels) -> Floats:
    """The named network's logits, channels first, for pictures of shape (count, h, w, 3)."""
    batch = normalised(pictures)
    with _lock:
        network = _network(name)
        network.setInput(batch)
        return np.array(network.forward(), np.float32)


def softmax(logits: Floats, axis: int) -> Floats:
    odds = np.exp(logits - logits.max(axis=axis, keepdims=True))
    shares: Floats = odds / odds.sum(axis=axis, keepdims=True)
    return shares
