"""One bounded pass over the fields that the lattices suggest."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse

from nonoscan.vision.reader import alternatives
from nonoscan.vision.reader.check.solving import BEYOND_LUCK
from nonoscan.vision.reader.evidence import Examiner, Findings
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.hypothesis import Hypothesis
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.verdict.judging import Judged, judge
from nonoscan.vision.reader.verdict.places import Place, overlap, places

WORK, WORK_A_CELL = 2200.0, 1.0
"""The budget, and what each cell of the best puzzle so far adds to it."""
BLIND_WORK, SOME_CLUES = 750.0, 0.3
"""The budget, for as long as no reading has this ``nearness``."""
MOST_CORRECTIONS, BLIND_STEPS, BLIND_TURNS = 7, 1, 2
"""Turns and steps of the edges, one after another; and while they lead to no clues."""
SOME_RIGHT, FAR_BEHIND = 0.14, 0.4
"""A field is worth mending with this ``nearness``, unless an earlier one there has so much more."""
NEAR, FURTHER_LATTICES = 0.8, 2
"""Once a reading solves and has this ``nearness``, only so many more lattices are tried."""
OTHER_SIZE = 3
"""Under a reading that is ``NEAR``, a field with so many times more or fewer cells is skipped."""
OTHER_AREA = 1.2
"""Lattices are of another pitch where their cells' areas differ by this factor."""
UNLIKE_A_FIELD = 0.3
"""The share of cells that the layout network doubts."""
IN_VAIN = 500.0
"""The work after which a lattice that shows no clues is given up."""
MOSTLY_RIGHT = 0.6
"""A lattice with less ``nearness`` leaves half of the budget to the others."""
PLAIN = 0.999
"""Numbers that are so likely right gain nothing from a closer look."""
OTHER_EDGES = 0.05
"""A solved reading with less chance than this has most likely lost or gained a line."""
NUMBERS = 0.3
"""The share of a block's lines that have a number, where edges are worth moving."""


