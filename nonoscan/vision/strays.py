"""Casts doubt on numbers in a strip that are no part of its clue, such as a timer or a title."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.readers import Sighting
from nonoscan.vision.strips import Strip, cell_aspect

UNSEEN = 3.0
"""Log-odds taken from a number where the layout network sees no clue."""
DETACHED, ODD = 0.1, 0.6
"""The most chance left to a number that stands apart from its clue, or only looks out of place."""
OFF_LINE, OFF_SIZE = 0.45, 1.35
"""A number is out of place when it is this many digit heights off the line that the others keep,
or this many times their size."""
WIDE_GAP, LONE_GAP = 1.8, 3.0
"""In digit heights: what a gap must have beyond two usual ones, or in all where none is usual."""
SPILL = 0.6
"""How far, in cells, a column's clue that is written as a line of text may reach past it."""


def without_strays(
    layout: Layout, side: Side, strips: list[Strip], lines: list[list[Sighting]]
) -> list[list[Sighting]]:
    placed = [
        (number.box.middle - strip.middle, number.digit_height)
        for strip, line in zip(strips, lines, strict=True)
        for number in line
        if number.likely
    ]
    if not placed:
        return lines
    offset, height = np.median(placed, axis=0).tolist()
    digit = height / cell_aspect(layout.field, horizontal=strips[0].horizontal)
    gaps = [
        later.box.start - one.box.end for line in lines for one, later in pairwise(_likely(line))
    ]
    widest = 2 * float(np.median(gaps)) + WIDE_GAP * digit if len(gaps) > 2 else LONE_GAP * digit
    edge = 0 if side in ("left", "top") else layout.extent.size[side == "bottom"]

    def reach(sighting: Sighting) -> list[float]:
        return sorted(abs(end - edge) for end in (sighting.box.start, sighting.box.end))

    weighed = []
    for strip, line, cells in zip(strips, lines, layout.clue_cells(side), strict=True):
        spans = sorted(map(reach, _likely(line)))
        breaks = [one[1] + widest for one, later in pairwise(spans) if later[0] - one[1] > widest]
        chances = []
        for sighting in line:
            (near, far), chance = reach(sighting), sighting.chance
            off_line = abs(sighting.box.middle - strip.middle - offset) > OFF_LINE * height
            outermost = not spans or far >= spans[-1][1]
            if near > min(breaks, default=math.inf):
                chance = min(chance, DETACHED)
            elif outermost and (off_line or sighting.digit_height > OFF_SIZE * height):
                chance = min(chance, ODD)
            if cells[int(near) : int(far) + 1].max(initial=0) < 0.05:
                chance = chance / (chance + (1 - chance) * math.exp(UNSEEN))
            chances.append(chance)
        weighed.append(
            [replace(one, chance=chance) for one, chance in zip(line, chances, strict=True)]
        )
    return weighed


def without_neighbours(lines: list[list[Sighting]]) -> list[list[Sighting]]:
    """Parts column clues that stand in one line of text, at the widest gap near each border."""
    kept = []
    for column, line in enumerate(lines):
        numbers = _likely(line)
        ends = [column - SPILL, *(number.box.end for number in numbers)]
        starts = [*(number.box.start for number in numbers), column + 1 + SPILL]
        left, right = (_parting(ends, starts, border) for border in (column, column + 1))
        kept.append([one for one in line if left < (one.box.start + one.box.end) / 2 < right])
    return kept


def _parting(ends: list[float], starts: list[float], border: int) -> float:
    places = np.clip(border, ends, starts)
    scores = np.subtract(starts, ends).clip(max=SPILL) - abs(places - border) / 2
    return float(places[scores.argmax()])


def _likely(line: list[Sighting]) -> list[Sighting]:
    return [sighting for sighting in line if sighting.likely]
