"""Cuts labelled examples for both networks out of small synthetic scenes."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Puzzle
from nonoscan.vision.arrays import Floats, Ints, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.geometry.strips import WHOLE_BREADTH, Strip, cell_aspect
from scenes import pictures
from scenes.dice import Dice
from scenes.drawn import boards, mishaps, quirky
from scenes.drawn.style import plain_text_clues

MARGIN = 40
"""Cells of lattice round the field, enough for any clue."""
WINDOW = 20
"""Cells along each side of a layout example."""
LENGTH = 128
"""Pixels along a strip example."""
STEPS = LENGTH // network.STEP_PIXELS
STRIPS_A_SIDE = 10
IGNORE = -1
LEGIBLE_PIXELS = 5.5
FAINTEST_INK = 12
LOOKS = {"console": 19, "terminal": 6, "notebook": 4, "shades": 3, "pale": 2, "errors": 2}
LOOKS |= {"arrows": 2, "inverse": 1, "stacked": 1, "wrapped": 1, "erased": 1}
"""Of eighty screens in black and white, how many have each of the rarer looks."""
CLEAR, COVERED = 0.03, 0.16
"""Shares of a cell under something: too little to matter, and enough to hide its mark."""


class Number(NamedTuple):
    """A printed number, in the field's lattice coordinates."""

    side: str
    position: int
    value: int
    rows: Floats
    columns: Floats
    across: bool


class StripLesson(NamedTuple):
    picture: Pixels
    labels: Ints
    """Shape (3, STEPS): whether a number is centred there, its value, and its turn."""
    shapes: Floats
    """Shape (4, STEPS), as ``network.SHAPE``."""


def lesson_scene(seed: int, fonts: str) -> boards.Scene:
    dice = Dice(f"lesson {seed} {fonts}")
    photo = dice.chance(0.33)
    width, height = (
        dice.choice([5, 10, 15, dice.randint(3, 12), dice.randint(3, 22)]) for _ in "wh"
    )
    colors = dice.randint(2, 8) if dice.chance(0.15) else 0
    paper = dice.chance(0.88 if photo else 0.05)
    order = boards.random_order(dice, (width, height), fonts, paper=paper, colors=colors)
    order = replace(order, pitch=dice.scale(15, 42) if photo else dice.scale(10, 70), least_digit=6)
    rare = not (photo or colors) and dice.chance(sum(LOOKS.values()) / 80)
    kind = dice.pick(**LOOKS) if rare else None
    if not (photo or kind) and dice.chance(0.14):
        # A small board that fills a window, with text of the usual size.
        look = plain_text_clues(dice, order.pitch, least_height=8, colors=bool(colors))
        order = boards.random_order(
            dice, (dice.randint(3, 8), dice.randint(3, 8)), fonts, paper=False, colors=colors
        )
        order = replace(
            order, pitch=look.height / dice.uniform(0.11, 0.28), clue_style=look, margin=1.5
        )
    elif dice.chance(0.8):
        inks = "".join(order.palette) or FILLED
        most = 15 if kind == "console" else 104 if order.pitch < 24 or kind else 250
        rows, columns = (pictures.invented_clues(dice, n, inks, most) for n in (height, width))
        order = replace(order, puzzle=Puzzle(rows, columns, colors=order.puzzle.colors))
    if dice.chance(0.3):
        puzzle, marks = pictures.with_empty_edges(dice, order.puzzle, order.marks)
        order = replace(order, puzzle=puzzle, marks=marks)
    order = replace(order, blots=0.15 * dice.chance(0.12))
    if kind:
        return quirky.LOOKS[kind](dice, order)
    if photo:
        return boards.shoot(dice, order, dice.uniform(-12, 12), least_digit=dice.choice([8, 11]))
    return boards.capture(dice, order, least_digit=dice.choice([6, 8]), typed=0.1)


