"""Looks at how a field's edge is drawn, as a check on the layout network."""

import numpy as np

from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import Layout, Side

TO_THE_RIGHT = ("right", "bottom", "left", "top")
"""The side that each quarter turn brings to the right."""
SAMPLES = 24
"""Along each cell. The network's 12 can lose a thin rule."""
INSIDE, BEYOND = 3, 3
"""Cells to look at on each side of the edge."""
ALONG = 9
"""Cells to look at along it, in its middle."""
WIDTH = 2
"""Samples from a rule to the ground beside it."""
FAINTEST, ALIKE = 8, 1.7
"""The least contrast of a rule, of 255, and the most by which two like rules may differ in it."""


def is_featureless(sampler: Sampler, layout: Layout, side: Side) -> bool:
    """Whether most of the outermost line is bare ground, with no rule, tile or mark."""
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    # Its inner rule is left out: that would be there if the line were not.
    columns, size = (field.columns - 0.7, field.columns + 0.3), (SAMPLES, SAMPLES * field.rows)
    cells = sampler.patch(field, (0, field.rows), columns, size, smear=True)
    contrasts = np.ptp(cells.reshape(field.rows, -1, 3), axis=1).max(axis=1)
    return bool(np.median(contrasts) < FAINTEST)


def rules_go_on(sampler: Sampler, layout: Layout, side: Side) -> bool:
    """Whether the edge is drawn as any inner rule is, and one or two more like it follow.

    More may be squared paper, and the network seldom misses so many lines.
    """
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    columns = field.columns - INSIDE, field.columns + BEYOND + 1
    size = SAMPLES * (INSIDE + BEYOND + 1), SAMPLES * min(field.rows, ALONG)
    middle = (field.rows - size[1] / SAMPLES) / 2
    rows = middle, field.rows - middle
    grey = sampler.patch(field, rows, columns, size, smear=True)[::3].mean(axis=2)
    sides = np.roll(grey, WIDTH, axis=1), np.roll(grey, -WIDTH, axis=1)
    ridges = np.median(grey - np.mean(sides, axis=0), axis=0)
    # One row for each place where a rule may be, with that place in its middle.
    places = ridges[SAMPLES // 2 : -SAMPLES // 2].reshape(-1, SAMPLES)
    usual = places[: INSIDE - 1].mean(axis=0)
    phase = int(abs(usual).argmax())
    if abs(usual[phase]) < FAINTEST:
        return False
    strengths = (places[INSIDE - 1 :, max(phase - 1, 0) : phase + 2] / usual[phase]).max(axis=1)
    alike = (strengths > 1 / ALIKE) & (strengths < ALIKE)
    return bool(alike[:2].all() and strengths[2:].min() < 1 / ALIKE)
