"""Searches the readings, likeliest first, for one that has a solution and no close rival."""

import math
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from nonoscan.puzzle import Grid, clue_text
from nonoscan.solver import solve
from nonoscan.vision.ranking import Option
from nonoscan.vision.reconcile.ballot import Ballot, Choice
from nonoscan.vision.reconcile.beliefs import proposals
from nonoscan.vision.reconcile.changes import balanced_near
from nonoscan.vision.records import Doubt

CLEAR_LEAD = 4.5
"""The winner must be e ** 4.5, or about 90, times as likely as any other solvable reading."""
SUPPORT = 2.5
"""A repair that costs more than this is not in the pixels: the puzzle may be misprinted."""
SAME_DIGITS = 5.5
"""The same for a repair that only groups the digits anew, as ``1 1`` for ``11``: no misprint does
that. It is under ``REGROUPING``, so the reader itself must have seen both ways."""
ILLEGIBLE = 0.7
"""Where the typical line's reading is under e ** -0.7, or a half, likely, there are so many
readings that a small puzzle can turn up among them by luck."""
SEVERAL_SOLUTIONS = 2.0
"""The cost of having several solutions, which few published puzzles do."""
GUESSES, RIVALS = 25, 1500
"""The most readings to give the solver: near each proposal, and near the winner."""
RIVAL_SECONDS = 1.0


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

    def doubting(self, doubts: tuple[Doubt, ...]) -> "Decision":
        return replace(self, doubts=self.doubts + doubts)


class Solvable(NamedTuple):
    cost: float
    choice: Choice
    solutions: tuple[Grid, ...]


class Search:
    """Gives readings to the solver, each once, and keeps those that it solves or can't check."""

    def __init__(self, ballot: Ballot, deadline: float) -> None:
        self.found: list[Solvable] = []
        self.unchecked: list[Choice] = []
        self._ballot, self._deadline = ballot, deadline
        self._tried: set[tuple[object, ...]] = set()

    @property
    def best(self) -> Solvable:
        return min(self.found, key=lambda solvable: solvable.cost)

    def check(self, choice: Choice, seconds: float = RIVAL_SECONDS) -> None:
        clues = tuple(option.clue for option in choice.values())
        if clues in self._tried:
            return
        self._tried.add(clues)
        seconds = min(seconds, max(self._deadline - time.monotonic(), 0.05))
        outcome = solve(self._ballot.puzzle(choice), timeout=seconds, explain=False)
        if outcome.solutions:
            choice = self._ballot.priced(choice)
            cost = sum(option.cost for option in choice.values())
            cost += SEVERAL_SOLUTIONS * (outcome.verdict != "unique")
            self.found.append(Solvable(cost, choice, outcome.solutions))
        elif outcome.verdict == "timeout":
            self.unchecked.append(choice)

    def guess(self, ranking: Ballot) -> None:
        """Tries a ranking's first reading and its nearest neighbours, until one is solvable."""
        first = ranking.first
        self.check(first)
        for _, changes in [] if self.found else balanced_near(ranking, first, math.inf)[:GUESSES]:
            if not self.found and time.monotonic() < self._deadline:
                self.check({**first, **changes})

    def challenge(self) -> None:
        """Tries every close neighbour of the best reading, and of any better one that turns up."""
        leader = None
        while leader is not self.best:
            leader, self.unchecked = self.best, []
            lead = CLEAR_LEAD + SEVERAL_SOLUTIONS * (len(leader.solutions) > 1)
            near = balanced_near(self._ballot.within(lead, leader.choice), leader.choice, lead)
            for count, (_, changes) in enumerate(near):
                if count == RIVALS or time.monotonic() > self._deadline + RIVAL_SECONDS:
                    self.unchecked.append({**leader.choice, **changes})
                    return
                self.check({**leader.choice, **changes})


def decide(ballot: Ballot, deadline: float, *, repair: bool = True) -> Decision:
    """Without ``repair`` the first reading must solve. ``deadline`` is in ``time.monotonic``."""
    search, likeliest = Search(ballot, deadline), ballot.first
    search.check(likeliest, math.inf)
    if search.unchecked:
        return Decision(likeliest, timed_out=True)
    if repair and not search.found:
        search.guess(ballot)
        for proposal in () if search.found else proposals(ballot, deadline):
            search.guess(proposal)
            likeliest = _supported(ballot, ballot.priced(proposal.first))
            if search.found:
                break
    if not search.found:
        return Decision(likeliest)
    search.challenge()
    best, doubts = search.best, _doubts(ballot, search)
    as_printed = _supported(ballot, best.choice)
    return Decision(as_printed, best.solutions if as_printed == best.choice else (), doubts)


def _supported(ballot: Ballot, choice: Choice) -> Choice:
    """The choice, with each line that the pixels don't support put back as it was read."""
    return {
        line: choice[line] if _in_pixels(choice[line], seen) else seen
        for line, seen in ballot.first.items()
    }


def _in_pixels(option: Option, seen: Option) -> bool:
    digits = [
        [(digit, run.color) for run in one.clue for digit in str(run.length)]
        for one in (option, seen)
    ]
    return option.cost <= (SAME_DIGITS if digits[0] == digits[1] else SUPPORT)


def _doubts(ballot: Ballot, search: Search) -> tuple[Doubt, ...]:
    best = search.best
    rivals = [(choice, "which could not be checked") for choice in search.unchecked]
    rivals += [
        (one.choice, "which works too") for one in search.found if one.cost < best.cost + CLEAR_LEAD
    ]
    reasons = {}
    for line, option in best.choice.items():
        for choice, remark in rivals:
            if choice[line].clue != option.clue:
                reasons[line] = f"it may be {clue_text(choice[line].clue)}, {remark}"
        if not _in_pixels(option, ballot.options[line][0]):
            seen, needed = clue_text(ballot.options[line][0].clue), clue_text(option.clue)
            reasons[line] = f"it looks like {seen}, but the other clues need {needed}"
    surprises = {line: _surprise(ballot.options[line], one) for line, one in best.choice.items()}
    if not reasons and sum(surprises.values()) > ILLEGIBLE * len(surprises):
        reasons = {line: "it is hard to read" for line, one in surprises.items() if one > ILLEGIBLE}
    return tuple(Doubt(line, reason) for line, reason in reasons.items())


def _surprise(options: list[Option], chosen: Option) -> float:
    """The negative log of a reading's chance among all of its line's."""
    return chosen.cost + math.log(sum(math.exp(-option.cost) for option in options))
