"""A small game that lives in the test's own process, and can be made to misbehave."""

from contextlib import nullcontext

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from nonoscan import Puzzle
from nonoscan.live.link import Frame

CELL = 30
HOUSE = Puzzle.from_grid(
    ["...##.#.", "..#####.", ".#######", "########", ".#.##.#.", ".#.####.", ".######."]
)
FONT = ImageFont.load_default(19)


def filled(puzzle):
    return [(r, c) for r, row in enumerate(puzzle.goal) for c, v in enumerate(row) if v != "."]


class Toy:
    """It is its own link and mouse. ``after`` maps a click's number to what then changes."""

    def __init__(self, puzzle=HOUSE, marks=()):
        self.puzzle, self.marks = puzzle, dict(marks)
        self.left, self.top, self.ink = 170, 150, "#"
        self.at, self.clicks, self.lost, self.after = (5, 5), [], set(), {}
        self.cover, self.veiled, self.on_look = None, False, lambda: None
        self.lit, self.frozen = None, False
        self._drawn = None, None

    @property
    def board(self):
        size = range(self.puzzle.height), range(self.puzzle.width)
        return tuple("".join(self.marks.get((r, c), ".") for c in size[1]) for r in size[0])

    def box(self, row, column, rows=1, columns=1):
        x, y = self.left + column * CELL, self.top + row * CELL
        return x, y, x + columns * CELL, y + rows * CELL

    def pixels(self):
        state = self.puzzle, self.board, self.left, self.top, self.cover, self.veiled, self.lit
        if state != self._drawn[0] and not self.frozen:
            self._drawn = state, np.asarray(self._draw())
        return self._drawn[1]

    def _draw(self):
        image = Image.new("RGB", (560, 440), "#dfe6ee")
        pen, colors = ImageDraw.Draw(image), {"#": "#202020", **self.puzzle.colors}
        for line in self.puzzle.lines():
            for back, run in enumerate(reversed(self.puzzle.clue(line)), 1):
                place = (line.position, -back) if line.kind == "row" else (-back, line.position)
                x, y, *_ = self.box(*place)
                middle, ink = (x + CELL / 2, y + CELL / 2), colors[run.color]
                if self.puzzle.colors:
                    pen.rectangle(self.box(*place), ink, "grey")
                    ink = "white"
                pen.text(middle, str(run.length), ink, FONT, "mm")
        for row, marks in enumerate(self.board):
            for column, mark in enumerate(marks):
                x0, y0, x1, y1 = box = self.box(row, column)
                is_lit = self.lit and (row == self.lit[0] or column == self.lit[1])
                pen.rectangle(box, colors.get(mark, "#ffe020" if is_lit else "white"), "grey")
                for ends in ((y0 + 8, y1 - 8), (y1 - 8, y0 + 8)) * (mark == "x"):
                    pen.line((x0 + 8, ends[0], x1 - 8, ends[1]), "#404040", 2)
        pen.rectangle(self.box(0, 0, self.puzzle.height, self.puzzle.width), None, "black", 2)
        if self.cover:
            pen.rectangle(self.cover, "white")
        return image.point(lambda level: level * 0.85) if self.veiled else image

    def frame(self):
        self.on_look()
        return Frame(self.pixels())

    def part(self, box):
        return self.frame().pixels[box]

    def pointer(self):
        return nullcontext(self)

    def blind_spot(self):
        return ""

    def position(self):
        return self.at

    def move(self, point):
        self.at = point

    def click(self, click):
        x, y = self.at
        self.clicks.append(cell := ((y - self.top) // CELL, (x - self.left) // CELL))
        if len(self.clicks) not in self.lost and not self.marks.pop(cell, None):
            self.marks[cell] = "x" if click.value == "x" else self.ink
        vars(self).update(self.after.get(len(self.clicks), {}))


class Clock:
    """Stands in for the module ``time``, so that waiting takes none."""

    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now

    process_time = monotonic

    def sleep(self, seconds):
        self.now += max(seconds, 1e-6)
