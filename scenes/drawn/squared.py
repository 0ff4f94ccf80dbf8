"""Draws a lattice that goes on past the puzzle, as in an exercise book or a spreadsheet."""

import string
from itertools import pairwise

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.locate.mesh import continued
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, mix, opposite
from scenes.drawn.field import Field
from scenes.drawn.style import Theme
from scenes.typeface import Typeface

MOST_SQUARES = 150


def _lines(image: Pixels, field: Field) -> tuple[Floats, Floats]:
    height, width = image.shape[:2]
    xs, ys = (continued(axis.middles, MOST_SQUARES) for axis in (field.across, field.down))
    return xs[(xs >= 0) & (xs < width)], ys[(ys >= 0) & (ys < height)]


def draw_squared_paper(image: Pixels, dice: Dice, field: Field, theme: Theme) -> None:
    color = mix(theme.page, dice.choice([theme.rule, dice.color(0.3, 0.7)]), dice.uniform(0.3, 1))
    xs, ys = _lines(image, field)
    if dice.chance(0.3):  # In a spreadsheet, the unused rows and columns keep their usual size.
        right, bottom = field.across.middles[-1], field.down.middles[-1]
        xs = np.where(xs > right, right + (xs - right) * dice.uniform(1, 4), xs)
        ys = np.where(ys > bottom, bottom + (ys - bottom) * dice.scale(0.6, 1.2), ys)
        xs, ys = xs[xs < image.shape[1]], ys[ys < len(image)]
    image[:, xs.astype(int)] = image[ys.astype(int)] = color


def draw_headings(
    image: Pixels, dice: Dice, field: Field, theme: Theme, face: Typeface, puzzle: Box
) -> None:
    """A spreadsheet's row numbers and column letters, where there is room beside the puzzle."""
    xs, ys = _lines(image, field)
    width, height = field.style.pitch
    left = dice.choice([x for x in xs if width < x < puzzle.left + 3] or [xs[0]])
    top = dice.choice([y for y in ys if height < y < puzzle.top + 3] or [ys[0]])
    ground = mix(theme.page, opposite(theme.page), dice.uniform(0.03, 0.15))
    canvas.fill(image, Box(0, 0, min(left, puzzle.left), len(image)), ground)
    canvas.fill(image, Box(0, 0, image.shape[1], min(top, puzzle.top)), ground)
    breadth = width * dice.uniform(1, 1.8)
    rows = [Box(left - breadth, a, left, b) for a, b in pairwise(ys[ys >= top])]
    columns = [Box(a, top - height, b, top) for a, b in pairwise(xs[xs >= left])]
    headings = [(box, str(number)) for number, box in enumerate(rows, 1)]
    headings += zip(columns, string.ascii_uppercase * face.has_letters, strict=False)
    for box, text in headings:
        if not box.inset(3).meets(puzzle):
            canvas.frame(image, box.inset(-0.5), mix(ground, opposite(ground), 0.25), 1)
            canvas.stamp(image, face.write(text).mask, box.centre, opposite(ground))
