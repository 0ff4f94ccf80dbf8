"""The cells along one side of a picture, and the ways in which they may have been enlarged."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels

Kernel = Callable[[Floats, float], Floats]
"""How much a cell adds to a pixel, by their distance in cells and the pitch in pixels."""

_SLIVER = 0.2
"""A cell of which less than this shows at the picture's edge is none."""
_RULE_PIXELS, _RULE_SHARE = 1.4, 0.2
"""How far a grid line may reach into a cell: the larger of these, in pixels and in cells."""
_RIDGE = 1e-3
"""Keeps the equations solvable when a cell at the edge has no pixels of its own."""


class Axis(NamedTuple):
    """Cells ``pitch`` pixels wide, with a boundary at ``phase``, over ``length`` pixels."""

    pitch: float
    phase: float
    length: int

    def centres(self, least_shown: float = _SLIVER) -> Floats:
        first = math.ceil(-self.phase / self.pitch - 1 + least_shown)
        last = math.floor((self.length - self.phase) / self.pitch - least_shown)
        return self.phase + (np.arange(first, last + 1) + 0.5) * self.pitch

    def enlargement(self, kernel: Kernel) -> Floats:
        """The matrix (pixels, cells) that enlarges a line. Ignored pixels have a row of zeros."""
        centres = self.centres()
        places = (np.arange(self.length) + 0.5 - centres[0]) / self.pitch
        reach = _REACHES.get(kernel, 1)
        near = np.rint(places).astype(np.intp) + np.arange(-reach, reach + 1)[:, None]
        weights = kernel(np.abs(near - places).astype(np.float32), self.pitch)
        weights *= (near >= 0) & (near < len(centres))
        spare = reach + 1
        matrix = np.zeros((self.length, len(centres) + 2 * spare), np.float32)
        matrix[np.arange(self.length), near + spare] = weights / np.maximum(weights.sum(0), _RIDGE)
        return matrix[:, spare:-spare]

    def reduction(self, kernel: Kernel) -> Floats:
        """The matrix (cells, pixels) that undoes the enlargement, by least squares."""
        matrix = self.enlargement(kernel)
        return np.linalg.solve(_normal(matrix), matrix.T)

    def misfit(self, kernel: Kernel, lines: Floats) -> float:
        """The variance left when ``lines`` (pixels, any) are taken for enlarged cells."""
        matrix = self.enlargement(kernel)
        used = matrix @ np.ones(matrix.shape[1], np.float32) > 0.5
        left = (lines - matrix @ np.linalg.solve(_normal(matrix), matrix.T @ lines))[used]
        freedom = len(left) - matrix.shape[1]
        return float(np.vdot(left, left)) / (freedom * lines.shape[1]) if freedom > 0 else math.inf


class Cells(NamedTuple):
    """A sprite at one pixel a cell, and where it lies in its picture.

    ``first`` is the centre of the first cell, and ``pitch`` a cell's size, each as ``(x, y)``.
    """

    pixels: Pixels
    first: tuple[float, float] = (0.5, 0.5)
    pitch: tuple[float, float] = (1, 1)
    is_crisp: bool = False

    def padded(self, color: Pixels, top: int, bottom: int, left: int, right: int) -> "Cells":
        height, width = self.pixels.shape[:2]
        page = np.tile(color, (top + height + bottom, left + width + right, 1))
        page[top : top + height, left : left + width] = self.pixels
        first = self.first[0] - left * self.pitch[0], self.first[1] - top * self.pitch[1]
        return self._replace(pixels=page, first=first)

    def moved(self, x: float, y: float, scale: float = 1) -> "Cells":
        """For a picture that was scaled down, and then had this much cut off."""
        first = (self.first[0] + x) * scale, (self.first[1] + y) * scale
        return self._replace(first=first, pitch=(self.pitch[0] * scale, self.pitch[1] * scale))

    def sample(self, picture: NDArray[Any], x: float = 0, y: float = 0) -> NDArray[Any]:
        """The picture at each cell's centre, or this share of a cell away from it."""
        rows, columns = (
            self.first[axis] + self.pitch[axis] * (np.arange(self.pixels.shape[1 - axis]) + shift)
            for axis, shift in ((1, y), (0, x))
        )
        on_rows = picture.take(rows.astype(np.intp), axis=0, mode="clip")
        return on_rows.take(columns.astype(np.intp), axis=1, mode="clip")

    def shares(self, mask: Mask) -> Floats:
        """How much of the middle of each cell the mask covers."""
        shifts = np.linspace(-0.3, 0.3, 6).tolist()
        return np.asarray(np.mean([self.sample(mask, x, y) for x in shifts for y in shifts], 0))

    def indices(self, shape: tuple[int, ...]) -> tuple[Ints, Ints]:
        """The row of cells for each row of pixels, and likewise the column, both from 0."""
        down, across = (
            np.rint((np.arange(shape[1 - axis]) + 0.5 - self.first[axis]) / self.pitch[axis])
            for axis in (1, 0)
        )
        return (down - down[0]).astype(np.intp), (across - across[0]).astype(np.intp)


def _normal(matrix: Floats) -> Floats:
    normal: Floats = matrix.T @ matrix + _RIDGE * np.eye(matrix.shape[1], dtype=np.float32)
    return normal


def between_rules(distance: Floats, pitch: float) -> Floats:
    """Flat cells, with the pixels near each boundary ignored: a grid line may lie there."""
    return (distance < 0.5 - max(_RULE_PIXELS / pitch, _RULE_SHARE)).astype(np.float32)


def flat(distance: Floats, pitch: float) -> Floats:
    return np.clip((0.5 - distance) * pitch + 0.5, 0, 1)


def blurred(distance: Floats, pitch: float) -> Floats:
    """Flat cells with soft edges, halfway between ``flat`` and ``linear``."""
    return np.clip((0.5 - distance) * 2 + 0.5, 0, 1)


def linear(distance: Floats, pitch: float) -> Floats:
    return np.maximum(1 - distance, 0)


def cubic(distance: Floats, pitch: float) -> Floats:
    """Catmull and Rom's spline, which most programs mean by bicubic."""
    inner = (1.5 * distance - 2.5) * distance**2 + 1
    outer = ((-0.5 * distance + 2.5) * distance - 4) * distance + 2
    return np.where(distance < 1, inner, outer * (distance < 2))


def lanczos(distance: Floats, pitch: float) -> Floats:
    weights: Floats = np.sinc(distance) * np.sinc(distance / 3) * (distance < 3)
    return weights


SMOOTHINGS: tuple[Kernel, ...] = (flat, blurred, linear, cubic, lanczos)
_REACHES: dict[Kernel, int] = {cubic: 2, lanczos: 3}
"""Cells either side that add to a pixel, where that is more than one."""
