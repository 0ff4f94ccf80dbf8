"""Searches the readings, likeliest first, for those that have a solution."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from nonoscan.puzzle import Clue, Line, clue_of
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.check.beliefs import proposals
from nonoscan.vision.reader.check.candidates import Candidates, Choice
from nonoscan.vision.reader.check.changes import balanced_near
from nonoscan.vision.reader.check.solving import PATIENT, QUICK, Checked, check

SEVERAL_SOLUTIONS = 2.0
"""The cost of having several solutions, or a very hard one, which few published puzzles do."""
GUESSES = 25
"""The most readings to give the solver near each proposal."""
STAGE_WORK = 500.0
"""The most work for finding a solvable reading, for its rivals, and for the lines in its way."""


class Solvable(NamedTuple):
    choice: Choice
    checked: Checked
    free: tuple[Line, ...] = ()
    """Lines whose clues were left out to make it so."""

    @property
    def cost(self) -> float:
        several = SEVERAL_SOLUTIONS * (self.checked.verdict != "unique")
        return several + sum(one.cost for at, one in self.choice.items() if at not in self.free)


class Repairs:
    """Gives readings to the solver, each once, and keeps those that stand."""

    def __init__(self, candidates: Candidates, work: Budget) -> None:
        self.found: list[Solvable] = []
        self.likeliest = candidates.first
        """The best guess at each line, for when no reading stands."""
        self._candidates, self._work, self._limit = candidates, work, math.inf
        self._tried: set[tuple[object, ...]] = set()

    @property
    def whole(self) -> list[Solvable]:
        """The readings that stand with every line, the likeliest first."""
        return sorted((one for one in self.found if not one.free), key=lambda one: one.cost)

    def attempt(self, choice: Choice, free: Collection[Line] = (), work: float = QUICK) -> bool:
        key = (*free, *(option.clue for option in choice.values()))
        if key in self._tried or not self._candidates.uses_palette(choice):
            return False
        self._tried.add(key)
        checked = check(self._candidates.puzzle(choice), self._work, work, free)
        if checked.stands:
            self.found.append(Solvable(self._candidates.priced(choice), checked, tuple(free)))
        return checked.stands

    def first(self) -> bool:
        return self.attempt(self._candidates.first, work=PATIENT)

    def mend(self, hidden: Collection[Line] = ()) -> None:
        """Tries changes that balance the totals, and then what the lines tell each other."""
        self._begin()
        if not hidden and self._guess(self._candidates):
            return
        for proposal in proposals(self._candidates, self._work, hidden):
            if proposal.uses_palette(proposal.first):
                self.likeliest = self._candidates.priced(proposal.first)
            if self.attempt(self.likeliest, hidden) if hidden else self._guess(proposal):
                return
            if self._must_stop:
                return

    def challenge(self, margin: float) -> None:
        """Tries every close neighbour of the best reading, and of any better one that turns up.

        One that there was no work left for counts as standing.
        """
        self._begin()
        leader = None
        while self.whole and leader is not self.whole[0]:
            leader = self.whole[0]
            lead = margin + SEVERAL_SOLUTIONS * (leader.checked.verdict != "unique")
            near = self._candidates.within(lead, leader.choice)
            for _, changes in balanced_near(near, leader.choice, lead):
                if self._must_stop:
                    self.found.append(Solvable({**leader.choice, **changes}, Checked("open")))
                    return
                self.attempt({**leader.choice, **changes})

    def leave_out(self, suspects: Sequence[Line], most: int) -> None:
        """Finds the lines whose clue alone stands in the way."""
        self._begin()
        for choice in (self._candidates.first, self.likeliest):
            count = 0
            for line in suspects:
                if count == most or self._must_stop:
                    break
                count += self.attempt(choice, [line])
            if count:
                return

    def _guess(self, ranking: Candidates) -> bool:
        if self.attempt(ranking.first):
            return True
        near = balanced_near(ranking, ranking.first, math.inf)[:GUESSES]
        return any(
            not self._must_stop and self.attempt({**ranking.first, **changes})
            for _, changes in near
        )

    def _begin(self) -> None:
        self._limit = self._work.spent + STAGE_WORK

    @property
    def _must_stop(self) -> bool:
        return self._work.spent > self._limit or self._work.out_of_time


def needed(solvable: Solvable, line: Line) -> Clue | None:
    """What the other lines make of one that was left out, if a solution was found."""
    solutions = solvable.checked.solutions
    return clue_of(line.of(solutions[0])) if solutions else None
