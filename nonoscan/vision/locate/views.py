"""Views in which a lattice is upright, for the methods that take one axis at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.locate.copies import Copy
from nonoscan.vision.locate.mesh import Grid
from nonoscan.vision.locate.rules import Rules
from nonoscan.vision.locate.surface import Surface, project

SAMPLE = 4000
"""Edge points that vote on the directions of the lines."""
MOST_CONVERGENCE = 0.4
"""How much wider a family of lines may be at the image's edge than at its middle."""
NO_TILT = 0.004
"""Radians, or convergence, that move nothing by more than a pixel or two."""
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


def straightened(copy: Copy) -> View | None:
    """The copy with its main lines turned upright, or None if they are already."""
    height, width = copy.grey.shape
    radius = max(height, width) / 2
    points, normals = _edge_points(copy)
    if len(points) < BROAD:
        return None
    centred = (points - (width / 2, height / 2)) / radius
    across, down = _line_families(centred, normals, radius)
    if max(abs(value) for value in (*across, down[0] - np.pi / 2, down[1])) < NO_TILT:
        return None
    to_centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, radius]]) / radius
    straighten = _straightening(across, down) @ to_centred
    moved = project(straighten, points) * radius
    low, high = np.percentile(moved, [0.2, 99.8], axis=0) + np.array([[-1], [1]]) * radius / 10
    reach = MOST_GROWTH * radius
    low, high = np.maximum(low, -reach), np.minimum(high, reach)
    to_view = np.array([[radius, 0, -low[0]], [0, radius, -low[1]], [0, 0, 1]])
    size = np.maximum(high - low, 1).astype(int)
    return View.through(copy, np.linalg.inv(to_view @ straighten), (size[0], size[1]))


def _edge_points(copy: Copy) -> tuple[Floats, Floats]:
    """A sample of points on edges, (n, 2), and the edges' unit normals, (2, n)."""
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
    return points, normals / np.hypot(*normals)


def _line_families(
    points: Floats, normals: Floats, radius: float
) -> tuple[tuple[float, float], tuple[float, float]]:
    """The normal's angle and the convergence of the lines nearest to upright, and to level."""
    angles = np.radians(np.arange(-45, 135, 1.5))
    convergences = np.linspace(-MOST_CONVERGENCE, MOST_CONVERGENCE, 11)
    facing = (
        abs(np.cos(angles)[:, None] * normals[0] + np.sin(angles)[:, None] * normals[1])
        > np.cos(np.radians(8))
    ).mean(axis=1)
    coarse = np.zeros((len(angles), len(convergences)))
    for index in np.flatnonzero(facing >= np.median(facing)):
        coarse[index] = _sharpness(points, normals, angles[index], convergences, radius / 4)
    best = coarse.max(axis=1)
    first = int(best.argmax())
    crossing = abs(np.cos(angles - angles[first])) < np.cos(np.radians(65))
    second = int(np.where(crossing, best, -1).argmax())
    families = [
        _refine(points, normals, angles[index], convergences[coarse[index].argmax()], radius)
        for index in sorted((first, second))
    ]
    return families[0], families[1]


def _refine(
    points: Floats, normals: Floats, angle: float, convergence: float, radius: float
) -> tuple[float, float]:
    steps = np.linspace(-1, 1, 7)
    for turn, spread, bins in (
        (0.03, 0.09, radius / 2),
        (0.01, 0.03, radius),
        (0.003, 0.01, radius),
    ):
        angles, convergences = angle + turn * steps, convergence + spread * steps
        scores = np.array([_sharpness(points, normals, one, convergences, bins) for one in angles])
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        angle, convergence = float(angles[row]), float(convergences[column])
    return angle, convergence


def _sharpness(
    points: Floats, normals: Floats, angle: float, convergences: Floats, bins: float
) -> Floats:
    """For each convergence, how well the edges that face this way pile up on a family of lines."""
    facing = abs(np.cos(angle) * normals[0] + np.sin(angle) * normals[1])
    x, y = points[facing > np.cos(np.radians(25))].T
    off, along = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    length = int(4 * bins) + 1
    places = off / (1 + convergences[:, None] * along) * bins + length / 2
    slots = np.clip(places, 0, length - 1).astype(int)
    slots += length * np.arange(len(convergences))[:, None]
    counts = np.bincount(slots.ravel(), minlength=length * len(convergences))
    piles = counts.reshape(-1, length).astype(np.float32)
    peaks = cv2.GaussianBlur(piles, (3, 1), 0) - cv2.blur(piles, (BROAD, 1))
    return np.asarray((peaks**2).sum(axis=1))


def _straightening(across: tuple[float, float], down: tuple[float, float]) -> Floats:
    """The homography that makes two families upright and level, and keeps the middle's scale."""
    normals = np.array([[np.cos(angle), np.sin(angle)] for angle, _ in (across, down)])
    directions = normals[:, ::-1] * (-1, 1)
    horizon = np.linalg.solve(directions, [across[1], down[1]])
    return np.block([[normals, np.zeros((2, 1))], [horizon, 1]])
