"""Cuts labelled strips out of a scene, for the digit reader."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.geometry.strips import WHOLE_BREADTH, Strip, cell_aspect
from scenes.dice import Dice
from scenes.scene import Kind, Scene
from training.lessons import IGNORE, MARGIN, Number, numbers_of

LENGTH = 128
"""Pixels along a strip."""
STEPS = LENGTH // network.STEP_PIXELS
STRIPS_A_SIDE = 12
LEGIBLE_PIXELS = 5.5
FAINTEST_INK = 12
BEYOND = 2.0
"""Cells past a block's longest clue in which the reader learns that nothing is a clue."""
CENTRE, VALUE, POSE, JOINS, KIND, CROSSED = LABELS = range(6)


class StripLesson(NamedTuple):
    picture: Pixels
    labels: Ints
    """Shape (LABELS, STEPS)."""
    shapes: Floats
    """Shape (4, STEPS), as ``network.SHAPE``."""


class Glyph(NamedTuple):
    """What the reader marks as one: a digit of a row, or a number that stands across a column."""

    number: Number
    along: Floats
    value: int
    joins: bool


def strip_lessons(scene: Scene, sampler: Sampler, dice: Dice) -> list[StripLesson]:
    lattice, numbers = scene.lattice(MARGIN), numbers_of(scene)
    lessons = []
    for side in map(dice.choice, scene.sides):
        # Clues on their side are read as rows, and ``_posed`` teaches that they are turned.
        block = [one for one in numbers if one.printed.side == side and not one.printed.turned]
        count = scene.puzzle.height if side in ("left", "right") else scene.puzzle.width
        for position in dice.sample(range(count), min(count, STRIPS_A_SIDE)) if block else []:
            lessons.append(_strip_lesson(scene, sampler, dice, lattice, block, position))
    return lessons


def _strip_lesson(
    scene: Scene, sampler: Sampler, dice: Dice,
    lattice: Lattice, block: list[Number], position: int,
) -> StripLesson:  # fmt: skip
    side = block[0].printed.side
    horizontal, leads = side in ("left", "right"), side in ("left", "top")
    aspect = cell_aspect(scene.field, horizontal=horizontal) * dice.scale(0.9, 1.1)
    along = np.array([number.columns if horizontal else number.rows for number in block])
    across = np.array([number.rows if horizontal else number.columns for number in block])
    positions = np.array([number.printed.position for number in block])
    digit = float(np.median(np.diff(across) if horizontal else np.diff(along) * aspect))
    middle, breadth = position + 0.5, WHOLE_BREADTH * dice.uniform(0.92, 1.1)
    if not block[0].printed.across and dice.chance(0.55 if digit < 0.35 else 0.3):
        breadth = min(breadth, digit * dice.uniform(1.7 if horizontal else 2.1, 3))
        middle = position + float(np.median(across.mean(axis=1) - positions))
    middle += breadth * dice.gauss(0, dice.choice([0.02, 0.06]))

    scale = network.STRIP_PIXELS / breadth
    reach = LENGTH / (scale * aspect)
    edge = 0 if leads else scene.puzzle.width if horizontal else scene.puzzle.height
    distances = np.abs(along - edge).max(axis=1)
    own = positions == position
    skipped = dice.uniform(-0.3, 0.05)
    if dice.chance(0.6):
        skipped += dice.random() * max(0, distances[own].max(initial=0) + 1 - reach)
    start = edge - skipped - reach if leads else edge + skipped
    strip = Strip(horizontal, MARGIN + middle, breadth, MARGIN + start, MARGIN + start + reach)
    if scene.is_photo and dice.chance(0.4):  # Towards its far end a strip can wander off its line.
        lattice = _bent(lattice, strip, breadth * dice.gauss(0, 0.1))
    picture = strip.cut(Rectified(sampler, lattice), LENGTH, network.STRIP_PIXELS)

    lesson = StripLesson(
        picture, np.full((len(LABELS), STEPS), IGNORE, np.int16), np.zeros((4, STEPS), np.float16)
    )
    steps = start + (np.arange(STEPS) + 0.5) * reach / STEPS
    lesson.labels[CENTRE, np.abs(steps - edge) < distances.max() + BEYOND] = 0
    nearest = np.full(STEPS, np.inf)
    for index in np.flatnonzero(own):
        for glyph in _glyphs(block[index], horizontal=horizontal):
            ends, sides = (glyph.along - start) * scale * aspect, (across[index] - middle) * scale
            _label_glyph(lesson, nearest, glyph, ends, sides, digit * scale)
    pose = dice.choices(range(8), network.TRAINED_POSES)[0]
    return lesson if block[0].printed.across or not pose else _posed(lesson, pose)


