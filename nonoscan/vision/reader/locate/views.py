"""Views in which a lattice is upright, for the methods that take one axis at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.mesh import Grid
from nonoscan.vision.reader.locate.rules import Rules
from nonoscan.vision.reader.locate.surface import Surface, project

SAMPLE = 4000
"""Edge points that vote on the directions of the lines."""
MOST_CONVERGENCE = 0.4
"""How much wider a family of lines may be at the image's edge than at its middle."""
MOST_SHEAR = np.radians(25)
FACING = np.radians(25)
"""An edge votes for the lines that it is this near to parallel with."""
ANGLES = np.radians(np.arange(-45, 135, 1.5))
COARSE_BIN = 4
REFINEMENTS = tuple(
    (np.linspace(-reach, reach, 7), bin_width)
    for reach, bin_width in ((0.03, 2), (0.01, 1), (0.003, 1))
)
"""Ever finer turns to try, in radians, and the width in pixels of the bins that judge them."""
WORTH_IT = 1.1
"""How much sharper its lines must be for another view to be made."""
BROAD = 9
"""Bins over which a histogram's broad shape is taken. Lines are what is narrower than that."""
MOST_GROWTH = 1.5
"""A view's longer side over the copy's: enough for a turn by 45°."""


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

    def grid(self, xs: Floats, ys: Floats, method: str) -> Grid:
        """The grid that has lines at these places in the view."""
        seen = np.ones((len(ys) - 1, len(xs) - 1), bool)
        return Grid(self.source, Surface(self.homography), xs, ys, seen, method)


class Family(NamedTuple):
    """Lines that meet in a point: the angle of the middle one's normal, and how fast they part."""

    angle: float
    convergence: float = 0


class Edges(NamedTuple):
    """Points on edges, (n, 2), in radii from the image's middle, and their unit normals, (2, n)."""

    points: Floats
    normals: Floats
    radius: float

    def facing(self, angle: float, within: float) -> Mask:
        cosines = np.cos(angle) * self.normals[0] + np.sin(angle) * self.normals[1]
        return np.asarray(abs(cosines) > np.cos(within))

    def sharpness(self, angle: float, convergences: Floats, bin_width: float) -> Floats:
        """For each convergence, how well the edges that face this way pile up on lines."""
        x, y = self.points[self.facing(angle, FACING)].T
        off, along = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        bins = self.radius / bin_width
        length = int(4 * bins) + 1
        scales = 1 / (1 + convergences[:, None] * along)
        slots = np.clip(off * scales * bins + length / 2, 0, length - 1).astype(int)
        slots += length * np.arange(len(convergences))[:, None]
        counts = np.bincount(slots.ravel(), minlength=length * len(convergences))
        piles = counts.reshape(-1, length).astype(np.float32)
        peaks = cv2.GaussianBlur(piles, (3, 1), 0) - cv2.blur(piles, (BROAD, 1))
        # Squeezing the points together piles them up too, and earns nothing.
        return np.asarray((peaks**2).sum(axis=1) * scales.sum(axis=1) / max(len(x), 1))

    def rating(self, families: tuple[Family, Family], bin_width: float = 1) -> float:
        return sum(
            float(self.sharpness(angle, np.array([convergence]), bin_width)[0])
            for angle, convergence in families
        )


def upright_views(copy: Copy) -> list[View]:
    """The copy as it is, turned, and out of perspective, as far as these differ; best first."""
    edges = _sample_edges(copy)
    views = [View.plain(copy)]
    if len(edges.points) < BROAD:
        return views
    best = edges.rating(_square(0))
    # A picture with no noise is seldom a photo, and its perspective takes more proof.
    for search, margin in ((_best_turn, WORTH_IT), (_best_tilt, WORTH_IT if copy.noise else 2)):
        families = search(edges)
        rating = edges.rating(families)
        if rating > margin * best:
            views.insert(0, _straightened(copy, edges, families))
            best = rating
    return views


