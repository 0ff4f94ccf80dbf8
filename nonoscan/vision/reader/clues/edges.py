"""Weighs whether a line at the field's edge belongs to it.

An empty line adds to no total, so the solver can't tell. Only the pixels can: what the layout
network makes of its cells, whether they have twins further in, and what is printed beside it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.puzzle import Clue, Line
from nonoscan.vision.reader.clues.blocks import Block, BlockReader, Blocks
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.layout.cells import CERTAIN
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.layout.resemblance import resemblance

LOST, BARE = 0.9, -7.0
"""A line that loses so much resemblance has these log-odds at most. The network takes the paper
beside a larger puzzle for more field."""
MOST_GAP, WIDE_GAP = 3, -1.5
"""Clues seldom stand so many lines away. These are the least log-odds of a line in such a gap."""


class Signs(NamedTuple):
    """What can be seen of a line that has no number. ``WEIGHTS`` turns it into log-odds."""

    network: float
    """The mean of its cells' log-odds."""
    zero: float
    """The chance of a 0 where its clue would be."""
    missing_zero: float
    """That it has none, though other empty lines have their 0."""
    twins: float
    last_twins: float
    """How much more it resembles the field than the line after it does."""
    lost_twins: float
    """How much less than the line before it does."""
    among_clues: float
    """That the crossing lines' numbers stand in it."""
    gap: float
    """On their side, how many lines lie free between the line's inner border and those numbers."""
    constant: float = 1


WEIGHTS = Signs(0.9, 4.2, -2.3, 3.3, 2.4, -4.0, -1.6, 0.7, -3.1)
"""Fitted to rendered scenes by ``python -m training.fit edges``."""
NUMBER = 4.0
"""The log-odds that a number adds to its line."""


class Edge(NamedTuple):
    """Log-odds that the outermost line is field, and that the next one is, if they are empty."""

    if_empty: float
    next: float
    next_number: float = 0
    """What a number beside the next line adds. It only leads the search there."""

    def outermost(self, clue: Clue) -> float:
        return self.if_empty + NUMBER * bool(clue)


def edge_line(layout: Layout, side: Side) -> Line:
    width, height = layout.extent.size
    if side in ("top", "bottom"):
        return Line("row", 0 if side == "top" else height - 1)
    return Line("column", 0 if side == "left" else width - 1)


def signs(
    reader: BlockReader, layout: Layout, blocks: Blocks, side: Side
) -> tuple[Signs, Signs, float]:
    """Of the outermost line, and of the next; and the chance that the next has a number."""
    block, leads = blocks[side in ("left", "right")], side in ("top", "left")
    position, step = (0, -1) if leads else (len(block.sightings) - 1, 1)
    strip = block.strip_of(position)
    beside = strip.moved(step * (side in ("top", "bottom")), step * (side in ("left", "right")))
    beyond = reader.sightings(layout, replace(block, strips=[beside]))[0]
    if block.owners:
        beyond = [one for one in beyond if 0 < one.box.centre - position - step < 1]
    alike, zeros = resemblance(layout, side), blocks.print_zeros
    crossing = blocks[side in ("top", "bottom")]
    free = _free_lines(layout, crossing) if crossing.side == side else None

    def of(lines_out: int, seen: Sequence[Sighting]) -> Signs:
        odds = layout.outer_line(layout.cells.foreseen_odds, side, lines_out)
        zero = max((one.chance * one.values[0] for one in seen), default=0)
        before, twins, further = alike[lines_out : lines_out + 3]
        return Signs(
            float(odds.mean()) if len(odds) else 0,
            zero,
            zeros * (1 - zero),
            twins,
            max(twins - further, 0),
            max(before - twins, 0),
            free is not None and free < lines_out,
            0 if free is None else min(max(free - lines_out + 1, 0), MOST_GAP),
        )

    number = max((one.chance * (1 - one.values[0]) for one in beyond), default=0)
    return of(0, block.sightings[position]), of(1, beyond), number


def _free_lines(layout: Layout, block: Block) -> int | None:
    """How many whole lines lie between the field and a block's numbers."""
    edge = 0 if block.leads else layout.extent.size[block.side == "bottom"]
    boxes = [number.box for number in block.numbers]
    places = [box.middle if block.owners else box.centre for box in boxes]
    return int(min(abs(place - edge) for place in places) - 0.2) if places else None


def weigh(reader: BlockReader, layout: Layout, blocks: Blocks, side: Side) -> Edge:
    outermost, beyond, number = signs(reader, layout, blocks, side)
    inside, outside = (float(np.dot(one, WEIGHTS)) for one in (outermost, beyond))
    if _begins_bare(layout, blocks, side):
        inside = min(inside, BARE)
    if layout.room(side) < 0.5:  # No line can be seen there. Whether one is cut off is a cause.
        return Edge(inside, -3 * CERTAIN)
    if beyond.gap == MOST_GAP:
        outside = max(outside, WIDE_GAP)
    return Edge(inside, outside, NUMBER * float(number))


def _begins_bare(layout: Layout, blocks: Blocks, side: Side) -> bool:
    """Whether the field's pattern ends where the lines with no clue begin."""
    lines = blocks[side in ("left", "right")].sightings[:: 1 if side in ("top", "left") else -1]
    silent = len([*takewhile(lambda line: not any(one.likely for one in line), lines)])
    first = replace(layout, extent=layout.extent.grown(side, 1 - silent))
    if not silent or not layout.cells.holds(first.extent):
        return False
    if first.outer_line(first.cells.marks[2], side, 0).mean() > 0.3:  # The player crossed it.
        return False
    before, twins, *_ = resemblance(first, side)
    return before - twins > LOST


def surprise(odds: float) -> float:
    """The cost, in nats, of claiming something that has these log-odds."""
    return max(-odds, 0) + math.log1p(math.exp(-abs(odds)))
