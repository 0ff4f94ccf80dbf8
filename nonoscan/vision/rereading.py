"""Other ways to read the same blocks, for the rarer conventions of setting clues."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from nonoscan.vision.blocks import GOOD_DIGITS, Block, Blocks, read_strips
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip, cell_aspect
from nonoscan.vision.layout import Layout
from nonoscan.vision.strays import SPILL
from nonoscan.vision.survey import SPARE

ROOM_ACROSS = 0.5
"""Digits taller than this share of a column's width leave no room for a clue written across it."""
NEARLY_ALL = 0.85
MOST_TRIMMINGS, DEEPEST_TRIM = 2, 8
BALANCED = 0.04
"""The share by which row and column totals may differ after a few misreadings."""


def ways_to_read(sampler: Sampler, layout: Layout, blocks: Blocks) -> Iterator[Blocks]:
    """The blocks as surveyed, then whatever else they may be."""
    yield blocks
    if strips := _across(layout, blocks.columns):
        yield blocks._replace(columns=read_strips(sampler, layout, blocks.columns.side, strips))
    if _imbalance(blocks) > BALANCED:
        trimmed = map(Blocks._make, product(*([block, *_trimmed(block)] for block in blocks)))
        balanced = [pair for pair in trimmed if _imbalance(pair) <= BALANCED]
        yield from sorted(balanced, key=_imbalance)[:MOST_TRIMMINGS]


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
    """The block less what may be line numbers, sums or a heading, at either end of its strips."""
    numbers, strip = block.numbers, block.strips[0]
    if not numbers or block.across:
        return
    boxes = sorted((number.box for number in numbers), key=lambda box: box.centre)
    first, last = (
        [box for box in boxes if abs(box.centre - end.centre) < end.breadth]
        for end in (boxes[0], boxes[-1])
    )
    spans = []
    if len(first) >= NEARLY_ALL * len(block.strips):
        spans.append((max(box.end for box in first), strip.end))
    if len(last) >= NEARLY_ALL * len(block.strips):
        spans.append((strip.start, min(box.start for box in last)))
    for cells in np.arange(SPARE + 1, strip.end - strip.start - 1)[:DEEPEST_TRIM].tolist():
        leads = block.side in ("left", "top")
        spans.append(
            (strip.start + cells, strip.end) if leads else (strip.start, strip.end - cells)
        )
    for start, end in spans:
        lines = [[one for one in line if start < one.box.centre < end] for line in block.sightings]
        strips = [replace(one, start=start, end=end) for one in block.strips]
        kept = Block(block.side, strips, lines, trimmed=True)
        if len(kept.numbers) < len(numbers) and kept.spoken >= NEARLY_ALL * block.spoken:
            yield kept


def _imbalance(blocks: Blocks) -> float:
    rows, columns = (sum(number.value for number in block.numbers) for block in blocks)
    return abs(rows - columns) / max(rows, columns) if rows and columns else 1
