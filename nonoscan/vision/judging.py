"""Lets the solver judge the numbers that were read, in black and white and in each palette."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import Line
from nonoscan.vision import ranking
from nonoscan.vision.blocks import Blocks
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import Layout
from nonoscan.vision.palette import Palette, find_palettes
from nonoscan.vision.reconcile import Ballot, Decision, decide, least_clear
from nonoscan.vision.reconcile.search import CLEAR_LEAD

MOST_PALETTES = 4
PLAUSIBLE = 0.6
"""The least ``likeness`` at which clues are a puzzle read badly, rather than no puzzle."""
MOSTLY_FILLED = 0.7
"""A colour with this share of its cells filled may be finished, but for some misread marks."""


class Judgement(NamedTuple):
    first: Ballot
    """From the first look alone."""
    ballot: Ballot
    decision: Decision

    def doubting(self, reason: str) -> "Judgement":
        return self._replace(decision=self.decision.doubting(least_clear(self.ballot, reason)))


def judge(sampler: Sampler, layout: Layout, looks: Sequence[Blocks], deadline: float) -> Judgement:
    """Chooses between black and white and the likely palettes. One look alone gets no repairs."""
    repair = len(looks) > 1

    def judged(palette: Palette | None, *, repair: bool) -> Judgement:
        first, *others = (_ballot(sampler, layout, look, palette) for look in looks)
        ballot = first.pooled(others)
        worthwhile = ballot.likeness >= PLAUSIBLE
        decision = decide(ballot, deadline, repair=repair) if worthwhile else Decision(ballot.first)
        return Judgement(first, ballot, decision)

    every_palette = find_palettes(sampler, layout, looks[0])
    palettes = every_palette[: MOST_PALETTES if repair else 1]
    failed = []
    for palette in palettes:
        colored = judged(palette, repair=repair)
        if not colored.decision.solutions:
            failed.append(colored)
            continue
        coarser = [one for one in every_palette if len(one.colors) < len(palette.colors)]
        if coarser and (colored.decision.cost or not palette.distinct):
            simplest = min(coarser, key=lambda one: one.imbalance)
            colored = _unless_rivalled(colored, judged(simplest, repair=repair), palette)
        if len(palette.colors) == 2:
            return _unless_tinted(colored, judged(None, repair=repair), palette, layout)
        return colored
    if failed and not repair:
        return failed[0]
    plain = judged(None, repair=repair)
    if failed and not plain.decision.solutions and palettes[0].evident:
        return failed[0]
    return plain


def _unless_rivalled(fine: Judgement, coarse: Judgement, palette: Palette) -> Judgement:
    """Two shades may be one colour measured badly, if the puzzle works either way."""
    if not coarse.decision.solutions:
        return fine
    saving = fine.decision.cost - coarse.decision.cost
    if saving > CLEAR_LEAD:
        return coarse
    if palette.distinct and palette.rarest > 2:
        return fine
    return fine.doubting("two of the colours are hard to tell apart")


def _unless_tinted(
    colored: Judgement, plain: Judgement, palette: Palette, layout: Layout
) -> Judgement:
    """Two colours may be the looks of open and finished clues, if the puzzle works either way.

    Then the cells of the finished "colour" are filled on the board, and the others are not.
    """
    saving = colored.decision.cost - plain.decision.cost
    if not plain.decision.solutions or saving < 0:
        return colored
    if saving > 0:
        return plain
    filled = layout.marks.argmax(axis=0) == 1
    grid = np.array([list(row) for row in colored.decision.solutions[0]])
    shares = [filled[grid == color].mean() for color in palette.colors if color in grid]
    least, most = min(shares), max(shares)
    if most < MOSTLY_FILLED or least == 1:
        return colored
    if most == 1 and palette.gauge.in_ink:
        return plain
    likelier = plain if most == 1 else colored
    return likelier.doubting("one of the two colours may only mark finished clues")


def _ballot(sampler: Sampler, layout: Layout, look: Blocks, palette: Palette | None) -> Ballot:
    inks: ranking.Inks = ranking.black
    if palette:
        sightings = list(chain(*look.rows.sightings, *look.columns.sightings))
        inks = palette.costs(sampler, layout, sightings).__getitem__
    rows, columns = (enumerate(block.sightings) for block in look)
    lines = {Line("row", position): sightings for position, sightings in rows}
    lines |= {Line("column", position): sightings for position, sightings in columns}
    cells = dict(zip(("row", "column"), layout.extent.size, strict=True))
    options = {line: ranking.rank(seen, inks, cells[line.kind]) for line, seen in lines.items()}
    return Ballot(options, palette.colors if palette else {})
