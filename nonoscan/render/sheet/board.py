"""A puzzle's field and clues as shapes: clues above and to the left, one number a cell."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, EMPTY, Grid, Puzzle, depth_of, printed
from nonoscan.render.sheet.glyphs import set_letter, set_number
from nonoscan.render.sheet.key import ink_on, letters_for
from nonoscan.render.sheet.shapes import (
    BLACK,
    FILL,
    RULE_GREY,
    WHITE,
    Area,
    Box,
    Point,
    Rules,
    Shape,
)

GUIDE_EVERY = 5
THICK, _THIN, _CROSS_PEN, _CROSS_INSET = 0.085, 0.03, 0.07, 0.28
"""Fractions of the pitch, as are the next."""
_NUMBER_BESIDE_LETTER, _LETTER_PLACE, _LETTER_HEIGHT = (0.41, 0.41), (0.79, 0.8), 0.26
_ROOM_BESIDE_LETTER, _GIVEN_LETTER_HEIGHT = 0.9, 0.45
_PICTURE_EDGE = 0.5


class Window(NamedTuple):
    """The rows and the columns that are drawn. Those of the clues count back from -1."""

    rows: Sequence[int]
    columns: Sequence[int]

    @classmethod
    def whole(cls, puzzle: Puzzle) -> "Window":
        return cls(
            range(-depth_of(puzzle.columns), puzzle.height),
            range(-depth_of(puzzle.rows), puzzle.width),
        )


class Frame:
    """A window in its place on the page."""

    def __init__(self, window: Window, x: float, y: float, pitch: float) -> None:
        self.window, self.pitch = window, pitch
        self._tops = {row: y + place * pitch for place, row in enumerate(window.rows)}
        self._lefts = {column: x + place * pitch for place, column in enumerate(window.columns)}

    def shows(self, row: int, column: int) -> bool:
        return row in self._tops and column in self._lefts

    def at(self, row: int, column: int, down: float = 0, across: float = 0) -> Point:
        """A point in a cell, by fractions of the pitch from its top left corner."""
        return self._lefts[column] + across * self.pitch, self._tops[row] + down * self.pitch

    def box(self, row: int, column: int, color: str) -> Box:
        return Box(*self.at(row, column), self.pitch, self.pitch, color)


def draw_board(puzzle: Puzzle, frame: Frame, solution: Grid | None) -> Iterator[Shape]:
    """The field stays white for the pencil, unless it shows the solution."""
    letters = letters_for(puzzle)
    yield from _rules(frame)
    yield from _clues(puzzle, frame, letters)
    if solution:
        yield from _cells(puzzle, frame, solution, puzzle.background, {})
    else:
        yield from _cells(puzzle, frame, puzzle.givens or (), WHITE, letters)


def draw_picture(puzzle: Puzzle, solution: Grid, area: Area) -> Iterator[Shape]:
    """The cells alone, with no rules or clues, so that nobody takes them for a puzzle."""
    pitch = area.width / puzzle.width
    yield Box(*area, puzzle.background)
    boxes = []
    for row, cells in enumerate(solution):
        x = area.x
        for cell, run in groupby(cells):
            width = len(list(run)) * pitch
            if cell != EMPTY:
                color = puzzle.colors.get(cell, FILL)
                boxes.append(Box(x, area.y + row * pitch, width, pitch, color))
            x += width
    yield from sorted(boxes, key=lambda box: box.color)
    yield edges_of(area)


def edges_of(area: Area) -> Rules:
    right, bottom = area.x + area.width, area.y + area.height
    corners = (area.x, area.y), (right, area.y), (right, bottom), (area.x, bottom)
    sides = tuple(zip(corners, corners[1:] + corners[:1], strict=True))
    return Rules(sides, _PICTURE_EDGE, RULE_GREY)


def _clues(puzzle: Puzzle, frame: Frame, letters: dict[str, str]) -> Iterator[Shape]:
    for line in puzzle.lines():
        clue = printed(puzzle.clue(line))
        for offset, (number, name) in enumerate(clue, -len(clue)):
            if not frame.shows(*(cell := line.cell(offset))):
                continue
            if color := puzzle.colors.get(name):
                yield frame.box(*cell, color)
            ink, letter = ink_on(color or WHITE), letters.get(name)
            centre = frame.at(*cell, *(_NUMBER_BESIDE_LETTER if letter else (0.5, 0.5)))
            room = frame.pitch * (_ROOM_BESIDE_LETTER if letter else 1)
            yield from set_number(number, centre, room, ink)
            if letter:
                corner = frame.at(*cell, *_LETTER_PLACE)
                yield set_letter(letter, corner, _LETTER_HEIGHT * frame.pitch, ink)


def _cells(
    puzzle: Puzzle, frame: Frame, shown: Grid, ground: str, letters: dict[str, str]
) -> Iterator[Shape]:
    near, far = _CROSS_INSET, 1 - _CROSS_INSET
    crosses = []
    for row, cells in enumerate(shown):
        for column, cell in enumerate(cells):
            if not frame.shows(row, column):
                continue
            if cell == CROSSED:
                crosses += [
                    (frame.at(row, column, near, start), frame.at(row, column, far, end))
                    for start, end in ((near, far), (far, near))
                ]
            elif cell != EMPTY or ground != WHITE:
                color = ground if cell == EMPTY else puzzle.colors.get(cell, FILL)
                yield frame.box(row, column, color)
                if cell in letters:
                    centre = frame.at(row, column, 0.5, 0.5)
                    height = _GIVEN_LETTER_HEIGHT * frame.pitch
                    yield set_letter(letters[cell], centre, height, ink_on(color))
    yield Rules(tuple(crosses), _CROSS_PEN * frame.pitch, BLACK)


def _rules(frame: Frame) -> tuple[Rules, Rules]:
    rows, columns = frame.window
    thin: list[tuple[Point, Point]] = []
    thick: list[tuple[Point, Point]] = []
    for row, side, is_thick, first in _boundaries(rows, columns):
        ends = frame.at(row, first, side, 0), frame.at(row, columns[-1], side, 1)
        (thick if is_thick else thin).append(ends)
    for column, side, is_thick, first in _boundaries(columns, rows):
        ends = frame.at(first, column, 0, side), frame.at(rows[-1], column, 1, side)
        (thick if is_thick else thin).append(ends)
    return (
        Rules(tuple(thin), _THIN * frame.pitch, RULE_GREY),
        Rules(tuple(thick), THICK * frame.pitch, BLACK),
    )


def _boundaries(
    lines: Sequence[int], crossing: Sequence[int]
) -> Iterator[tuple[int, int, bool, int]]:
    """Each rule's line, its side of that, whether it is thick, and the cell where it starts.

    None crosses the corner between the two blocks of clues.
    """
    in_field = next((each for each in crossing if each >= 0), None)
    first = next((each for each in lines if each >= 0), None)
    for line, side in (*((line, 0) for line in lines), (lines[-1], 1)):
        start = crossing[0] if line >= 0 else in_field
        is_edge = side == 1 or line in (lines[0], first)
        if start is not None:
            yield line, side, is_edge or (line > 0 and line % GUIDE_EVERY == 0), start
