"""What is drawn in a cell, close up. The layout network can't tell a small 8 from a dot.

A network answers. It sees how the cell differs from the untouched cell that is most like it, so
gloss, round tiles and a sign that every untouched cell bears are no drawing.
"""

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.marks.cells import Cells
from nonoscan.vision.reader.marks.looks import differences, some
from nonoscan.vision.reader.marks.shapes import ink_of
from nonoscan.vision.reader.marks.states import UNTOUCHED_CELL

FAINT_INK = 10
"""Added to a drawing's strongest ink, so that a blank cell's grain makes no drawing."""
BATCH = 500
"""Cells that are looked at together, which bounds the memory."""


def chances_of(cells: Cells, which: Ints) -> Floats:
    """Of each state, in shape (states, cells)."""
    batches = np.split(which, range(BATCH, len(which), BATCH))
    logits = np.concatenate([network.run("drawing", pictures_of(cells, one)) for one in batches])
    return network.softmax(logits[..., 0, 0].T, 0)


def pictures_of(cells: Cells, which: Ints) -> Pixels:
    """What each adds to a blank, that less its tint, and its own ink. Colours don't matter."""
    close_ups = cells.looks.close_ups[:, 1:-1, 1:-1]
    own = close_ups[which].astype(float)
    blanks = some((cells.states == UNTOUCHED_CELL) & ~cells.hidden)
    added = ink_of(own)
    if len(blanks) > 1:
        apart = differences(own, close_ups[blanks])
        added = own - close_ups[blanks[np.where(which[:, None] == blanks, np.inf, apart).argmin(1)]]
    inks = np.linalg.norm([added, ink_of(added), ink_of(own)], axis=-1)
    inks *= 255 / (inks.max(axis=(2, 3), keepdims=True) + FAINT_INK)
    return np.ascontiguousarray(np.moveaxis(inks, 0, -1), np.uint8)
