"""Cuts the strip that holds one line's clue out of the image."""

from dataclasses import dataclass

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.lattice import Lattice
from nonoscan.vision.rectify import Sampler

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

    def cut(self, sampler: Sampler, field: Lattice, length: int, breadth: int) -> Pixels:
        """The strip as an upright picture, ``length`` pixels along and ``breadth`` across."""
        along = self.start, self.end
        across = self.middle - self.breadth / 2, self.middle + self.breadth / 2
        if self.horizontal:
            return sampler.patch(field, across, along, (length, breadth), smear=True)
        return sampler.patch(field, along, across, (breadth, length), smear=True)

    def outline(self, field: Lattice) -> Floats:
        """Its corners in the image, clockwise from the top left."""
        if self.horizontal:
            rows = self.middle + np.array([-1, -1, 1, 1]) * self.breadth / 2
            return field.at(rows, [self.start, self.end, self.end, self.start])
        columns = self.middle + np.array([-1, 1, 1, -1]) * self.breadth / 2
        return field.at([self.start, self.start, self.end, self.end], columns)


def cell_aspect(field: Lattice, *, horizontal: bool) -> float:
    """A cell's size along a strip over its size across it. Cutting by this keeps digits' shape."""
    width, height = field.pitch
    return width / height if horizontal else height / width
