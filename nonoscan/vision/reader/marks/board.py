"""Reads the player's marks from the cells of the field."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import Cell, Line, Marks
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.arrays import Floats, Mask, median
from nonoscan.vision.colors import hex_of
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks import mistakes
from nonoscan.vision.reader.marks.cells import SURE, SUSPECT, Cells, appearance, read_cells
from nonoscan.vision.reader.marks.states import FEW, UNTOUCHED_CELL

SURE_MISTAKE = 0.98
"""The least chance of a mistake."""
STRANGE_COLOR = 0.6
"""A filled cell's colour is unsure when the nearest colour is not much nearer than the next."""


class Board(NamedTuple):
    marks: Marks
    unsure: tuple[Cell, ...]
    hidden: tuple[Cell, ...]
    """Those of the unsure cells that something lies on, or that are outside the picture."""
    background: str
    """The colour of a cell that isn't filled."""


def read_marks(
    layout: Layout,
    colors: Mapping[str, str],
    shared: Marks = (),
    repaired: Collection[Line] = (),
    confidence: float = 1,
) -> Board:
    """``shared`` is what all solutions have in common, as marks, if that is known.

    A ``repaired`` line may fit by luck, so a mistake there is no surer than the ``confidence``.
    """
    cells, columns = read_cells(appearance(layout), colors, shared), layout.field.columns
    unclear = (cells.chances.max(axis=1) < SURE) & ~cells.wrong  # A mistake has its own model.
    unsure = cells.hidden | unclear | (cells.off_color > STRANGE_COLOR)
    clues_right = np.ones((layout.field.rows, columns))
    for line in repaired:
        (clues_right if line.kind == "row" else clues_right.T)[line.position] = confidence
    unsure |= _unproven(cells, clues_right.ravel())

    def listed(mask: Mask) -> tuple[Cell, ...]:
        return tuple(Cell(*divmod(int(index), columns)) for index in np.flatnonzero(mask))

    blank = cells.looks.colors[(cells.states == UNTOUCHED_CELL) & ~cells.hidden]
    return Board(
        tuple("".join(row) for row in cells.letters.reshape(-1, columns).tolist()),
        listed(unsure),
        listed(cells.hidden),
        hex_of(median(blank, axis=0)) if len(blank) else WHITE,
    )


def _unproven(cells: Cells, clues_right: Floats) -> Mask:
    """Mistakes that may be our own, and all cells of a look that gives many such."""
    unproven = cells.wrong.copy()
    unproven[cells.wrong] = mistakes.chances_of(cells) * clues_right[cells.wrong] < SURE_MISTAKE
    unproven |= cells.wrong & (cells.cover > SUSPECT)
    for group in cells.looks.groups:
        unproven[group] |= unproven[group].sum() >= max(FEW, len(group) / FEW)
    return unproven
