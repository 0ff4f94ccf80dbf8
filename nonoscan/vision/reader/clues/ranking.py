"""Turns the sightings on one strip into ranked readings of its clue."""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import FILLED, Clue, Run
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import Strip

WIDEST = 9.0
"""A reading is kept while it is at least e ** -WIDEST times as likely as the best."""
BEAM = 24
OVERLAP, ECHO = 0.5, 0.3
"""Glyphs that share more than this of the narrower one are the same ink; and where one is faint."""
MAYBE_UNKNOWN = 0.05
"""The least chance of a ``?`` that is kept as a reading. It would fit almost any other clues."""
NO_BLOT = 0.008
"""The least chance that a blot is none. A dot, or the tile of an empty line, can look the same."""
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


class Start(NamedTuple):
    """A line's clue so far, and its last glyph."""

    cost: float
    clue: Clue
    boxes: tuple[Strip, ...]
    last: Sighting | None


class Step(NamedTuple):
    """A start with one more glyph, which is read as ``run``."""

    cost: float
    start: Start
    run: Run
    joined: bool


Costed = TypeVar("Costed", Option, Start, Step)


def rank(sightings: Sequence[Sighting], inks: Inks = black) -> list[Option]:
    beam = [Start(0, (), (), None)]
    for number in sightings:
        if not number.parts:
            beam = _after(beam, number, inks(number))
            continue
        # What speaks against a number, such as its place, speaks against all its digits at once.
        present = _charged(beam, number.chance / max(part.chance for part in number.parts))
        for glyph in number.parts:
            present = _after(present, glyph, inks(number))
        beam = _best([*_charged(beam, 1 - number.chance), *present])
    return distinct([_without_zeros(Option(*one[:3])) for one in beam])


def _charged(beam: list[Start], chance: float, most: float = math.inf) -> list[Start]:
    """Those that then cost less than ``most``."""
    cost = -math.log(max(chance, 1e-9))
    return [Start(one.cost + cost, *one[1:]) for one in beam if one.cost + cost < most]


def _after(beam: list[Start], glyph: Sighting, colors: Sequence[tuple[float, str]]) -> list[Start]:
    """The glyph is left out, starts a number, or is the next digit of the last."""
    absence = max(1 - glyph.chance, NO_BLOT * glyph.is_unknown)
    most = _charged(beam[:1], absence)[0].cost + WIDEST
    # Clues are costly to build, so only the best steps become one.
    steps = _best(list(_steps(beam, glyph, _runs(glyph, colors), most)))
    longer = [_extended(glyph, *step) for step in steps]
    return _best([*_charged(beam, absence, most), *longer])


def _steps(
    beam: list[Start], glyph: Sighting, runs: list[tuple[float, Run]], most: float
) -> Iterator[Step]:
    """Those that may cost less than ``most``, and be among the best."""
    odds = {last: _joins(last, glyph) for last in {one.last for one in beam}}
    for place, one in enumerate(beam, 1):
        if (joins := odds[one.last]) is None:
            continue
        if not (one.clue and 0 < (one.clue[-1].length or 0) <= MAX_SIDE // 10):
            joins = -math.inf
        apart = one.cost + math.log1p(math.exp(joins))
        # The i-th best start with the j-th best run has at least i × j better pairs.
        for cost, run in runs[: BEAM // place]:
            if one.cost + cost >= most:
                break
            yield Step(apart + cost, one, run, False)
            most = min(most, apart + cost + WIDEST)
            is_digit = run.length is not None and run.length < 10
            if joins > -WIDEST and is_digit and run.color == one.clue[-1].color:
                yield Step(apart - joins + cost, one, run, True)


def pooled(rankings: Sequence[Sequence[Option]]) -> list[Option]:
    """The mean of several looks' chances for each reading."""
    shares = []
    for options in rankings:
        total = math.log(sum(math.exp(-option.cost) for option in options))
        shares += [option._replace(cost=option.cost + total) for option in options]
    return distinct(shares)


def _runs(sighting: Sighting, colors: Sequence[tuple[float, str]]) -> list[tuple[float, Run]]:
    present, values = -math.log(sighting.chance), sighting.values
    plausible = np.flatnonzero(values > values.max() * math.exp(-WIDEST))
    chances: dict[int | None, float] = {
        value: values[value] * (1 - sighting.unknown)
        for value in plausible[np.argsort(-values[plausible])[:BEAM]].tolist()
    }
    chances[None] = sighting.unknown
    runs = [
        (present - math.log(chance) + cost, Run(length, color))
        for length, chance in chances.items()
        if chance > 0 and (length is not None or chance > MAYBE_UNKNOWN)
        for cost, color in colors
    ]
    return sorted(runs, key=lambda pair: pair[0])


def _joins(last: Sighting | None, glyph: Sighting) -> float | None:
    """Log-odds that the glyph is the digit after the last. None if it is that ink again."""
    if last is None:
        return -math.inf
    narrower = min(glyph.box.end - glyph.box.start, last.box.end - last.box.start)
    if last.gap_to(glyph) < -narrower * (OVERLAP if last.likely and glyph.likely else ECHO):
        return None
    return last.joins if last.adjoins(glyph) else -math.inf


def _extended(glyph: Sighting, cost: float, so_far: Start, run: Run, joined: bool) -> Start:
    """With the glyph as a number of its own, or as the next digit of the last."""
    _, clue, boxes, _ = so_far
    if not joined:
        return Start(cost, (*clue, run), (*boxes, glyph.box), glyph)
    whole = Run(min(10 * (clue[-1].length or 0) + (run.length or 0), MAX_SIDE), run.color)
    return Start(cost, (*clue[:-1], whole), (*boxes[:-1], boxes[-1].joined(glyph.box)), glyph)


def _without_zeros(option: Option) -> Option:
    kept = [index for index, run in enumerate(option.clue) if run.length != 0]
    if len(kept) == len(option.clue):
        return option
    clue, boxes = (tuple(option.clue[i] for i in kept), tuple(option.boxes[i] for i in kept))
    return Option(option.cost + STRAY_ZERO * bool(kept), clue, boxes)


def _best(options: list[Costed]) -> list[Costed]:
    options.sort(key=attrgetter("cost"))
    return [option for option in options[:BEAM] if option.cost < options[0].cost + WIDEST]


def distinct(options: list[Option]) -> list[Option]:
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
