"""The other ways to see a field, in the fixed order in which they are tried.

Each kind looks at the best findings so far, and offers a few hypotheses. None is weighed here.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.reader.check.solving import BEYOND_LUCK
from nonoscan.vision.reader.clues import conventions, poses
from nonoscan.vision.reader.clues.blocks import SPARE
from nonoscan.vision.reader.clues.builtin import ANTICLOCKWISE
from nonoscan.vision.reader.evidence import MARGIN, PLAUSIBLE, Findings
from nonoscan.vision.reader.hypothesis import TURNS, Hypothesis
from nonoscan.vision.reader.layout.cells import SIDES, Extent, facing
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.layout.proposals import where_clues_point

Hypotheses = Iterator[Hypothesis]
Kind = Callable[[Findings], Hypotheses]

SOME_CLUES = 0.25
"""The least share of lines with a clue on a side that is worth reading."""
USUAL_SIDE = 1.15
"""The right and the bottom are read first only with this many times the clues of the other side."""
CONCEIVABLE = 0.02
"""The least chance of another edge that is worth a try."""
BALANCED = 0.04
"""The share by which row and column totals may differ after a few misreadings."""
NEAR_MISS = 0.85
"""The ``likeness`` of clues in which only a few digits may be misread."""
LARGE_CELL, SMALL_BOARD = 40, 15
"""Where a board of so few lines has cells of so many pixels, legible digits can be too small for
the layout network."""
LEAST_STACKED = 8
"""Stacking the digits of a number takes at least 9 from the columns' total."""
MOST_EDGES, MOST_TURNS, MOST_BANDS = 3, 2, 2
MOST_PALETTES, UNEVEN_PALETTES = 5, 3


def first(lattice: int, layout: Layout) -> Hypothesis:
    def likelier(usual: Side, other: Side) -> Side:
        seen, own = layout.coverage(other), layout.coverage(usual)
        theirs = own > SOME_CLUES and layout.stands_apart(other)
        return other if seen > max(SOME_CLUES, USUAL_SIDE * own) and not theirs else usual

    return Hypothesis(
        lattice, layout.extent, (likelier("left", "right"), likelier("top", "bottom"))
    )


def corrected(findings: Findings) -> Hypothesis:
    """Turned as the digits say; or, once it is upright, with its edges where the signs put them."""
    if further := int(findings.turns.argmin()):
        return _turned(findings.hypothesis, further)
    return _moved(findings, {side: edge.step for side, edge in findings.edges.items()})


def _turned(one: Hypothesis, further: int) -> Hypothesis:
    pose = poses.combined(one.pose, further)
    return Hypothesis(one.lattice, one.extent, one.sides, pose, close_up=one.close_up)


def _moved(findings: Findings, steps: dict[Side, int]) -> Hypothesis:
    """A closer look that has found a solution is needed for the other edges too."""
    one, cells, upright = findings.hypothesis, findings.layout.cells, findings.layout.extent
    thorough = one.thorough and bool(findings.repairs.whole)
    for side, lines in steps.items():
        if lines and cells.holds(upright.grown(side, lines)):
            upright = upright.grown(side, lines)
            extent = one.extent.grown(poses.lattice_side(side, one.pose), lines)
            one = replace(one, extent=extent, thorough=thorough)
    return one


def other_sides(findings: Findings) -> Hypotheses:
    one, layout = findings.hypothesis, findings.layout

    def choices(side: Side) -> list[Side]:
        seen = layout.coverage(poses.upright_side(facing(side), one.pose)) > SOME_CLUES
        return [side, facing(side)] if seen else [side]

    for across, down in product(*map(choices, one.sides)):
        yield Hypothesis(one.lattice, one.extent, (across, down), one.pose)


def other_turns(findings: Findings) -> Hypotheses:
    costs = findings.turns
    if findings.candidates.likeness > PLAUSIBLE / 2:
        for further in costs.argsort()[: 1 + MOST_TURNS].tolist():
            if further and costs[further] < MARGIN:
                yield _turned(findings.hypothesis, further)


def where_the_clues_point(findings: Findings) -> Hypotheses:
    layout = findings.layout
    pointed = where_clues_point(layout.cells)
    if findings.given or not pointed or not pointed.meets(layout.extent):
        return
    # Empty lines at the edge have no clue to point at them.
    both = np.array([pointed, layout.extent])
    for wanted in (Extent(*both[:, :2].min(axis=0), *both[:, 2:].max(axis=0)), pointed):
        outwards = np.subtract(wanted, layout.extent) * (-1, -1, 1, 1)
        yield _moved(findings, dict(zip(SIDES, outwards.tolist(), strict=True)))


def other_edges(findings: Findings) -> Hypotheses:
    steps = [
        (chance, side, step)
        for side, edge in findings.edges.items()
        for step, chance in edge.steps.items()
        if step and chance > CONCEIVABLE
    ]
    for _, side, step in sorted(steps, reverse=True)[:MOST_EDGES]:
        yield _moved(findings, {side: step})


def deeper_clues(findings: Findings) -> Hypotheses:
    """For the block with the smaller total, if a clue runs to the strips' end."""
    block = min(findings.blocks, key=lambda block: block.total)
    strip = block.strips[0]
    end = strip.start if block.leads else strip.end
    last = [one for one in block.numbers if abs(one.box.centre - end) < SPARE + 1]
    one = findings.hypothesis
    if last and not block.owners and block.side not in one.deeper:
        yield replace(one, deeper=(*one.deeper, block.side), bands=(None, None), thorough=False)


