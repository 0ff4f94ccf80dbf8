"""Evenly spaced runs among places on one axis, as the clues along a side are."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats, Ints

TOLERANCE = 0.16
"""How far from its expected place a member may lie, in steps."""
LONGEST_HOLE = 4
"""Members in a row that may be missing: empty clues, or the thin lines in a filled block."""
HOLE_COST = 0.4
"""In members. Without it, half the true step would explain the places as well."""
FIRST_STEPS = 3
"""The first step may pass over this many places, less one."""


class Series(NamedTuple):
    numbers: Ints
    """Each member's place in the series, from 0."""
    places: Floats
    score: float

    @property
    def step(self) -> float:
        return float((self.places[-1] - self.places[0]) / self.numbers[-1])

    def evened(self) -> Floats:
        """The places on the nearest smooth scale, which shrinks in perspective."""
        numbers = np.arange(self.numbers[-1] + 1)
        fits = [np.polyfit(self.numbers, self.places, 1)]
        if len(self.numbers) > 2 * FIRST_STEPS:
            fits.append(np.polyfit(self.numbers, self.places, 2))
        misses = [np.std(np.polyval(fit, self.numbers) - self.places) for fit in fits]
        return np.asarray(np.polyval(fits[-1 if misses[-1] < 0.7 * misses[0] else 0], numbers))


def best_series(places: Floats, least_step: float) -> Series | None:
    """Of three or more among sorted places.

    Each member scores up to 1, and the holes and the places that were passed over count against it.
    """
    values: list[float] = places.tolist()
    linked: set[tuple[int, int]] = set()
    found, best = None, 0.0
    for first in range(len(values) - 2):
        if len(values) - first <= best:
            break
        for second in range(first + 1, min(first + 1 + FIRST_STEPS, len(values) - 1)):
            if (first, second) in linked or values[second] - values[first] < least_step:
                continue
            members, numbers, score = _follow(values, first, second)
            if len(members) >= 3:
                linked.update(pairwise(members[1:]))
                if score > best:
                    found, best = Series(np.array(numbers), places[members], score), score
    return found


def _follow(places: list[float], first: int, second: int) -> tuple[list[int], list[int], float]:
    """Continue two places for as long as the score can gain by it."""
    members, numbers, final = [first], [0], len(places) - 1
    step = places[second] - places[first]
    score, best, length, jump = 1.0, 1.0, 1, 1
    while jump <= LONGEST_HOLE + 1 and score + final - (last := members[-1]) > best:
        expected = places[last] + jump * step
        index = bisect_left(places, expected, 0, final)
        if expected - places[index - 1] < places[index] - expected:
            index -= 1
        miss = abs(places[index] - expected) / (TOLERANCE * step)
        if miss > 1:
            jump += 1
            continue
        score += 1 - miss**2 - (index - last - 1) - HOLE_COST * (jump - 1)
        members.append(index)
        numbers.append(numbers[-1] + jump)
        step, jump = (places[index] - places[first]) / numbers[-1], 1
        if score > best:
            best, length = score, len(members)
    return members[:length], numbers[:length], best
