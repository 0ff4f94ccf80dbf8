"""Where everything goes on a sheet: clues above and to the left, one number a cell."""

from collections.abc import Iterator
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, EMPTY, Grid, Puzzle, Run
from nonoscan.render.sheet.digits import set_number
from nonoscan.render.sheet.heading import printable, set_heading
from nonoscan.render.sheet.shapes import Area, Box, Digit, Page, Point, Rules, channels

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}

MARGIN = 36.0
_BELOW_HEADING = 24.0
_LARGEST_PITCH = 28.35
"""One centimetre: larger cells only take longer to shade."""
WORTH_TURNING = 1.15
"""The page is turned on its side only when that makes the cells this much larger."""
_GUIDE_EVERY = 5
_THIN, _THICK, _CROSS_PEN, _CROSS_INSET = 0.03, 0.085, 0.07, 0.28
"""Fractions of the pitch."""
_BLACK, _WHITE, RULE_GREY, FILL = "#000000", "#ffffff", "#707070", "#262626"
_DARK = 0.179
"""The luminance below which white contrasts better than black."""
_PALE = 0.85
"""The luminance above which a colour is lost on white paper."""


class Frame(NamedTuple):
    """The field's place. Clue cells have negative rows or columns, as far as the two depths."""

    x: float
    y: float
    pitch: float
    row_depth: int
    column_depth: int

    def at(self, row: float, column: float) -> Point:
        return self.x + column * self.pitch, self.y + row * self.pitch

    def box(self, row: int, column: int, color: str, rows: int = 1, columns: int = 1) -> Box:
        return Box(*self.at(row, column), columns * self.pitch, rows * self.pitch, color)


def lay_out(puzzle: Puzzle, paper: str, solution: Grid | None) -> Page:
    width, height = PAPERS[paper]
    upright, turned = _place(puzzle, width, height), _place(puzzle, height, width)
    frame = upright
    if turned.pitch > upright.pitch * WORTH_TURNING:
        frame, width, height = turned, height, width
    title, author = printable(puzzle.title), printable(puzzle.author)
    heading = set_heading(puzzle, MARGIN, MARGIN, width - 2 * MARGIN)
    page = Page(width, height, frame.pitch, title, author, (), (), (), heading)
    return drawn_in(page, frame, puzzle, solution)


def drawn_in(page: Page, frame: Frame, puzzle: Puzzle, solution: Grid | None) -> Page:
    """The page with the puzzle added to it."""
    shown = solution or puzzle.givens or ()
    # An empty field stays white for the pencil, unless a colour would be lost on white.
    tinted = solution or any(_luminance(color) > _PALE for color in puzzle.colors.values())
    ground = puzzle.background if tinted else _WHITE
    return page._replace(
        boxes=(*page.boxes, *_boxes(puzzle, frame, shown, ground)),
        rules=(*page.rules, *_rules(puzzle, frame), _crosses(frame, shown, _ink_on(ground))),
        digits=(*page.digits, *_digits(puzzle, frame)),
    )


def frame_in(puzzle: Puzzle, area: Area) -> Frame:
    """The puzzle as large as it fits, at the top of the area and in the middle across."""
    row_depth = max(1, *map(len, puzzle.rows))
    column_depth = max(1, *map(len, puzzle.columns))
    across, down = row_depth + puzzle.width, column_depth + puzzle.height
    pitch = min(_LARGEST_PITCH, area.width / across, area.height / down)
    left = area.x + (area.width - across * pitch) / 2
    return Frame(
        left + row_depth * pitch, area.y + column_depth * pitch, pitch, row_depth, column_depth
    )


def _place(puzzle: Puzzle, width: float, height: float) -> Frame:
    heading = set_heading(puzzle, MARGIN, MARGIN, width - 2 * MARGIN)
    top = heading[-1].y + _BELOW_HEADING if heading else MARGIN
    return frame_in(puzzle, Area(MARGIN, top, width - 2 * MARGIN, height - MARGIN - top))


def _clue_cells(puzzle: Puzzle) -> Iterator[tuple[int, int, Run]]:
    for line in puzzle.lines():
        clue = puzzle.clue(line) or (Run(0),)
        for offset, run in enumerate(clue, -len(clue)):
            yield *line.cell(offset), run


def _boxes(puzzle: Puzzle, frame: Frame, shown: Grid, ground: str) -> Iterator[Box]:
    if ground != _WHITE:
        yield frame.box(0, 0, ground, puzzle.height, puzzle.width)
    for row, column, run in _clue_cells(puzzle):
        if run.color in puzzle.colors:
            yield frame.box(row, column, puzzle.colors[run.color])
    for row, cells in enumerate(shown):
        for column, cell in enumerate(cells):
            if cell not in (EMPTY, CROSSED):
                yield frame.box(row, column, puzzle.colors.get(cell, FILL))


def _digits(puzzle: Puzzle, frame: Frame) -> Iterator[Digit]:
    for row, column, run in _clue_cells(puzzle):
        ink = _ink_on(puzzle.colors.get(run.color, _WHITE))
        yield from set_number(run.length, frame.at(row + 0.5, column + 0.5), frame.pitch, ink)


def _rules(puzzle: Puzzle, frame: Frame) -> tuple[Rules, Rules]:
    thin: list[tuple[Point, Point]] = []
    thick: list[tuple[Point, Point]] = []
    for row in range(-frame.column_depth, puzzle.height + 1):
        start = frame.at(row, 0 if row < 0 else -frame.row_depth)
        rules = thick if _is_thick(row, -frame.column_depth, puzzle.height) else thin
        rules.append((start, frame.at(row, puzzle.width)))
    for column in range(-frame.row_depth, puzzle.width + 1):
        start = frame.at(0 if column < 0 else -frame.column_depth, column)
        rules = thick if _is_thick(column, -frame.row_depth, puzzle.width) else thin
        rules.append((start, frame.at(puzzle.height, column)))
    return (
        Rules(tuple(thin), _THIN * frame.pitch, RULE_GREY),
        Rules(tuple(thick), _THICK * frame.pitch, _BLACK),
    )


def _is_thick(position: int, first: int, last: int) -> bool:
    return position in (first, last) or (position >= 0 and position % _GUIDE_EVERY == 0)


def _crosses(frame: Frame, shown: Grid, ink: str) -> Rules:
    near, far = _CROSS_INSET, 1 - _CROSS_INSET
    segments = tuple(
        (frame.at(row + near, column + start), frame.at(row + far, column + end))
        for row, cells in enumerate(shown)
        for column, cell in enumerate(cells)
        if cell == CROSSED
        for start, end in ((near, far), (far, near))
    )
    return Rules(segments, _CROSS_PEN * frame.pitch, ink)


def _ink_on(color: str) -> str:
    return _WHITE if _luminance(color) < _DARK else _BLACK


def _luminance(color: str) -> float:
    red, green, blue = (float(value**2.2) for value in channels(color))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