def without_a_band(findings: Findings) -> Hypotheses:
    """For totals, line numbers, input boxes or a heading beside the clues."""
    if any(findings.hypothesis.bands):
        return
    choices = [
        [(None, block.total)]
        + [(band, conventions.within(block, band).total) for band in conventions.bands(block)]
        for block in findings.blocks
    ]
    imbalances = {
        (row_band, column_band): abs(rows - columns) / max(rows, columns, 1)
        for (row_band, rows), (column_band, columns) in product(*choices)
        if row_band or column_band
    }
    for bands in sorted(imbalances, key=imbalances.__getitem__)[:MOST_BANDS]:
        if imbalances[bands] <= BALANCED:
            yield replace(findings.hypothesis, bands=bands, palette=0, thorough=False)


def other_conventions(findings: Findings) -> Hypotheses:
    """Column clues that are lines of text, or have a number's digits one above the other."""
    one, (rows, columns) = (
        replace(findings.hypothesis, bands=(None, None), thorough=False),
        findings.blocks,
    )
    if one.convention == "plain":
        if conventions.as_text(findings.layout, columns):
            yield replace(one, convention="text")
            if findings.hypothesis.thorough:
                yield replace(one, convention="text", thorough=True)
        if rows.total > columns.total + LEAST_STACKED:
            yield replace(one, convention="stacked")


def read_upwards(findings: Findings) -> Hypotheses:
    """Nothing in the picture says at which end a clue begins that is turned anticlockwise."""
    if findings.blocks.columns.turn == ANTICLOCKWISE:
        yield replace(findings.hypothesis, convention="upwards", thorough=False)


def columns_on_their_side(findings: Findings) -> Hypotheses:
    """Small digits show less surely which way they lie than that they do."""
    rows, columns = (poses.costs([block]) for block in findings.blocks)
    sideways = findings.blocks.columns.turn or min(columns[[*TURNS.values()]]) < MARGIN
    if sideways and findings.blocks.rows.spoken and not rows[0] and not findings.hypothesis.pose:
        for convention in TURNS:
            yield replace(findings.hypothesis, convention=convention, thorough=False)


def close_up(findings: Findings) -> Hypotheses:
    layout = findings.layout
    roomy = min(layout.field.pitch) >= LARGE_CELL and max(layout.extent.size) <= SMALL_BOARD
    tiny = findings.sight.digit_pixels < min(layout.field.pitch) / 4
    if roomy and (tiny or not all(block.spoken > 1 for block in findings.blocks)):
        one = findings.hypothesis
        for across, down in product(*([side, facing(side)] for side in one.sides)):
            yield Hypothesis(one.lattice, one.extent, (across, down), one.pose, close_up=True)


def other_palettes(findings: Findings) -> Hypotheses:
    """The most telling ones, the best balanced of the rest, and black and white.

    Beside a large reading that solves, one whose totals plainly disagree has no chance.
    """
    proven = findings.repairs.whole and math.prod(findings.layout.extent.size) >= BEYOND_LUCK
    palettes = {
        at: one
        for at, one in enumerate(findings.palettes, 1)
        if not proven or one.evident or not one.imbalance
    }
    numbers = [at for at, one in palettes.items() if at <= UNEVEN_PALETTES or not one.imbalance]
    numbers = numbers[:MOST_PALETTES]
    numbers += sorted(palettes.keys() - numbers, key=lambda at: (palettes[at].imbalance, at))[:1]
    for number in (*numbers, 0):
        yield replace(findings.hypothesis, palette=number, with_board=False, thorough=False)


def with_the_board(findings: Findings) -> Hypotheses:
    """Not for text in a box, which lacks a number because it is clipped. Then any line may."""
    if findings.blocks.columns.owners:
        return
    filled = findings.layout.marks.argmax(axis=0) == 1
    printed = [block.spoken / len(block.sightings) for block in findings.blocks]
    if filled.any() and sum(printed) > PLAUSIBLE and findings.candidates.likeness > 0:
        yield replace(findings.hypothesis, with_board=True)


def closer_look(findings: Findings) -> Hypotheses:
    if findings.candidates.likeness >= PLAUSIBLE - 0.1:
        yield replace(findings.hypothesis, thorough=True)


def closer_look_at_a_near_miss(findings: Findings) -> Hypotheses:
    if findings.candidates.likeness > NEAR_MISS:
        yield from closer_look(findings)


ON_A_FIELD: tuple[Kind, ...] = (
    other_sides, other_turns, columns_on_their_side, other_conventions, close_up,
)  # fmt: skip
"""These need a plain field, or some clues."""
MENDING: tuple[Kind, ...] = (
    other_edges,
    deeper_clues,
    with_the_board,
    closer_look_at_a_near_miss,
    without_a_band,
)
"""These need some of the clues to be right already."""
ORDER: tuple[Kind, ...] = (
    other_sides, other_turns, columns_on_their_side, with_the_board, where_the_clues_point,
    other_edges, with_the_board, deeper_clues, deeper_clues, closer_look_at_a_near_miss,
    without_a_band, other_conventions, without_a_band, close_up, other_conventions,
    with_the_board,
)  # fmt: skip
"""Erased clues would mislead the search for edges, so the board comes before it too. Each block may
need a deeper look. A close-up finds other clues, so some kinds come again after it."""
