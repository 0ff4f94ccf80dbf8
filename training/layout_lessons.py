"""Cuts labelled windows of cells out of a scene, for the layout network."""

import cv2
import numpy as np

from nonoscan.puzzle import CROSSED, UNTOUCHED
from nonoscan.vision.arrays import Ints, Pixels
from nonoscan.vision.reader import network
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.sampling import Sampler
from scenes.dice import Dice
from scenes.drawn import mishaps
from scenes.scene import Scene
from training.lessons import IGNORE, MARGIN, Number, numbers_of

WINDOW, WIDE_WINDOW = 20, 40
"""Cells along each side of a lesson. The network looks along whole lines, so some must be long."""
SOME_FIELD = 3
CLEAR, COVERED = 0.03, 0.16
"""Shares of a cell under something: too little to matter, and enough to hide its mark."""


def as_located(scene: Scene, dice: Dice) -> Lattice:
    """The true lattice, with the small errors that locating it would leave."""
    true = scene.lattice(MARGIN)
    error = dice.arrays().normal(0, dice.choice([0.01, 0.03, 0.06]), (12, 12, 2))
    drift = cv2.resize(error, true.crossings.shape[1::-1])
    return Lattice(true.crossings + drift * min(true.pitch))


def _with_a_stray_rule(lattice: Lattice, dice: Dice) -> Lattice:
    """An outermost rule is off its place, as where it was snapped to a frame or a band."""
    rows, columns = np.arange(lattice.rows + 1.0), np.arange(lattice.columns + 1.0)
    lines = dice.choice([rows, columns])
    lines[dice.choice([np.s_[: MARGIN + 1], np.s_[-MARGIN - 1 :]])] += dice.uniform(-0.3, 0.3)
    return Lattice(lattice.at(rows[:, None], columns))


def layout_lesson(scene: Scene, dice: Dice, side: int = WINDOW) -> tuple[Pixels, Ints]:
    """A window of cells, and for each its region, its mark, and whether it is hidden."""
    if dice.chance(0.45):
        scene = mishaps.any_mishap(scene, dice)
    elif dice.chance(0.3):
        scene = mishaps.trimmed(scene, dice)
    lattice, (height, width) = as_located(scene, dice), (scene.puzzle.height, scene.puzzle.width)
    if dice.chance(0.15):
        lattice = _with_a_stray_rule(lattice, dice)
    labels = np.zeros((3, lattice.rows, lattice.columns), np.int8)
    labels[1] = IGNORE
    for number in numbers_of(scene):
        _label_clue(labels[0], number)
    inside = np.s_[MARGIN : MARGIN + height, MARGIN : MARGIN + width]
    labels[0][inside] = network.FIELD
    states = {UNTOUCHED: 0, CROSSED: 2}
    labels[1][inside] = [[states.get(mark, 1) for mark in row] for row in scene.marks]
    top, left = _corner(labels[0], dice, height, 1, side), _corner(labels[0], dice, width, 0, side)
    window = labels[:, top : top + side, left : left + side]
    steps = np.arange(side + 1.0)
    rows, columns = top + steps, left + steps
    if dice.chance(0.08):  # A wrong lattice holds no field.
        factor, offset = dice.choice([(0.5, 0), (2, -side // 2), (1, 0.5), (0.7, 0), (1.4, -4)])
        both = dice.chance(0.6)
        columns = left + offset + steps * factor
        rows = top + offset + steps * factor if both else rows
        window[0], window[1] = network.OTHER, IGNORE
    seen = Lattice(lattice.at(rows[:, None], columns))
    _label_unseen(window, scene, seen)
    return Sampler(scene.image).cells(seen, network.CELL_PIXELS), window


def _corner(regions: Ints, dice: Dice, lines: int, axis: int, side: int) -> int:
    """Where a window starts. It holds some of the field, and may reach to the deepest clue."""
    used = np.flatnonzero((regions > network.OTHER).any(axis=axis)) - MARGIN
    first, last = min(-9, int(used[0]) - 1), max(lines + 3, int(used[-1]) + 2) - side
    start = dice.randint(*sorted([first, last])) + dice.randint(-2, 2)
    return MARGIN + min(max(start, SOME_FIELD - side), lines - SOME_FIELD)


def _label_unseen(labels: Ints, scene: Scene, seen: Lattice) -> None:
    regions, marks, hidden = labels
    centres = seen.at(np.arange(seen.rows)[:, None] + 0.5, np.arange(seen.columns) + 0.5)
    inside = ((centres >= 0) & (centres < scene.image.shape[1::-1])).all(axis=2)
    near = cv2.dilate(np.array(inside, np.uint8), np.ones((5, 5), np.uint8)) > 0
    marks[~inside], regions[~near] = IGNORE, network.OTHER
    if scene.cover is not None:
        cover = Sampler(np.ascontiguousarray(scene.cover)).cells(seen, 8)
        share = cover.reshape(seen.rows, 8, seen.columns, 8).mean(axis=(1, 3)) / 255 * inside
        hidden[share > CLEAR], marks[share > COVERED] = IGNORE, IGNORE
        hidden[(share > COVERED) & (regions > network.OTHER)] = 1


def _label_clue(regions: Ints, number: Number) -> None:
    """Cells that hold a good part of the number are clue cells; those it only grazes are moot."""
    region = network.ROW_CLUE if number.printed.side in ("left", "right") else network.COLUMN_CLUE
    along = number.columns if region == network.ROW_CLUE else number.rows
    line = (regions if region == network.ROW_CLUE else regions.T)[MARGIN + number.printed.position]
    for cell in range(int(np.floor(along[0])), int(np.ceil(along[1]))):
        share = (min(along[1], cell + 1) - max(along[0], cell)) / min(1, along[1] - along[0])
        if line[MARGIN + cell] != region:
            line[MARGIN + cell] = region if share > 0.3 else IGNORE
