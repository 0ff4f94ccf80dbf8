"""Searches the readings, likeliest first, for those that have a solution."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from nonoscan.puzzle import Clue, Line, clue_of
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.check.beliefs import proposals
from nonoscan.vision.reader.check.candidates import Candidates, Choice
from nonoscan.vision.reader.check.changes import balanced_near
from nonoscan.vision.reader.check.narrowing import narrowed
from nonoscan.vision.reader.check.solving import PATIENT, QUICK, Checked, check
from nonoscan.vision.reader.clues.ranking import Option

SEVERAL_SOLUTIONS = 2.0
"""The cost of having several solutions, or a very hard one, which few published puzzles do."""
FITS_ANYHOW = 2.0
"""The cost of a ``?`` among readings with the same solution. A 7 that looks like one, and just
fits, is borne out by that."""
GUESSES = 25
"""The most readings to give the solver near the first. More rivals are first narrowed down."""
STAGE_WORK, STAGE_WORK_A_CELL = 500.0, 0.2
"""The most work for finding a solvable reading, for its rivals, and for the lines in its way. On a
large board it goes by the cells."""


@dataclass(frozen=True, eq=False)
class Solvable:
    choice: Choice
    checked: Checked
    free: tuple[Line, ...] = ()
    """Lines whose clues were left out to make it so."""
    deduced: tuple[Line, ...] = ()
    """Lines with a hidden number, which the solver was given as ``?``."""

    @cached_property
    def cost(self) -> float:
        several = SEVERAL_SOLUTIONS * (self.checked.verdict != "unique")
        return several + sum(one.cost for at, one in self.choice.items() if at not in self.free)

    @cached_property
    def unknown(self) -> int:
        return sum(run.length is None for one in self.choice.values() for run in one.clue)

    @cached_property
    def settled(self) -> Choice:
        """With what a solution makes of the hidden numbers, and of the lines that were left out."""
        settled = dict(self.choice)
        for solution in self.checked.solutions[:1]:
            for line in (*self.deduced, *self.free):
                if (clue := clue_of(line.of(solution))) != settled[line].clue:
                    boxes = () if line in self.free else settled[line].boxes
                    settled[line] = Option(settled[line].cost, clue, boxes)
        return settled

    @cached_property
    def clues(self) -> tuple[Clue, ...]:
        """Of each line. With one solution, a ``?`` and its true length make the same puzzle."""
        if self.checked.verdict == "unique":
            return tuple(clue_of(line.of(self.checked.solutions[0])) for line in self.choice)
        return tuple(option.clue for option in self.settled.values())

    @property
    def is_ambiguous(self) -> bool:
        """Whether the hidden numbers may have other lengths too. The totals settle a single one."""
        hidden = sum(run.length is None for at in self.deduced for run in self.choice[at].clue)
        return hidden > bool(self.checked.solutions) and self.checked.verdict != "unique"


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
        """The different puzzles that stand with every line, the likeliest first."""
        puzzles: dict[tuple[Clue, ...], Solvable] = {}
        for one in sorted(self.found, key=lambda one: one.cost + FITS_ANYHOW * one.unknown):
            if not one.free:
                puzzles.setdefault(one.clues, one)
        return sorted(puzzles.values(), key=lambda one: one.cost)

    def attempt(self, choice: Choice, free: Collection[Line] = (), work: float = QUICK) -> bool:
        key = (*free, *(option.clue for option in choice.values()))
        if key in self._tried or not self._candidates.uses_palette(choice):
            return False
        self._tried.add(key)
        checked = check(self._candidates.puzzle(choice), self._work, work, free)
        if checked.stands:
            priced, hidden = self._candidates.priced(choice), self._candidates.hidden_in(choice)
            self.found.append(Solvable(priced, checked, tuple(free), hidden))
        return checked.stands

    def first(self) -> bool:
        """The likeliest reading; or the same without its blots, which may be dots or ticks."""
        first = self._candidates.first
        return self.attempt(first, work=PATIENT) or self.attempt(self._candidates.known(first))

    def mend(self, hidden: Collection[Line] = (), *, briefly: bool = False) -> None:
        """Tries changes that balance the totals; then, unless ``briefly``, belief propagation."""
        self._begin()
        if (not hidden and self._guess(self._candidates, GUESSES)) or briefly:
            return
        for proposal in proposals(
            self._candidates, self._work, {*hidden, *self._candidates.unclued}
        ):
            if proposal.uses_palette(proposal.first):
                self.likeliest = self._candidates.priced(proposal.first)
            # More guesses would use up the work of further rounds, and often solve by luck.
            if self.attempt(self.likeliest, hidden) if hidden else self._guess(proposal, 1):
                return
            if self._must_stop:
                return

    def challenge(self, margin: float) -> None:
        """Tries every close neighbour of the best reading, and of any better one that turns up.

        One that there was no work left for counts as standing.
        """
        self._begin()
        self._guess_blanks_otherwise()
        leader = None
        while self.whole and leader is not self.whole[0]:
            leader = self.whole[0]
            lead = margin + SEVERAL_SOLUTIONS * (leader.checked.verdict != "unique")
            near = self._candidates.within(lead, leader.choice)
            rivals = balanced_near(near, leader.choice, lead, GUESSES + 1)
            if len(rivals) > GUESSES:
                rivals = balanced_near(narrowed(near, self._work), leader.choice, lead)
            for _, changes in rivals:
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

    def _guess_blanks_otherwise(self) -> None:
        """A clue that was only glimpsed, in a line first read as blank, may be any that fits."""
        for leader in self.whole[:1]:
            choice, first = leader.choice, self._candidates.first
            blank = [at for at, one in choice.items() if one.clue and not first[at].clue]
            if blank := [line for line in blank if choice[line].boxes]:
                puzzle = self._candidates.puzzle(choice)
                for grid in check(puzzle, self._work, QUICK, blank).solutions:
                    others = {at: Option(choice[at].cost, clue_of(at.of(grid)), ()) for at in blank}
                    self.attempt({**choice, **others})

    def _guess(self, ranking: Candidates, most: int) -> bool:
        if self.attempt(ranking.first):
            return True
        near = balanced_near(ranking, ranking.first, most=most)
        return any(
            not self._must_stop and self.attempt({**ranking.first, **changes})
            for _, changes in near
        )

    def _begin(self) -> None:
        rows, columns = self._candidates.sums
        allowed = max(STAGE_WORK, STAGE_WORK_A_CELL * len(rows) * len(columns))
        self._limit = self._work.spent + allowed

    @property
    def _must_stop(self) -> bool:
        return self._work.spent > self._limit or self._work.out_of_time
