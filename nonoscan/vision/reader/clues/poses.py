"""Which way up the digits are, and whether they are mirrored.

A pose is a number from 0 to 7, as in ``network.POSE``.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import Floats, Ints
from nonoscan.vision.reader import network
from nonoscan.vision.reader.clues.blocks import Block, Blocks
from nonoscan.vision.reader.clues.builtin import ANTICLOCKWISE, CLOCKWISE
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.layout.field import Layout

POSES = range(8)
ONE_VOTE = 4.0
"""The most log-odds that one number may give. The votes of one font are much alike, so beyond
this their sum counts only by its root."""


def costs(blocks: Iterable[Block]) -> Floats:
    """How much less likely each pose is than the likeliest, for digits as they were read."""
    votes = np.array([one.poses for block in blocks for one in block.numbers]).reshape(-1, 8)
    ratios = np.log(votes / network.TRAINED_POSES + 1e-9)
    against = (ratios.max(axis=1, keepdims=True) - ratios).clip(max=ONE_VOTE).sum(axis=0)
    against -= against.min()
    tempered: Floats = np.minimum(against, 2 * np.sqrt(ONE_VOTE * against))
    return tempered


def column_turn(blocks: Blocks, lead: float) -> int:
    """The quarters by which the columns' digits lie on their side while the rows' stand upright."""
    rows, columns = (costs([block]) for block in blocks)
    turn = int(columns.argmin())
    sideways = turn in (ANTICLOCKWISE, CLOCKWISE) and min(columns[0], rows[turn]) > lead
    return turn if sideways and not rows[0] else 0


def upright(layout: Layout, pose: int) -> Layout:
    turned = layout.turned(-pose)
    return turned.mirrored() if pose >= 4 else turned


def _undone(grid: Ints, pose: int) -> Ints:
    return np.rot90(grid, -pose)[:, :: -1 if pose >= 4 else 1]


@cache
def combined(pose: int, further: int) -> int:
    """The picture's pose, if digits still have the ``further`` one once ``pose`` is undone."""
    grid = np.arange(4).reshape(2, 2)
    twice = _undone(_undone(grid, pose), further)
    return next(one for one in POSES if (_undone(grid, one) == twice).all())


def upright_side(side: Side, pose: int) -> Side:
    """Where a side of the lattice lies once the pose is undone."""
    turned = SIDES.index(side) - pose
    return SIDES[(-turned if pose >= 4 else turned) % 4]


def lattice_side(side: Side, pose: int) -> Side:
    return next(one for one in SIDES if upright_side(one, pose) == side)
