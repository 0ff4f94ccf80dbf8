"""Turns the sightings on one strip into ranked readings of its clue."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import FILLED, Clue, Run
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import Strip

WIDEST = 9.0
"""A reading is kept while it is at least e ** -WIDEST times as likely as the best."""
BEAM = 24
REGROUPING = 6.0
"""The cost of taking ``1 2`` for ``12``, or the reverse, where the reader didn't suggest it."""
LOOSE = 2.5
"""The same where digits are set at even steps."""
CRAMPED = 1.0
"""The cost of taking ``12`` for ``1 2`` where the line is too short for 12."""
STRAY_ZERO = 2.0
"""The cost of a 0 among other numbers. A few apps pad with zeros, but mostly it is a misreading."""

Inks = Callable[[Sighting], Sequence[tuple[float, str]]]
"""The colours that a number may have, each with its cost."""


class Option(NamedTuple):
    """One reading of a line. Its cost is the negative log of its chance, 0 for the likeliest."""

    cost: float
    clue: Clue
    boxes: tuple[Strip, ...]
    """Where each run is printed."""


def black(_: Sighting) -> Sequence[tuple[float, str]]:
    return ((0, FILLED),)


def rank(
    sightings: Sequence[Sighting],
    inks: Inks = black,
    cells: float = math.inf,
    *,
    loose: bool = False,
) -> list[Option]:
    """``cells`` is the length of the line. With ``loose``, spacing says little of grouping."""
    beam = [Option(0, (), ())]
    for sighting in sightings:
        absent = -math.log(max(1 - sighting.chance, 1e-9))
        runs = _runs(sighting, inks)
        # The i-th best start with the j-th best run has at least i × j better pairs.
        longer = [
            longer
            for place, option in enumerate(beam, 1)
            if option.cost + runs[0][0] < beam[0].cost + absent + WIDEST
            for longer in _extended(option, sighting, runs[: BEAM // place], cells, loose)
        ]
        beam = _best([*(option._replace(cost=option.cost + absent) for option in beam), *longer])
    return _distinct([_without_zeros(option) for option in beam])


def pooled(rankings: Sequence[Sequence[Option]]) -> list[Option]:
    """The mean of several looks' chances for each reading."""
    shares = []
    for options in rankings:
        total = math.log(sum(math.exp(-option.cost) for option in options))
        shares += [option._replace(cost=option.cost + total) for option in options]
    return _distinct(shares)


def _runs(sighting: Sighting, inks: Inks) -> list[tuple[float, Run]]:
    present, values = -math.log(sighting.chance), sighting.values
    plausible = np.flatnonzero(values > values.max() * math.exp(-WIDEST))
    colors = inks(sighting)
    return sorted(
        (present - math.log(values[value]) + cost, Run(value, color))
        for value in plausible[np.argsort(-values[plausible])[:BEAM]].tolist()
        for cost, color in colors
    )


def _extended(
    option: Option, sighting: Sighting, runs: list[tuple[float, Run]], cells: float, loose: bool
) -> Iterator[Option]:
    box, (so_far, clue, boxes) = sighting.box, option
    gap = box.start - boxes[-1].end if boxes else math.inf
    if boxes and abs(box.middle - boxes[-1].middle) > max(box.breadth, sighting.digit_height):
        gap = math.inf  # It is on the next line of wrapped text.
    if boxes and gap < -0.4 * min(box.end - box.start, boxes[-1].end - boxes[-1].start):
        return
    for cost, run in runs:
        yield Option(so_far + cost, (*clue, run), (*boxes, box))
    if not (box.horizontal or loose):
        return
    cost, run = runs[0]
    digits = [Run(int(digit), run.color) for digit in str(run.length)]
    cost += so_far + (CRAMPED if run.length > max(cells, 9) else LOOSE if loose else REGROUPING)
    if len(digits) > 1 and all(digit.length for digit in digits):
        yield Option(cost, (*clue, *digits), (*boxes, *box.parts(len(digits))))
    elif (
        run.length < 10 and gap < (0.7 + loose) * sighting.digit_height and 0 < clue[-1].length < 10
    ):
        joined = Run(10 * clue[-1].length + run.length, run.color)
        yield Option(cost, (*clue[:-1], joined), (*boxes[:-1], boxes[-1].joined(box)))


def _without_zeros(option: Option) -> Option:
    kept = [index for index, run in enumerate(option.clue) if run.length]
    if len(kept) == len(option.clue):
        return option
    clue, boxes = (tuple(option.clue[i] for i in kept), tuple(option.boxes[i] for i in kept))
    return Option(option.cost + STRAY_ZERO * bool(kept), clue, boxes)


def _best(options: list[Option]) -> list[Option]:
    options.sort(key=lambda option: option.cost)
    return [option for option in options[:BEAM] if option.cost < options[0].cost + WIDEST]


def _distinct(options: list[Option]) -> list[Option]:
    """Adds up the chances of options with the same clue."""
    chances: dict[Clue, float] = {}
    likeliest: dict[Clue, Option] = {}
    least = min(option.cost for option in options)
    for option in sorted(options, key=lambda option: option.cost):
        chances[option.clue] = chances.get(option.clue, 0) + math.exp(least - option.cost)
        likeliest.setdefault(option.clue, option)
    top = max(chances.values())
    return _best(
        [likeliest[clue]._replace(cost=math.log(top / chance)) for clue, chance in chances.items()]
    )
