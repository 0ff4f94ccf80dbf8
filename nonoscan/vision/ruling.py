"""Counts the rules that go on past a field's edge, as a check on the layout network."""

import numpy as np

from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.rectify import Sampler

TO_THE_RIGHT = ("right", "bottom", "left", "top")
"""The side that each quarter turn brings to the right."""
SAMPLES = 24
"""Along each cell. The network's 12 can lose a thin rule."""
INSIDE, BEYOND = 3, 6
"""Cells to look at on each side of the edge."""
WIDTH = 2
"""Samples from a rule to the ground beside it."""
FAINTEST, ALIKE = 8, 1.7
"""The least contrast of a rule, of 255, and the most by which two like rules may differ in it."""


def rules_go_on(sampler: Sampler, layout: Layout, side: Side) -> bool:
    """Whether the edge is drawn as any inner rule is, and a few more like it follow.

    Rules that go on and on are squared paper, and say nothing.
    """
    field = layout.field.turned(TO_THE_RIGHT.index(side))
    columns = field.columns - INSIDE, field.columns + BEYOND + 1
    size = SAMPLES * (INSIDE + BEYOND + 1), SAMPLES * min(field.rows, INSIDE + BEYOND)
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
