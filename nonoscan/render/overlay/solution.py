"""The solution, drawn in the field."""

import numpy as np

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Cell, Marks, rgb
from nonoscan.render.colors import AMBER, BLUE, WHITE, Color, is_dark
from nonoscan.render.overlay.canvas import Canvas
from nonoscan.render.overlay.reading import highlight_problems
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader.records import Reading

_LIGHT_BLUE: Color = (125, 190, 255)
# In cells. The rules stay in sight between the filled cells.
_INSET, _OPEN_INSET = 0.04, 0.16
_OPACITY = 0.92


def draw_solution(reading: Reading, cells: Marks, differing: tuple[Cell, ...] = ()) -> Pixels:
    """Paint a board, with ``x`` for empty cells, and frame the ``differing`` cells in amber.

    Untouched cells stay as the image has them.
    """
    canvas = Canvas(reading._evidence)
    puzzle = reading.puzzle
    places: dict[str, list[Cell]] = {}
    for row, values in enumerate(cells):
        for column, value in enumerate(values):
            places.setdefault(value, []).append(Cell(row, column))
    places.pop(UNTOUCHED, None)
    empty = places.pop(CROSSED, [])
    if puzzle.colors:
        ground = rgb(puzzle.background)
        inks = {letter: rgb(color) for letter, color in puzzle.colors.items()}
    else:
        marked = {cell for cell in empty if reading.marks[cell.row][cell.column] != UNTOUCHED}
        ground = _ground(canvas, [cell for cell in empty if cell not in marked] or empty)
        inks = {FILLED: _LIGHT_BLUE if is_dark(ground) else BLUE}
        empty = list(marked)  # Only what the player drew needs covering.
    canvas.fill_cells(empty, ground, opacity=_OPACITY, inset=_INSET)
    for value, filled in places.items():
        opacity = 1 if puzzle.colors else _OPACITY
        canvas.fill_cells(filled, inks[value], opacity=opacity, inset=_INSET)
    canvas.outline_cells(differing, AMBER, inset=_OPEN_INSET)
    if reading.doubts:
        highlight_problems(canvas, reading)
    return canvas.pixels


def _ground(canvas: Canvas, cells: list[Cell]) -> Color:
    """The colour of empty cells, sampled beside their diagonals, where no cross or dot lies."""
    if not cells:
        return WHITE
    rows, columns = np.transpose(cells)
    x, y = np.rint(canvas.field.at(rows + 0.5, columns + 0.2)).astype(int).T
    height, width = canvas.pixels.shape[:2]
    samples = canvas.pixels[np.clip(y, 0, height - 1), np.clip(x, 0, width - 1)]
    red, green, blue = map(int, np.median(samples, axis=0))
    return red, green, blue
