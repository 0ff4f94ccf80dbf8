"""Examines hypotheses, the most promising first, until none can come within the margin."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count

from nonoscan.errors import Side
from nonoscan.vision.reader.evidence import MARGIN, Examiner, Findings
from nonoscan.vision.reader.hypothesis import Hypothesis
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.moves import MOVES, colour_credit, prior
from nonoscan.vision.reader.score import Explanation, base_cost, explain
from nonoscan.vision.reader.standings import Standing, overlap, standings

NEXT_LATTICE, LATER_LATTICE = 4.0, 0.7
"""What the second lattice is expected to cost, and each after it beyond that."""
IN_VAIN = 80.0
"""Work without a solution that brings the next lattice forward by one nat."""
SETTLED = 8.0
"""A trusted reading that costs less than this ends the search for lattices."""
WORK, WORK_A_CELL, OVERTIME = 2200.0, 1.0, 1.5
"""The budget, what each cell of the leader adds to it, and the factor for finding its rivals."""
USUAL_SIDE = 1.15
SOME_CLUES = 0.25
"""The least share of lines with a clue on a side that is worth reading."""
SLIM, PROSE = 5, 10.0
"""A field this many times as long as it is wide is more likely text, and is expected to cost so."""
PROMISING = 0.9
"""The likeness of clues that are worth overtime to mend."""
FRUITLESS = 4.0
"""What holds back the neighbours of a hypothesis whose numbers are nothing like clues."""
BEYOND_LUCK = 15.0
"""A repaired reading with less credit than this may only stand in for another convention."""
BEHIND = 6.0
"""The most by which a parent's score holds back its neighbours."""


class Search:
    def __init__(self, examiner: Examiner, watch: Callable[[Findings], None]) -> None:
        self.standings: list[Standing] = []
        self.interrupted = False
        """Whether the user's time ran out while there was more to try."""
        self._examiner, self._watch = examiner, watch
        self._explained: dict[Hypothesis, list[Explanation]] = {}
        self._queue: list[tuple[float, int, Hypothesis]] = []
        self._order = count()

    def run(
        self,
        lattices: Iterable[list[Layout]],
        share: float = 1,
        enough: Callable[[Findings], bool] | None = None,
    ) -> None:
        """Takes the fields of one lattice after another, for as long as that promises anything.

        ``share`` is of the usual budget. An earlier run's places don't hold this one back.
        ``enough`` ends the search at a leader that serves the caller, whatever its clues.
        """
        work, fields = self._examiner.work, iter(lattices)
        start, earlier = work.spent, [one.leader.findings.layout for one in self.standings]
        next_lattice, last_lattice, self._queue = -math.inf, start, []
        while True:
            best = next((one for one in self.standings if not _among(one, earlier)), None)
            self._drop_hopeless()
            wants_lattice = next_lattice < math.inf and _wants(best, next_lattice)
            if best and enough and enough(best.leader.findings):
                return
            if not (self._queue or wants_lattice):
                return
            if self._explained and work.out_of_time:
                self.interrupted = True
                return
            if work.spent - start > share * _allowance(best):
                return
            in_vain = (work.spent - last_lattice) * (not best or not best.leader.solvable)
            sooner = next_lattice - in_vain / IN_VAIN
            if self._queue and not (wants_lattice and sooner < self._queue[0][0]):
                self._examine(heapq.heappop(self._queue)[2])
            elif (layouts := next(fields, None)) is None:
                next_lattice = math.inf
            else:
                for layout in layouts:
                    sides = sorted(layout.extent.size)
                    self._push(
                        self._first(layout), PROSE if sides[1] > SLIM * sides[0] else -MARGIN
                    )
                last_lattice = work.spent
                next_lattice = max(next_lattice + LATER_LATTICE, NEXT_LATTICE)

    def _first(self, layout: Layout) -> Hypothesis:
        def likelier(usual: Side, other: Side) -> Side:
            seen, own = layout.coverage(other), layout.coverage(usual)
            theirs = own > SOME_CLUES and layout.stands_apart(other)
            return other if seen > max(SOME_CLUES, USUAL_SIDE * own) and not theirs else usual

        sides = likelier("left", "right"), likelier("top", "bottom")
        return Hypothesis(self._examiner.number_of(layout.cells), layout.extent, sides)

    def _push(self, one: Hypothesis, expected: float) -> None:
        if one not in self._explained:
            heapq.heappush(self._queue, (expected, next(self._order), one))

    def _leader_at(self, layout: Layout) -> Explanation | None:
        leaders = (standing.leader for standing in self.standings)
        return next((one for one in leaders if overlap(one.findings.layout, layout)), None)

    def _drop_hopeless(self) -> None:
        while self._queue:
            expected, _, one = self._queue[0]
            if one not in self._explained:
                leader = self._leader_at(self._examiner.layout_of(one))
                if leader is None or expected < leader.regret + MARGIN:
                    return
            heapq.heappop(self._queue)

    def _examine(self, one: Hypothesis) -> None:
        findings = self._examiner.examine(one)
        self._watch(findings)
        own = self._explained[one] = explain(findings)
        if one.thorough:  # Three looks replace the first alone.
            self._explained[replace(one, thorough=False)] = []
        self.standings = standings([each for some in self._explained.values() for each in some])
        leader = self._leader_at(findings.layout) or own[0]
        behind = min(BEHIND, max(0, own[0].total - leader.total) / 3)
        if not one.thorough or findings.repairs.found:
            for neighbour, expected in _neighbours(findings, own[0]):
                self._push(neighbour, expected + behind * (leader.findings is not findings))


def _neighbours(findings: Findings, best: Explanation) -> Iterator[tuple[Hypothesis, float]]:
    one, whole = findings.hypothesis, findings.repairs.whole
    lucky = best.choice != findings.printed.first and -best.score.puzzle < BEYOND_LUCK
    solved = bool(whole) and not best.cause and not lucky
    base = base_cost(findings) - prior(one) - colour_credit(findings, whole[0] if whole else None)
    unlike = FRUITLESS * (1 - findings.candidates.likeness) * (not whole)
    for move in MOVES:
        for neighbour, promise in move.neighbours(findings) if move.if_solved or not solved else ():
            if one.thorough and not solved:
                neighbour = replace(neighbour, thorough=False)
            yield neighbour, base + prior(neighbour) + float(promise) + unlike


def _among(standing: Standing, layouts: list[Layout]) -> bool:
    return any(overlap(standing.leader.findings.layout, layout) for layout in layouts)


def _wants(best: Standing | None, expected: float) -> bool:
    """Whether another lattice is worth its work."""
    if best is None or not best.leader.is_puzzle:
        return True
    leader = best.leader
    regret = leader.regret + max(0, colour_credit(leader.findings, leader.solvable))
    return expected < regret + MARGIN and not (best.trusted and regret < SETTLED)


def _allowance(best: Standing | None) -> float:
    if best is None or not best.leader.is_puzzle:
        return WORK
    width, height = best.leader.findings.layout.extent.size
    close = best.leader.findings.candidates.likeness > PROMISING and not best.leader.solvable
    return (WORK + WORK_A_CELL * width * height) * (OVERTIME if best.trusted or close else 1)
