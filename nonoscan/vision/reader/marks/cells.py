"""What each cell of the field shows, before any is called a mistake."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Marks
from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.colors import rgb_rows
from nonoscan.vision.reader.clues import clusters
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.looks import Looks
from nonoscan.vision.reader.marks.meanings import Appearance, meanings
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FILLED_CELL, UNTOUCHED_CELL
from nonoscan.vision.reader.marks.surround import surround

SURE = 0.9
"""The least chance of a mark."""
SUSPECT, HIDDEN, PLAINLY_HIDDEN = 0.15, 0.5, 0.9
"""Chances that something lies on a cell."""
COMMON = 4
"""Cells of one look that make it the app's own, and no stray thing."""
INSIDE = np.array([0.2, 0.8])
"""A cell is seen if the points so far along its sides are."""


@dataclass(frozen=True)
class Cells(Appearance):
    """With what is made of it."""

    chances: Floats
    """Of each state, by the whole board."""
    states: Ints
    letters: np.ndarray
    off_color: Floats
    """For a fill, its distance from the nearest colour over that from the next."""
    wrong: Mask
    """Marks that go against the solution."""


def appearance(layout: Layout) -> Appearance:
    looks, cover = Looks.of(layout.view), layout.cells.hidden[layout.extent.cells].ravel()
    hidden = _hidden(looks, cover) | _outside(layout) | _in_a_gap(layout)
    return Appearance(looks, layout.marks.reshape(3, -1).T, cover, hidden, surround(layout))


def states_of(marks: np.ndarray) -> Ints:
    """In a solution, an untouched cell is one that differs from one solution to another."""
    states = [UNTOUCHED_CELL, CROSSED_CELL]
    return np.select([marks == UNTOUCHED, marks == CROSSED], states, FILLED_CELL)


def read_cells(shown: Appearance, colors: Mapping[str, str], shared: Marks) -> Cells:
    """``shared`` is what all solutions have in common, as marks, if that is known."""
    right = np.array(list("".join(shared) or UNTOUCHED * len(shown.seen)))
    chances = meanings(shown, states_of(right))
    states = np.where(shown.hidden, UNTOUCHED_CELL, chances.argmax(axis=1))
    letters, off_color = np.array([UNTOUCHED, FILLED, CROSSED])[states], np.zeros(len(right))
    if colors:
        distances = clusters.distances(shown.looks.colors, rgb_rows(colors).astype(float))
        ranked = np.sort(np.pad(distances, ((0, 0), (0, 1)), constant_values=np.inf))
        letters = np.where(letters == FILLED, np.array(list(colors))[distances.argmin(1)], letters)
        off_color = (states == FILLED_CELL) * ranked[:, 0] / (ranked[:, 1] + 1e-9)
    wrong = (states != UNTOUCHED_CELL) & (right != UNTOUCHED) & (letters != right)
    return Cells(
        **vars(shown), chances=chances, states=states, letters=letters, off_color=off_color,
        wrong=wrong,
    )  # fmt: skip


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


def _in_a_gap(layout: Layout) -> Mask:
    """A gap's flat colour would pass for the untouched cells, and the true ones for crosses."""
    field, gaps = layout.field, layout.view.sampler.gaps
    if gaps is None:
        return np.zeros(field.rows * field.columns, bool)
    rows, columns = (np.arange(lines)[:, None] + INSIDE for lines in (field.rows, field.columns))
    points = field.at(rows[:, None, :, None], columns[:, None]).round().astype(int)
    x, y = np.moveaxis(points.clip(0, np.subtract(gaps.shape[::-1], 1)), -1, 0)
    return np.ravel(gaps[y, x].any(axis=(2, 3)))
