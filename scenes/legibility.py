"""Marks the scenes that a person could not decide. No reading has a say in that."""

from typing import Literal

import numpy as np

from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import SIDES
from scenes import canvas
from scenes.canvas import Box
from scenes.scene import Printed, Scene

Flaw = Literal[
    "tiny digits", "a faint number", "a number under the frame", "an edge that nothing shows"
]
LEAST_DIGIT = 6
"""Pixels of height, for the usual number."""
FAINTEST_NUMBER, FAINTEST_EDGE = 20, 6
"""Of 255, in any channel."""
SAMPLES = 12
"""Along a cell."""


def flaw(scene: Scene) -> Flaw | None:
    numbers = [one for one in scene.page.numbers if one.kind == "digits" and one.value]
    if np.median([_height(scene, one) for one in numbers] or [LEAST_DIGIT]) < LEAST_DIGIT:
        return "tiny digits"
    if any(_contrast(scene, one) < FAINTEST_NUMBER for one in numbers):
        return "a faint number"
    if any(_under_the_frame(scene, one) for one in numbers):
        return "a number under the frame"
    if any(_is_unshown(scene, turns) for turns in range(len(SIDES))):
        return "an edge that nothing shows"
    return None


def _height(scene: Scene, number: Printed) -> float:
    corners = scene.corners(number.box)
    return float(np.linalg.norm(corners[1 if number.turned else 3] - corners[0]))


def _contrast(scene: Scene, number: Printed) -> int:
    ink = canvas.region(scene.image, scene.bounds(number.box))
    return int(np.ptp(ink, axis=(0, 1)).max()) if ink.size else 0


def _under_the_frame(scene: Scene, number: Printed) -> bool:
    """Whether the frame is painted over more than a third of a digit."""
    cores = (Box(*one.at(1 / 3, 1 / 3), *one.at(2 / 3, 2 / 3)) for one in number.digits)
    return any(map(scene.page.outer.meets, cores))


def _is_unshown(scene: Scene, turns: int) -> bool:
    """Whether the outermost line at a side has no clue or 0, and looks like the ground beyond."""
    side, puzzle = SIDES[turns], scene.puzzle
    is_row = side in ("top", "bottom")
    last = (puzzle.height if is_row else puzzle.width) - 1
    position = 0 if side in ("top", "left") else last
    beside = (one for one in scene.page.numbers if one.side in scene.sides[not is_row])
    if any(one.position == position for one in beside):
        return False
    field = scene.field.turned(-turns)
    size = SAMPLES * field.columns, SAMPLES
    strip = Sampler(scene.image).patch(field, (-0.4, 0.6), (0, field.columns), size, smear=True)
    cells = strip.reshape(SAMPLES, field.columns, SAMPLES, 3)
    return bool(np.median(np.ptp(cells, axis=(0, 2)).max(axis=1)) < FAINTEST_EDGE)
