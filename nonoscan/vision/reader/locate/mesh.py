"""From the lines that were seen to a mesh with room for clues on every side."""

from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, median
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.locate.candidate import Candidate
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.surface import Surface

ROOM_SHARE, ROOM_EXTRA, LEAST_ROOM = 0.7, 4, 8
"""A line of n cells has at most n / 2 runs, and a number may take more than a cell."""
FULLER = 0.02
"""The least difference, over their sum, between the cells of a line of the field and of clues."""
UNEVEN = 0.1
"""A step that is this much longer than the pitch holds a gap."""


class Grid(NamedTuple):
    """The lines that were seen, at ``xs`` and ``ys`` on a surface that lies in ``copy``."""

    copy: Copy
    surface: Surface
    xs: Floats
    ys: Floats
    seen: Mask


def lines_between(centres: Floats, counts: Ints | None = None) -> Floats:
    """The places of the lines round a sequence of cells, along one axis.

    Where ruled clues are set off by a gap, the line belongs at the field's side of it. ``counts``,
    the cells seen at each centre, tell which side that is: a line of the field runs on through
    its clue, but a line of clues stops at the empty corner.
    """
    steps = np.diff(centres)
    pitch = median(steps)
    inner = centres[:-1] + steps / 2
    if counts is not None:
        lean = np.diff(counts) / np.maximum(counts[1:] + counts[:-1], 1)
        set_off = (abs(steps / pitch - 1) > UNEVEN) & (abs(lean) > FULLER)
        inner += np.where(set_off, np.sign(lean) * (steps - pitch) / 2, 0)
    return np.concatenate([[centres[0] - pitch / 2], inner, [centres[-1] + pitch / 2]])


def lay_mesh(grid: Grid) -> Candidate | None:
    """Continue a grid's lines as far as clues can reach within the image."""
    copy = grid.copy
    top, left = (_room(cells) for cells in grid.seen.shape)
    crossings = grid.surface.mesh(continued(grid.xs, left), continued(grid.ys, top))
    seen = np.pad(grid.seen, ((top, top), (left, left)))
    inside = ((crossings >= 0) & (crossings < copy.pixels.shape[1::-1])).all(axis=2)
    if not inside.any():
        return None
    rows, columns = np.nonzero(inside)
    top, left = max(rows.min() - 1, 0), max(columns.min() - 1, 0)
    bottom, right = rows.max() + 1, columns.max() + 1
    seen = seen[top:bottom, left:right]
    if not seen.any():
        return None
    lattice = Lattice(copy.to_image(crossings[top : bottom + 1, left : right + 1]))
    return Candidate(lattice, seen)


def _room(cells: int) -> int:
    return max(round(ROOM_SHARE * cells) + ROOM_EXTRA, LEAST_ROOM)


def continued(lines: Floats, count: int) -> Floats:
    steps = np.arange(1, count + 1) * median(np.diff(lines))
    return np.concatenate([lines[0] - steps[::-1], lines, lines[-1] + steps])
