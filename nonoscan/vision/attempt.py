"""Reads the clues of one layout, and lets the solver judge them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from nonoscan.puzzle import Line
from nonoscan.vision import blocks, network, ranking
from nonoscan.vision.blocks import Block, Look
from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.palette import Palette, find_palettes
from nonoscan.vision.readers import Reader
from nonoscan.vision.reconcile import Ballot, Decision, decide
from nonoscan.vision.rectify import Sampler

SECOND_LOOKS = (Look(0.86, 0.0, 0.04), Look(0.95, 0.05, 0.09), Look(1.05, -0.05, 0.02))
MOST_PALETTES = 4
PLAUSIBLE = 0.5
"""The least ``likeness`` at which clues are a puzzle read badly, rather than no puzzle."""

Blocks = tuple[Block, Block]
"""The rows' clues and the columns'."""


@dataclass(frozen=True, eq=False)
class Attempt:
    layout: Layout
    blocks: Blocks
    palette: Palette | None
    first: Ballot
    """From the first look alone."""
    ballot: Ballot
    decision: Decision

    @cached_property
    def likeness(self) -> float:
        return _likeness(self.ballot)

    @property
    def merit(self) -> tuple[bool, bool, float]:
        plausible = self.likeness >= PLAUSIBLE
        solved = plausible and bool(self.decision.solutions)
        return solved and self.decision.trusted, solved, self.likeness


def read_upright(
    sampler: Sampler, layout: Layout, *, second_choice: bool = False
) -> tuple[Layout, Blocks] | None:
    """Surveys both blocks of clues, turning the layout until its digits stand upright."""
    surveys = None
    for _ in range(2):
        sides: list[list[Side]] = [layout.sides("left", "right"), layout.sides("top", "bottom")]
        if not all(sides) or (second_choice and max(map(len, sides)) == 1):
            return None
        rows, columns = (blocks.survey(sampler, layout, side[-second_choice]) for side in sides)
        quarters = int((rows.turn_votes + columns.turn_votes)[: network.ACROSS].argmax())
        if not quarters or surveys:
            break
        layout, surveys = layout.turned(4 - quarters), (rows, columns)
    return layout, (rows, columns)


def attempt(
    sampler: Sampler, layout: Layout, surveys: Blocks, reader: Reader, deadline: float
) -> Attempt:
    """Judges one look at the strips. Unless that is beyond doubt, judges several looks together."""
    rows, columns = (blocks.focus(sampler, layout, survey, reader) for survey in surveys)
    looks = [(rows, columns)]
    result = _judge(sampler, layout, looks, deadline, repair=False)
    hopeless = result.likeness < PLAUSIBLE or result.decision.timed_out
    if result.decision.trusted or hopeless or time.monotonic() > deadline:
        return result
    for look in SECOND_LOOKS:
        again = [blocks.look_again(sampler, layout, block, reader, look) for block in looks[0]]
        looks.append((again[0], again[1]))
    return _judge(sampler, layout, looks, deadline, repair=True)


def _judge(
    sampler: Sampler, layout: Layout, looks: Sequence[Blocks], deadline: float, *, repair: bool
) -> Attempt:
    """Tries each likely palette, and black and white."""
    rows, columns = looks[0]
    palettes = find_palettes(sampler.image, layout.field, rows.numbers, columns.numbers)

    def judged(palette: Palette | None) -> Attempt:
        ballots = [_ballot(sampler, layout, look, palette) for look in looks]
        ballot = ballots[0]
        if len(ballots) > 1:
            options = {
                line: ranking.pooled([one.options[line] for one in ballots])
                for line in ballot.options
            }
            ballot = replace(ballot, options=options)
        worthwhile = _likeness(ballot) >= PLAUSIBLE
        decision = decide(ballot, deadline, repair=repair) if worthwhile else Decision(ballot.first)
        return Attempt(layout, looks[0], palette, ballots[0], ballot, decision)

    colored = []
    for palette in palettes[: MOST_PALETTES if repair else 1]:
        colored.append(judged(palette))
        if colored[-1].decision.solutions:
            break
    if colored and colored[-1].decision.solutions:
        if colored[-1].palette and colored[-1].palette.may_be_tinting:
            plain = judged(None)
            if plain.decision.solutions and _is_tinting(colored[-1], plain):
                return plain
        return colored[-1]
    if colored and not repair:
        return colored[0]
    plain = judged(None)
    evident = [one for one in colored if one.palette and not one.palette.may_be_tinting]
    if not plain.decision.solutions and colored:
        return (evident or [plain])[0]
    return plain


def _is_tinting(colored: Attempt, plain: Attempt) -> bool:
    """Both readings have a solution. Finished clues are only tinted on a board that is in play."""

    def cost(attempt: Attempt) -> float:
        return sum(option.cost for option in attempt.decision.choice.values())

    in_play = bool((colored.layout.marks.argmax(axis=0) > 0).any())
    return in_play and cost(plain) <= cost(colored)


def _ballot(sampler: Sampler, layout: Layout, look: Blocks, palette: Palette | None) -> Ballot:
    rows, columns = look
    inks: ranking.Inks = ranking.black
    if palette:
        sightings = list(chain(*rows.sightings, *columns.sightings))
        inks = palette.costs(sampler.image, layout.field, sightings).__getitem__
    lines = {Line("row", position): line for position, line in enumerate(rows.sightings)}
    lines |= {Line("column", position): line for position, line in enumerate(columns.sightings)}
    options = {line: ranking.rank(sightings, inks) for line, sightings in lines.items()}
    return Ballot(options, palette.colors if palette else {})


def _likeness(ballot: Ballot) -> float:
    """From 0 to 1, how much the numbers resemble clues: present, short enough, and in balance."""
    first = ballot.first
    rows, columns = (
        [option.clue for line, option in first.items() if line.kind == kind]
        for kind in ("row", "column")
    )
    # Colours may be unknown as yet, so runs are let touch.
    sums = [[sum(run.length for run in clue) for clue in side] for side in (rows, columns)]
    fitting = [
        [total for total in side if 0 < total <= room]
        for side, room in zip(sums, (len(columns), len(rows)), strict=True)
    ]
    if not all(fitting):
        return 0
    present = min(len(good) / len(side) for good, side in zip(fitting, sums, strict=True))
    overlong = max(
        1 - len(good) / sum(map(bool, side)) for good, side in zip(fitting, sums, strict=True)
    )
    low, high = sorted(map(sum, fitting))
    return min(1, 0.9 + present / 10, present / 0.4) * (1 - overlong) ** 2 * low / high
