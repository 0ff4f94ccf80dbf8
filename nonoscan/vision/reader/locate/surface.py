"""The screen or page on which a lattice is drawn: a smooth map from its plane to the image.

On that plane all lines are straight and cells are about one unit wide, but the lines need not be
evenly spaced. Keeping the two apart means that a thick line or a gap never bends the surface.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Mask

FLAT = 0.012
"""Typical miss, in cells, below which a simpler surface is as good as a freer one."""
WORTH_IT = 1.35
"""A bent surface must miss by this many times less than a plane, since it extrapolates worse."""
FREEDOMS = ((0, 2, 4, 5), (0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 5, 6, 7))
"""The entries of the homography that are fitted: upright, turned, and in perspective."""
NARROWEST = 0.3
"""Of a cell, in units of the plane."""
OUTLIER = 0.06
"""A centre that misses the surface by this many cells may be left out."""
WILD = 0.12
"""A miss of more cells than this counts for no more."""
KNOT_SPACING = 3
"""Cells between the knots of the bend: paper doesn't crease more finely."""
MOST_KNOTS = 14
STIFFNESS = 0.15
HORIZON = 0.2
"""Points are never magnified by more than one over this, however near the horizon they lie."""
ROUNDS = 4


class Knots(NamedTuple):
    """Evenly spaced knots of a quadratic spline along one axis. Past its ends it runs straight."""

    start: float
    spacing: float
    spans: int

    @classmethod
    def over(cls, places: Floats) -> "Knots":
        length = float(places.max() - places.min())
        spans = int(np.clip(round(length / KNOT_SPACING), 1, MOST_KNOTS))
        return cls(float(places.min()), max(length, 1) / spans, spans)

    def weights(self, places: Floats) -> Floats:
        """Shape (places, spans + 2)."""
        scaled = (places - self.start) / self.spacing
        inside = np.clip(scaled, 0, self.spans)
        distance = abs(inside[:, None] + 0.5 - np.arange(self.spans + 2))
        tail = np.clip(1.5 - distance, 0, None) ** 2 / 2
        weights: Floats = np.where(distance < 0.5, 0.75 - distance**2, tail)
        weights[:, :2] += np.minimum(scaled, 0)[:, None] * (-1, 1)
        weights[:, -2:] += np.maximum(scaled - self.spans, 0)[:, None] * (-1, 1)
        return weights

    def roughness(self) -> Floats:
        bends = np.diff(np.eye(self.spans + 2), 2, axis=0)
        return bends.T @ bends


class Bend(NamedTuple):
    """How far a curled page is displaced within its plane."""

    across: Knots
    down: Knots
    shifts: Floats
    """Shape (2, knots down, knots across)."""

    def at(self, xs: Floats, ys: Floats) -> Floats:
        shifts = self.down.weights(ys) @ self.shifts @ self.across.weights(xs).T
        return np.moveaxis(shifts, 0, -1)


@dataclass(frozen=True, eq=False)
class Surface:
    homography: Floats
    bend: Bend | None = None

    @property
    def is_upright(self) -> bool:
        return self.bend is None and not self.homography[[0, 1, 2, 2], [1, 0, 0, 1]].any()

    def mesh(self, xs: Floats, ys: Floats) -> Floats:
        """Image points, shape (ys, xs, 2), of a grid of points on the plane."""
        points = plane_grid(xs, ys)
        if self.bend is not None:
            points = points + self.bend.at(xs, ys)
        return project(self.homography, points)


class Fit(NamedTuple):
    """A surface, where on it the columns and rows of centres lie, and which centres agree."""

    surface: Surface
    xs: Floats
    ys: Floats
    seen: Mask
    miss: float


def plane_grid(xs: Floats, ys: Floats) -> Floats:
    grid = np.empty((len(ys), len(xs), 2))
    grid[..., 0], grid[..., 1] = xs, ys[:, None]
    return grid


def project(homography: Floats, points: Floats) -> Floats:
    projected: Floats = points @ homography[:2, :2].T + homography[:2, 2]
    projected /= np.maximum(points @ homography[2, :2] + homography[2, 2], HORIZON)[..., None]
    return projected


def fit_surface(centres: Floats, seen: Mask, *, slack: float = 1) -> Fit | None:
    """The simplest surface that explains the centres (rows, columns, 2) that were seen.

    A plane may miss them by ``slack`` times as much as usual before a freer surface is tried.
    """
    if seen.any(axis=0).sum() < 2 or seen.any(axis=1).sum() < 2:
        return None
    planes = []
    for freedom in FREEDOMS:
        with suppress(np.linalg.LinAlgError):
            plane = _fit_plane(centres, seen, freedom)
            if not _is_sound(plane):
                continue
            if plane.miss < slack * FLAT:
                return plane
            planes.append(plane)
    if not planes:
        return None
    bent = _fit_bend(planes[-1], centres, seen)
    if not _is_sound(bent):
        return planes[-1]
    return next((plane for plane in planes if plane.miss < WORTH_IT * bent.miss), bent)


