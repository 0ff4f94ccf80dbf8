"""Measures how much the lines round a field's edge look like its inner cells."""

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.layout.field import Layout

TO_THE_RIGHT = ("right", "bottom", "left", "top")
"""The side that each quarter turn brings to the right."""
SAMPLES, RIM = 12, 2
"""Along each cell, and how far from its border a rule may reach."""
INSIDE, BEYOND = 6, 2
"""Lines to look at on each side of the edge."""
GRAIN, SHADE = 2, 6
"""Of 255: contrast that is only noise, and a change of brightness that counts as much."""


def resemblance(layout: Layout, side: Side) -> list[float]:
    """For the outermost line and the two beyond: 1 if its cells have twins further in, else 0."""
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    inside, rim = min(INSIDE, field.columns), RIM / SAMPLES
    rows, columns = (-rim, field.rows + rim), (field.columns - inside, field.columns + BEYOND)
    size = SAMPLES * (inside + BEYOND), SAMPLES * field.rows + 2 * RIM
    picture = layout.view.along(field).patch(rows, columns, size).astype(np.float32)
    # Each cell is cut with the rules that cross the edge. Those along it would show on both sides.
    lines = np.stack(np.hsplit(picture, inside + BEYOND))[:, :, RIM:-RIM]
    starts = range(0, SAMPLES * field.rows, SAMPLES)
    cells = np.stack([lines[:, start : start + SAMPLES + 2 * RIM] for start in starts], axis=1)
    means = cells.mean(axis=(2, 3))
    shapes = (cells - means[:, :, None, None]).reshape(len(lines) * field.rows, -1)
    inner_cells = (inside - 1) * field.rows
    inner, outer = np.split(shapes, [inner_cells])
    inner_means, outer_means = np.split(means.reshape(-1, 3), [inner_cells])
    shades = np.square(outer_means[:, None] - inner_means).mean(axis=2)
    energy = np.square(outer).sum(axis=1)[:, None] + np.square(inner).sum(axis=1)
    likeness = 2 * outer @ inner.T / (energy + inner.shape[1] * (GRAIN**2 + shades / SHADE**2))
    alike: list[float] = np.median(likeness.max(axis=1).reshape(-1, field.rows), axis=1).tolist()
    return alike
