"""A hint drawn on the player's own image, or on a drawn board where there is none."""

import math
from dataclasses import replace

import numpy as np

from nonoscan.puzzle import CROSSED, Cell, Line, Marks, Puzzle, printed, rgb
from nonoscan.render.colors import AMBER, BLUE, GREEN, RED, Color
from nonoscan.render.hint.record import Hint
from nonoscan.render.overlay import Canvas
from nonoscan.render.overlay.reading import highlight_problems
from nonoscan.render.sheet.layout import lay_out
from nonoscan.render.sheet.png import to_png
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import load_image
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.records import Evidence, Reading, StripView

# Lengths are in cells. A suggested fill is smaller than the player's own, so that they differ.
_FILL_INSET, _FRAME_INSET, _MARGIN = 0.2, 0.06, 0.75
_TINT = 0.45
_ACCENTS = {"mistake": RED, "ambiguous": AMBER, "solved": GREEN}
_STEP_ACCENTS: tuple[Color, ...] = (BLUE, (192, 38, 211), AMBER)
_DISTINCT = 110
"""The distance in RGB from which a highlight stands out against a cell."""


def draw_hint(hint: Hint, puzzle: Puzzle, marks: Marks, reading: Reading | None) -> Pixels:
    """The hint's lines highlighted, and whatever cells its level gives away."""
    canvas = Canvas(reading._evidence if reading else _drawn_board(puzzle, marks))
    if reading and reading.doubts:
        highlight_problems(canvas, reading)
    accent = _ACCENTS.get(hint.kind) or _standing_out(canvas, puzzle, hint.lines)
    if hint.kind == "solved":
        canvas.outline_field(accent)
    if hint.kind != "ambiguous" or not hint.cells:
        for line in hint.lines:
            canvas.highlight_line(line, accent)
    for row, column, value in hint.cells:
        cell = [Cell(row, column)]
        if hint.kind != "deduction":
            canvas.fill_cells(cell, accent, opacity=_TINT)
        elif value == CROSSED:
            canvas.cross_cells(cell, GREEN)
        else:
            ink = rgb(puzzle.colors[value]) if puzzle.colors else GREEN
            canvas.fill_cells(cell, ink, inset=_FILL_INSET)
        canvas.outline_cells(
            cell, GREEN if hint.kind == "deduction" else accent, inset=_FRAME_INSET
        )
    return canvas.pixels


def _standing_out(canvas: Canvas, puzzle: Puzzle, lines: tuple[Line, ...]) -> Color:
    """The first accent that is unlike the cells of these lines and the puzzle's colours."""
    cells = [line.cell(offset) for line in lines for offset in range(puzzle.length(line))]
    x, y = np.rint(canvas.corners(cells).mean(axis=1)).astype(int).T
    height, width = canvas.pixels.shape[:2]
    seen = canvas.pixels[np.clip(y, 0, height - 1), np.clip(x, 0, width - 1)].tolist()
    seen += map(rgb, puzzle.colors.values())
    return max(
        _STEP_ACCENTS,
        key=lambda accent: min(_DISTINCT, *(math.dist(accent, color) for color in seen)),
    )


def _drawn_board(puzzle: Puzzle, marks: Marks) -> Evidence:
    """The printed sheet with the marks on it, cut down to the puzzle, as if it had been read."""
    page = lay_out(replace(puzzle, givens=marks, title="", author=""), "a4", None)
    image = load_image(to_png(page if puzzle.colors else page._replace(texts=())))
    scale = image.shape[1] / page.width
    pitch = page.pitch * scale
    ends = np.array([end for rules in page.rules for segment in rules.segments for end in segment])
    first, last = ends.min(axis=0) * scale, ends.max(axis=0) * scale
    left, top = np.maximum(first - _MARGIN * pitch, 0).astype(int)
    right, bottom = map(math.ceil, last + _MARGIN * pitch)
    across, down = np.meshgrid(np.arange(-puzzle.width, 1), np.arange(-puzzle.height, 1))
    field = Lattice(np.dstack([across, down]) * pitch + last - (left, top) - 0.5)
    strips = tuple(_strip(puzzle, field, line) for line in puzzle.lines())
    return Evidence(image[top:bottom, left:right], field, strips, ())


def _strip(puzzle: Puzzle, field: Lattice, line: Line) -> StripView:
    top, left = line.cell(-len(printed(puzzle.clue(line))))
    bottom, right = (index + 1 for index in line.cell(-1))
    corners = field.at([top, top, bottom, bottom], [left, right, right, left])
    return StripView(line, tuple(map(tuple, corners.tolist())), (), ())