def _bent(lattice: Lattice, strip: Strip, by: float) -> Lattice:
    """The lattice, moved ``by`` cells sideways at the strip's start, and back at its end."""
    rows, columns = np.arange(lattice.rows + 1.0)[:, None], np.arange(lattice.columns + 1.0)
    shift = np.interp(columns if strip.horizontal else rows, [strip.start, strip.end], [by, -by])
    return Lattice(
        lattice.at(rows + shift, columns) if strip.horizontal else lattice.at(rows, columns + shift)
    )


def _glyphs(number: Number, *, horizontal: bool) -> Iterator[Glyph]:
    printed = number.printed
    if not horizontal or printed.kind != "digits":
        along = number.columns if horizontal else number.rows
        yield Glyph(number, along, printed.value, printed.joins)
        return
    text = str(printed.value)
    for place, (digit, along) in enumerate(zip(text, number.digits, strict=True), 1):
        yield Glyph(number, along, int(digit), place < len(text))


def _label_glyph(
    lesson: StripLesson, nearest: Floats, glyph: Glyph,
    ends: Floats, sides: Floats, digit_height: float,
) -> None:  # fmt: skip
    """``ends`` and ``sides`` are the glyph's extent along and across the strip, in pixels.

    ``nearest`` is each step's distance from the glyphs labelled so far.
    """
    steps, printed = (np.arange(STEPS) + 0.5) * network.STEP_PIXELS, glyph.number.printed
    centre, value, pose, joins, kind, crossed = lesson.labels
    if ends[0] < -0.5 or ends[1] > LENGTH + 0.5 or not _visible(lesson.picture, ends, sides):
        centre[(steps > ends[0]) & (steps < ends[1])] = IGNORE
        return
    distance = np.abs(steps - ends.mean()) / network.STEP_PIXELS
    centre[(distance < 1.1) & (centre != 1)] = IGNORE
    centre[distance < 0.6] = 1
    near = distance < np.minimum(nearest, 1.3)
    nearest[near] = distance[near]
    pose[near], crossed[near] = 0, printed.crossed
    if not printed.across:
        kind[near] = get_args(Kind).index(printed.kind)
    if printed.kind == "digits" and not printed.across:
        value[near] = glyph.value if digit_height >= LEGIBLE_PIXELS else IGNORE
        next_in_sight = ends[1] + digit_height < LENGTH
        joins[near] = glyph.joins if next_in_sight else IGNORE
    sizes = np.array([ends[1] - ends[0], sides[1] - sides[0], digit_height]).clip(1)
    shape = [sides.mean() / network.SHAPE_PIXELS, *np.log(sizes / network.SHAPE_PIXELS)]
    lesson.shapes[:, near] = np.array(shape)[:, None]


def _visible(picture: Pixels, ends: Floats, sides: Floats) -> bool:
    """A label on ink that can't be seen would teach the reader to suspect numbers everywhere."""
    strip = picture if len(picture) < LENGTH else picture.swapaxes(0, 1)
    low, high = np.round(sides + network.STRIP_PIXELS / 2).clip(0, network.STRIP_PIXELS).astype(int)
    ink = strip[low:high, max(0, round(ends[0])) : round(ends[1]) + 1]
    inside = high - low > 0.75 * (sides[1] - sides[0])
    return bool(inside and ink.size and np.ptp(ink, axis=(0, 1)).max() >= FAINTEST_INK)


def _posed(lesson: StripLesson, pose: int) -> StripLesson:
    """A strip of a picture that is turned or mirrored: its numbers are seen, but not read."""
    mirrored, quarters = divmod(pose, 4)
    horizontal = lesson.picture.shape[1] == LENGTH
    flips = (quarters in (1, 2)) != mirrored, quarters in (2, 3)
    reversed_along, reversed_across = flips if horizontal else flips[::-1]
    order = np.s_[:, :: -1 if reversed_along else 1]
    labels, shapes = lesson.labels[order].copy(), lesson.shapes[order].copy()
    labels[[VALUE, JOINS, KIND]] = IGNORE
    labels[POSE, labels[POSE] != IGNORE] = pose
    shapes[0] *= -1 if reversed_across else 1
    picture = lesson.picture[:, ::-1] if mirrored else lesson.picture
    return StripLesson(np.rot90(picture, quarters), labels, shapes)
