"""A puzzle's place on a device, and quick ways to tell from its pixels what has happened there.

Games tint the lines under the pointer, cross cells by themselves and grey out finished clues. So
colours say little, and most is judged by edges: a tint keeps them, and a move or a cover doesn't.
"""

import math
from collections.abc import Collection, Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from nonoscan.live.link import Box, Frame, Link
from nonoscan.puzzle import Cell, Line
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader.records import Reading

Flags = NDArray[np.bool_]
Colors = NDArray[np.float32]

_EDGE = 12
"""The least step in grey that is an edge. The faintest rules that people can play on have more."""
_FADED = 4
"""An edge is still there if it has kept one part in this many of its strength."""
_KEPT = 0.4
"""A cell that keeps less than this share of its edges has gone from sight."""
_REDRAWN = 0.15
"""The share of a clue's edges that differ when it says something else."""
# In cells.
_MARGIN, _MIDDLE, _STRIP_INSET = 1.0, 0.25, 0.15


class Field:
    """``reading`` is of ``frame``, in its pixels. A *look* is the part that holds the puzzle."""

    def __init__(self, link: Link, frame: Frame, reading: Reading) -> None:
        self._link, self._frame = link, frame
        corners, centres = (np.array(points, np.float32) for points in reading.geometry)
        self._shape = centres.shape[:2]
        pitch = math.sqrt(cv2.contourArea(corners) / math.prod(self._shape))
        outlines = {view.line: np.array(view.outline) for view in reading._evidence.strips}
        self._box = _around(np.vstack([corners, *outlines.values()]), _MARGIN * pitch, frame)
        self.first_look = self.cut_from(frame)
        size = self.first_look.shape[:2]
        origin = np.array([self._box[1].start, self._box[0].start])
        self._centres = np.rint(centres - origin).astype(int).clip(0, (size[1] - 1, size[0] - 1))
        self._reach = max(1, int(_MIDDLE * pitch))
        inset = max(1, round(_STRIP_INSET * pitch))
        self._strips = {
            line: _inside(outline - origin, inset) for line, outline in outlines.items()
        }
        strengths = _edge_strengths(self.first_look)
        owners = _owners(self._centres, corners - origin, size)
        self._edges = np.flatnonzero((strengths >= _EDGE) & (owners >= 0))
        self._owners = owners.ravel()[self._edges]
        self._least = strengths.ravel()[self._edges] // _FADED

    def look(self) -> Pixels:
        return self._link.part(self._box)

    def cut_from(self, frame: Frame) -> Pixels:
        return frame.pixels[self._box].copy()

    def whole(self, look: Pixels) -> Pixels:
        """The frame, with a later look in its place."""
        pixels = self._frame.pixels.copy()
        pixels[self._box] = look
        return pixels

    def colors(self, look: Pixels) -> Colors:
        """The mean RGB in the middle of each cell, of shape (rows, columns, 3)."""
        steps = np.array([-self._reach, 0, self._reach])
        x = (self._centres[..., 0, None, None] + steps).clip(0, look.shape[1] - 1)
        y = (self._centres[..., 1, None, None] + steps[:, None]).clip(0, look.shape[0] - 1)
        return np.asarray(look[y, x].mean(axis=(2, 3)), np.float32)

    def faded(self, look: Pixels) -> Flags:
        """For each cell, whether the edges that it had at first are gone."""
        kept = _edge_strengths(look).ravel()[self._edges] >= self._least
        count = math.prod(self._shape)
        had, has = (np.bincount(self._owners, weights, count) for weights in (None, kept))
        return np.asarray(has < _KEPT * had).reshape(self._shape)

    def redrawn(self, before: Pixels, look: Pixels) -> set[Line]:
        """The lines whose clue has changed its shape."""
        lines = set()
        for line, strip in self._strips.items():
            if not np.array_equal(before[strip], look[strip]):
                old, new = (_edge_strengths(each[strip]) >= _EDGE for each in (before, look))
                if np.count_nonzero(old ^ new) > _REDRAWN * np.count_nonzero(old | new):
                    lines.add(line)
        return lines

    def are_most(self, lines: Collection[Line]) -> bool:
        return 2 * len(lines) > sum(self._shape)

    def flags(self, cells: Iterable[Cell]) -> Flags:
        chosen = np.zeros(self._shape, bool)
        for cell in cells:
            chosen[cell] = True
        return chosen


def _edge_strengths(pixels: Pixels) -> NDArray[Any]:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


def _around(points: NDArray[Any], margin: float, frame: Frame) -> Box:
    """On whole units of the pointer, since only those can be captured."""
    unit = max(1, round(1 / frame.scale))
    first = (np.maximum(points.min(axis=0) - margin, 0) // unit * unit).astype(int).tolist()
    last = ((points.max(axis=0) + margin) // unit * unit).astype(int).tolist()
    height, width = frame.pixels.shape[:2]
    return slice(first[1], min(last[1], height)), slice(first[0], min(last[0], width))


def _inside(outline: NDArray[Any], inset: int) -> Box:
    """Clear of the borders, where a highlight would add edges."""
    left, top = np.maximum(outline.min(axis=0) + inset, 0).astype(int).tolist()
    right, bottom = np.maximum(outline.max(axis=0) - inset + 1, 0).astype(int).tolist()
    return slice(top, bottom), slice(left, right)


def _owners(centres: NDArray[Any], corners: NDArray[Any], size: tuple[int, ...]) -> NDArray[Any]:
    """For each pixel, the number of the cell that it lies in, or -1."""
    x, y = centres.reshape(-1, 2).T
    seeds = np.ones(size, np.uint8)
    seeds[y, x] = 0
    _, found = cv2.distanceTransformWithLabels(
        seeds, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    labels = np.asarray(found, np.intp)
    numbers = np.full(labels.max() + 1, -1)
    numbers[labels[y, x]] = np.arange(len(x))
    inside = cv2.fillConvexPoly(np.zeros(size, np.uint8), np.rint(corners).astype(np.int32), (1,))
    return np.where(inside, numbers[labels], -1)
