"""Other ways to take the same ink, for the rarer conventions of setting clues."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nonoscan.vision.arrays import median, quantile
from nonoscan.vision.reader.clues.blocks import GLIMPSED, GOOD_DIGITS, SPARE, Block
from nonoscan.vision.reader.clues.grouping import SPILL
from nonoscan.vision.reader.geometry.strips import Strip, cell_aspect
from nonoscan.vision.reader.layout.field import Layout

Band = tuple[float, float]
"""The part of a block's strips that holds clues: its distances from the field, in cells."""

ROOM_ACROSS = 0.4
"""Digits taller than this share of a column's width leave no room for a clue written across it."""
NEARLY_ALL = 0.85
DEEPEST_BAND, IN_A_BAND = 8, 1.5
"""The most cells that a band takes, and the most numbers for each line."""
STACKED = 0.86
"""Digits of one number stand nearer than this share of the step between numbers."""


def as_text(layout: Layout, block: Block) -> Block | None:
    """Unread strips for column clues that are text, such as ``1, 2``, on one line or wrapped."""
    lines = [[one for one in line if one.chance > GLIMPSED] for line in block.sightings]
    numbers = [one for line in lines for one in line]
    if len(numbers) < len(lines) / 2:
        return None
    height = float(median([one.digit_height for one in numbers]))
    if height > ROOM_ACROSS:
        return None
    digit = height * cell_aspect(layout.field, horizontal=True)
    levels = _levels([one.box.centre for one in numbers], digit / 3)
    # Where clues are centred, some stand half a line off the rest, and each column has its own.
    shared = all(later - level > digit for level, later in pairwise(levels))
    places = [
        (column, level)
        for column, line in enumerate(lines)
        for level in (
            levels if shared else _levels([one.box.centre for one in line], digit) or levels[-1:]
        )
    ]
    breadth = digit / GOOD_DIGITS
    strips = [Strip(True, level, breadth, at - SPILL, at + 1 + SPILL) for at, level in places]
    return Block(block.side, strips, [], [column for column, _ in places])


def _levels(places: list[float], gap: float) -> list[float]:
    ordered = np.sort(places)
    groups = np.split(ordered, np.flatnonzero(np.diff(ordered) > gap) + 1)
    return [float(median(group)) for group in groups if len(group)]


def as_stacked(block: Block) -> Block:
    """For columns where a number's digits stand one above the other."""
    likely = [[one for one in line if one.likely] for line in block.sightings]
    steps = [b.box.centre - a.box.centre for line in likely for a, b in pairwise(line)]
    near = STACKED * quantile(steps, 0.85) if steps else 0
    lines = []
    for line, numbers in zip(block.sightings, likely, strict=True):
        kept = list(line)
        for tens, units in pairwise(numbers):
            close = units.box.centre - tens.box.centre < near or not units.value
            if close and tens in kept and 0 < tens.value < 10 and units.value < 10:
                values = np.outer(tens.values[:10], units.values[:10]).ravel()
                values = np.pad(values, (0, len(tens.values) - len(values)))
                joined = replace(tens, box=tens.box.joined(units.box), values=values, parts=())
                kept[kept.index(tens) : kept.index(units) + 1] = [joined]
        lines.append(kept)
    return replace(block, sightings=lines)


def _distance(block: Block, along: float) -> float:
    strip = block.strips[0]
    return strip.end - along if block.leads else along - strip.start


def within(block: Block, band: Band) -> Block:
    lines = [
        [one for one in line if band[0] < _distance(block, one.box.centre) < band[1]]
        for line in block.sightings
    ]
    return replace(block, sightings=lines)


def bands(block: Block) -> Iterator[Band]:
    """Ways to leave out what may be line numbers, sums or a heading, at one end of the strips."""
    if not block.numbers or block.owners:
        return
    places = np.array([_distance(block, number.box.centre) for number in block.numbers])
    size = float(median([number.box.end - number.box.start for number in block.numbers]))
    ends: list[Band] = []
    for end, nearest in ((places.min(), True), (places.max(), False)):
        level = places[abs(places - end) < max(size, block.numbers[0].digit_height)]
        if len(level) >= NEARLY_ALL * len(block.strips):
            inner, outer = float(level.max()) + size / 2, float(level.min()) - size / 2
            ends.append((inner, np.inf) if nearest else (-np.inf, outer))
    reach = block.strips[0].end - block.strips[0].start
    ends += [(-np.inf, float(far)) for far in np.arange(reach - SPARE - 1, 1, -1)[:DEEPEST_BAND]]
    taken = [block.numbers]
    for band in ends:
        kept = within(block, band)
        thin = len(block.numbers) - len(kept.numbers) <= IN_A_BAND * len(block.strips)
        if thin and kept.numbers not in taken and kept.spoken >= NEARLY_ALL * block.spoken:
            taken.append(kept.numbers)
            yield band
