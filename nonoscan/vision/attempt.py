"""Reads the clues of one layout, and lets the solver judge them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from nonoscan.puzzle import Line
from nonoscan.vision import blocks, ranking
from nonoscan.vision.blocks import Blocks, Look
from nonoscan.vision.edges import loose_edges
from nonoscan.vision.layout import Layout
from nonoscan.vision.palette import Palette, find_palettes
from nonoscan.vision.readers import Reader
from nonoscan.vision.reconcile import Ballot, Decision, decide, least_clear
from nonoscan.vision.reconcile.search import CLEAR_LEAD
from nonoscan.vision.rectify import Sampler

SECOND_LOOKS = (Look(0.84, 0.02, 0.04), Look(0.94, -0.04, 0.09))
MOST_PALETTES = 4
PLAUSIBLE = 0.6
"""The least ``likeness`` at which clues are a puzzle read badly, rather than no puzzle."""


@dataclass(frozen=True, eq=False)
class Attempt:
    layout: Layout
    blocks: Blocks
    first: Ballot
    """From the first look alone."""
    ballot: Ballot
    decision: Decision
    loose: bool = False
    """Whether an edge of the field is in doubt."""

    @property
    def plausible(self) -> bool:
        resembles = self.ballot.likeness >= PLAUSIBLE and not self.ballot.counts_up
        return resembles or bool(self.decision.solutions)


def attempt(
    sampler: Sampler, layout: Layout, surveys: Blocks, reader: Reader, deadline: float
) -> Attempt:
    """Judges one look at the strips. Unless that is beyond doubt, judges several looks together."""
    looks = [Blocks(*(blocks.focus(sampler, layout, survey, reader) for survey in surveys))]
    result = _judge(sampler, layout, looks, deadline)
    settled = result.decision.trusted or result.decision.timed_out
    if result.ballot.likeness >= PLAUSIBLE and not settled:
        for look in SECOND_LOOKS if time.monotonic() < deadline else ():
            again = (blocks.look_again(sampler, layout, block, reader, look) for block in looks[0])
            looks.append(Blocks(*again))
        result = _judge(sampler, layout, looks, deadline)
    if result.decision.solutions and (
        edges := loose_edges(sampler, layout, result.blocks, result.decision.choice)
    ):
        decision = replace(result.decision, doubts=result.decision.doubts + edges)
        return replace(result, decision=decision, loose=True)
    return result


def _judge(sampler: Sampler, layout: Layout, looks: Sequence[Blocks], deadline: float) -> Attempt:
    """Chooses between black and white and the likely palettes. One look alone gets no repairs."""
    repair = len(looks) > 1

    def judged(palette: Palette | None, *, repair: bool) -> Attempt:
        first, *others = (_ballot(sampler, layout, look, palette) for look in looks)
        ballot = first.pooled(others)
        worthwhile = ballot.likeness >= PLAUSIBLE
        decision = decide(ballot, deadline, repair=repair) if worthwhile else Decision(ballot.first)
        return Attempt(layout, looks[0], first, ballot, decision)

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
            plain = judged(None, repair=repair)
            if _merely_tinted(colored, plain):
                return plain
        return colored
    if failed and not repair:
        return failed[0]
    plain = judged(None, repair=repair)
    if failed and not plain.decision.solutions and palettes[0].evident:
        return failed[0]
    return plain


def _unless_rivalled(fine: Attempt, coarse: Attempt, palette: Palette) -> Attempt:
    """Two shades may be one colour measured badly, if the puzzle works either way."""
    if not coarse.decision.solutions:
        return fine
    saving = fine.decision.cost - coarse.decision.cost
    if saving > CLEAR_LEAD:
        return coarse
    if palette.distinct and palette.rarest > 2:
        return fine
    doubts = least_clear(fine.ballot, "two of the colours are hard to tell apart")
    return replace(fine, decision=replace(fine.decision, doubts=fine.decision.doubts + doubts))


def _merely_tinted(colored: Attempt, plain: Attempt) -> bool:
    """Two colours may be the looks of open and finished clues, but only on a board in play."""
    if not plain.decision.solutions:
        return False
    in_play = bool(colored.layout.marks.argmax(axis=0).any())
    saving = colored.decision.cost - plain.decision.cost
    return saving >= 0 if in_play else saving > 0


def _ballot(sampler: Sampler, layout: Layout, look: Blocks, palette: Palette | None) -> Ballot:
    inks: ranking.Inks = ranking.black
    if palette:
        sightings = list(chain(*look.rows.sightings, *look.columns.sightings))
        inks = palette.costs(sampler, layout, sightings).__getitem__
    rows, columns = (enumerate(block.sightings) for block in look)
    lines = {Line("row", position): sightings for position, sightings in rows}
    lines |= {Line("column", position): sightings for position, sightings in columns}
    options = {line: ranking.rank(sightings, inks) for line, sightings in lines.items()}
    return Ballot(options, palette.colors if palette else {})
