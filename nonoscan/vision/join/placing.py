"""From the offsets at which pairs of pictures agree, to a place for each picture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest

import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.join.landmarks import LONGEST_SIDE, PITCH, SPACING, Landmarks, Match, Pair
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.layout.field import Layout

SHARE, LEAD = 0.6, 0.5
"""A place is certain when this share of its score still leads every other place by this much."""
HOPELESS, MOST_PLACES = -3.0, 8
"""The score under which an offset isn't tried at first, and how many of each pair's are."""
BESIDE = 3
"""In cells: an offset at which a picture lies beside another, and not just a little off it."""


@dataclass(frozen=True)
class Arrangement:
    origins: Mapping[int, Floats]
    """Where each picture that has a place lies, by its index."""
    guessed: frozenset[int] = frozenset()
    """Those that fit elsewhere about as well."""
    regret: float = 0
    """By how much the guesses score less than the best ones."""


class Placer:
    """Given ``layouts``, only each picture's field and clues count, and the fields must meet."""

    def __init__(
        self, images: Sequence[Pixels], pitch: float, layouts: Sequence[Layout | None] = ()
    ) -> None:
        longest = max(max(image.shape) for image in images)
        scale = min(1, PITCH / pitch, LONGEST_SIDE / longest)
        self._marks = [
            Landmarks(image, scale, pitch, layout.outline_with_clues(SIDES) if layout else None)
            for image, layout in zip_longest(images, layouts)
        ]
        self._fields = {
            at: np.array([layout.outline.min(axis=0) - pitch, layout.outline.max(axis=0) + pitch])
            for at, layout in enumerate(layouts)
            if layout
        }
        self._pairs = {
            (a, b): Pair(self._marks[a], self._marks[b])
            for a, b in combinations(range(len(images)), 2)
        }
        self._near, self._beside = SPACING / scale, BESIDE * pitch

    def groups(self) -> list[Arrangement]:
        """The pictures that certainly belong together, the largest group first."""
        found: list[Arrangement] = []
        free = set(range(len(self._marks)))
        while free:
            first = max(free, key=lambda one: self._strongest(one, free))
            origins: dict[int, Floats] = {first: np.zeros(2)}
            while options := {one: self._places(one, origins) for one in free - {*origins}}:
                best = max(options, key=lambda one: _lead(options[one]))
                if _lead(options[best]) < LEAD:
                    break
                origins[best] = options[best][0][1]
            found.append(Arrangement(origins))
            free -= {*origins}
        return sorted(found, key=lambda one: -len(one.origins))

    def guesses(self, start: Arrangement, least: float) -> Iterator[Arrangement]:
        """Ways to place all the others too, each with more than that score, the likeliest first."""
        beam = [start]
        for _ in range(len(self._marks) - len(start.origins)):
            beam = sorted((one for at in beam for one in self._further(at, least)), key=_regret)
            del beam[MOST_PLACES // 2 :]
        yield from beam

    def _further(self, start: Arrangement, least: float) -> Iterator[Arrangement]:
        free = set(range(len(self._marks))) - {*start.origins}
        options = {one: self._places(one, start.origins, min(least, HOPELESS)) for one in free}
        one = max(free, key=lambda one: [score for score, _ in options[one][:1]])
        for score, origin in options[one]:
            if score > least:
                regret = start.regret + options[one][0][0] - score
                yield Arrangement({**start.origins, one: origin}, start.guessed | {one}, regret)

    def views(self, origins: Mapping[int, Floats]) -> dict[int, Floats]:
        """The box of each picture that is free of bars, in its own pixels.

        A side that meets no other picture has the bar that pictures of its size have there.
        """
        bars: dict[tuple[int, int, int], tuple[float, float]] = {}
        for a, b in combinations(sorted(origins), 2):
            score, offset, box = self._pairs[a, b].at(origins[b] - origins[a])
            for axis in np.flatnonzero(abs(offset) > self._beside).tolist() * (score > 0):
                for one, own, end in (
                    (a, box, offset[axis] > 0),
                    (b, box - offset, offset[axis] < 0),
                ):
                    depth = self._marks[one].size[axis] - own[1, axis] if end else own[0, axis]
                    key = one, int(end), axis
                    bars[key] = max(bars.get(key, (0, 0)), (score, float(depth)))
        views = {}
        for one in origins:
            size, depths = self._marks[one].size, np.zeros((2, 2))
            for (other, end, axis), (_, depth) in sorted(bars.items(), key=lambda bar: bar[1]):
                is_alike = (self._marks[other].size == size).all() and (one, end, axis) not in bars
                if other == one or is_alike:
                    depths[end, axis] = depth
            views[one] = np.array([depths[0], size - depths[1]])
        return views

    def _strongest(self, one: int, others: set[int]) -> float:
        return max(
            (m.score for other in others - {one} for m in self._matches(one, other)), default=0
        )

    def _matches(self, a: int, b: int) -> list[Match]:
        found = self._pairs[min(a, b), max(a, b)].matches[:MOST_PLACES]
        found = [one._replace(offset=one.offset * np.sign(b - a)) for one in found]
        return [one for one in found if self._fields_meet(a, b, one.offset)]

    def _fields_meet(self, a: int, b: int, offset: Floats) -> bool:
        if not {a, b} <= self._fields.keys():
            return True
        ours, theirs = self._fields[a], self._fields[b] + offset
        return bool((ours[0] < theirs[1]).all() and (theirs[0] < ours[1]).all())

    def _places(
        self, one: int, origins: Mapping[int, Floats], least: float = HOPELESS
    ) -> list[tuple[float, Floats]]:
        """Each with its score against all the pictures that are placed, the best first."""
        offered = [
            (match.score, origins[other] + match.offset)
            for other in origins
            for match in self._matches(other, one)
            if match.score > least
        ]
        places: list[Floats] = []
        for _, place in sorted(offered, key=lambda offer: -offer[0]):
            if all(abs(place - earlier).max() > self._near for earlier in places):
                places.append(place)

        def score(place: Floats) -> float:
            return sum(
                self._pairs[min(one, other), max(one, other)]
                .at((place - at) * np.sign(one - other))
                .score
                for other, at in origins.items()
            )

        return sorted(((score(place), place) for place in places), key=lambda scored: -scored[0])


def _regret(one: Arrangement) -> float:
    return one.regret


def _lead(places: list[tuple[float, Floats]]) -> float:
    best, rival, *_ = *(max(score, 0) for score, _ in places), 0, 0
    return SHARE * best - rival
