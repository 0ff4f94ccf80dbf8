"""Composes a board as a program prints it in a terminal, on a grid of characters."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from nonoscan.puzzle import CROSSED, UNTOUCHED, Clue
from nonoscan.vision.arrays import Pixels
from scenes import canvas
from scenes.canvas import Box
from scenes.dice import Dice, Rgb, mix
from scenes.drawn import clutter, style
from scenes.drawn.field import Axis, Field
from scenes.drawn.page import Order, Page
from scenes.scene import Printed
from scenes.typeface import Typeface, choose_typeface

BLOCK, SHADE, UPRIGHT, LEVEL, SQUARE, HOLLOW, DOT = "█▒│─■□·"


class Screen:
    """Places are counted in characters and lines."""

    def __init__(self, dice: Dice, face: Typeface, size: tuple[int, int], theme: style.Theme):
        self._face, self.ground, self.ink = face, theme.zone, theme.ink
        widest = max(face.write(digit).mask.shape[1] for digit in "0248")
        self.step = widest + 1 + round(face.height * dice.uniform(0, 0.15))
        self.line = round(face.height * dice.uniform(1.45, 1.9))
        self.image: Pixels = np.empty((size[1] * self.line, size[0] * self.step, 3), np.uint8)
        self.image[:] = self.ground
        self._seam = dice.choice([0, 0, 0.5])

    def box(self, x: float, y: float, characters: float = 1) -> Box:
        return Box(x * self.step, y * self.line, (x + characters) * self.step, (y + 1) * self.line)

    def write(self, x: int, y: int, text: str, ink: Rgb | None = None) -> tuple[Box, ...]:
        """Returns the box of each letter and digit."""
        ink, inked = ink or self.ink, []
        for place, character in enumerate(text, x):
            box = self.box(place, y)
            across, down = box.centre
            if character == BLOCK:
                canvas.fill(self.image, box.inset(self._seam), ink)
            elif character == SHADE:
                part = canvas.region(self.image, box)
                part[::2, ::2] = part[1::2, 1::2] = ink
            elif character == UPRIGHT:
                canvas.fill(self.image, box._replace(left=across, right=across + 1.01), ink)
            elif character == LEVEL:
                canvas.fill(self.image, box._replace(top=down, bottom=down + 1.01), ink)
            elif character in SQUARE + HOLLOW + DOT:
                half = max(1, self.step * (0.1 if character == DOT else 0.42))
                square = Box(across, down, across, down).inset(-half)
                canvas.frame(self.image, square, ink, 1 if character == HOLLOW else half + 1)
            elif character != " ":
                mask = self._face.write(character).mask[:, : self.step + 2]
                inked.append(canvas.stamp(self.image, mask, box.centre, ink))
        middle, half = (y + 0.5) * self.line, self._face.height / 2
        return tuple(box._replace(top=middle - half, bottom=middle + half) for box in inked)


@dataclass(frozen=True)
class Habits:
    """How one program prints. A cell is ``body`` characters and then a ``bar``, if it has one."""

    body: int
    bar: str
    rule: str
    """Drawn as a line of its own under each row."""
    cells: tuple[str, str, str]
    """Untouched, filled and crossed."""
    zeros: bool
    striped: bool

    @classmethod
    def random(cls, dice: Dice, digits: int) -> "Habits":
        bar = dice.choice(["", "", " ", " ", "|", UPRIGHT])
        body = max(digits + (not bar), dice.randint(1, 3))
        rule = {"|": "-", UPRIGHT: LEVEL}.get(bar, "") * dice.chance(0.5)

        def cell(choices: str) -> str:
            character = dice.choice(choices)
            repeated = character in BLOCK + SHADE or dice.chance(0.4)
            return character * body if repeated else character.center(body)

        untouched = cell("   ._?-" + DOT if bar.strip() else " .._?-" + DOT + SHADE + HOLLOW)
        filled = cell(BLOCK * 4 + "##@*O" + SQUARE * 2 + SHADE * (SHADE not in untouched))
        cells = untouched, filled, cell("xX" if "-" in untouched else "xX-")
        zeros = dice.chance(0.6) or not (untouched + bar).strip(" " + SHADE)
        return cls(body, bar, rule, cells, zeros, dice.chance(0.15))

    def texts(self, clues: tuple[Clue | None, ...]) -> list[list[str]]:
        return [[run.number for run in clue or ()] or ["0"] * self.zeros for clue in clues]


def compose(dice: Dice, order: Order) -> Page:
    puzzle, theme = order.puzzle, style.as_terminal(order.theme)
    longest = max((run.least for clue in puzzle.columns for run in clue or ()), default=0)
    habits = Habits.random(dice, len(str(longest)))
    comma = "," * ("commas" in order.quirks)
    if comma:
        cells = tuple(sign.center(3) for sign in (".", dice.choice("X#@O"), "-"))
        habits = Habits(3, "", "", (cells[0], cells[1], cells[2]), habits.zeros, False)
    rows, columns = habits.texts(puzzle.rows), habits.texts(puzzle.columns)
    padded = 2 if comma else dice.choice([0, 0, 2])
    rows = [[text.rjust(padded) for text in clue] for clue in rows]
    wide, tall = habits.body + len(habits.bar), 1 + len(habits.rule)
    indent = max(len(" ".join(clue)) for clue in rows)
    margin, gap = dice.choice([0, 0, 1, dice.randint(2, 8)]), dice.randint(1, 2)
    prompts, depth, ruled = dice.randint(0, 3), max(map(len, columns)), dice.chance(0.35)
    left, top = margin + indent + gap, prompts + depth + (ruled or tall > 1)
    right, bottom = left + wide * puzzle.width, top + tall * puzzle.height

    height = max(order.least_digit, 9, min(24, round(order.pitch / 2)))
    face = choose_typeface(dice, height, order.fonts, letters=True)
    screen = Screen(dice, face, (right + dice.randint(1, 14), bottom + dice.randint(1, 4)), theme)
    for y in [*range(prompts), bottom + dice.randint(0, 1)]:
        screen.write(0, y, dice.choice(["", "$ ", "> "]) + clutter.caption(dice) * dice.chance(0.7))
    if ruled or tall > 1:
        screen.write(left, top - 1, (habits.rule or dice.choice("-" + LEVEL)) * (right - left))
    _print_cells(screen, dice, habits, order, (left, top))

    numbers, align_rows = [], bool(comma) and dice.chance(0.6)
    for row, clue in enumerate(rows):
        y, x = top + tall * row, left - gap - len(" ".join(clue))
        ink = _stripe(screen, screen.box(margin, y, indent), habits.striped and row % 2 == 0)
        for blank in range(x - 3, margin - 1, -3) if comma and align_rows else ():
            screen.write(blank + 2, y, comma, ink)
        for text in clue:
            numbers.append(_printed("left", row, text, screen.write(x, y, text, ink)))
            x += len(text) + 1
            screen.write(x - 1, y, comma, ink)
    align = dice.choice([str.rjust, str.rjust, str.center, str.ljust])
    if comma and align is str.rjust:
        align = str.ljust
    for column, clue in enumerate(columns):
        x = left + wide * column
        band = screen.box(x, prompts, habits.body)._replace(bottom=(prompts + depth) * screen.line)
        ink = _stripe(screen, band, habits.striped and column % 2 == 0)
        for y in range(prompts, prompts + depth):
            screen.write(x + habits.body - 1, y, comma, ink)
        for y, text in enumerate(clue, prompts + depth - len(clue)):
            digits = screen.write(x, y, align(text, habits.body - len(comma)), ink)
            numbers.append(_printed("top", column, text, digits))

    # With no lines to go by, the lattice is found in step with the numbers.
    first = left - len(habits.bar) / 2
    if not habits.bar.strip() and dice.chance(0.5):
        first = left + align("0", habits.body - len(comma)).index("0") + 0.5 - wide / 2
    pitch = wide * screen.step, tall * screen.line
    build = style.FieldStyle("typed", pitch, 0, 0, 0, 5, False, 0)
    across = Axis.build(puzzle.width, pitch[0], build).moved(first * screen.step)
    down = Axis.build(puzzle.height, pitch[1], build).moved((top + (1 - tall) / 2) * screen.line)
    look = style.ClueStyle(face.height, "none", False, False, 0, ("left",), ("top",), "none")
    return Page(screen.image, Field(across, down, build), numbers, look)


def _printed(side: str, position: int, text: str, digits: tuple[Box, ...]) -> Printed:
    return Printed(side, position, int(text), digits[0]._replace(right=digits[-1].right), digits)


def _stripe(screen: Screen, box: Box, inverse: bool) -> Rgb:
    """Paints a clue's ground, and returns its ink."""
    if inverse:
        canvas.fill(screen.image, box, screen.ink)
    return screen.ground if inverse else screen.ink


def _print_cells(
    screen: Screen, dice: Dice, habits: Habits, order: Order, corner: tuple[int, int]
) -> None:
    wide, tall = habits.body + len(habits.bar), 1 + len(habits.rule)
    lines = mix(screen.ink, screen.ground, dice.choice([0, 0, 0.5]))
    inks = [lines, dice.choice([screen.ink, dice.against(screen.ground)]), lines]
    edge = habits.bar.strip() or dice.choice([" ", " ", "|", UPRIGHT])
    for row, column in product(range(order.puzzle.height), range(order.puzzle.width)):
        x, y = corner[0] + wide * column, corner[1] + tall * row
        state = {UNTOUCHED: 0, CROSSED: 2}.get(order.marks[row][column], 1)
        screen.write(x, y, habits.cells[state], inks[state])
        screen.write(x + habits.body, y, habits.bar, lines)
        screen.write(corner[0] - 1, y, edge * (not column), lines)
        if habits.rule:
            joint = "+" if habits.rule == "-" else UPRIGHT
            screen.write(x, y + 1, habits.rule * (wide - (joint == "+")), lines)
            screen.write(x + habits.body, y + 1, joint, lines)
