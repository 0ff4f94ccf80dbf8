"""Groups digits into numbers. The picture teaches how it sets them.

The network judges each pair of neighbours within its own strip. Here a pair that would be too large
for its line counts as apart, one that ends in 0 as joined, and pairs that are set alike and in the
same ink follow each other. What stays open reaches the solver as rival readings.
"""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, median
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.clues.swatches import sample_swatches
from nonoscan.vision.reader.layout.field import Layout

TOO_LARGE, ENDS_IN_ZERO = -7.0, 6.0
"""Log-odds of a join. Neither is certain: a cut-off line is too short, and some apps pad with 0."""
SETTLED = 6.0
"""Log-odds beyond which no other pair is asked."""
USUAL_SHARE = 0.3
"""Of the close pairs that the network was trained on, about this share are joined."""
ALIKE = np.array([0.09, 0.15, 45, 45, 45])
"""How far pairs that are set alike differ: in digit heights from centre to centre and between
their inks, and in each channel of the second digit's colour."""
USUAL_ZEROS = 0.5
"""Lines of a block that are marked empty, on average."""
MOST_ASKED = 400
SPILL = 0.6
"""How far, in cells, a column's clue that is written as a line of text may reach past it."""

Line = list[Sighting]


def numbers(layout: Layout, lines: list[Line], cells: int) -> list[Line]:
    """The likeliest numbers of a block, each with its digits. ``cells`` is a line's length."""
    pairs = [
        (one, later)
        for line in lines
        for one, later in pairwise(glyph for glyph in line if glyph.likely)
        if one.adjoins(later) and not (one.is_unknown or later.is_unknown)
    ]
    odds = np.array([one.joins + _by_value(one, later, cells) for one, later in pairs])
    if (unsettled := abs(odds) < SETTLED).any():
        odds[unsettled] += _by_likeness(_settings(layout, pairs), odds, np.flatnonzero(unsettled))
    joins = {one: float(own) for (one, _), own in zip(pairs, odds, strict=True)}
    merged = [
        _merged([replace(one, joins=joins[one]) if one in joins else one for one in line])
        for line in lines
    ]
    return _with_like_zeros(merged)


def _with_like_zeros(lines: list[Line]) -> list[Line]:
    """The more lines are marked empty by a 0 or a dash, the likelier any lone glyph is one."""
    likely = ([one for one in line if one.likely] for line in lines)
    lone = {line[0] for line in likely if len(line) == 1 and not line[0].parts}
    zeros = sum(one.zero for line in lines for one in line if one in lone)

    def reweighed(glyph: Sighting) -> Sighting:
        values = glyph.values / (1 + (zeros - glyph.zero) / USUAL_ZEROS)
        values[0] = glyph.values[0]
        return replace(glyph, values=values / values.sum())

    return [[reweighed(one) if one in lone else one for one in line] for line in lines]


def _by_value(one: Sighting, later: Sighting, cells: int) -> float:
    if not one.value or 10 * one.value + later.value > max(cells, 10):
        return TOO_LARGE if later.value else 0
    return ENDS_IN_ZERO * float(later.values[0])


def _settings(layout: Layout, pairs: list[tuple[Sighting, Sighting]]) -> Floats:
    height = float(median([one.digit_height for one, _ in pairs]))
    spacing = [(b.box.centre - a.box.centre, b.box.start - a.box.end) for a, b in pairs]
    inks = sample_swatches(layout, [one.box.joined(later.box) for one, later in pairs]).inks
    settings: Floats = np.hstack([np.divide(spacing, height), inks]) / ALIKE
    return settings


def _by_likeness(settings: Floats, odds: Floats, unsettled: np.ndarray) -> Floats:
    """For each unsettled pair, the log-odds that its likes give, beyond the network's prior."""
    asked = np.arange(len(odds))[:: math.ceil(len(odds) / MOST_ASKED)]
    weights = np.exp(-np.square(settings[unsettled, None] - settings[asked]).sum(axis=2) / 2)
    weights[unsettled[:, None] == asked] = 0
    chances = 1 / (1 + np.exp(-odds[asked]))
    joined = 1 + weights @ chances / USUAL_SHARE
    apart = 1 + weights @ (1 - chances) / (1 - USUAL_SHARE)
    said: Floats = np.log(joined / apart)
    return said


def _merged(line: Line) -> Line:
    merged: Line = []
    last = None
    for glyph in line:
        if not glyph.likely:
            merged.append(glyph)
        elif last is not None and _continues(merged[last], glyph):
            merged[last:] = [_joined(merged[last], merged[last + 1 :], glyph)]
        else:
            last = len(merged)
            merged.append(glyph)
    return merged


def _continues(number: Sighting, glyph: Sighting) -> bool:
    fits = number.value and glyph.value < 10 and 10 * number.value + glyph.value <= MAX_SIDE
    return bool(fits) and not glyph.is_unknown and number.joins > 0 and number.adjoins(glyph)


def _joined(number: Sighting, between: Line, glyph: Sighting) -> Sighting:
    values = np.outer(number.values[: MAX_SIDE // 10 + 1], glyph.values[:10]).ravel()
    return replace(
        number,
        box=number.box.joined(glyph.box),
        chance=max(number.chance, glyph.chance),
        values=values[: MAX_SIDE + 1],
        joins=glyph.joins,
        crossed=max(number.crossed, glyph.crossed),
        parts=(*(number.parts or [number]), *between, glyph),
    )


def without_neighbours(columns: list[int], lines: list[Line]) -> list[Line]:
    """Parts column clues that stand in one line of text, at the widest gap near each border."""
    kept = []
    for column, line in zip(columns, lines, strict=True):
        numbers = [one for one in line if one.likely]
        ends = [column - SPILL, *(number.box.end for number in numbers)]
        starts = [*(number.box.start for number in numbers), column + 1 + SPILL]
        left, right = (_parting(ends, starts, border) for border in (column, column + 1))
        kept.append([one for one in line if left < one.box.centre < right])
    return kept


def _parting(ends: list[float], starts: list[float], border: int) -> float:
    places = np.clip(border, ends, starts)
    scores = np.subtract(starts, ends).clip(max=SPILL) - abs(places - border) / 2
    return float(places[scores.argmax()])
