"""What a figure shows, as rectangles and texts. The font's own metrics give the truth."""

import subprocess
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont
from PIL import ImageFont

from nonoscan.puzzle import CROSSED, UNTOUCHED, Line, Marks
from nonoscan.vision.arrays import Floats
from scenes.canvas import Box, Point
from scenes.dice import Dice, Rgb, mix, opposite
from scenes.drawn import clutter
from scenes.drawn.page import Order
from scenes.scene import Printed
from scenes.typeface import choose_family

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
COLOUR_MAPS = [(WHITE, BLACK)] * 4 + [(BLACK, WHITE), ((68, 1, 84), (253, 231, 37))]
"""For empty and filled cells. The last is the ends of matplotlib's default."""
LISTS = [("", " ", "")] * 5 + [("", "  ", ""), ("", ",", ""), ("", ", ", ""), ("[", ", ", "]")]
"""What opens a clue, parts its numbers, and closes it."""


class Text(NamedTuple):
    words: str
    origin: Point
    """The start of its baseline."""
    upwards: bool = False


@dataclass
class Plan:
    """Lengths are in pixels, and need not be whole."""

    size: tuple[int, int]
    ground: Rgb
    ink: Rgb
    font: ImageFont.FreeTypeFont
    rules: tuple[Floats, Floats]
    marks: Marks
    """As far as they show: a crossed cell has a shade of its own only beside untouched ones."""
    boxes: list[tuple[Box, Rgb]] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    numbers: list[Printed] = field(default_factory=list)

    @property
    def field(self) -> Box:
        xs, ys = self.rules
        return Box(xs[0], ys[0], xs[-1], ys[-1])

    @property
    def digit(self) -> float:
        return -self.font.getbbox("8", anchor="ls")[1]


@cache
def _regular(family: str) -> str:
    """The file that a browser takes for the family."""
    pattern = family.replace("-", r"\-")
    return subprocess.check_output(["fc-match", "--format", "%{file}", pattern], text=True)


def _font(dice: Dice, source: str, digit: float) -> ImageFont.FreeTypeFont:
    if source == "builtin":
        path = str(findfont(FontProperties(family="DejaVu Sans")))
    else:
        path = _regular(choose_family(dice, source))
    font = ImageFont.FreeTypeFont(path, 100)
    return font.font_variant(size=round(digit * 100 / -font.getbbox("8", anchor="ls")[1]))


def plan(dice: Dice, order: Order) -> Plan:
    """For a puzzle in black and white. Its clues are set as the labels of a plot's axes."""
    puzzle, pitch = order.puzzle, order.pitch
    font = _font(dice, order.fonts, np.clip(pitch * dice.uniform(0.2, 0.5), 8, 22))
    marks, zero = dice.choice(LISTS), dice.choice([["0"], ["0"], []])
    clues = {
        at: [str(run.length) for run in puzzle.clue(at) or ()] or zero for at in puzzle.lines()
    }
    room = max(
        font.getlength(marks[1].join(clue)) + font.size * len(clue) for clue in clues.values()
    )
    sides = {"row": dice.pick(left=9, right=1), "column": dice.pick(top=3, bottom=1)}
    left, top, right, bottom = (
        dice.uniform(0.5, 4) * font.size + (room + font.size) * (side in sides.values())
        for side in ("left", "top", "right", "bottom")
    )
    xs, ys = left + pitch * np.arange(puzzle.width + 1), top + pitch * np.arange(puzzle.height + 1)
    ground = dice.choice([WHITE, WHITE, order.theme.page])
    size = round(xs[-1] + right), round(ys[-1] + bottom)
    figure = Plan(size, ground, opposite(ground), font, (xs, ys), order.marks)
    _add_field(figure, dice, order, ruled=not zero or dice.chance(0.75))
    tick = font.size * dice.choice([0, 0.35])
    gap, upwards = tick + font.size * dice.uniform(0.25, 0.8), dice.chance(0.25)
    leading, direction = font.size * dice.uniform(1, 1.4), dice.choice([1, 1, -1])
    for line, clue in clues.items():
        _add_tick(figure, line, sides[line.kind], tick)
        if line.kind == "row":
            _add_label(figure, line, sides["row"], gap, clue, marks)
        elif upwards:
            _add_label(figure, line, sides["column"], gap, clue[::direction], marks)
        else:
            _add_stack(figure, line, sides["column"], gap, clue, leading)
    if dice.chance(0.4):
        figure.texts.append(Text(clutter.caption(dice), (figure.field.centre[0], 1.1 * font.size)))
    return figure


