"""Weighs whether a line at the field's edge belongs to it.

An empty line adds to no total, so the solver can't tell. Only the pixels can: what the layout
network makes of its cells, whether they have twins further in, and what is printed beside it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.clues.blocks import BlockReader, Blocks
from nonoscan.vision.clues.sighting import Sighting
from nonoscan.vision.layout.cells import CERTAIN
from nonoscan.vision.layout.field import Layout
from nonoscan.vision.layout.resemblance import resemblance

FEATURELESS = 8
"""The contrast, of 255, under which a cell is bare ground."""


class Signs(NamedTuple):
    """What can be seen of one line. ``WEIGHTS`` turns it into log-odds."""

    network: float
    """The mean of its cells' log-odds."""
    number: float
    zero: float
    """The chances of a number, and of a 0, where its clue would be."""
    missing_zero: float
    """That it has neither, though other empty lines have their 0."""
    twins: float
    last_twins: float
    """How much more it resembles the field than the line after it does."""
    bare: float
    constant: float = 1


WEIGHTS = Signs(0.9, 4.0, 4.0, -3.0, 2.0, 3.0, -2.0, -2.5)
"""Fitted to rendered scenes by ``python -m training.fit edges``."""


class Edge(NamedTuple):
    """Log-odds that the outermost line is field, and that the next one is."""

    outermost: float
    next: float


def signs(reader: BlockReader, layout: Layout, blocks: Blocks, side: Side) -> tuple[Signs, Signs]:
    """Of the outermost line, and of the next."""
    block, leads = blocks[side in ("left", "right")], side in ("top", "left")
    position, step = (0, -1) if leads else (len(block.sightings) - 1, 1)
    strip = block.strip_of(position)
    beside = strip.moved(step * (side in ("top", "bottom")), step * (side in ("left", "right")))
    beyond = reader.sightings(layout, [beside])[0]
    if block.owners:
        beyond = [one for one in beyond if 0 < one.box.centre - position - step < 1]
    looks, zeros = resemblance(layout, side), blocks.print_zeros

    def of(lines_out: int, seen: Sequence[Sighting]) -> Signs:
        odds = layout.outer_line(layout.cells.foreseen_odds, side, lines_out)
        number = max((one.chance * (1 - one.values[0]) for one in seen), default=0)
        zero = max((one.chance * one.values[0] for one in seen), default=0) * (1 - number)
        twins, further = (max(one, 0) for one in looks.twins[lines_out : lines_out + 2])
        return Signs(
            float(odds.mean()) if len(odds) else 0,
            number,
            zero,
            zeros * (1 - number - zero),
            twins,
            max(twins - further, 0),
            looks.contrasts[lines_out] < FEATURELESS,
        )

    return of(0, block.sightings[position]), of(1, beyond)


def weigh(reader: BlockReader, layout: Layout, blocks: Blocks, side: Side) -> Edge:
    outermost, beyond = signs(reader, layout, blocks, side)
    if layout.room(side) < 0.5:  # No line can be seen there. Whether one is cut off is a cause.
        return Edge(float(np.dot(outermost, WEIGHTS)), -3 * CERTAIN)
    return Edge(float(np.dot(outermost, WEIGHTS)), float(np.dot(beyond, WEIGHTS)))


def surprise(odds: float) -> float:
    """The cost, in nats, of claiming something that has these log-odds."""
    return max(-odds, 0) + math.log1p(math.exp(-abs(odds)))
