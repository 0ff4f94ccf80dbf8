"""Searches the readings, likeliest first, for one that has a solution and no close rival."""

import math
import time
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nonoscan.puzzle import Grid, clue_text
from nonoscan.solver import solve
from nonoscan.vision.ranking import WIDEST
from nonoscan.vision.reading import Doubt
from nonoscan.vision.reconcile.ballot import Ballot, Choice
from nonoscan.vision.reconcile.changes import change_sets

CLEAR_LEAD = 3.5
"""The winner must be e ** 3.5, or about 30, times as likely as any other solvable reading."""
SUPPORT = 6.5
"""A repair that costs more than this is not in the pixels: the puzzle may be misprinted."""
SEVERAL_SOLUTIONS = 2.0
"""The cost of having several solutions, which few published puzzles do."""
MOST_SETS, MOST_SOLVES = 40_000, 400
"""Sets of changes to add up, and to give to the solver, before giving up."""
RIVAL_SECONDS = 1.0
FEW_LINES = 6
"""With no more uncertain lines than this, trying their readings is quicker than narrowing them."""


@dataclass(frozen=True)
class Decision:
    """The best reading. With no ``solutions`` it is merely the likeliest, and no real puzzle."""

    choice: Choice
    solutions: tuple[Grid, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    timed_out: bool = False

    @property
    def trusted(self) -> bool:
        return bool(self.solutions) and not self.doubts

    @property
    def cost(self) -> float:
        return sum(option.cost for option in self.choice.values())


class Solvable(NamedTuple):
    cost: float
    choice: Choice
    solutions: tuple[Grid, ...]


class Search:
    """Collects solvable readings. Each is given to the solver once."""

    def __init__(self, deadline: float) -> None:
        self.found: list[Solvable] = []
        self.unchecked = False
        """Whether the solver ran out of time on some reading."""
        self._deadline = deadline
        self._tried: set[tuple[object, ...]] = set()

    @property
    def bound(self) -> float:
        """The cost from which a reading is no rival to the best."""
        return min((solvable.cost for solvable in self.found), default=math.inf) + CLEAR_LEAD

    def check(self, ballot: Ballot, choice: Choice, seconds: float = math.inf) -> None:
        clues = tuple(option.clue for option in choice.values())
        if clues in self._tried:
            return
        self._tried.add(clues)
        seconds = min(seconds, max(self._deadline - time.monotonic(), 0.05))
        outcome = solve(ballot.puzzle(choice), timeout=seconds, explain=False)
        if outcome.solutions:
            cost = sum(option.cost for option in choice.values())
            cost += SEVERAL_SOLUTIONS * (outcome.verdict != "unique")
            self.found.append(Solvable(cost, choice, outcome.solutions))
        elif outcome.verdict == "timeout":
            self.unchecked = True

    def run(self, ballot: Ballot) -> bool:
        """Checks readings until none could rival the best. False if it had to give up before."""
        base = ballot.first
        base_cost = sum(option.cost for option in base.values())
        solves = 0
        for count, (cost, changes) in enumerate(islice(change_sets(ballot), MOST_SETS + 1)):
            if base_cost + cost >= self.bound:
                return True
            if count == MOST_SETS or solves == MOST_SOLVES or time.monotonic() > self._deadline:
                return False
            if changes is not None:
                self.check(ballot, {**base, **changes}, RIVAL_SECONDS)
                solves += 1
        return True


def decide(ballot: Ballot, deadline: float, *, repair: bool = True) -> Decision:
    """Without ``repair`` the first reading must solve. ``deadline`` is in ``time.monotonic``."""
    search = Search(deadline)
    search.check(ballot, ballot.first)
    if search.unchecked:
        return Decision(ballot.first, timed_out=True)
    # Fewer readings leave line logic more to work with, so the unlikely ones come in last.
    for widest in (SUPPORT / 2, SUPPORT, WIDEST):
        if repair and not search.found and (narrowed := ballot.within(widest).narrowed()):
            search.run(narrowed)
    if not search.found:
        return Decision(ballot.first)
    leader = min(search.found, key=lambda solvable: solvable.cost)
    rivals = ballot.within(
        CLEAR_LEAD + SEVERAL_SOLUTIONS * (len(leader.solutions) > 1), leader.choice
    )
    if sum(len(options) > 1 for options in rivals.options.values()) > FEW_LINES:
        rivals = rivals.narrowed() or rivals
    complete = search.run(rivals) and not search.unchecked
    best = min(search.found, key=lambda solvable: solvable.cost)
    doubts = _doubts(ballot, search, best, complete=complete)
    if unsupported := [line for line, option in best.choice.items() if option.cost > SUPPORT]:
        as_printed = {**best.choice, **{line: ballot.first[line] for line in unsupported}}
        return Decision(as_printed, (), doubts)
    return Decision(best.choice, best.solutions, doubts)


def _doubts(ballot: Ballot, search: Search, best: Solvable, *, complete: bool) -> tuple[Doubt, ...]:
    reasons = {}
    for line, option in best.choice.items():
        others = [other for other in ballot.options[line] if other.clue != option.clue]
        if not complete and others and others[0].cost < CLEAR_LEAD:
            reasons[line] = f"it may be {clue_text(others[0].clue)}, which could not be checked"
        for rival in search.found:
            if rival.cost < search.bound and rival.choice[line].clue != option.clue:
                reasons[line] = f"it may be {clue_text(rival.choice[line].clue)}, which works too"
        if option.cost > SUPPORT:
            seen, needed = clue_text(others[0].clue), clue_text(option.clue)
            reasons[line] = f"it looks like {seen}, but the other clues need {needed}"
    return tuple(Doubt(line, reason) for line, reason in reasons.items())