def _add_field(figure: Plan, dice: Dice, order: Order, *, ruled: bool) -> None:
    (xs, ys), whole = figure.rules, figure.field
    empty, filled = dice.choice([*COLOUR_MAPS, (order.theme.cell, order.theme.filled)])
    shades = {UNTOUCHED: mix(empty, filled, dice.choice([0, 0, 0.5])), CROSSED: empty}
    if shades[UNTOUCHED] == empty or UNTOUCHED not in "".join(order.marks):
        figure.marks = tuple(row.replace(CROSSED, UNTOUCHED) for row in order.marks)
    for row, column in product(range(len(ys) - 1), range(len(xs) - 1)):
        cell = Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
        figure.boxes.append((cell, shades.get(order.marks[row][column], filled)))
    rule, thin = mix(empty, filled, dice.uniform(0.25, 1)), dice.uniform(0.3, 0.9)
    fifth = thin * dice.choice([1, 1, 2.5])
    for ends, places in ((("left", "right"), xs), (("top", "bottom"), ys)):
        for at, place in enumerate(places):
            half, is_frame = thin if at % 5 else fifth, at in (0, len(places) - 1)
            if ruled or is_frame:
                box = whole._replace(**dict(zip(ends, (place - half, place + half), strict=True)))
                figure.boxes.append((box, figure.ink if is_frame else rule))


def _middle(figure: Plan, line: Line) -> float:
    return float(figure.rules[line.kind == "row"][line.position : line.position + 2].mean())


def _add_tick(figure: Plan, line: Line, side: str, length: float) -> None:
    edge, middle = getattr(figure.field, side), _middle(figure, line)
    start, end = sorted([edge, edge + (-length if side in ("left", "top") else length)])
    box = Box(start, middle - 0.5, end, middle + 0.5)
    if length:
        figure.boxes.append(
            (box if line.kind == "row" else Box(*np.take(box, [1, 0, 3, 2])), figure.ink)
        )


def _add_label(
    figure: Plan, line: Line, side: str, gap: float, clue: list[str], marks: tuple[str, str, str]
) -> None:
    """A clue as one line of text, which for a column reads upwards."""
    words, edge = marks[0] + marks[1].join(clue) + marks[2], getattr(figure.field, side)
    length, base = figure.font.getlength(words), _middle(figure, line) + figure.digit / 2
    starts = {"left": -gap - length, "right": gap, "top": -gap, "bottom": gap + length}
    start, upwards = edge + starts[side], line.kind == "column"
    text = Text(words, (base, start) if upwards else (start, base), upwards)
    figure.texts.append(text)
    at = len(marks[0])
    for number in clue:
        figure.numbers.append(_printed(figure, line, side, text, range(at, at + len(number))))
        at += len(number) + len(marks[1])


def _add_stack(
    figure: Plan, line: Line, side: str, gap: float, clue: list[str], leading: float
) -> None:
    field = figure.field
    first = field.bottom + gap + figure.digit
    if side == "top":
        first = field.top - gap - leading * (len(clue) - 1)
    for place, number in enumerate(clue):
        left = _middle(figure, line) - figure.font.getlength(number) / 2
        figure.texts.append(text := Text(number, (left, first + place * leading)))
        figure.numbers.append(_printed(figure, line, side, text, range(len(number))))


def _printed(figure: Plan, line: Line, side: str, text: Text, places: range) -> Printed:
    (x, y), digits = text.origin, []
    for place in places:
        mask, (start, _) = figure.font.getmask2(text.words[place], anchor="ls")
        left, _, right, _ = np.add(
            mask.getbbox(), start + figure.font.getlength(text.words[:place])
        )
        upright = Box(x + left, y - figure.digit, x + right, y)
        digits.append(Box(x - figure.digit, y - right, x, y - left) if text.upwards else upright)
    box = Box(*np.min(digits, axis=0)[:2], *np.max(digits, axis=0)[2:])
    value = int(text.words[places.start : places.stop])
    return Printed(side, line.position, value, box, tuple(digits), turned=text.upwards)
