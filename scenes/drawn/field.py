"""Draws the field: its cells, rules, shading and guide numbers."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from nonoscan.puzzle import UNTOUCHED, Marks
from nonoscan.vision.arrays import Floats, Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, mix, opposite
from scenes.drawn.style import FieldStyle, Theme
from scenes.typeface import Typeface


@dataclass(frozen=True)
class Axis:
    """The rules across one direction: their middles and their widths, in pixels."""

    middles: Floats
    widths: Floats
    heavy: list[bool]

    @classmethod
    def build(cls, count: int, pitch: float, style: FieldStyle) -> "Axis":
        heavy = [index % style.block == 0 or index == count for index in range(count + 1)]
        widths = np.where(heavy, style.heavy_rule, style.rule).astype(float)
        middles = np.arange(count + 1) * float(pitch)
        if style.rules_add_width:
            extra = widths - style.rule
            middles += np.cumsum(extra) - extra / 2
        return cls(np.round(middles - widths / 2) + widths / 2, widths, heavy)

    def moved(self, by: float) -> "Axis":
        return Axis(self.middles + round(by), self.widths, self.heavy)

    def rule(self, index: int) -> tuple[float, float]:
        half = self.widths[index] / 2
        return float(self.middles[index] - half), float(self.middles[index] + half)

    def inside(self, index: int) -> tuple[float, float]:
        return self.rule(index)[1], self.rule(index + 1)[0]

    def __len__(self) -> int:
        return len(self.middles) - 1


@dataclass(frozen=True)
class Field:
    across: Axis
    down: Axis
    style: FieldStyle

    @property
    def box(self) -> Box:
        return Box(
            self.across.rule(0)[0], self.down.rule(0)[0],
            self.across.rule(-1)[1], self.down.rule(-1)[1],
        )  # fmt: skip

    @property
    def outer(self) -> Box:
        return self.box.inset(min(0, self.style.heavy_rule - self.style.frame))

    def seen_from(self, box: Box) -> "Field":
        """The same field, measured from the box's top left."""
        return Field(self.across.moved(-box.left), self.down.moved(-box.top), self.style)

    def cell(self, row: int, column: int) -> Box:
        (left, right), (top, bottom) = self.across.inside(column), self.down.inside(row)
        box = Box(left, top, right, bottom)
        unruled = self.style.build in ("chequered", "fifths", "specks", "typed", "bare", "dotted")
        return box.inset(-self.style.rule / 2) if unruled else box


def draw_cells(image: Pixels, dice: Dice, field: Field, theme: Theme, face: Typeface) -> None:
    style = field.style
    letter = face.write(dice.choice([".", "?", "_", "..", "??", "[]"])).mask
    if style.build == "tiles":
        canvas.fill(image, field.outer, dice.choice([theme.rule, _seam(theme)]))
    else:
        canvas.tint(
            image, field.box, theme.cell, 1 if dice.chance(0.85) else dice.uniform(0.3, 0.9)
        )
    shading = dice.pick(none=84, cells=6, blocks=7, rows=3) if not theme.paper else "none"
    shade = mix(theme.cell, opposite(theme.cell), dice.uniform(0.04, 0.14))
    if style.build == "chequered":
        shading, shade = "cells", mix(theme.cell, dice.against(theme.cell), dice.uniform(0.1, 0.6))
    bevel = style.build == "tiles" and style.radius == 0 and dice.chance(0.3)
    gloss = dice.uniform(-0.3, 0.3) * (style.build == "tiles" and dice.chance(0.2))
    for row, column in product(range(len(field.down)), range(len(field.across))):
        blocks = row // style.block + column // style.block
        shaded = {"none": 0, "cells": row + column, "blocks": blocks, "rows": row}[shading] % 2
        box = field.cell(row, column)
        if shaded or style.build == "tiles":
            canvas.fill(image, box, shade if shaded else theme.cell, style.radius)
        if style.build == "specks":
            canvas.fill(image, box.inset(min(box.width, box.height) * 0.42), theme.heavy_rule, 2)
        elif style.build == "typed":
            canvas.stamp(image, letter, box.centre, theme.heavy_rule)
        if bevel:
            draw_bevel(image, box, theme.cell)
        elif gloss:
            draw_gloss(image, box.inset(style.radius / 3), gloss)


def _seam(theme: Theme) -> Rgb:
    """The page shows between tiles, unless the tiles would vanish on it."""
    visible = max(abs(a - b) for a, b in zip(theme.page, theme.cell, strict=True)) > 14
    return theme.page if visible else theme.rule


def draw_bevel(image: Pixels, box: Box, color: Rgb) -> None:
    edge = max(1, box.width * 0.08)
    canvas.frame(image, box, mix(color, (255, 255, 255), 0.5), edge)
    canvas.fill(image, box._replace(top=box.bottom - edge), mix(color, (0, 0, 0), 0.4))
    canvas.fill(image, box._replace(left=box.right - edge), mix(color, (0, 0, 0), 0.4))


