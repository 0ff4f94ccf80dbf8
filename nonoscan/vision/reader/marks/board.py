"""Reads the player's marks from the cells of the field."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Cell, Line, Marks
from nonoscan.puzzle.model import WHITE
from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.colors import hex_of, rgb_rows
from nonoscan.vision.reader.clues import clusters
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.looks import FLAT, Looks
from nonoscan.vision.reader.marks.meanings import (
    CROSSED_CELL,
    FILLED_CELL,
    UNKNOWN,
    UNTOUCHED_CELL,
    meanings,
)
from nonoscan.vision.reader.marks.surround import surround

SURE, SURE_MISTAKE = 0.85, 0.993
"""The least chance of a mark, and of a mistake."""
SUSPECT, HIDDEN, PLAINLY_HIDDEN = 0.15, 0.5, 0.9
"""Chances that something lies on a cell."""
COMMON = 4
"""Cells of one look that make it the app's own, and no stray thing."""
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
    layout: Layout, colors: Mapping[str, str], shared: Marks = (), repaired: Collection[Line] = ()
) -> Board:
    """``shared`` is what all solutions have in common, as marks, if that is known.

    Several ``repaired`` lines may fit by luck, so a mark that goes against one is not sure.
    """
    looks, columns = Looks.of(layout.view), layout.field.columns
    seen = layout.marks.reshape(3, -1).T
    right = np.array(list("".join(shared) or UNTOUCHED * len(seen)))
    solution = np.select(
        [right == UNTOUCHED, right == CROSSED], [UNKNOWN, CROSSED_CELL], FILLED_CELL
    )
    cover = layout.cells.hidden[layout.extent.cells]
    hidden = _hidden(looks, cover.ravel()) | _outside(layout)
    chances = meanings(looks, seen, solution, ~hidden, surround(layout))
    states = np.where(hidden, UNTOUCHED_CELL, chances.argmax(axis=1))
    unsure = hidden | (chances.max(axis=1) < SURE)

    letters = np.array([UNTOUCHED, FILLED, CROSSED])[states]
    if colors:
        distances = clusters.distances(looks.colors, rgb_rows(colors).astype(float))
        nearest, second = np.sort(np.pad(distances, ((0, 0), (0, 1)), constant_values=np.inf))[
            :, :2
        ].T
        letters = np.where(letters == FILLED, np.array(list(colors))[distances.argmin(1)], letters)
        unsure |= (states == FILLED_CELL) & (nearest > STRANGE_COLOR * second)
    wrong = (states != UNTOUCHED_CELL) & (right != UNTOUCHED) & (letters != right)
    beside_cover = (
        cv2.dilate(np.ascontiguousarray(cover), np.ones((3, 3), np.uint8)).ravel() > HIDDEN
    )
    unsure |= wrong & (beside_cover | (cover.ravel() > SUSPECT))
    mended = np.zeros(cover.shape, bool)
    for line in repaired:
        (mended if line.kind == "row" else mended.T)[line.position] = True
    unsure |= wrong & mended.ravel() & (len(repaired) > 1)
    unsure |= _unproven(looks, states, wrong, chances.max(axis=1), seen)

    def cells(mask: Mask) -> tuple[Cell, ...]:
        return tuple(Cell(*divmod(int(index), columns)) for index in np.flatnonzero(mask))

    blank = looks.colors[(states == UNTOUCHED_CELL) & ~hidden]
    return Board(
        tuple("".join(row) for row in letters.reshape(-1, columns).tolist()),
        cells(unsure),
        cells(hidden),
        hex_of(np.median(blank, axis=0)) if len(blank) else WHITE,
    )


def _hidden(looks: Looks, cover: Floats) -> Mask:
    hidden = cover > HIDDEN
    for group in looks.groups:
        if (cover[group] < SUSPECT).sum() >= max(COMMON, len(group) / 2):
            hidden[group] = cover[group] > PLAINLY_HIDDEN
    return hidden


def _outside(layout: Layout) -> Mask:
    mesh = layout.field.crossings
    room = layout.view.room((mesh[1:, 1:] + mesh[:-1, :-1]) / 2)
    return (room < min(layout.field.pitch) / 4).ravel()


def _unproven(looks: Looks, states: Ints, wrong: Mask, chances: Floats, seen: Floats) -> Mask:
    """Mistakes that may be our own: they don't look like the player's right marks."""
    unproven, akin = wrong & (chances < SURE_MISTAKE), np.zeros(len(states), bool)
    views, drawn = seen[np.arange(len(states)), states], looks.spreads > FLAT
    for kind in looks.kinds:
        right = states[kind[~wrong[kind]]]
        akin[kind] = len(right) >= COMMON and (right == right[0]).all() and states[kind] == right[0]
    common = [
        group
        for group in looks.groups
        if (~wrong[group]).sum() >= COMMON and np.ptp(states[group]) == 0
    ]
    usual = [states[group[0]] for group in common]
    evident = [states[group[0]] for group in common if views[group].mean() > SURE]
    stray = looks.lopsided & ~np.isin(states, states[looks.lopsided & ~wrong])  # Unlike slashes.
    # Guide numbers and the like are drawn on untouched cells, and one may pass for a mark.
    rare = [group[0] for group in looks.groups if len(group) < COMMON]
    littered = (drawn & (states == UNTOUCHED_CELL))[rare].sum() >= COMMON
    for group in looks.groups:
        mistakes = group[wrong[group]]
        if len(mistakes) > max(2, len(group) / 3):
            unproven[group] = True
        elif len(group) - len(mistakes) < min(COMMON, len(mistakes)):
            odd = np.isin(states[mistakes], usual) | (littered & drawn[mistakes])
            unproven[mistakes] |= (odd & ~(akin & drawn)[mistakes]) | stray[mistakes]
        elif views[group].mean() < SURE / 2:  # Only its agreement made it a mark.
            unproven[mistakes] |= np.isin(states[mistakes], evident)
    return unproven
