"""Ranks the explanations of each place in the picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2

from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.score import Explanation

SAME_PLACE = 0.1
"""Two fields compete when this share of the smaller lies in the other."""


def overlap(one: Layout, other: Layout) -> bool:
    shared = cv2.intersectConvexConvex(one.outline, other.outline)[0]
    return shared > SAME_PLACE * min(cv2.contourArea(one.outline), cv2.contourArea(other.outline))


@dataclass(frozen=True, eq=False)
class Standing:
    """The explanations of one place, the best first."""

    explanations: list[Explanation]

    @property
    def leader(self) -> Explanation:
        return self.explanations[0]

    @cached_property
    def rivals(self) -> list[Explanation]:
        """Those that give another puzzle than the leader, or none."""
        leader = self.leader
        return [one for one in self.explanations[1:] if one.cause or one.clues != leader.clues]

    @property
    def margin(self) -> float:
        """By how much a whole puzzle leads. Negative where the leader is none."""
        if self.leader.cause:
            return -1
        return self.rivals[0].total - self.leader.total

    @property
    def trusted(self) -> bool:
        return self.margin >= MARGIN

    @property
    def area(self) -> float:
        return cv2.contourArea(self.leader.findings.layout.outline)


def standings(explanations: list[Explanation]) -> list[Standing]:
    """One for each place, the best explained first."""
    whole = {one.clues for one in explanations if not one.cause}
    places: list[list[Explanation]] = []
    homes: dict[Layout, list[Explanation]] = {}
    for one in sorted(explanations, key=lambda one: one.total):
        # What a line left out would have to say, another hypothesis has read.
        if one.solvable and one.solvable.free and one.clues in whole:
            continue
        layout = one.findings.layout
        if layout not in homes:
            near = (place for place in places if overlap(place[0].findings.layout, layout))
            homes[layout] = next(near, [])
            places += [] if homes[layout] else [homes[layout]]
        homes[layout].append(one)
    return [Standing(place) for place in places]
