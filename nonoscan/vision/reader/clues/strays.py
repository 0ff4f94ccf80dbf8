"""Casts doubt on numbers in a strip that are no part of its clue, such as a timer or a title."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import Strip, cell_aspect
from nonoscan.vision.reader.layout.field import Layout

UNSEEN = 3.0
"""Log-odds taken from a number where the layout network sees no clue."""
NO_CLUE = 0.05
DETACHED, OUTSIDE, ODD = 0.1, 0.3, 0.7
"""The most chance left to a number that stands apart from its clue, lies beyond the block, or only
looks out of place."""
OFF_LINE, OFF_SIZE = 0.45, 1.35
"""A number is out of place when it is this many digit heights off the line that the others keep,
or this many times their size."""
WIDE_GAP, LONE_GAP = 1.8, 3.0
"""In digit heights: what a gap must have beyond two usual ones, or in all where none is usual."""
SKIPPED = 1.3
"""In digit heights: a gap that is this much wider than usual has room for a number."""
PUNCTUATION = 0.62
"""A single digit is at least this share as tall as the others of its clue."""
SPILL = 0.6
"""How far, in cells, a column's clue that is written as a line of text may reach past it."""


class Spacing(NamedTuple):
    """How a block's numbers are set, in cells."""

    edge: int
    """The field's edge, along the strips."""
    depth: int
    offset: float
    height: float
    wide_gap: float
    widest_gap: float

    def reach(self, sighting: Sighting) -> list[float]:
        """How far the number's near and far ends are from the field."""
        return sorted(abs(end - self.edge) for end in (sighting.box.start, sighting.box.end))

    def is_odd(self, strip: Strip, sighting: Sighting, gap: float) -> bool:
        """A pen's strokes reach past the number that they cross out."""
        off_line = abs(sighting.box.middle - strip.middle - self.offset) > OFF_LINE * self.height
        unlike = off_line or sighting.digit_height > OFF_SIZE * self.height
        return gap > self.wide_gap or (unlike and sighting.crossed < 0.5)


def without_strays(
    layout: Layout, side: Side, strips: list[Strip], lines: list[list[Sighting]]
) -> list[list[Sighting]]:
    lines = [_without_commas(line) for line in lines]
    placed = [
        (number.box.middle - strip.middle, number.digit_height)
        for strip, line in zip(strips, lines, strict=True)
        for number in _likely(line)
    ]
    if not placed:
        return lines
    offset, height = np.median(placed, axis=0).tolist()
    aspect = cell_aspect(layout.field, horizontal=strips[0].horizontal)
    digit = height / aspect
    gaps = [
        later.box.start - one.box.end for line in lines for one, later in pairwise(_likely(line))
    ]
    widest = max(LONE_GAP * digit, 1)  # Small digits may stand one to a cell.
    if len(gaps) > 2:
        widest = 2 * float(np.median(gaps)) + WIDE_GAP * digit
    wide = float(np.median([*gaps, digit / 2])) + SKIPPED * digit
    edge = 0 if side in ("left", "top") else layout.extent.size[side == "bottom"]
    spacing = Spacing(edge, layout.depth(side), offset, height, wide, widest)
    return [
        _weighed(spacing, *line)
        for line in zip(strips, lines, layout.clue_cells(side), strict=True)
    ]


def _without_commas(line: list[Sighting]) -> list[Sighting]:
    """A lone comma or point can pass for a digit, but for its size."""
    least = PUNCTUATION * max((one.digit_height for one in line if one.chance > ODD), default=0)
    return [
        replace(one, chance=min(one.chance, NO_CLUE))
        if one.digit_height < least and one.value < 10
        else one
        for one in line
    ]


def _weighed(
    spacing: Spacing, strip: Strip, line: list[Sighting], clue_cells: Floats
) -> list[Sighting]:
    """Walks outwards from the field. Past something suspect, all else is suspect too."""
    most, reached, weighed = 1.0, math.inf, {}
    for sighting in sorted(line, key=spacing.reach):
        near, far = spacing.reach(sighting)
        unseen = clue_cells[int(near) : int(far) + 1].max(initial=0) < NO_CLUE
        if near - reached > spacing.widest_gap:
            most = DETACHED
        elif unseen and near + far > 2 * spacing.depth:
            most = min(most, OUTSIDE)
        elif (
            sighting.likely
            and reached < math.inf
            and spacing.is_odd(strip, sighting, near - reached)
        ):
            most = min(most, ODD)
        chance = sighting.chance
        if unseen:
            chance /= chance + (1 - chance) * math.exp(UNSEEN)
        chance = min(chance, most)
        weighed[sighting] = (
            sighting if chance == sighting.chance else replace(sighting, chance=chance)
        )
        reached = far if sighting.likely else reached
    return [weighed[sighting] for sighting in line]


def without_neighbours(columns: list[int], lines: list[list[Sighting]]) -> list[list[Sighting]]:
    """Parts column clues that stand in one line of text, at the widest gap near each border."""
    kept = []
    for column, line in zip(columns, lines, strict=True):
        numbers = _likely(line)
        ends = [column - SPILL, *(number.box.end for number in numbers)]
        starts = [*(number.box.start for number in numbers), column + 1 + SPILL]
        left, right = (_parting(ends, starts, border) for border in (column, column + 1))
        kept.append([one for one in line if left < one.box.centre < right])
    return kept


def _parting(ends: list[float], starts: list[float], border: int) -> float:
    places = np.clip(border, ends, starts)
    scores = np.subtract(starts, ends).clip(max=SPILL) - abs(places - border) / 2
    return float(places[scores.argmax()])


def _likely(line: list[Sighting]) -> list[Sighting]:
    return [sighting for sighting in line if sighting.likely]
