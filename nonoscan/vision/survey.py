"""A first reading of both blocks of clues. It settles their sides, and which way is up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nonoscan.vision.blocks import Block, Blocks, read_strips
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import WHOLE_BREADTH, Strip
from nonoscan.vision.layout import Layout, Side

OVERLAP, SPARE = 0.1, 0.9
"""In cells: how far a strip reaches into the field, and past the last clue cell."""
TRAINED_TURNS = np.array([0.93, 0.023, 0.023, 0.023])
"""How often the reader saw each turn in training. It leans that way, which is divided out."""
ONE_VOTE, USUAL_SIDES = 4.0, 5.0
"""Log-odds: the most that one number may say about the turn, and what the clues' sides say."""
LARGE_CELL, SMALL_BOARD = 40, 15
"""Where a board of so few lines has cells of so many pixels, legible digits can be too small for
the layout network."""
CLOSE_BREADTH, CLOSE_MIDDLES = 0.36, (0.5, 0.35, 0.65, 0.18)
"""In cells: the strips in which such digits are looked for, and where they lie across a line."""
USUAL_TURN = {
    ("left", "top"): 0,
    ("left", "bottom"): 1,
    ("right", "bottom"): 2,
    ("right", "top"): 3,
}


class Survey(NamedTuple):
    layout: Layout
    blocks: Blocks
    far_fetched: bool = False
    """A network speaks against it: it counts only if solvable, and any repair is a doubt."""


def surveys(sampler: Sampler, layout: Layout, variants: Sequence[Layout]) -> Iterator[Survey]:
    """The layout turned upright, as it lies, its variants, its clues' other sides, and close up."""
    trials = [(one, False) for one in (layout, *variants)] + [(layout, True)]
    for trial, other_side in trials:
        if (blocks := _survey_both(sampler, trial, other_side=other_side)) is None:
            continue
        if not (quarters := _turn(blocks)):
            yield Survey(trial, blocks)
            continue
        upright = trial.turned(4 - quarters)
        if turned := _survey_both(sampler, upright, other_side=other_side):
            yield Survey(upright, turned)
        if trial is layout and not other_side:
            yield Survey(trial, blocks, far_fetched=True)
    if min(layout.field.pitch) >= LARGE_CELL and max(layout.extent.size) <= SMALL_BOARD:
        yield from (_close_up(sampler, one) for one in (layout, *variants))


def _close_up(sampler: Sampler, layout: Layout) -> Survey:
    """Lets the reader alone say on which sides the clues stand."""

    def fullest(*sides: Side) -> Block:
        blocks = (
            _survey(sampler, layout.presuming_clues(side), side, CLOSE_BREADTH, middle)
            for middle in CLOSE_MIDDLES
            for side in sides
        )
        return max(blocks, key=lambda block: block.spoken)

    rows, columns = fullest("left", "right"), fullest("top", "bottom")
    presumed = layout.presuming_clues(rows.side).presuming_clues(columns.side)
    return Survey(presumed, Blocks(rows, columns), far_fetched=True)


def _survey_both(sampler: Sampler, layout: Layout, *, other_side: bool) -> Blocks | None:
    sides = layout.sides("left", "right"), layout.sides("top", "bottom")
    if not all(sides) or (other_side and max(map(len, sides)) == 1):
        return None
    return Blocks(*(_survey(sampler, layout, side[-other_side]) for side in sides))


def _turn(blocks: Blocks) -> int:
    """How many quarters anticlockwise the puzzle is turned.

    Digits such as 0, 1 and 8 look the same on their heads. Where they say little, the turn that
    puts the clues at the left and the top wins.
    """
    votes = [one.turns for block in blocks for one in block.numbers if one.turns is not None]
    ratios = np.log(np.array(votes).reshape(-1, 4) / TRAINED_TURNS + 1e-9)
    evidence = (ratios - ratios.max(axis=1, keepdims=True)).clip(-ONE_VOTE).sum(axis=0)
    evidence[USUAL_TURN[blocks.rows.side, blocks.columns.side]] += USUAL_SIDES
    return int(evidence.argmax())


def _survey(
    sampler: Sampler,
    layout: Layout,
    side: Side,
    breadth: float = WHOLE_BREADTH,
    middle: float = 0.5,
) -> Block:
    """A first reading of whole strips. It finds the digits' size and which way up they are."""
    horizontal, (width, height) = side in ("left", "right"), layout.extent.size
    reach = max(layout.depth(side), 1) + SPARE
    far_edge = width if horizontal else height
    overlap = OVERLAP * breadth / WHOLE_BREADTH
    span = (-reach, overlap) if side in ("left", "top") else (far_edge - overlap, far_edge + reach)
    count = height if horizontal else width
    strips = [Strip(horizontal, line + middle, breadth, *span) for line in range(count)]
    return read_strips(sampler, layout, side, strips)
