"""Lettering beside a sprite: a caption, a signature, a watermark, or a chart's key.

It is told from the sprite's own loose parts by not keeping to the sprite's cells.
"""

from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.axis import Cells
from nonoscan.vision.pixelart.images import VISIBLE, commonest, difference, extent, on_white, rim

_PLAIN = 0.5
"""The share of the rim that a plain ground has."""
_LARGE = 0.5
"""A piece is surely the sprite's if its narrower side is this share of the widest such side."""
_SOLID, _STROKE = 0.9, 0.08
"""A bar that fills this share of its box, and has this share of the picture's length, is drawn."""
_FRAMED = 0.9
_MOST_PIECES = 600
_HALO = 9
"""Pixels round lettering that smoothing and JPEG disturb."""
_ASTRAY = 0.2
"""Beside a crisp sprite, lettering has more than this share of its edges inside cells."""
_THICK, _THICK_FIT, _THIN_FIT = 0.8, 0.45, 0.68
"""The share of a piece that flat cells must explain, if it is nearly a cell thick and if not.
Of one smoothed cell they explain about 0.8."""


class Pieces(NamedTuple):
    """What stands on a plain ground. ``small`` is all that might be lettering."""

    picture: Pixels
    ground: Pixels
    contrast: Pixels
    ink: Mask
    small: Mask

    def within_frame(self) -> Pixels:
        """Where the large pieces end in a rectangle, as a ruled chart does, only what it holds."""
        large = self.ink & ~self.small
        frame = extent(large)
        if np.mean(large[frame][rim(large[frame].shape, 1)]) < _FRAMED:
            return self.picture
        outside = self.small.copy()
        outside[frame] = False
        return self.without(outside) if outside.any() else self.picture

    def without(self, unwanted: Mask) -> Pixels:
        to_unwanted, to_kept = (
            cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_C, 3)
            for mask in (unwanted, self.ink & ~unwanted)
        )
        wiped = (to_unwanted <= _HALO) & (to_unwanted <= to_kept)
        return np.where(wiped[..., None], self.ground, self.picture)

    def lettering(self, cells: Cells) -> Mask:
        """The small pieces that these cells don't explain. A word is judged as a whole."""
        down, across = cells.indices(self.ink.shape)
        cell = down[:, None] * (across.max() + 1) + across
        values = np.where(self.ink, self.contrast, 0).astype(np.float32)
        sizes = np.maximum(np.bincount(cell.ravel()), 1)
        means: Floats = (np.bincount(cell.ravel(), values.ravel()) / sizes)[cell]
        joined = cv2.dilate(self.small.astype(np.uint8), np.ones((3, 5), np.uint8))
        words = np.asarray(cv2.connectedComponents(joined)[1], np.intp)
        explained, whole = (
            np.bincount(words[self.small], (values * each)[self.small], words.max() + 1)
            for each in (means, values)
        )
        brush = np.ones((round(_THICK * min(cells.pitch)),) * 2, np.uint8)
        cores = cv2.erode(self.small.astype(np.uint8), brush) > 0
        is_thick = np.bincount(words[cores], minlength=len(whole)) > 0
        is_lettering = explained < np.where(is_thick, _THICK_FIT, _THIN_FIT) * whole
        if cells.is_crisp:
            edges = np.abs(np.diff(values, axis=1, prepend=values[:, :1])) > VISIBLE
            near = np.convolve(np.diff(across, prepend=0), np.ones(3), "same") > 0
            astray, every = (
                np.bincount(words[each], minlength=len(whole)) for each in (edges & ~near, edges)
            )
            is_lettering |= astray > _ASTRAY * every
        return np.asarray(self.small & is_lettering[words])


def find_pieces(picture: Pixels) -> Pieces | None:
    """None unless small pieces stand beside large ones."""
    edge = rim(picture.shape, 1)
    ground = commonest(picture[edge])
    layers = np.dstack([on_white(picture), picture[..., 3]])
    contrast = difference(layers, np.append(on_white(ground[None, None]), ground[3]))
    ink = contrast > VISIBLE
    if np.mean(~ink[edge]) < _PLAIN:
        return None
    count, labels, figures, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    if not 2 < count <= _MOST_PIECES:
        return None
    narrow, long = np.sort(figures[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]], axis=1).T
    is_solid = figures[:, cv2.CC_STAT_AREA] >= _SOLID * narrow * long
    is_stroke = is_solid & (long >= np.maximum(2 * narrow, _STROKE * max(ink.shape)))
    small = ink & ((narrow < _LARGE * narrow[1:].max()) & ~is_stroke)[np.asarray(labels, np.intp)]
    return Pieces(picture, ground, contrast, ink, small) if small.any() else None
