"""The moves that lead from a hypothesis to its neighbours, and the prior cost of each.

A new convention is one row of ``MOVES``, and one look in the renderer.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from nonoscan.vision.reader.check.repair import Solvable
from nonoscan.vision.reader.clues import conventions, poses
from nonoscan.vision.reader.clues.palette import Palette
from nonoscan.vision.reader.evidence import MARGIN, PLAUSIBLE, Findings
from nonoscan.vision.reader.hypothesis import ODD_SIZE, Convention, Hypothesis
from nonoscan.vision.reader.layout.cells import SIDES, Extent
from nonoscan.vision.reader.layout.proposals import where_clues_point

Neighbours = Iterator[tuple[Hypothesis, float]]
"""Each with how much worse than its parent it promises to be, apart from the prior."""

LARGEST_STEP = 8.0
BALANCED = 0.04
"""The share by which row and column totals may differ after a few misreadings."""
LARGE_CELL, SMALL_BOARD = 40, 15
"""Where a board of so few lines has cells of so many pixels, legible digits can be too small for
the layout network."""
MOST_PALETTES, MOST_BANDS = 5, 2
COLOUR, SHADE = 8.0, 1.0
"""Credit for each further colour that balances and solves: a distinct one, and a near shade."""
MOSTLY_FILLED = 0.7
"""A colour with this share of its cells filled may be finished, but for some misread marks."""


class Move(NamedTuple):
    name: str
    prior: Callable[[Hypothesis], float]
    """What a hypothesis pays for having made it."""
    neighbours: Callable[[Findings], Neighbours]
    if_solved: bool = False
    """Whether it is tried from a reading that has a solution, in search of a rival."""


def _shift_edge(findings: Findings) -> Neighbours:
    one, layout = findings.hypothesis, findings.layout
    for side, edge in findings.edges.items():
        outermost = findings.outermost(side, findings.candidates.first)
        for lines, cost in ((-1, outermost), (1, -edge.next - edge.next_number)):
            if cost < 2 * LARGEST_STEP and layout.cells.holds(layout.extent.grown(side, lines)):
                extent = one.extent.grown(poses.lattice_side(side, one.pose), lines)
                yield replace(one, extent=extent), min(cost, LARGEST_STEP + cost / 10)


def _follow_clues(findings: Findings) -> Neighbours:
    one, layout = findings.hypothesis, findings.layout
    pointed = where_clues_point(layout.cells)
    if not pointed or not pointed.meets(layout.extent) or findings.edges["top"].next == -20:
        return
    # Empty lines at the edge have no clue to point at them.
    both = np.array([pointed, layout.extent])
    for wanted in (Extent(*both[:, :2].min(axis=0), *both[:, 2:].max(axis=0)), pointed):
        extent = one.extent
        for side in SIDES:
            outwards = getattr(wanted, side) - getattr(layout.extent, side)
            lines = int(-outwards if side in ("top", "left") else outwards)
            extent = extent.grown(poses.lattice_side(side, one.pose), lines)
        yield replace(one, extent=extent), 1


def _pose(findings: Findings) -> Neighbours:
    one, costs = findings.hypothesis, findings.poses
    plain = replace(one, convention="plain", bands=(None, None), palette=0)
    for further in poses.POSES[1:] if any(block.numbers for block in findings.blocks) else ():
        yield replace(plain, pose=poses.combined(one.pose, further)), costs[further] - costs[0]


def _other_side(findings: Findings) -> Neighbours:
    one, layout = findings.hypothesis, findings.layout
    for index, side in enumerate(one.sides):
        facing = SIDES[SIDES.index(side) - 2]
        here, there = (layout.coverage(poses.upright_side(at, one.pose)) for at in (side, facing))
        if there > 0.25 or one.close_up:
            sides = (facing, one.sides[1]) if index == 0 else (one.sides[0], facing)
            yield (
                replace(one, sides=sides, bands=(None, None)),
                0 if one.close_up else 4 * (here - there),
            )
    if one.close_up:
        first, second = (SIDES[SIDES.index(side) - 2] for side in one.sides)
        yield replace(one, sides=(first, second), bands=(None, None)), 0


def _drop_band(findings: Findings) -> Neighbours:
    one, blocks = findings.hypothesis, findings.blocks
    if any(one.bands):
        return
    choices = [
        [(None, block.total)]
        + [(band, conventions.within(block, band).total) for band in conventions.bands(block)]
        for block in blocks
    ]
    balanced = []
    for (row_band, rows), (column_band, columns) in product(*choices):
        imbalance = abs(rows - columns) / max(rows, columns, 1)
        if (row_band or column_band) and imbalance <= BALANCED:
            # Totals differ by about their root, so large ones seldom agree by luck.
            mended = not imbalance and blocks.rows.total != blocks.columns.total
            promise = -math.log(max(rows, 1)) / 2 if mended else imbalance / BALANCED
            balanced.append((replace(one, bands=(row_band, column_band), palette=0), promise))
    yield from sorted(balanced, key=lambda pair: pair[1])[:MOST_BANDS]


def _convention(name: Convention, cost: float, suits: Callable[[Findings], bool]) -> Move:
    def neighbours(findings: Findings) -> Neighbours:
        if findings.hypothesis.convention == "plain" and suits(findings):
            yield replace(findings.hypothesis, convention=name), 0

    return Move(name, lambda one: cost * (one.convention == name), neighbours)


def _rows_exceed(findings: Findings) -> bool:
    return findings.blocks.rows.total > findings.blocks.columns.total + 8


def _has_room_for_text(findings: Findings) -> bool:
    return conventions.as_text(findings.layout, findings.blocks.columns) is not None


def _erased(findings: Findings) -> Neighbours:
    """Each line that has filled cells and no clue speaks for it."""
    filled, blocks = findings.layout.marks.argmax(axis=0) == 1, findings.blocks
    printed = [block.spoken / len(block.sightings) for block in blocks]
    plain = findings.hypothesis.convention == "plain"
    if plain and filled.any() and sum(printed) > 0.6 and min(printed) > 0.1:
        first = findings.printed.first
        played = zip(first.values(), (*filled.any(axis=1), *filled.any(axis=0)), strict=True)
        missing = sum(is_played and not option.clue for option, is_played in played)
        yield replace(findings.hypothesis, convention="erased"), -math.log1p(missing)


def _close_up(findings: Findings) -> Neighbours:
    layout = findings.layout
    roomy = min(layout.field.pitch) >= LARGE_CELL and max(layout.extent.size) <= SMALL_BOARD
    tiny = findings.sight.digit_pixels < min(layout.field.pitch) / 4
    if roomy and (tiny or not all(block.spoken > 1 for block in findings.blocks)):
        yield replace(findings.hypothesis, close_up=True, bands=(None, None), palette=0), 0


def _recolour(findings: Findings) -> Neighbours:
    whole = findings.repairs.whole
    own = colour_credit(findings, whole[0] if whole else None)
    palettes = list(enumerate(findings.palettes, 1))
    coarsest = sorted(palettes[MOST_PALETTES:], key=lambda pair: pair[1].imbalance)[:1]
    for number, palette in [*palettes[:MOST_PALETTES], *coarsest]:
        promise = (
            own - _palette_credit(palette) + min(2 * palette.imbalance / BALANCED, LARGEST_STEP)
        )
        yield replace(findings.hypothesis, palette=number), promise
    yield replace(findings.hypothesis, palette=0), own


def _look_again(findings: Findings) -> Neighbours:
    likeness, whole = findings.candidates.likeness, findings.repairs.whole
    rivalled = len(whole) > 1 and whole[1].cost < whole[0].cost + MARGIN
    entropies = findings.candidates.entropies.values()
    if likeness >= PLAUSIBLE - 0.1 and (not whole or rivalled or np.mean([*entropies]) > 0.3):
        # Colours that don't balance need more mending than black and white would.
        uneven = findings.palette.imbalance / BALANCED if findings.palette else 0
        yield replace(findings.hypothesis, thorough=True), 0.5 + 4 * (1 - likeness + uneven)


def _odd_sizes(one: Hypothesis) -> float:
    return sum(lines % 5 != 0 for lines in one.extent.size)


def sides_cost(one: Hypothesis) -> float:
    return 3.5 * sum(side in ("right", "bottom") for side in one.upright_sides)


MOVES = (
    Move("shift an edge", lambda one: ODD_SIZE * _odd_sizes(one), _shift_edge, if_solved=True),
    Move("follow the clues", lambda one: 0, _follow_clues),
    Move("turn or mirror", lambda one: (0, 1.5, 1.5, 1.5, 2, 5, 5, 5)[one.pose], _pose, True),
    Move("take the other side", sides_cost, _other_side),
    Move("drop a band", lambda one: 4 * any(one.bands), _drop_band),
    _convention("text", 2, _has_room_for_text),
    _convention("stacked", 3, _rows_exceed),
    Move("erased", lambda one: 1.5 * (one.convention == "erased"), _erased),
    Move("zoom", lambda one: 3 * one.close_up, _close_up),
    Move("split or merge colours", lambda one: 0, _recolour, if_solved=True),
    Move("look again", lambda one: 0, _look_again, if_solved=True),
)


def prior(one: Hypothesis) -> float:
    return sum(move.prior(one) for move in MOVES)


def _palette_credit(palette: Palette) -> float:
    return COLOUR * (palette.distinct - 1) + SHADE * (len(palette.colors) - palette.distinct)


def colour_credit(findings: Findings, solvable: Solvable | None) -> float:
    """How unlikely it is by luck that the colours balance, and have a solution.

    Two inks may only be the looks of open and finished clues. Then the cells of the finished
    "colour" are filled on the board, and the others are not.
    """
    if (palette := findings.palette) is None:
        return 0
    if solvable is None:
        return min(_palette_credit(palette), COLOUR) / 2 if palette.evident else -SHADE
    # A colour that the repairs have left to a number or two balances by luck.
    runs = [run.color for option in solvable.choice.values() for run in option.clue]
    palette = replace(palette, uses=np.array([runs.count(color) for color in palette.colors]))
    if len(palette.colors) == 2 and solvable.checked.solutions:
        filled = findings.layout.marks.argmax(axis=0) == 1
        grid = np.array([list(row) for row in solvable.checked.solutions[0]])
        shares = [filled[grid == color].mean() for color in palette.colors if color in grid] or [0]
        if min(shares) < 1 and max(shares) >= MOSTLY_FILLED:
            return SHADE if max(shares) < 1 else -COLOUR if palette.gauge.in_ink else -SHADE
    return _palette_credit(palette)
