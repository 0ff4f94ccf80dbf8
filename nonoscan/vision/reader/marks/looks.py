"""Groups the cells of a field by how they look."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels, median
from nonoscan.vision.reader.geometry.rectified import Rectified

PATCH, RIM = 12, 2
"""Pixels along a cell when cells are compared, and how many on each side may hold a rule."""
CLOSE_UP = 20
ALIKE, ALIKE_A_CONTRAST = 6.0, 0.22
"""Cells look the same when their pixels differ by less than this, as a root mean square; or by
this share of their own spread, since a drawn mark never falls on the pixels twice alike."""
AKIN, AKIN_A_CONTRAST = 14.0, 0.2
"""The same for cells of one kind."""
FLAT = 4.0
"""The most spread of a cell that is one plain shade."""
MOST_LOOKS, MOST_COMPARED = 80, 300


@dataclass(frozen=True, eq=False)
class Looks:
    cells: Floats
    """Shape (cells, side, side, 3), row after row."""
    field: Rectified

    @classmethod
    def of(cls, field: Rectified) -> "Looks":
        return cls(_each_cell(field, PATCH)[:, RIM:-RIM, RIM:-RIM].astype(np.float32), field)

    @property
    def columns(self) -> int:
        return self.field.lattice.columns

    @cached_property
    def _planes(self) -> Floats:
        """Shape (cells, 3, pixels), which is far quicker to sum."""
        return np.moveaxis(self.cells, 3, 1).copy().reshape(len(self.cells), 3, -1)

    @cached_property
    def close_ups(self) -> Pixels:
        """Each whole cell with its rules, at ``CLOSE_UP`` pixels."""
        return _each_cell(self.field, CLOSE_UP)

    @cached_property
    def colors(self) -> Floats:
        """Of each cell's middle."""
        middles: Floats = median(self.cells[:, 1:-1, 1:-1].reshape(len(self.cells), -1, 3), axis=1)
        return middles

    @cached_property
    def spreads(self) -> Floats:
        spreads: Floats = self._planes.std(axis=2).mean(axis=1)
        return spreads

    @cached_property
    def groups(self) -> list[Ints]:
        """The cells of each look, the commonest look first."""
        limits = np.maximum(ALIKE, ALIKE_A_CONTRAST * self.spreads)
        return _grouped(self.cells.reshape(len(self.cells), -1), limits)

    @cached_property
    def kinds(self) -> list[Ints]:
        """Wider groups, by colour and contrast alone: for textured ground, and marks by hand."""
        greys = self._planes.mean(axis=1)
        usual = median(greys, axis=1)
        darker, lighter = usual - greys.min(axis=1), greys.max(axis=1) - usual
        limits = np.maximum(AKIN, AKIN_A_CONTRAST * (darker + lighter))
        return _grouped(np.column_stack([self._planes.mean(axis=2), darker, lighter]), limits)

    @cached_property
    def shades(self) -> Floats:
        """The brightness of each cell whose look is one plain grey, or near; else not a number."""
        shades = np.full(len(self.cells), np.nan)
        for group in self.groups:
            color = self.colors[group].mean(axis=0)
            if np.ptp(color) < 8 * FLAT and median(self.spreads[group]) < FLAT:
                shades[group] = color.mean()
        return shades

    @cached_property
    def steps(self) -> tuple[Ints, Floats]:
        """All pairs of neighbours, in shape (2, pairs), and the root mean square between each."""
        values = self.cells.reshape(-1, self.columns, self.cells[0].size)
        cells = np.arange(len(self.cells)).reshape(values.shape[:2])
        pairs = [np.stack([one[:-1].ravel(), one[1:].ravel()]) for one in (cells, cells.T)]
        squares = [
            np.square(line - next_one).mean(axis=1)
            for lines in (values, values.swapaxes(0, 1))
            for line, next_one in pairwise(lines)
        ]
        return np.hstack(pairs), np.sqrt(np.concatenate(squares))

    def lines_of(self, group: Ints) -> int:
        """How many lines a look takes: 1, or 2 for a cursor's row and column, or more."""
        rows, columns = np.divmod(group, self.columns)
        others = len(set(columns[rows != np.bincount(rows).argmax()]))
        return min(len(set(columns)), 1 + others) if others < 2 else 3


def some(cells: Mask) -> Ints:
    """Enough of them to compare with."""
    return np.flatnonzero(cells)[:: 1 + int(cells.sum()) // MOST_COMPARED]


def differences(these: Floats | Pixels, those: Floats | Pixels) -> Floats:
    """Root mean squares, for each pair of pictures."""
    size = math.prod(these.shape[1:])
    first, second = (one.reshape(-1, size).astype(float) for one in (these, those))
    squares = np.square(first).sum(axis=1)[:, None] + np.square(second).sum(axis=1)
    found: Floats = np.sqrt((squares - 2 * first @ second.T).clip(0) / size)
    return found


def _each_cell(field: Rectified, side: int) -> Pixels:
    """Row after row, a little blurred. The first pixel of each side mixes in the neighbour."""
    picture = np.asarray(cv2.blur(field.cells(side), (2, 2)), np.uint8)
    cells = picture.reshape(field.lattice.rows, side, -1, side, 3).swapaxes(1, 2)
    return cells.reshape(-1, side, side, 3)[:, 1:, 1:]


def _grouped(points: Floats, limits: Floats) -> list[Ints]:
    waiting = np.arange(len(points))
    groups: list[Ints] = []
    while waiting.size and len(groups) < MOST_LOOKS:
        seed = waiting[len(waiting) // 2]
        alike = np.square(points[waiting] - points[seed]).mean(axis=1) < limits[seed] ** 2
        groups.append(waiting[alike])
        waiting = waiting[~alike]
    return sorted([*groups, *waiting[:, None]], key=len, reverse=True)
