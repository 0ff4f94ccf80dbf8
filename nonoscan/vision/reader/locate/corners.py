"""The field's lattice from four corners that the user gave."""

from collections.abc import Iterator
from itertools import chain, islice

import cv2
import numpy as np
from numpy.typing import ArrayLike

from nonoscan.errors import InputError
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.locate.candidate import same_places
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.search import Locator
from nonoscan.vision.reader.locate.surface import plane_grid, project
from nonoscan.vision.reader.locate.views import View

SHORTEST_SIDE = 8
"""Pixels."""
VIEW_SIDE = 800
"""The most pixels that the field gets in the view: 8 a cell, in a field of 100."""
MARGIN = 0.3
"""Of the field's side, all round it: room for the nearest clues, which a blank field needs."""
AIM = 0.45
"""Cells by which a corner may miss its crossing."""
MOST_CANDIDATES = 10
MOST_CELLS = 100
LEAST_PITCH = 5
"""Pixels of the view."""
GUESSES = 3
"""Counts of cells that are tried along each side."""


def lattice_from_corners(
    image: Pixels, corners: ArrayLike, size: tuple[int, int] | None = None
) -> Iterator[Lattice]:
    """Lattices of the field alone, likeliest first.

    ``corners`` are four ``(x, y)``, clockwise from the field's top left as it is read, and ``size``
    is its width and height in cells, if known.
    """
    view, field = _view_of(image, _checked(corners))
    given: list[Lattice] = []
    for crossings in chain(_found(view, field, size), _divided(view, field, size)):
        lattice = Lattice(view.source.to_image(project(view.homography, crossings)))
        if not any(same_places(lattice.crossings, earlier.crossings) for earlier in given):
            given.append(lattice)
            yield lattice


def _checked(corners: ArrayLike) -> Floats:
    points = np.asarray(corners, float)
    if points.shape == (4, 2) and np.isfinite(points).all():
        sides = (np.roll(points, -1, axis=0) - points) @ np.array([1, 1j])
        turns = (sides.conj() * np.roll(sides, -1)).imag
        if abs(sides).min() >= SHORTEST_SIDE and turns.min() > SHORTEST_SIDE**2 / 2:
            return points
    raise InputError("the corners don't outline a field; give four, clockwise from its top left")


def _view_of(image: Pixels, corners: Floats) -> tuple[View, Floats]:
    """An upright view of the field and its surroundings, and the field's corners in it."""
    lengths = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    extent = np.maximum(lengths[:2], lengths[2:])
    source = Copy(image, 1).reduced(max(round(extent.max() / VIEW_SIDE), 1))
    extent = np.maximum(extent / source.factor, SHORTEST_SIDE)
    field = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) + MARGIN) * extent
    homography = cv2.getPerspectiveTransform(
        field.astype(np.float32), source.from_image(corners).astype(np.float32)
    )
    homography = homography / (homography[2] @ [*field.mean(axis=0), 1])
    width, height = (int(side) for side in extent * (1 + 2 * MARGIN))
    return View.through(source, homography, (width, height)), field


def _found(view: View, field: Floats, size: tuple[int, int] | None) -> Iterator[Floats]:
    """Crossings of the lattices in the view that have one at each corner. They follow a curl."""
    for lattice in islice(Locator(view.pixels).lattices(), MOST_CANDIDATES):
        crossings = lattice.crossings
        misses = abs((crossings - field[:, None, None]) / lattice.pitch).max(axis=3)
        rows, columns = np.unravel_index(misses.reshape(4, -1).argmin(axis=1), misses.shape[1:])
        (top, _, bottom, _), (left, _, right, _) = rows, columns
        aimed = misses[range(4), [top, top, bottom, bottom], [left, right, right, left]].max() < AIM
        if aimed and top < bottom and left < right and size in (None, (right - left, bottom - top)):
            yield crossings[top : bottom + 1, left : right + 1]


def _divided(view: View, field: Floats, size: tuple[int, int] | None) -> Iterator[Floats]:
    """Crossings of the field cut into equal cells: moved onto any rules, and then as they are."""
    spans = field[[0, 2]].T
    if size is None:
        across, down = (_likely_counts(view, axis, spans) for axis in (0, 1))
        ranks = sorted(np.ndindex(len(across), len(down)), key=sum)
        sizes = [(across[first], down[second]) for first, second in ranks]
    else:
        sizes = [size]
    (left, right), (top, bottom) = spans
    for width, height in sizes:
        xs, ys = np.linspace(left, right, width + 1), np.linspace(top, bottom, height + 1)
        yield plane_grid(view.rules.snapped(0, xs, ys), view.rules.snapped(1, ys, xs))
        if size is not None:
            yield plane_grid(xs, ys)


def _likely_counts(view: View, axis: int, spans: Floats) -> list[int]:
    """Numbers of cells along an axis, by how much more edge lies on their lines than between."""
    start, end = spans[axis]
    profile = view.rules.profile(axis, spans[1 - axis])
    places = np.arange(len(profile)) - 0.5
    inside = (places > start) & (places < end)
    counts = np.arange(1, np.clip(int((end - start) / LEAST_PITCH), 1, MOST_CELLS) + 1)
    waves = np.cos(2 * np.pi * counts[:, None] * (places[inside] - start) / (end - start))
    # A multiple of the true count fits as well, but for the width of the lines.
    scores = waves @ profile[inside] / counts**0.2
    return [int(count) for count in counts[np.argsort(-scores)[:GUESSES]]]
