"""Views in which a lattice is upright, for the methods that take one axis at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.mesh import Grid
from nonoscan.vision.reader.locate.rules import Rules
from nonoscan.vision.reader.locate.surface import Surface

SAMPLE = 4000
"""Edge points that vote on the directions of the lines."""
FACING = np.cos(np.radians(25)) ** 2
"""An edge votes for the lines that it is within 25° of."""
SEARCH = (
    (np.radians(np.arange(-45, 45, 1.5)), 4),
    (np.linspace(-0.03, 0.03, 7), 2),
    (np.linspace(-0.01, 0.01, 7), 1),
    (np.linspace(-0.003, 0.003, 7), 1),
)
"""Ever finer turns to try, in radians, and the width in pixels of the bins that judge them."""
WORTH_IT = 1.1
"""How much sharper its lines must be for a view to be turned."""
BROAD = 9
"""Bins over which a histogram's broad shape is taken. Lines are what is narrower than that."""


@dataclass(frozen=True, eq=False)
class View:
    """Pixels, and the homography that takes points among them to ``source``."""

    pixels: Pixels
    source: Copy
    homography: Floats

    @classmethod
    def plain(cls, source: Copy) -> "View":
        return cls(source.pixels, source, np.eye(3))

    @classmethod
    def through(cls, source: Copy, homography: Floats, size: tuple[int, int]) -> "View":
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        pixels = cv2.warpPerspective(
            source.pixels, homography, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return cls(cast(Pixels, pixels), source, homography)

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.pixels)

    def grid(self, xs: Floats, ys: Floats) -> Grid:
        """The grid that has lines at these places in the view."""
        seen = np.ones((len(ys) - 1, len(xs) - 1), bool)
        return Grid(self.source, Surface(self.homography), xs, ys, seen)


def upright_view(copy: Copy) -> View:
    """The copy, turned if its edges then pile up on lines much better."""
    points, normals = _sample_edges(copy)

    def rating(turn: float, bin_width: float = 1) -> float:
        across = np.exp(-1j * turn)
        return sum(
            _sharpness((points * way).real[(normals * way).real ** 2 > FACING] / bin_width)
            for way in (across, across * 1j)
        )

    turn = 0.0
    for turns, bin_width in SEARCH:
        turn += float(turns[np.argmax([rating(turn + more, bin_width) for more in turns])])
    if rating(turn) <= WORTH_IT * rating(0):
        return View.plain(copy)
    height, width = copy.grey.shape
    corners = np.array([0, width, 1j * height, width + 1j * height]) * np.exp(-1j * turn)
    start = complex(corners.real.min(), corners.imag.min()) * np.exp(1j * turn)
    cosine, sine = np.cos(turn), np.sin(turn)
    homography = np.array([[cosine, -sine, start.real], [sine, cosine, start.imag], [0, 0, 1]])
    return View.through(copy, homography, (int(np.ptp(corners.real)), int(np.ptp(corners.imag))))


def _sharpness(places: Floats) -> float:
    if len(places) < BROAD:
        return 0
    piles = np.bincount((places - places.min()).astype(int))[None].astype(np.float32)
    peaks = cv2.GaussianBlur(piles, (3, 1), 0) - cv2.blur(piles, (BROAD, 1))
    return float((peaks**2).sum())


def _sample_edges(copy: Copy) -> tuple[np.ndarray, np.ndarray]:
    """Points on edges and their unit normals, as ``x + iy``."""
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(copy.grey, (5, 5), 0))
    limit = 4 * (3 + copy.noise)  # Sobel's gain is 4.
    rows, columns = np.nonzero(cv2.Canny(dx, dy, limit, 2 * limit))
    random = np.random.default_rng(0)
    chosen = random.permutation(len(rows))[:SAMPLE]
    rows, columns = rows[chosen], columns[chosen]
    # Without the jitter, the pixels' own lattice would win at 0° and 45°.
    points = columns + 1j * rows + random.uniform(-0.5, 0.5, (len(rows), 2)) @ [1, 1j]
    normals = dx[rows, columns] + 1j * dy[rows, columns]
    return points, normals / abs(normals)
