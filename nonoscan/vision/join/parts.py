"""What each picture shows by itself: its cells' size and slant, and which clues it has."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.clues import poses
from nonoscan.vision.reader.clues.blocks import BlockReader, Blocks
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import FACING
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.locate import Locator

MOST_LATTICES = 4
FEW_CELLS, BLOCK = 100, 5
"""A field with fewer cells may be that of the heavy rules alone, so many cells apart."""
MOST_CLUES = 0.5
"""The share of a side's lines."""
FLAT = 0.06
"""In cells: how far the crossings of a flat picture may lie from evenly spaced ones."""
MOST_GROWTH = 3
"""The most by which straightening may lengthen a picture's side."""


@dataclass(frozen=True, eq=False)
class Part:
    image: Pixels
    work: Budget

    @cached_property
    def layout(self) -> Layout | None:
        """The piece of field in it, with its rows across the image. Finding it takes a while."""
        fields = Fields(Sampler(self.image), None, self.work, DebugPictures())
        first = _first(fields, islice(Locator(self.image).lattices(), MOST_LATTICES))
        if first is None:
            return None
        if math.prod(first.extent.size) < FEW_CELLS:
            first = _first(fields, [_divided(Lattice(_inner(first)))]) or first
        turns = map(first.turned, range(4))
        return max(turns, key=lambda one: float((one.outline[1] - one.outline[0])[0]))

    @cached_property
    def kinds_of_clues(self) -> int | None:
        """2 if it has the rows' and the columns', 0 for bare cells, and None without cells."""
        if (layout := self.layout) is None:
            return None
        sides = (max(pair, key=layout.coverage) for pair in FACING)
        # A title bar can lie where clues would, so the numbers must be there too.
        reader = BlockReader(self.work)
        blocks = (reader.whole(layout, at) for at in sides if layout.coverage(at) > MOST_CLUES)
        return sum(block.spoken > MOST_CLUES * len(block.strips) for block in blocks)

    @cached_property
    def cell(self) -> Floats:
        """A cell's width and height. The mean, since thick lines may take up room of their own."""
        mesh = self._mesh
        spans = mesh[:, -1] - mesh[:, 0], mesh[-1] - mesh[0]
        lengths = np.array([np.linalg.norm(span, axis=1).mean() for span in spans])
        cell: Floats = lengths / np.subtract(mesh.shape[1::-1], 1)
        return cell

    def drift(self, cell: Floats) -> float:
        """In cells: how far its field strays from an upright one with cells of this size."""
        if self.layout is None:
            return 0
        return float(np.ptp(self._mesh - _even(self._mesh, cell), axis=(0, 1)).max() / cell.min())

    def straightened(self, cell: Floats) -> tuple[Pixels, Pixels | None]:
        """Upright, with cells of this size; and a mask of where that shows the picture."""
        if (layout := self.layout) is None:
            return self.image, None
        reader, sides = BlockReader(self.work), (max(one, key=layout.coverage) for one in FACING)
        costs = poses.costs(Blocks(*(reader.whole(layout, side) for side in sides)))
        mesh = _inner(poses.upright(layout, int(costs.argmin()) if costs[0] > MARGIN else 0))
        seen, even = mesh.reshape(-1, 2), _even(mesh, cell).reshape(-1, 2)
        # A scan needs no perspective, and one fitted to a few cells would bend the clues.
        flat = np.c_[seen, np.ones(len(seen))]
        warp = np.vstack([np.linalg.lstsq(flat, even)[0].T, [0, 0, 1]])
        if np.quantile(abs(flat @ warp[:2].T - even), 0.95) > FLAT * cell.min():
            warp = cv2.findHomography(seen, even)[0]
        size = np.array(self.image.shape[1::-1])
        frame = cv2.perspectiveTransform(
            np.array([[[0.0, 0], [0, 1], [1, 0], [1, 1]]]) * size, warp
        )
        (x, y), (width, height) = (
            frame[0].min(axis=0),
            np.ptp(frame[0], axis=0).astype(int).tolist(),
        )
        if not 0 < min(width, height) <= max(width, height) < MOST_GROWTH * size.max():
            return self.image, None
        warp = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ warp
        image = cv2.warpPerspective(
            self.image, warp, (width, height), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
        )
        shown = cv2.warpPerspective(np.ones(size[::-1], np.uint8), warp, (width, height))
        return np.asarray(image, np.uint8), np.asarray(shown, np.uint8)

    @property
    def _mesh(self) -> Floats:
        assert self.layout
        return _inner(self.layout)


def _first(fields: Fields, lattices: Iterable[Lattice]) -> Layout | None:
    return next((layouts[0] for layouts in fields.on(lattices) if layouts), None)


def _divided(blocks: Lattice) -> Lattice:
    """The cells between heavy rules, and three more blocks of them on each side."""
    rows, columns = (np.arange(-3, lines + 3, 1 / BLOCK) for lines in (blocks.rows, blocks.columns))
    return Lattice(blocks.mesh(rows, columns))


def _inner(layout: Layout) -> Floats:
    """The crossings but for the outermost, which may be cut by the picture's edge or a bar."""
    return layout.field.crossings[1:-1, 1:-1]


def _even(mesh: Floats, cell: Floats) -> Floats:
    return np.dstack(np.meshgrid(*map(np.arange, mesh.shape[1::-1]))) * cell
