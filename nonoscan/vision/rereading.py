"""Other ways to read the same blocks, for the rarer conventions of setting clues."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from nonoscan.vision.blocks import GOOD_DIGITS, Block, Blocks, read_strips
from nonoscan.vision.layout import Layout
from nonoscan.vision.rectify import Sampler
from nonoscan.vision.strays import SPILL
from nonoscan.vision.strips import Strip, cell_aspect

ROOM_ACROSS = 0.5
"""Digits taller than this share of a column's width leave no room for a clue written across it."""
NEARLY_ALL = 0.85
BALANCED = 0.04
"""The share by which row and column totals may differ after a few misreadings."""


def ways_to_read(sampler: Sampler, layout: Layout, blocks: Blocks) -> Iterator[Blocks]:
    """The blocks as surveyed, then whatever else they may be."""
    yield blocks
    if strips := _across(layout, blocks.columns):
        yield blocks._replace(columns=read_strips(sampler, layout, blocks.columns.side, strips))
    if _imbalance(blocks) > BALANCED:
        trimmed = map(Blocks._make, product(*([block, *_trimmed(block)] for block in blocks)))
        if _imbalance(best := min(trimmed, key=_imbalance)) <= BALANCED:
            yield best


def _across(layout: Layout, block: Block) -> list[Strip] | None:
    """Strips for column clues that are lines of text, such as ``1, 2`` under a wide cell."""
    numbers = [one for line in block.sightings for one in line if one.chance > 0.2]
    if len(numbers) < len(block.strips) / 2:
        return None
    places = np.array([number.box.centre for number in numbers])
    middle, height = np.median([(one.box.centre, one.digit_height) for one in numbers], axis=0)
    digit = height * cell_aspect(layout.field, horizontal=True)
    if height > ROOM_ACROSS or np.quantile(abs(places - middle), 0.7) > digit / 2:
        return None
    return [
        Strip(True, float(middle), float(digit / GOOD_DIGITS), column - SPILL, column + 1 + SPILL)
        for column in range(len(block.strips))
    ]


def _trimmed(block: Block) -> Iterator[Block]:
    """The block less a rank of numbers at either end, which may be line numbers or sums."""
    numbers = block.numbers
    for first in (True, False) if numbers else ():
        end = (min if first else max)(numbers, key=lambda number: number.box.centre).box
        reach = max(end.end - end.start, end.breadth)
        rank = [number.box for number in numbers if abs(number.box.centre - end.centre) < reach]
        if not NEARLY_ALL * len(block.strips) <= len(rank) < len(numbers):
            continue
        if first:
            strips = [replace(strip, start=max(box.end for box in rank)) for strip in block.strips]
        else:
            strips = [replace(strip, end=min(box.start for box in rank)) for strip in block.strips]
        start, stop = strips[0].start, strips[0].end
        lines = [[one for one in line if start < one.box.centre < stop] for line in block.sightings]
        if start < stop:
            yield Block(block.side, strips, lines)


def _imbalance(blocks: Blocks) -> float:
    rows, columns = (sum(number.value for number in block.numbers) for block in blocks)
    return abs(rows - columns) / max(rows, columns) if rows and columns else 1
