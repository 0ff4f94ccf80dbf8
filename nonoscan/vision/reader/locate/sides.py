"""Measure the sides of a mesh's cells: where a straight edge runs along one, and how far off."""

from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, median
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.sampling import at_points
from nonoscan.vision.reader.locate.copies import Copy

SAMPLES = 12
"""Pixels to a cell in the rectified picture."""
PARTS = 3
"""An edge must run through each third of a side, which crosses and most digits don't."""
REACH = 3
"""Samples either side of a line within which its edges are sought."""
FAINTEST = 1.5
"""Grey levels."""
CLEAR = 2.0
"""An edge on the line is this many times those in the middle of the cells beside it."""
NOISE_MARGIN = 4
EVEN = 0.35
"""An edge's weakest part over its strongest. The foot of a digit fades towards the corners."""
ONE_SIDED = 0.3
"""Trust in a lone edge, which may be that of a mark within the cell; a line has two."""


class Sides(NamedTuple):
    """The sides that lie along one family of lines, of shape (cells along, lines)."""

    lit: Mask
    offsets: Floats
    """In cells, from the mesh's line to the edge."""
    trust: Floats

    def part(self, cells: slice, lines: slice) -> "Sides":
        return Sides(self.lit[cells, lines], self.offsets[cells, lines], self.trust[cells, lines])


def measure_sides(copy: Copy, crossings: Floats) -> tuple[Sides, Sides]:
    """The upright and the level sides of a mesh in the copy, less its outer ring of cells."""
    picture = _rectified(copy, crossings)
    return _upright_sides(picture), _upright_sides(cv2.transpose(picture))


def _rectified(copy: Copy, crossings: Floats) -> cv2.typing.MatLike:
    # Sampling more than a pixel and a half apart would step over thin lines.
    factor = int(np.ceil(min(Lattice(crossings).pitch) / (1.5 * SAMPLES)))
    small = Copy(copy.grey, 1).reduced(max(factor, 1))
    points = small.from_image(crossings).astype(np.float32)
    dense = cv2.resize(points, None, fx=SAMPLES, fy=SAMPLES)
    # Resizing adds half a cell all round; the other half leaves each line in mid-window.
    dense = dense[SAMPLES:-SAMPLES, SAMPLES:-SAMPLES]
    return at_points(small.pixels, np.asarray(dense))


def _upright_sides(picture: cv2.typing.MatLike) -> Sides:
    whole_cells = picture[SAMPLES // 2 : -SAMPLES // 2].astype(np.float32)
    rows, width = len(whole_cells) // SAMPLES, picture.shape[1]
    parts = cv2.resize(whole_cells, (width, rows * PARTS), interpolation=cv2.INTER_AREA)
    steps = cv2.Sobel(parts, cv2.CV_32F, 1, 0, ksize=1).reshape(rows, PARTS, -1, SAMPLES)
    steps = np.ascontiguousarray(steps.transpose(1, 3, 0, 2))
    low, high = steps.min(axis=0), steps.max(axis=0)
    rises, falls = np.maximum(low, 0), np.maximum(-high, 0)
    edges = rises + falls
    # The quieter of the two cells: the other may hold a digit.
    ground = np.minimum(edges[:2].max(axis=0), edges[-2:].max(axis=0))
    near = slice(SAMPLES // 2 - REACH, SAMPLES // 2 + REACH)
    edges = edges[near] * (edges[near] > EVEN * np.maximum(high[near], -low[near]))
    strongest = edges.max(axis=0)
    lit = strongest > CLEAR * ground + FAINTEST + NOISE_MARGIN * median(ground)
    weights = np.maximum(edges - strongest / 4, 0)
    moments = np.tensordot(np.arange(2 * REACH) - REACH + 0.5, weights, 1)
    offsets = moments / np.maximum(weights.sum(axis=0), FAINTEST) / SAMPLES
    two_sided = np.minimum(rises[near].max(axis=0), falls[near].max(axis=0)) > EVEN * strongest
    return Sides(lit, offsets, lit * np.where(two_sided, 1, ONE_SIDED))
