"""Reads the player's marks from the cells of the field."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Cell, Grid, Marks
from nonoscan.puzzle.model import WHITE
from nonoscan.vision import clusters, network
from nonoscan.vision.arrays import Floats, Ints
from nonoscan.vision.colors import hex_of, rgb_rows
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import Layout

UNTOUCHED_CELL, FILLED_CELL, CROSSED_CELL = range(3)
SURE = 0.85
PATCH = 10
"""Pixels along a cell when cells are compared. The outermost hold the rules, and are left out."""
ALIKE = 6.0
"""Cells whose pixels differ by less than this, as a root mean square, look the same."""
MOST_LOOKS = 40
STRANGE_COLOR = 0.6
"""A filled cell's colour is unsure when the nearest colour is not much nearer than the next."""


class Board(NamedTuple):
    marks: Marks
    unsure: tuple[Cell, ...]
    background: str
    """The colour of a cell that isn't filled."""


def read_marks(
    sampler: Sampler, layout: Layout, colors: Mapping[str, str], solutions: Sequence[Grid]
) -> Board:
    field = layout.field
    picture = sampler.cells(field, PATCH).reshape(field.rows, PATCH, field.columns, PATCH, 3)
    cells = picture.swapaxes(1, 2)[:, :, 1:-1, 1:-1].reshape(-1, PATCH - 2, PATCH - 2, 3)
    looks = _looks(cells.reshape(len(cells), -1).astype(np.float32))
    chances = layout.marks.reshape(3, -1).T.astype(float)
    filled = np.array([cell != EMPTY for cell in "".join(solutions[0])]) if solutions else None
    for look in range(looks.max() + 1):
        alike = looks == look
        chances[alike] = _pooled(chances[alike], None if filled is None else filled[alike])
    states, unsure = chances.argmax(axis=1), chances.max(axis=1) < SURE

    middles = np.median(cells[:, 2:-2, 2:-2].reshape(len(cells), -1, 3), axis=1)
    letters = np.array([UNTOUCHED, FILLED, CROSSED])[states]
    if colors:
        inks = rgb_rows(colors).astype(float)
        distances = clusters.distances(middles, inks)
        nearest, second = np.sort(distances, axis=1)[:, :2].T
        letters = np.where(letters == FILLED, np.array(list(colors))[distances.argmin(1)], letters)
        unsure |= (states == FILLED_CELL) & (nearest > STRANGE_COLOR * second)
    blank = middles[states == UNTOUCHED_CELL]
    return Board(
        tuple("".join(row) for row in letters.reshape(field.rows, -1).tolist()),
        tuple(Cell(*divmod(int(index), field.columns)) for index in np.flatnonzero(unsure)),
        hex_of(np.median(blank, axis=0)) if len(blank) else WHITE,
    )


def _looks(cells: Floats) -> Ints:
    """Groups of cells that look the same. Cells that fit no group get -1."""
    looks = np.full(len(cells), -1)
    for look in range(MOST_LOOKS):
        waiting = np.flatnonzero(looks < 0)
        if not waiting.size:
            break
        differences = np.sqrt(
            ((cells[waiting] - cells[waiting[len(waiting) // 2]]) ** 2).mean(axis=1)
        )
        looks[waiting[differences < ALIKE]] = look
    return looks


def _pooled(chances: Floats, in_picture: Floats | None) -> Floats:
    """One verdict for cells that look the same.

    Players are mostly right, so a look that falls on both filled and empty cells of the solution
    is no mark, whatever it resembles. A single cell proves nothing: it may be a mistake.
    """
    evidence = np.log(chances.mean(axis=0).clip(0.002))
    if in_picture is not None:
        hits, misses = int(in_picture.sum()), int(len(in_picture) - in_picture.sum())
        mostly, seldom, either = np.log([0.92, 0.08, 0.5])
        fit = np.array(
            [
                (hits + misses) * either,
                hits * mostly + misses * seldom,
                hits * seldom + misses * mostly,
            ]
        )
        # Untouched cells follow no rule: late in a game they are all empty, or all filled.
        fit[UNTOUCHED_CELL] = max(fit[UNTOUCHED_CELL], fit.max() - 2)
        evidence += fit * (len(in_picture) > 3)
    return network.softmax(evidence, 0)
