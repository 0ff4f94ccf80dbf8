"""Reads the clues of one layout, and lets the solver judge them."""

import time
from dataclasses import dataclass, replace

from nonoscan.vision import blocks
from nonoscan.vision.blocks import Blocks, Look
from nonoscan.vision.edges import loose_edges
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.judging import PLAUSIBLE, judge
from nonoscan.vision.layout import Layout
from nonoscan.vision.readers import Reader
from nonoscan.vision.reconcile import Ballot, Decision
from nonoscan.vision.records import Doubt, Repair

SECOND_LOOKS = (Look(0.84, 0.02, 0.04), Look(0.94, -0.04, 0.09))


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

    @property
    def repairs(self) -> tuple[Repair, ...]:
        first = self.first.first
        return tuple(
            Repair(line, first[line].clue, option.clue)
            for line, option in self.decision.choice.items()
            if option.clue != first[line].clue and self.decision.solutions
        )

    def doubting(self, doubts: tuple[Doubt, ...]) -> "Attempt":
        return replace(self, decision=self.decision.doubting(doubts))

    def doubting_repairs(self) -> "Attempt":
        return self.doubting(tuple(Doubt(one.line, "it is hard to read") for one in self.repairs))


def attempt(
    sampler: Sampler, layout: Layout, surveys: Blocks, reader: Reader, deadline: float
) -> Attempt:
    """Judges one look at the strips. Unless that is beyond doubt, judges several looks together."""
    looks = [Blocks(*(blocks.focus(sampler, layout, survey, reader) for survey in surveys))]
    result = Attempt(layout, looks[0], *judge(sampler, layout, looks, deadline))
    settled = result.decision.trusted or result.decision.timed_out
    if result.ballot.likeness >= PLAUSIBLE and not settled:
        for look in SECOND_LOOKS if time.monotonic() < deadline else ():
            again = (blocks.look_again(sampler, layout, block, reader, look) for block in looks[0])
            looks.append(Blocks(*again))
        result = Attempt(layout, looks[0], *judge(sampler, layout, looks, deadline))
    if not result.decision.solutions:
        return result
    edges = loose_edges(sampler, layout, result.blocks, result.decision.choice)
    return replace(result.doubting(edges), loose=bool(edges))
