"""Reasons why the picture may show no whole puzzle, each with the cost of believing it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Cause, Side
from nonoscan.puzzle import Line
from nonoscan.vision.reader.clues.blocks import KINDS, Kind
from nonoscan.vision.reader.clues.edges import edge_line
from nonoscan.vision.reader.clues.sight import NEXT_NUMBER, TOUCHING
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.hypothesis import ODD_SIZE
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.layout.field import Layout

MISHAP = 1.0
"""The prior cost of a cut or a cover, where the picture gives even odds for one."""
PLAIN = 4.0
"""The most log-odds that the layout network may give for or against one."""
HALVED = -0.2
"""An outermost line with less room than this, in cells, is itself cut."""
CUT_NUMBER, NEAR_IN_PHOTO, NEAR_ON_SCREEN = 2.0, 1.0, -2.0
"""Log-odds of lost numbers where a clue touches the picture's edge, and where one ends near it.
Screenshots are often cropped close, and photos are not."""


class Obstacle(NamedTuple):
    cause: Cause
    cost: float
    lines: tuple[Line, ...]
    """Those whose clues it may have spoilt, the likeliest first."""
    short: Kind
    """The kind of line whose total it lowers."""
    at_edge: bool
    """Whether it takes whole lines off the field."""


def obstacles(findings: Findings) -> Iterator[Obstacle]:
    layout, sight = findings.layout, findings.sight
    outside = {line for side in SIDES for line in _outside(layout, side)}
    for kind, block in zip(KINDS, findings.blocks, strict=True):
        own = [line for line in sight.room if line.kind == kind and line not in findings.fixes]
        near = [line for line in own if sight.room[line] < NEXT_NUMBER and line not in outside]
        near.sort(key=sight.room.__getitem__)
        if near:
            odds = NEAR_IN_PHOTO if sight.is_photo else NEAR_ON_SCREEN
            odds = CUT_NUMBER if sight.room[near[0]] < TOUCHING or not block.spoken else odds
            cause = Cause("cut-off", as_shown(layout, block.side))
            yield Obstacle(cause, MISHAP - odds, tuple(near), kind, False)
        covered = [
            line
            for line in own
            if sight.hidden[line] > 0.2 and line not in findings.from_board and line not in outside
        ]
        if covered:
            covered.sort(key=lambda line: -sight.hidden[line])
            odds = _odds(sight.hidden[covered[0]])
            yield Obstacle(Cause("covered"), MISHAP - odds, tuple(covered), kind, False)
    for side in SIDES:
        if all(block.side != side for block in findings.blocks):
            yield from _at_edge(findings, side)


def _at_edge(findings: Findings, side: Side) -> Iterator[Obstacle]:
    layout, line = findings.layout, edge_line(findings.layout, side)
    # A mishap seldom leaves a round number of lines.
    mishap = MISHAP + ODD_SIZE * (-1 if layout.extent.size[line.kind == "row"] % 5 else 1)
    if (room := layout.room(side)) < 1:
        beyond = layout.outer_line(layout.cells.foreseen_odds, side, 1)
        least = -PLAIN / 2 if room < -HALVED else -PLAIN  # With no room, it can only guess.
        odds = float(np.clip(beyond.mean(), least, PLAIN)) if len(beyond) else 0
        odds = max(odds, 0) + PLAIN if room < HALVED else odds
        lines = _outside(layout, side)
        yield Obstacle(
            Cause("cut-off", as_shown(layout, side)), mishap - odds, lines, line.kind, True
        )
    covers = [layout.outer_line(layout.cells.hidden, side, beyond) for beyond in (0, 1)]
    hidden = max(float(np.quantile(cover, 0.3)) for cover in covers if len(cover))
    if hidden > 0.1:
        own = (
            one
            for one, chance in findings.sight.hidden.items()
            if one.kind == line.kind and chance > 0.5
        )
        cause = Cause("covered", as_shown(layout, side))
        yield Obstacle(cause, mishap - 1.5 * _odds(hidden), (line, *own), line.kind, True)


def _outside(layout: Layout, side: Side) -> tuple[Line, ...]:
    """The lines at one edge that the picture doesn't show whole."""
    lines = []
    while layout.room(side) < HALVED and min(layout.extent.size) > 1:
        lines.append(edge_line(layout, side))
        layout = replace(layout, extent=layout.extent.grown(side, -1))
    if side in ("top", "left"):
        return tuple(line._replace(position=at) for at, line in enumerate(lines))
    return tuple(lines)


def _odds(chance: float) -> float:
    return max(-PLAIN, min(PLAIN, math.log(chance / max(1 - chance, 1e-6))))


def as_shown(layout: Layout, side: Side) -> Side:
    """The side of the image that one of the puzzle's faces."""
    mesh = layout.field.turned(-SIDES.index(side)).crossings
    x, y = (mesh[0] - mesh[-1]).mean(axis=0)
    if abs(x) > abs(y):
        return "right" if x > 0 else "left"
    return "bottom" if y > 0 else "top"
