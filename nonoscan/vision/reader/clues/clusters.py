"""Groups points at every level of detail. SciPy would do it, but takes longer to load than a
whole screenshot takes to read."""

from collections.abc import Iterator

import numpy as np

from nonoscan.vision.arrays import Floats, Ints

SEEDS = 40
"""Groups to begin merging from: enough that no two true groups share one."""


def distances(points: Floats, others: Floats) -> Floats:
    pairs = zip(points.T, others.T, strict=True)
    result: Floats = np.sqrt(sum(np.square(one[:, None] - other) for one, other in pairs))
    return result


def gaps(points: Floats) -> Floats:
    """The distance between each pair, and infinity from a point to itself."""
    result = distances(points, points)
    np.fill_diagonal(result, np.inf)
    return result


def centres(points: Floats, labels: Ints) -> Floats:
    members = np.eye(labels.max() + 1)[labels].T
    result: Floats = members @ points / members.sum(axis=1, keepdims=True).clip(1)
    return result


def groupings(points: Floats, least_gap: float, most: int) -> Iterator[Ints]:
    """Labels for ``most`` groups or fewer, whose centres lie ``least_gap`` apart, finest first."""
    labels = np.zeros(len(points), int)
    nearest = np.linalg.norm(points - points[0], axis=1)
    while labels.max() + 1 < SEEDS and nearest.max() > least_gap / 2:
        to_seed = np.linalg.norm(points - points[nearest.argmax()], axis=1)
        labels[to_seed < nearest] = labels.max() + 1
        nearest = np.minimum(nearest, to_seed)
    while labels.max() > 0:
        apart = gaps(centres(points, labels))
        if apart.min() >= least_gap and len(apart) <= most:
            yield labels
        kept, merged = sorted(np.unravel_index(apart.argmin(), apart.shape))
        labels = np.where(labels == merged, kept, labels - (labels > merged))
