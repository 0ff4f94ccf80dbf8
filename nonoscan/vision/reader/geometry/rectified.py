"""An image as seen along a lattice."""

from dataclasses import dataclass, replace

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.sampling import Sampler, Span


@dataclass(frozen=True, eq=False)
class Rectified:
    sampler: Sampler
    lattice: Lattice

    @property
    def image(self) -> Pixels:
        return self.sampler.image

    def along(self, lattice: Lattice) -> "Rectified":
        return replace(self, lattice=lattice)

    def patch(self, rows: Span, columns: Span, size: tuple[int, int]) -> Pixels:
        """Those spans of cells, ``size`` (width, height) pixels large. The image's edge smears."""
        return self.sampler.patch(self.lattice, rows, columns, size, smear=True)

    def cells(self, pitch: int) -> Pixels:
        """The whole lattice, with each cell a square of ``pitch`` pixels."""
        return self.sampler.cells(self.lattice, pitch)

    def room(self, points: Floats) -> Floats:
        """How far each image point lies within the picture, in pixels; negative outside it."""
        far = np.subtract(self.image.shape[1::-1], 0.5) - points
        room: Floats = np.minimum(points + 0.5, far).min(axis=-1)
        return room