def _square(turn: float) -> tuple[Family, Family]:
    return Family(turn), Family(turn + np.pi / 2)


def _straightened(copy: Copy, edges: Edges, families: tuple[Family, Family]) -> View:
    (height, width), radius = copy.grey.shape, edges.radius
    straighten = _straightening(*families)
    to_centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, radius]]) / radius
    moved = project(straighten, edges.points) * radius
    low, high = np.percentile(moved, [0.2, 99.8], axis=0) + np.array([[-1], [1]]) * radius / 10
    reach = MOST_GROWTH * radius
    low, high = np.maximum(low, -reach), np.minimum(high, reach)
    to_view = np.array([[radius, 0, -low[0]], [0, radius, -low[1]], [0, 0, 1]])
    size = np.maximum(high - low, 1).astype(int)
    return View.through(copy, np.linalg.inv(to_view @ straighten @ to_centred), (size[0], size[1]))


def _sample_edges(copy: Copy) -> Edges:
    smooth = cv2.GaussianBlur(copy.grey, (5, 5), 0)
    dx, dy = cv2.spatialGradient(smooth)
    limit = 4 * (3 + copy.noise)  # Sobel's gain is 4.
    rows, columns = np.nonzero(cv2.Canny(dx, dy, limit, 2 * limit))
    random = np.random.default_rng(0)
    chosen = random.permutation(len(rows))[:SAMPLE]
    rows, columns = rows[chosen], columns[chosen]
    # Without the jitter, the pixels' own lattice would win at 0° and 45°.
    points = np.stack([columns, rows], axis=1) + random.uniform(-0.5, 0.5, (len(rows), 2))
    normals = np.array([dx[rows, columns], dy[rows, columns]], float)
    middle = np.array(copy.grey.shape[::-1]) / 2
    return Edges((points - middle) / middle.max(), normals / np.hypot(*normals), middle.max())


def _best_turn(edges: Edges) -> tuple[Family, Family]:
    turn = 0.0
    for turns, bin_width in ((ANGLES[np.pi / 4 > ANGLES], COARSE_BIN), *REFINEMENTS):
        ratings = [edges.rating(_square(turn + more), bin_width) for more in turns]
        turn += float(turns[np.argmax(ratings)])
    return _square(turn)


def _best_tilt(edges: Edges) -> tuple[Family, Family]:
    """The families of lines that are nearest to upright, and to level."""
    convergences = np.linspace(-MOST_CONVERGENCE, MOST_CONVERGENCE, 11)
    crowds = np.array([edges.facing(angle, FACING / 3).sum() for angle in ANGLES])
    coarse = np.zeros((len(ANGLES), len(convergences)))
    for index in np.flatnonzero(crowds >= np.median(crowds)):
        coarse[index] = edges.sharpness(ANGLES[index], convergences, COARSE_BIN)
    best = coarse.max(axis=1)
    first = int(best.argmax())
    crossing = abs(np.cos(ANGLES - ANGLES[first])) < np.sin(MOST_SHEAR)
    second = int(np.where(crossing, best, -1).argmax())
    across, down = (
        _refined(edges, Family(ANGLES[index], convergences[coarse[index].argmax()]))
        for index in sorted((first, second))
    )
    return across, down


def _refined(edges: Edges, family: Family) -> Family:
    for turns, bin_width in REFINEMENTS:
        angles, convergences = family.angle + turns, family.convergence + 3 * turns
        scores = np.array([edges.sharpness(angle, convergences, bin_width) for angle in angles])
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        family = Family(float(angles[row]), float(convergences[column]))
    return family


def _straightening(across: Family, down: Family) -> Floats:
    """The homography that makes two families upright and level, and keeps the middle's scale."""
    normals = np.array([[np.cos(angle), np.sin(angle)] for angle, _ in (across, down)])
    directions = normals[:, ::-1] * (-1, 1)
    horizon = np.linalg.solve(directions, [across.convergence, down.convergence])
    return np.block([[normals, np.zeros((2, 1))], [horizon, 1]])
