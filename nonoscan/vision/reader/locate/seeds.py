"""The cells to grow a lattice from: those whose neighbours lie most regularly.

Points and steps are complex numbers, as in ``patches``.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Ints, Mask
from nonoscan.vision.reader.locate.cells import Cells

SIZE_CLASS = 1.3
"""Seeds are drawn from each class of sizes, so that a few large cells count among many specks."""
SEEDS_PER_CLASS = 24
ALIKE = 1.18
"""Neighbouring cells differ in size by less than this, even beside a thick line."""
IN_PLACE, NEARLY_IN_PLACE = 0.13, 0.24
"""How far, in cells, a neighbour may be from where it is expected."""
LEAST_COVER = 0.4
"""A cell's size over the pitch. Smaller things in rows are letters."""
LEAST_SLOPE = 1.7
"""Rows meet columns at 60° or more, even in perspective. A diagonal neighbour is at 45°."""
LEAST_SUPPORT = 2.3
"""Neighbours in their places: the two that give the steps, and part of a third."""
FEWEST_CELLS = 4

AROUND = np.array([1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])


class Site(NamedTuple):
    """A cell, with the steps to its neighbours and the size expected of them."""

    cell: int
    across: complex
    down: complex
    size: float


def fresh_seeds(cells: Cells, taken: Mask) -> Iterator[Site]:
    """Seeds outside ``taken``, which the caller adds to as it goes.

    The second sample finds a small puzzle that a large one with the same cells crowded out.
    """
    for _ in range(2):
        yield from (seed for seed in _seeds(cells, ~taken) if not taken[seed.cell])


def _seeds(cells: Cells, free: Mask) -> list[Site]:
    """Cells with neighbours in two directions, the most regular first."""
    classes = np.floor(np.log(cells.sizes) / np.log(SIZE_CLASS))
    scored: list[tuple[float, Site]] = []
    for size_class in sorted(set(classes[free].tolist())):
        members = np.flatnonzero(free & (classes == size_class))
        # A fixed shuffle: an even stride through a lattice could fall in one column.
        sample = members[np.argsort(np.sin(members * 1e3))[:SEEDS_PER_CLASS]]
        peers = np.flatnonzero(free & (abs(classes - size_class) <= 1))
        if len(peers) >= FEWEST_CELLS:
            scored += _rate_seeds(cells, sample, peers)
    return [site for _, site in sorted(scored, key=lambda pair: -pair[0])]


def _rate_seeds(cells: Cells, sample: Ints, peers: Ints) -> Iterator[tuple[float, Site]]:
    sizes = cells.sizes[sample, None]
    steps = cells.centres[peers] - cells.centres[sample, None]
    lengths = abs(steps)
    ratios = cells.sizes[peers] / sizes
    far = 1e9
    lengths[(ratios > ALIKE) | (ratios < 1 / ALIKE) | (lengths < LEAST_COVER * sizes)] = far
    count = min(3 * len(AROUND), len(peers))
    nearest = np.argpartition(lengths, count - 1, axis=1)[:, :count]
    lengths = np.take_along_axis(lengths, nearest, axis=1)
    steps = np.where(lengths < far, np.take_along_axis(steps, nearest, axis=1), far)
    each = np.arange(len(sample))
    first = steps[each, lengths.argmin(axis=1)]
    turns = steps / first[:, None]
    sideways = abs(turns.imag) > LEAST_SLOPE * abs(turns.real)
    second = steps[each, np.where(sideways, lengths, far).argmin(axis=1)]
    expected = first[:, None] * AROUND.real + second[:, None] * AROUND.imag
    misses = abs(expected[:, :, None] - steps[:, None, :]).min(axis=2) / abs(first[:, None])
    support = np.clip(1 - misses / NEARLY_IN_PLACE, 0, None).sum(axis=1)
    pitch = np.sqrt(abs((first.conj() * second).imag))
    cover = sizes[:, 0] / np.maximum(pitch, 1)
    good = (
        (support > LEAST_SUPPORT) & sideways.any(axis=1) & (cover > LEAST_COVER) & (cover < ALIKE)
    )
    for index in np.flatnonzero(good):
        across, down = _upright(complex(first[index]), complex(second[index]))
        yield support[index], Site(int(sample[index]), across, down, float(sizes[index, 0]))


def _upright(first: complex, second: complex) -> tuple[complex, complex]:
    """The two steps, signed and ordered to be nearest to "right" and "down"."""
    if (second / first).imag < 0:
        second = -second
    turns = [(first, second), (second, -first), (-first, -second), (-second, first)]
    return max(turns, key=lambda pair: pair[0].real / abs(pair[0]) + pair[1].imag / abs(pair[1]))
