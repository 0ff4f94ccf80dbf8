"""Measures how much the lines and rules round a field's edge look like its inner ones."""

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import median
from nonoscan.vision.reader.layout.field import Layout

TO_THE_RIGHT = ("right", "bottom", "left", "top")
"""The side that each quarter turn brings to the right."""
SAMPLES, RIM = 12, 2
"""Along each cell, and how far from its border a rule may reach."""
ALONG = 5
"""Samples along each cell of a rule."""
INSIDE, BEYOND = 6, 2
"""Lines to look at on each side of the edge."""
GRAIN, SHADE = 2, 6
"""Of 255: contrast that is only noise, and a change of brightness that counts as much."""


def resemblance(layout: Layout, side: Side) -> list[float]:
    """For two lines on each side of the edge: about 1 if its cells have twins further in, or 0."""
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    inside, rim = min(INSIDE, field.columns), RIM / SAMPLES
    rows, columns = (-rim, field.rows + rim), (field.columns - inside, field.columns + BEYOND)
    size = SAMPLES * (inside + BEYOND), SAMPLES * field.rows + 2 * RIM
    picture = layout.view.along(field).patch(rows, columns, size)
    # Each cell is cut with the rules that cross the edge. Those along it would show on both sides.
    lines = picture.reshape(len(picture), -1, SAMPLES, 3)[:, :, RIM:-RIM]
    bands = np.arange(field.rows)[:, None] * SAMPLES + np.arange(SAMPLES + 2 * RIM)
    cells = lines.transpose(1, 3, 0, 2)[:, :, bands].swapaxes(1, 2)
    shapes = cells.astype(np.float32, order="C").reshape(-1, 3, cells[0, 0, 0].size)
    means = shapes.mean(axis=2)
    shapes = (shapes - means[..., None]).reshape(len(shapes), -1)
    energies = np.einsum("cp,cp->c", shapes, shapes)
    alike = []
    for line in range(inside - 2, inside + BEYOND):
        own = slice(line * field.rows, (line + 1) * field.rows)
        inner = slice(min(line, inside - 1) * field.rows)
        shades = sum(np.square(part[own, None] - part[inner]) for part in means.T) / 3
        noise = shapes.shape[1] * (GRAIN**2 + shades / SHADE**2)
        likeness = (
            2 * shapes[own] @ shapes[inner].T / (energies[own, None] + energies[inner] + noise)
        )
        alike.append(max(float(median(likeness.max(axis=1))), 0))
    return alike


def rules(layout: Layout, side: Side) -> list[float]:
    """How heavy the rules along the edge are: a usual inner one, and the three round the edge.

    On squared paper nothing but a heavier frame shows where the field ends.
    """
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    inside = min(INSIDE, field.columns)
    columns = field.columns - inside + 0.5, field.columns + 1.5
    size = SAMPLES * (inside + 1), ALONG * field.rows
    picture = layout.view.along(field).patch((0, field.rows), columns, size)
    profiles = median(picture @ np.full(3, 1 / 3), axis=0).reshape(inside + 1, SAMPLES)
    # A rule differs from the cells on both its sides. A step between two shades doesn't.
    ink = np.minimum(abs(profiles - profiles[:, :1]), abs(profiles - profiles[:, -1:]))
    weights = np.log1p(ink.mean(axis=1)).tolist()
    return [float(median(weights[:-2])), *weights[-3:]]