class Attempts:
    """Every way in which a picture has been seen so far, with its verdict."""

    def __init__(self, examiner: Examiner, watch: Callable[[Findings], None]) -> None:
        self.judged: dict[Hypothesis, Judged] = {}
        self.interrupted = False
        """Whether the user's time ran out while there was more to try."""
        self._examiner, self._watch = examiner, watch
        self._limit, self._in_vain = 0.0, False
        self._enough: Callable[[Place], bool] = _is_trusted

    @property
    def places(self) -> list[Place]:
        """A closer look replaces a first one that had no solution."""
        return places(
            one
            for one in self.judged.values()
            if one.checks
            or one.findings.hypothesis.thorough
            or replace(one.findings.hypothesis, thorough=True) not in self.judged
        )

    def while_hopeful(self, lattices: Iterable[Lattice]) -> Iterator[Lattice]:
        """For the next run. They end once much work has brought no clues to light.

        But not while all have had one pitch, which may be that of the heavy rules alone.
        """
        areas = []
        for lattice in lattices:
            yield lattice
            areas.append(math.prod(lattice.pitch))
            if self._in_vain and _spread(areas) > OTHER_AREA:
                return

    def run(
        self,
        lattices: Iterable[list[Layout]],
        share: float = 1,
        enough: Callable[[Place], bool] | None = None,
    ) -> None:
        """Takes the fields of one lattice after another, until a place is ``enough``, or trusted.

        ``share`` is of the usual budget. The puzzles of an earlier run don't end this one.
        """
        earlier = [place.layout for place in self.places if place.leader.is_solved]
        self._enough = lambda place: place.trusted or bool(enough and enough(place))
        start, left = self._examiner.work.spent, FURTHER_LATTICES
        self._limit, blind_limit = start + share * WORK, start + max(share, 1) * BLIND_WORK
        for offered in lattices:
            begun, tried = self._examiner.work.spent, False
            for layout in filterfalse(self._is_outdone, offered):
                tried = True
                more = _work_for_cells(layout)
                self._limit = max(self._limit, start + share * (WORK + more))
                blind_limit = max(blind_limit, start + share * (BLIND_WORK + more))
                if any(one.is_solved for one in self._try_field(layout, begun)):
                    # Each puzzle of a page has its own budget.
                    start = begun = self._examiner.work.spent
            fresh = [
                place
                for place in self.places
                if not any(overlap(place.layout, old) for old in earlier)
            ][:1]
            left -= tried and any(_is_found(place.leader) for place in fresh)
            blind = not any(place.leader.nearness > SOME_CLUES for place in fresh)
            self._in_vain = blind and self._examiner.work.spent > blind_limit
            if any(map(self._enough, fresh)) or left < 0 or self._must_stop():
                return

    def _is_outdone(self, layout: Layout) -> bool:
        """Whether it lies on a puzzle that is all but read, and has far fewer or more lines.

        Or on one that is beyond luck, and has another pitch.
        """
        for one in self.judged.values():
            theirs = one.findings.layout
            if one.nearness > NEAR and overlap(theirs, layout):
                sizes = [math.prod(each.extent.size) for each in (theirs, layout)]
                areas = [math.prod(each.field.pitch) for each in (theirs, layout)]
                proven = one.is_solved and sizes[0] >= BEYOND_LUCK
                if _spread(sizes) > OTHER_SIZE or (proven and _spread(areas) > OTHER_AREA):
                    return True
        return False

    def _try_field(self, layout: Layout, start: float) -> list[Judged]:
        """The first hypothesis, and then each kind of alternative to the best so far.

        ``start`` is the work that had been spent before this lattice.
        """
        there = [one for one in self.judged.values() if overlap(one.findings.layout, layout)]
        rival = max((one.nearness for one in there), default=0)
        again = any(one.findings.layout.extent.size == layout.extent.size for one in there)
        work = self._examiner.work
        own = self._corrected(alternatives.first(self._examiner.number_of(layout.cells), layout))

        def best() -> Judged:
            return max(own, key=lambda one: one.rank)

        def try_kind(kind: alternatives.Kind, origin: Judged) -> None:
            for one in kind(origin.findings):
                own.extend(self._corrected(one))
                if is_in_vain() or (best().is_solved and kind is not alternatives.other_edges):
                    return

        def is_promising() -> bool:
            return best().nearness > max(SOME_RIGHT, rival - FAR_BEHIND)

        def is_in_vain() -> bool:
            if work.spent - start > (WORK + _work_for_cells(layout)) / 2:
                return best().nearness < MOSTLY_RIGHT
            return work.spent - start > IN_VAIN and not is_promising()

        if not own or (again and best().nearness < SOME_RIGHT):
            return own
        try_kind(alternatives.read_upwards, best())
        for kind in alternatives.ORDER:
            if self._enough(Place(own)):
                return own
            if is_in_vain() or (kind in alternatives.MENDING and not is_promising()):
                continue
            if kind in alternatives.ON_A_FIELD and _is_no_field(best()):
                continue
            if not best().is_solved or kind is alternatives.other_edges:
                try_kind(kind, best())
        # The colours may be an illusion, or not: each side of that question gets its best try.
        ranked = sorted(own, key=lambda one: -one.rank)
        in_colour = bool(ranked[0].findings.palette)
        others = sorted(ranked[1:], key=lambda one: in_colour and bool(one.findings.palette))
        for origin in (ranked[0], *others[:1]):
            settled = best().is_solved and best().chance > OTHER_EDGES
            wanted = origin.right_numbers < PLAIN and (origin is ranked[0] or not settled)
            if wanted and is_promising() and not (is_in_vain() or self._enough(Place(own))):
                try_kind(alternatives.closer_look, origin)
        mended = best().is_solved and best().findings.hypothesis.thorough
        if mended and not self._enough(Place(own)):
            try_kind(alternatives.other_edges, best())
        return own

    def _corrected(self, one: Hypothesis) -> list[Judged]:
        """A hypothesis, and those that its own findings lead on to, as far as they are new."""
        found: list[Judged] = []
        for step in range(1, MOST_CORRECTIONS + 1):
            if one in self.judged or self._must_stop():
                break
            found += (palettes := self._in_each_palette(one))
            best = max(palettes, key=lambda each: each.rank)
            blocks = best.findings.blocks
            numbers = any(block.spoken > NUMBERS * len(block.sightings) for block in blocks)
            later = alternatives.corrected(best.findings)
            if later.pose == one.pose:
                lost = step > BLIND_STEPS or _is_no_field(best)
            else:
                lost = step > BLIND_TURNS
            blind = lost and best.nearness < SOME_RIGHT
            one = later if numbers and not blind else one
        return found

    def _in_each_palette(self, one: Hypothesis) -> list[Judged]:
        """A closer look is at its own palette alone."""
        new = {one: self._examiner.examine(one)}
        others = list(alternatives.other_palettes(new[one]))
        for other in others:
            if other not in self.judged and other not in new:
                new[other] = self._examiner.examine(other)
        family = [new.get(other) or self.judged[other].findings for other in others]
        for hypothesis, findings in new.items():
            self._watch(findings)
            self.judged[hypothesis] = judge(findings, family)
        return [self.judged[hypothesis] for hypothesis in new]

    def _must_stop(self) -> bool:
        work = self._examiner.work
        self.interrupted |= bool(self.judged) and work.out_of_time
        return self.interrupted or work.spent > self._limit


def _spread(values: Collection[float]) -> float:
    return max(values) / min(values)


def _is_found(one: Judged) -> bool:
    return one.nearness > NEAR and one.findings.solvable is not None


def _is_no_field(one: Judged) -> bool:
    """As lines of text are, in which a lattice was found."""
    return one.nearness < SOME_RIGHT and one.features["unlike a field"] > UNLIKE_A_FIELD


def _is_trusted(place: Place) -> bool:
    return place.trusted


def _work_for_cells(layout: Layout) -> float:
    width, height = layout.extent.size
    return WORK_A_CELL * width * height
