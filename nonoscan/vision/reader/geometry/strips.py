"""Cuts the strip that holds one line's clue out of the image."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified

WHOLE_BREADTH = 1.2
"""In cells: a strip takes in a little of its neighbours, since digits spill and lattices drift."""


@dataclass(frozen=True)
class Strip:
    """A band of the field's lattice, in cells. It is read from ``start`` to ``end``."""

    horizontal: bool
    middle: float
    breadth: float
    start: float
    end: float

    def cut(self, field: Rectified, length: int, breadth: int) -> Pixels:
        """The strip as an upright picture, ``length`` pixels along and ``breadth`` across."""
        top, left, bottom, right = self.edges
        size = (length, breadth) if self.horizontal else (breadth, length)
        return field.patch((top, bottom), (left, right), size)

    @property
    def centre(self) -> float:
        return (self.start + self.end) / 2

    def moved(self, down: float, right: float) -> "Strip":
        across, along = (down, right) if self.horizontal else (right, down)
        ends = round(self.start + along, 4), round(self.end + along, 4)
        return Strip(self.horizontal, round(self.middle + across, 4), self.breadth, *ends)

    def parts(self, count: int) -> list["Strip"]:
        ends = np.linspace(self.start, self.end, count + 1).tolist()
        return [replace(self, start=start, end=end) for start, end in pairwise(ends)]

    def joined(self, later: "Strip") -> "Strip":
        return replace(self, end=later.end)

    @property
    def edges(self) -> tuple[float, float, float, float]:
        """Top, left, bottom and right."""
        low, high = self.middle - self.breadth / 2, self.middle + self.breadth / 2
        return (
            (low, self.start, high, self.end)
            if self.horizontal
            else (self.start, low, self.end, high)
        )


def outlines(field: Lattice, strips: Sequence[Strip]) -> Floats:
    """Each strip's corners in the image, clockwise from the top left: shape (strips, 4, 2)."""
    edges = np.array([strip.edges for strip in strips]).reshape(-1, 4)
    return field.at(edges[:, [0, 0, 2, 2]], edges[:, [1, 3, 3, 1]])


def cell_aspect(field: Lattice, *, horizontal: bool) -> float:
    """A cell's size along a strip over its size across it. Cutting by this keeps digits' shape."""
    width, height = field.pitch
    return width / height if horizontal else height / width