def _is_sound(fit: Fit) -> bool:
    """Whether the lines keep their order, and the surface is seen from the front."""
    ordered = min(np.diff(fit.xs).min(), np.diff(fit.ys).min()) > NARROWEST
    return bool(ordered and np.linalg.det(fit.surface.homography) > 1 and fit.seen.any())


def _fit_plane(centres: Floats, seen: Mask, freedom: tuple[int, ...]) -> Fit:
    """Fit in turn the homography to the lines' places, and their places to the homography."""
    ys, xs = (np.arange(count) - (count - 1) / 2 for count in seen.shape)
    good = seen
    for _ in range(ROUNDS if freedom == FREEDOMS[-1] else 2):
        homography = _fit_homography(plane_grid(xs, ys)[good], centres[good], freedom)
        on_plane = project(np.linalg.inv(homography), centres)
        xs, ys, good, miss = _settle(on_plane, xs, ys, good, seen)
    return Fit(Surface(homography), xs, ys, good, miss)


def _settle(
    points: Floats, xs: Floats, ys: Floats, good: Mask, seen: Mask
) -> tuple[Floats, Floats, Mask, float]:
    """New places for the lines, the points that agree with them, and the typical miss."""
    xs, ys = _places(points[..., 0], good, xs), _places(points[..., 1].T, good.T, ys)
    misses = np.hypot(points[..., 0] - xs, points[..., 1] - ys[:, None])
    # A mean or a median would overlook a page that curls at one corner only.
    miss = float(np.sqrt((np.minimum(misses[seen], WILD) ** 2).mean()))
    return xs, ys, seen & (misses < max(OUTLIER, 2.5 * miss)), miss


def _fit_homography(plane: Floats, image: Floats, freedom: tuple[int, ...]) -> Floats:
    """Least squares, for points of shape (n, 2) with ``plane`` round its origin."""
    if len(plane) < 2:
        raise np.linalg.LinAlgError
    middle, scale = image.mean(axis=0), image.std(axis=0).max()
    target = (image - middle) / scale
    terms = np.zeros((len(plane), 2, 8))
    terms[:, 0, :2] = terms[:, 1, 3:5] = plane
    terms[:, 0, 2] = terms[:, 1, 5] = 1
    terms[:, :, 6:] = -target[:, :, None] * plane[:, None, :]
    system = terms.reshape(-1, 8)[:, freedom]
    solution = np.zeros(8)
    solution[list(freedom)] = np.linalg.solve(system.T @ system, system.T @ target.ravel())
    restore = np.array([[scale, 0, middle[0]], [0, scale, middle[1]], [0, 0, 1]])
    homography: Floats = restore @ np.append(solution, 1).reshape(3, 3)
    return homography


def _places(values: Floats, good: Mask, before: Floats) -> Floats:
    """The mean of each column; one with no cells moves with its neighbours."""
    counts = good.sum(axis=0)
    known = np.flatnonzero(counts)
    if not len(known):
        return before
    moves = (values * good).sum(axis=0)[known] / counts[known] - before[known]
    places: Floats = before + np.interp(np.arange(len(before)), known, moves)
    return places


def _fit_bend(plane: Fit, centres: Floats, seen: Mask) -> Fit:
    homography, xs, ys = plane.surface.homography, plane.xs, plane.ys
    on_plane = project(np.linalg.inv(homography), centres)
    good, stiffness = seen, STIFFNESS
    for _ in range(3):
        shifts = on_plane - plane_grid(xs, ys)
        bend = _smooth_shifts(xs, ys, shifts, good.astype(float), stiffness)
        xs, ys, good, miss = _settle(on_plane - bend.at(xs, ys), xs, ys, good, seen)
        stiffness = STIFFNESS * max(miss / FLAT, 1) ** 2  # Noisier points say less.
    return Fit(Surface(homography, bend), xs, ys, good, miss)


def _smooth_shifts(
    xs: Floats, ys: Floats, shifts: Floats, weights: Floats, stiffness: float
) -> Bend:
    """A penalised spline through shifts (ys, xs, 2) that have the given weights (ys, xs)."""
    across, down = Knots.over(xs), Knots.over(ys)
    wide, tall = across.weights(xs), down.weights(ys)
    n, m = tall.shape[1], wide.shape[1]
    tall_pairs = (tall[:, :, None] * tall[:, None, :]).reshape(len(ys), -1)
    wide_pairs = (wide[:, :, None] * wide[:, None, :]).reshape(len(xs), -1)
    normal = (tall_pairs.T @ weights @ wide_pairs).reshape(n, n, m, m).transpose(0, 2, 1, 3)
    roughness = np.kron(down.roughness(), np.eye(m)) + np.kron(np.eye(n), across.roughness())
    system = normal.reshape(n * m, -1) + stiffness * roughness + 1e-6 * np.eye(n * m)
    targets = tall.T @ (np.moveaxis(shifts, -1, 0) * weights) @ wide
    solution = np.linalg.solve(system, targets.reshape(2, -1).T)
    return Bend(across, down, solution.T.reshape(2, n, m))
