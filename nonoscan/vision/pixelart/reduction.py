"""A mask becomes a small grid. Lines much thinner than a cell survive, and so do gaps."""

import math

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.pixelart.images import coverage, grown, pieces_touching, pieces_with

_LEAST_LENGTH, _LEAST_AREA = 1.3, 0.25
"""In cells. Anything both shorter and smaller is a speck, or just the corner of a shape."""
_SLIVER = 0.35
"""What stays this near a thick shape is a bump on it, and no line."""
_FAINT = 0.4
"""A line's tip doesn't claim a cell in which it covers less than this share of the usual."""
_FULL = 0.8
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def reduce_mask(mask: Mask, size: tuple[int, int]) -> Mask:
    solid = coverage(mask, size) >= 0.5
    solid &= ~thin_lines(~mask, ~solid, beyond=True)
    return solid | thin_lines(mask, solid)


def thin_lines(mask: Mask, solid: Mask, *, beyond: bool = False) -> Mask:
    """The cells to add to ``solid`` so that each thin part of the mask is an unbroken line.

    With ``beyond``, the mask goes on outside the picture, as the ground does.
    """
    size = solid.shape[1], solid.shape[0]
    across, down = mask.shape[1] / size[0], mask.shape[0] / size[1]
    # What is no wider than a cell can straddle two, and cover less than half of each.
    brush = np.ones((math.ceil(down) | 1, math.ceil(across) | 1), np.uint8)
    pad = max(brush.shape)
    padded = np.pad(mask, pad, constant_values=beyond).astype(np.uint8)
    thick = cv2.morphologyEx(padded, cv2.MORPH_OPEN, brush)[pad:-pad, pad:-pad] > 0
    cell = math.sqrt(across * down)
    thin = pieces_with(
        pieces_touching(mask & ~thick, ~grown(thick, _SLIVER * cell)),
        lambda area, side: (side >= _LEAST_LENGTH * cell) | (area >= _LEAST_AREA * cell**2),
    )
    # A line that runs exactly between two rows of cells must favour the same row all along.
    nudged = np.pad(thin, ((1, 0), (1, 0)))[:-1, :-1]
    strength = coverage(thin, size)
    strength += (strength > 0) * coverage(nudged, size) / 1000
    return _whittled(solid, strength) & ~solid


def without_specks(cells: Ints, shares: Floats) -> Ints:
    """A cell that is alone in its colour, and isn't full of it, takes the colour round it.

    ``shares`` says, for each colour, how much of each cell it covers.
    """
    layers = (cells == np.arange(len(shares))[:, None, None]).astype(np.float32)
    near = np.stack([cv2.blur(layer, (3, 3), borderType=cv2.BORDER_CONSTANT) for layer in layers])
    is_speck = (layers * ((9 * near < 1.5) & (shares < _FULL))).any(axis=0)
    return np.where(is_speck, (near * (1 - layers)).argmax(axis=0), cells)


def _whittled(solid: Mask, strength: Floats) -> Mask:
    """Start with every cell that a line touches, and give up the faintest that it can spare."""
    touched = (strength > 0) & ~solid
    if not touched.any():
        return solid
    faint = _FAINT * np.quantile(strength[touched], 0.75)
    cells = np.pad(solid | touched, 1).tolist()
    order = np.argsort(strength[touched], kind="stable")
    places = list(
        zip(
            (np.argwhere(touched)[order] + 1).tolist(),
            strength[touched][order] < faint,
            strict=True,
        )
    )
    for _ in range(2):
        for (row, column), is_faint in places:
            ring = [cells[row + down][column + across] for down, across in _RING]
            if _joins(ring) == 1 and (sum(ring) > 1 or is_faint):
                cells[row][column] = False
    return np.array(cells, bool)[1:-1, 1:-1]


def _joins(ring: list[bool]) -> int:
    """How many separate strokes meet in a cell; 0 if it is alone or walled in."""
    ring = ring * 2
    return sum(not ring[at] and (ring[at + 1] or ring[at + 2]) for at in range(0, 8, 2))
