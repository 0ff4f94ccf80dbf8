"""Gathers the readings of each place in the picture. At most one puzzle there can be right."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2

from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.verdict.judging import Judged

TRUSTED = 0.95
"""The one threshold: the least confidence of a reading that is not doubtful."""
SAME_PLACE = 0.1
"""Two fields compete when this share of the smaller lies in the other."""


def overlap(one: Layout, other: Layout) -> bool:
    shared = cv2.intersectConvexConvex(one.outline, other.outline)[0]
    return shared > SAME_PLACE * min(cv2.contourArea(one.outline), cv2.contourArea(other.outline))


@dataclass(frozen=True, eq=False)
class Place:
    readings: list[Judged]

    @cached_property
    def leader(self) -> Judged:
        return max(self.readings, key=lambda one: one.rank)

    @property
    def layout(self) -> Layout:
        return self.leader.findings.layout

    @cached_property
    def rivals(self) -> list[Judged]:
        """The likeliest reading of each other puzzle that has a solution, likeliest first."""
        solved = sorted((one for one in self.readings if one.chance), key=lambda one: one.chance)
        likeliest = {one.clues: one for one in solved if one.clues != self.leader.clues}
        return sorted(likeliest.values(), key=lambda one: -one.chance)

    @cached_property
    def confidence(self) -> float:
        """Each reading was judged by itself, so their odds are shared out."""
        own, *others = (one.chance / (1 - one.chance) for one in (self.leader, *self.rivals))
        return own / (1 + own + sum(others))

    @property
    def trusted(self) -> bool:
        return self.confidence >= TRUSTED

    @property
    def is_puzzle(self) -> bool:
        """Whether its clues are worth giving.

        Repairs that may solve by luck don't make them so. Nor do clues that fit because they were
        taken from the board, or parted as text.
        """
        plain = (
            one
            for one in self.readings
            if one.is_solved or not one.features["repaired"]
            if one.findings.solvable or not (one.features["text"] or one.features["with the board"])
        )
        return self.leader.is_puzzle and any(one.is_puzzle for one in plain)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.layout.outline)


def places(readings: Iterable[Judged]) -> list[Place]:
    """The best first."""
    found: list[list[Judged]] = []
    for one in sorted(readings, key=lambda one: -one.rank):
        near = (each for each in found if overlap(each[0].findings.layout, one.findings.layout))
        if home := next(near, None):
            home.append(one)
        else:
            found.append([one])
    return list(map(Place, found))