def numbers_of(scene: boards.Scene) -> list[Number]:
    field = scene.page.field
    xs, ys = field.across.continued(MARGIN), field.down.continued(MARGIN)
    return [
        Number(
            side, position, value,
            np.interp([box.top, box.bottom], ys, np.arange(len(ys)) - MARGIN),
            np.interp([box.left, box.right], xs, np.arange(len(xs)) - MARGIN),
            across,
        )
        for side, position, value, box, across in scene.page.numbers
    ]  # fmt: skip


def as_located(scene: boards.Scene, dice: Dice) -> Lattice:
    """The true lattice, with the small errors that locating it would leave."""
    true = scene.lattice(MARGIN)
    error = dice.arrays().normal(0, dice.choice([0.01, 0.03, 0.06]), (12, 12, 2))
    drift = cv2.resize(error, true.crossings.shape[1::-1])
    return Lattice(true.crossings + drift * min(true.pitch))


def layout_lesson(scene: boards.Scene, dice: Dice) -> tuple[Pixels, Ints]:
    """A window of cells, and for each its region, its mark, and whether it is hidden."""
    if dice.chance(0.55):
        scene = mishaps.any_mishap(scene, dice)
    lattice, (height, width) = as_located(scene, dice), (scene.puzzle.height, scene.puzzle.width)
    labels = np.zeros((3, lattice.rows, lattice.columns), np.int8)
    labels[1] = IGNORE
    for number in numbers_of(scene):
        _label_clue(labels[0], number)
    inside = np.s_[MARGIN : MARGIN + height, MARGIN : MARGIN + width]
    labels[0][inside] = network.FIELD
    states = {UNTOUCHED: 0, CROSSED: 2}
    labels[1][inside] = [[states.get(mark, 1) for mark in row] for row in scene.marks]
    top, left = (
        MARGIN + dice.randint(*sorted([-9, side + 3 - WINDOW])) + dice.randint(-2, 2)
        for side in (height, width)
    )
    window = labels[:, top : top + WINDOW, left : left + WINDOW]
    steps = np.arange(WINDOW + 1.0)
    rows, columns = top + steps, left + steps
    if dice.chance(0.08):  # A wrong lattice holds no field.
        factor, offset = dice.choice([(0.5, 0), (2, -WINDOW // 2), (1, 0.5), (0.7, 0), (1.4, -4)])
        both = dice.chance(0.6)
        columns = left + offset + steps * factor
        rows = top + offset + steps * factor if both else rows
        window[0], window[1] = network.OTHER, IGNORE
    seen = Lattice(lattice.at(rows[:, None], columns))
    _label_unseen(window, scene, seen)
    return Sampler(scene.image).cells(seen, network.CELL_PIXELS), window


def _label_unseen(labels: Ints, scene: boards.Scene, seen: Lattice) -> None:
    regions, marks, hidden = labels
    centres = seen.at(np.arange(WINDOW)[:, None] + 0.5, np.arange(WINDOW) + 0.5)
    inside = ((centres >= 0) & (centres < scene.image.shape[1::-1])).all(axis=2)
    near = cv2.dilate(np.array(inside, np.uint8), np.ones((5, 5), np.uint8)) > 0
    marks[~inside], regions[~near] = IGNORE, network.OTHER
    if scene.cover is not None:
        cover = Sampler(np.ascontiguousarray(scene.cover)).cells(seen, 8)
        share = cover.reshape(WINDOW, 8, WINDOW, 8).mean(axis=(1, 3)) / 255 * inside
        hidden[share > CLEAR], marks[share > COVERED] = IGNORE, IGNORE
        hidden[(share > COVERED) & (regions > network.OTHER)] = 1


def _label_clue(regions: Ints, number: Number) -> None:
    """Cells that hold a good part of the number are clue cells; those it only grazes are moot."""
    region = network.ROW_CLUE if number.side in ("left", "right") else network.COLUMN_CLUE
    along = number.columns if region == network.ROW_CLUE else number.rows
    line = (regions if region == network.ROW_CLUE else regions.T)[MARGIN + number.position]
    for cell in range(int(np.floor(along[0])), int(np.ceil(along[1]))):
        share = (min(along[1], cell + 1) - max(along[0], cell)) / min(1, along[1] - along[0])
        if line[MARGIN + cell] != region:
            line[MARGIN + cell] = region if share > 0.3 else IGNORE


def strip_lessons(scene: boards.Scene, sampler: Sampler, dice: Dice) -> list[StripLesson]:
    lattice, numbers = scene.lattice(MARGIN), numbers_of(scene)
    look = scene.page.clue_style
    lessons = []
    for side in (dice.choice(look.row_sides), dice.choice(look.column_sides)):
        block = [number for number in numbers if number.side == side]
        count = scene.puzzle.height if side in look.row_sides else scene.puzzle.width
        for position in dice.sample(range(count), min(count, STRIPS_A_SIDE)) if block else []:
            lessons.append(_strip_lesson(scene, sampler, dice, lattice, block, position))
    return lessons


def _strip_lesson(
    scene: boards.Scene, sampler: Sampler, dice: Dice,
    lattice: Lattice, block: list[Number], position: int,
) -> StripLesson:  # fmt: skip
    side = block[0].side
    horizontal, leads = side in ("left", "right"), side in ("left", "top")
    aspect = cell_aspect(scene.field, horizontal=horizontal) * dice.scale(0.9, 1.1)
    along = np.array([number.columns if horizontal else number.rows for number in block])
    across = np.array([number.rows if horizontal else number.columns for number in block])
    positions = np.array([number.position for number in block])
    digit = float(np.median(np.diff(across) if horizontal else np.diff(along) * aspect))
    middle, breadth = position + 0.5, WHOLE_BREADTH * dice.uniform(0.92, 1.1)
    if not block[0].across and dice.chance(0.85 if digit < 0.35 else 0.3):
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
        picture, np.full((3, STEPS), IGNORE, np.int16), np.zeros((4, STEPS), np.float16)
    )
    steps = start + (np.arange(STEPS) + 0.5) * reach / STEPS
    lesson.labels[0, np.abs(steps - edge) < distances.max() + 1.2] = 0
    for index in np.flatnonzero(own):
        ends, sides = (along[index] - start) * scale * aspect, (across[index] - middle) * scale
        _label_number(lesson, block[index], ends, sides, digit * scale)
    pose = dice.choices(range(8), network.TRAINED_POSES)[0]
    return lesson if block[0].across or not pose else _posed(lesson, pose)


def _bent(lattice: Lattice, strip: Strip, by: float) -> Lattice:
    """The lattice, moved ``by`` cells sideways at the strip's start, and back at its end."""
    rows, columns = np.arange(lattice.rows + 1.0)[:, None], np.arange(lattice.columns + 1.0)
    shift = np.interp(columns if strip.horizontal else rows, [strip.start, strip.end], [by, -by])
    return Lattice(
        lattice.at(rows + shift, columns) if strip.horizontal else lattice.at(rows, columns + shift)
    )


def _label_number(
    lesson: StripLesson, number: Number, ends: Floats, sides: Floats, digit_height: float
) -> None:
    """``ends`` and ``sides`` are the number's extent along and across the strip, in pixels."""
    steps = (np.arange(STEPS) + 0.5) * network.STEP_PIXELS
    centre, value, turn = lesson.labels
    if ends[0] < -0.5 or ends[1] > LENGTH + 0.5 or not _visible(lesson.picture, ends, sides):
        centre[(steps > ends[0]) & (steps < ends[1])] = IGNORE
        return
    distance = np.abs(steps - ends.mean()) / network.STEP_PIXELS
    centre[(distance < 1.3) & (centre != 1)] = IGNORE
    centre[distance < 0.6] = 1
    near = distance < 1.3
    turn[near] = 0
    if digit_height >= LEGIBLE_PIXELS and not number.across:
        value[near] = number.value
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
    labels[1] = IGNORE
    labels[2, labels[2] != IGNORE] = pose
    shapes[0] *= -1 if reversed_across else 1
    picture = lesson.picture[:, ::-1] if mirrored else lesson.picture
    return StripLesson(np.rot90(picture, quarters), labels, shapes)
