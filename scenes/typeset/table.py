"""A board as the cells and rules of a table, for any program to set. Lengths are in points."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import CROSSED, UNTOUCHED, Line, Marks, Puzzle
from nonoscan.vision.arrays import Floats
from scenes.dice import Dice, Rgb, mix
from scenes.drawn import clutter

BLACK, WHITE, GREY = (0, 0, 0), (255, 255, 255), (225, 225, 225)
LEADING = 1.35
"""Room for a line of text, in sizes of its font."""
Place = tuple[int, int]
"""A row and a column of the table."""


class Text(NamedTuple):
    lines: list[str]
    align: str = "center"
    """Or ``start`` or ``end`` of its row, or ``bottom`` of its column."""


@dataclass
class Table:
    """It fills its sheet; the outer rows and columns are the margins."""

    puzzle: Puzzle
    marks: Marks
    xs: Floats
    ys: Floats
    corner: Place
    """The field's first cell."""
    font_size: float
    is_bold: bool
    texts: dict[Place, Text] = field(default_factory=dict)
    fills: dict[Place, Rgb] = field(default_factory=dict)
    rules: dict[tuple[Place, str], tuple[float, Rgb]] = field(default_factory=dict)
    """The width and colour of a cell's ``top`` or ``left`` border."""
    clues: dict[Line, list[Place]] = field(default_factory=dict)

    @property
    def field_rules(self) -> tuple[Floats, Floats]:
        top, left = self.corner
        return self.xs[left:][: self.puzzle.width + 1], self.ys[top:][: self.puzzle.height + 1]


def table(dice: Dice, puzzle: Puzzle, marks: Marks) -> Table:
    """For a puzzle in black and white. A cell holds one number, or the whole of a clue."""
    width = dice.randint(13, 26)
    height = width if dice.chance(0.75) else round(width * dice.uniform(0.65, 1.1))
    size = round(min(width, height) * dice.uniform(0.42, 0.72))
    zero, parting = dice.choice([["0"], ["0"], []]), dice.choice([" ", " ", "  ", ", "])
    clues = {
        at: [str(run.length) for run in puzzle.clue(at) or ()] or zero for at in puzzle.lines()
    }
    across, down = (
        [one for at, one in clues.items() if at.kind == kind] for kind in ("row", "column")
    )
    spare, in_one_cell = dice.choice([0, 0, 1, 2]), dice.chance(0.4)
    lefts, tops = (
        [step] * (max(map(len, block)) + spare) for block, step in ((across, width), (down, height))
    )
    if in_one_cell:
        lefts = [round(size * (0.65 * max(len(parting.join(one)) for one in across) + 1))]
        tops = [round(size * LEADING * (len(tops) + 0.3))]
    left, top, right, bottom = (dice.randint(14, 50) for _ in range(4))
    xs = np.cumsum([0.0, left, width, *lefts, *[width] * puzzle.width, right])
    ys = np.cumsum([0.0, top, height, *tops, *[height] * puzzle.height, bottom])
    made = Table(puzzle, marks, xs, ys, (2 + len(tops), 2 + len(lefts)), size, dice.chance(0.3))
    for line, clue in clues.items():
        whole = Text([parting.join(clue)], "end") if line.kind == "row" else Text(clue, "bottom")
        _add_clue(made, line, [whole] if in_one_cell else [Text([number]) for number in clue])
    _add_marks(made, dice)
    _add_rules(made, dice, ruled=dice.pick(cells=5, lanes=2, none=4))
    if dice.chance(0.2):
        _add_headings(made)
    elif dice.chance(0.4):
        made.texts[0, 2] = Text([clutter.caption(dice)], "start")
        made.texts[0, len(xs) - 2] = Text([" "])  # Or Calc runs a long one on to another page.
    return made


def _add_clue(made: Table, line: Line, texts: list[Text]) -> None:
    top, left = made.corner
    made.clues[line] = [
        (top + line.position, left + back)
        if line.kind == "row"
        else (top + back, left + line.position)
        for back in range(-len(texts), 0)
    ]
    made.texts |= zip(made.clues[line], texts, strict=True)


def _add_marks(made: Table, dice: Dice) -> None:
    (top, left), cross = made.corner, dice.choice("xX×")
    filled = dice.choice([BLACK, BLACK, dice.color(0.1, 0.6)])
    for row, column in product(range(made.puzzle.height), range(made.puzzle.width)):
        if (mark := made.marks[row][column]) == CROSSED:
            made.texts[top + row, left + column] = Text([cross])
        elif mark != UNTOUCHED:
            made.fills[top + row, left + column] = filled


def _add_rules(made: Table, dice: Dice, ruled: str) -> None:
    """``ruled`` says how the clues are."""
    thin = dice.uniform(0.3, 0.8), mix(BLACK, WHITE, dice.choice([0, dice.uniform(0, 0.75)]))
    heavy = dice.uniform(1, 2), BLACK
    fifth, frame = dice.choice([heavy, heavy, thin]), dice.choice([heavy, heavy, heavy, thin])
    shade = dice.color(0.8, 0.96) if dice.chance(0.3) else None
    (top, left), rows, columns = made.corner, made.puzzle.height, made.puzzle.width
    for side, first, count, other, length in (
        ("top", top, rows, left, columns),
        ("left", left, columns, top, rows),
    ):
        for at, along in product(range(2, first + count + 1), range(2, other + length)):
            place, line = (at, along) if side == "top" else (along, at), at - first
            if line < 0 <= along - other and shade:
                made.fills[place] = shade
            if line < 0 <= along - other and ruled == "cells":
                made.rules[place, side] = thin
            elif line >= 0 and (along >= other or ruled != "none"):
                made.rules[place, side] = (
                    frame if line in (0, count) else thin if line % 5 else fifth
                )


def _add_headings(made: Table) -> None:
    """A spreadsheet's letters and numbers, which are no clues."""
    headings = {(row, 1): str(row - 1) for row in range(2, len(made.ys) - 2)}
    headings |= {(1, at): chr(ord("A") + (at - 2) % 26) for at in range(2, len(made.xs) - 2)}
    made.texts |= {place: Text([words]) for place, words in headings.items()}
    made.fills |= dict.fromkeys(headings, GREY)