def draw_gloss(image: Pixels, box: Box, strength: float) -> None:
    """Light that fades down a tile, or with a negative strength, shade."""
    part = canvas.region(image, box)
    share = np.linspace(abs(strength), 0, len(part))[:, None, None]
    part[:] = part * (1 - share) + 255 * (strength > 0) * share


def draw_rules(image: Pixels, dice: Dice, field: Field, theme: Theme) -> None:
    style, box = field.style, field.box
    unmarked_blocks = style.build in ("chequered", "specks", "typed", "bare", "tiles")
    directions = [(field.across, True), (field.down, False)]
    if style.build == "lanes":
        directions = directions[dice.chance(0.3) :][:1]
    for heavy in (False, True):
        if unmarked_blocks or (style.build == "fifths" and not heavy):
            continue
        color = theme.heavy_rule if heavy else theme.rule
        for axis, upright in directions:
            for index in np.flatnonzero(np.array(axis.heavy) == heavy):
                start, end = axis.rule(int(index))
                line = Box(start, box.top, end, box.bottom)
                part = canvas.region(
                    image, line if upright else Box(box.left, start, box.right, end)
                )
                dashes = style.build == "dotted" and not heavy
                drawn = np.arange(max(part.shape[:2])) // (2 * style.rule) % 2 == 0
                (part if upright else part.swapaxes(0, 1))[drawn if dashes else slice(None)] = color
    if not (unmarked_blocks or style.build == "lanes") or dice.chance(0.5):
        canvas.frame(image, field.outer, theme.heavy_rule, style.frame)


def draw_extras(image: Pixels, dice: Dice, field: Field, theme: Theme, face: Typeface) -> None:
    """Run counters, bonus icons and the pointer: things in cells that are no marks."""
    color = dice.against(theme.cell, 40)
    for _ in range(dice.randint(1, 5)):
        cell = field.cell(dice.randrange(len(field.down)), dice.randrange(len(field.across)))
        if dice.chance(0.5):
            canvas.stamp(image, face.write(str(dice.randint(1, 15))).mask, cell.centre, color)
        else:
            angles = np.arange(6) * 0.8 * np.pi + dice.random()
            star = [
                cell.at(0.5 + 0.25 * np.sin(turn), 0.5 + 0.25 * np.cos(turn)) for turn in angles
            ]
            canvas.stroke(image, star, color, cell.width / 10)


def draw_highlight(image: Pixels, dice: Dice, field: Field, theme: Theme) -> None:
    """The cursor, and the tinted row and column that cross at it."""
    row, column = dice.randrange(len(field.down)), dice.randrange(len(field.across))
    box, cell, color = field.box, field.cell(row, column), dice.color(0.3, 0.8)
    if dice.chance(0.6):
        opacity = dice.uniform(0.1, 0.45)
        canvas.tint(image, cell._replace(left=box.left, right=box.right), color, opacity)
        canvas.tint(image, cell._replace(top=box.top, bottom=box.bottom), color, opacity)
    if dice.chance(0.7):
        thickness = max(1, cell.width * dice.uniform(0.03, 0.14))
        ring = cell.inset(cell.width * dice.uniform(-0.08, 0.1))
        canvas.frame(image, ring, dice.against(theme.cell, 40), thickness)


def draw_spotlight(image: Pixels, dice: Dice, field: Field, theme: Theme, marks: Marks) -> None:
    """The row and column of the last move, in a strong colour that the marks still stand out on."""
    moves = np.argwhere(np.array([*map(list, marks)]) != UNTOUCHED).tolist() or [[0, 0]]
    box, cell = field.box, field.cell(*dice.choice(moves))
    colors = (mix(theme.cell, dice.color(0.2, 0.95), dice.uniform(0.5, 1)) for _ in range(20))
    color = next((one for one in colors if math.dist(one, theme.filled) > 150), theme.cell)
    canvas.fill(image, cell._replace(left=box.left, right=box.right), color)
    canvas.fill(image, cell._replace(top=box.top, bottom=box.bottom), color)


def draw_guides(image: Pixels, dice: Dice, field: Field, theme: Theme, face: Typeface) -> None:
    """Line numbers in the last row and column, or just outside them."""
    color = mix(theme.cell, opposite(theme.cell), dice.uniform(0.3, 0.9))
    step, outside = dice.choice([5, 5, 1]), dice.chance(0.4)
    shift = dice.uniform(0.7, 1.1) if outside else dice.uniform(0, 0.15)
    last_row, last_column = len(field.down) - 1, len(field.across) - 1
    for row in range(step - 1, last_row + 1, step):
        spot = field.cell(row, last_column).at(0.5 + shift, 0.5)
        canvas.stamp(image, face.write(str(row + 1)).mask, spot, color)
    for column in range(step - 1, last_column + 1, step):
        spot = field.cell(last_row, column).at(0.5, 0.5 + shift)
        canvas.stamp(image, face.write(str(column + 1)).mask, spot, color)
