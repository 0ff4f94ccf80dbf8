"""How hard a puzzle is for a person: by its hardest technique, and by its bottlenecks.

The walk-through goes in rounds. All lines look at the same board, so turning or mirroring a puzzle
changes nothing, and a large one takes no more rounds than a small one that unfolds alike.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import Cell, Line, Puzzle
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.offers import Finding, Offer
from nonoscan.solver.hints.prover import Ambiguous, Prover
from nonoscan.solver.hints.solutions import blank
from nonoscan.solver.hints.steps import Technique, Tier

Level = Literal["easy", "medium", "hard", "expert", "ambiguous"]

LINES_PER_STEP = 5
"""A round is a bottleneck if the player must look through this many lines for each with a step."""

MEDIUM_BOTTLENECKS = 4
"""With this many, a puzzle is medium although each step is seen at a glance."""

HARD_BOTTLENECKS = 12
"""With this many, a puzzle that needs pushing is hard."""


@dataclass(frozen=True)
class Difficulty:
    """A puzzle's grade, from the walk-through that always takes the easiest steps.

    ``technique`` is the hardest one used, or None if there is nothing to do, and ``techniques``
    counts the steps of each. ``pushing_steps`` are those that need the runs pushed around the
    marks, and ``bottlenecks`` the rounds in which few lines offer a step. The length, ``steps``,
    has no part in the level. Unless ``complete``, the walk stopped short, because time ran out or
    the puzzle has several solutions, and the figures are for the part that was walked.
    """

    level: Level
    technique: str | None
    steps: int
    pushing_steps: int
    techniques: Mapping[str, int] = field(hash=False)
    complete: bool
    bottlenecks: int = 0

    def __str__(self) -> str:
        if self.level == "ambiguous":
            return "ambiguous (several solutions)"
        length = f"{'' if self.complete else 'at least '}{self.steps} step{'s' * (self.steps != 1)}"
        if not self.technique:
            return f"{self.level} ({length})"
        pushing = ", with pushing" * (self.pushing_steps > 0)
        bottlenecks = f"{self.bottlenecks or 'no'} bottleneck{'s' * (self.bottlenecks != 1)}"
        hardest = f"hardest technique: {self.technique}{pushing}"
        return f"{self.level} ({hardest}; {bottlenecks}; length: {length})"


def grade(puzzle: Puzzle, *, timeout: float | None = 60) -> Difficulty:
    """Raises ``NoSolutionError``, or ``TimeLimitError`` if time ends before the level is known."""
    deadline = Deadline(timeout)
    prover, walk, finished = Prover(puzzle, deadline), _Walk(puzzle), False
    try:
        prover.check(blank(puzzle))
        finished = walk.to_the_end(prover, deadline)
    except TimeLimitError:
        if prover.verdict != "multiple" and not prover.needs_supposing:
            raise TimeLimitError(
                f"couldn't grade the puzzle within {timeout:g} s; allow more time with --timeout"
            ) from None
    in_order = [technique for technique in Technique if walk.used[technique]]
    hardest = in_order[-1] if in_order else None
    ambiguous = prover.verdict == "multiple"
    if prover.needs_supposing and hardest != Technique.SEARCH and not ambiguous:
        hardest = Technique.CONTRADICTION
    return Difficulty(
        "ambiguous" if ambiguous else _level(hardest, walk.pushing, walk.bottlenecks),
        hardest.value if hardest else None,
        walk.used.total(),
        walk.pushing,
        {technique.value: walk.used[technique] for technique in in_order},
        finished and not ambiguous,
        walk.bottlenecks,
    )


def _level(hardest: Technique | None, pushing_steps: int, bottlenecks: int) -> Level:
    if hardest in (Technique.CONTRADICTION, Technique.SEARCH):
        return "expert"
    if hardest in (Technique.CASE_ANALYSIS, Technique.CROSSING_COLORS):
        return "hard"
    if pushing_steps:
        return "hard" if bottlenecks >= HARD_BOTTLENECKS else "medium"
    return "medium" if bottlenecks >= MEDIUM_BOTTLENECKS else "easy"


class _Walk:
    """Solves a puzzle round by round, and counts what that takes."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.used: Counter[Technique] = Counter()
        self.pushing = self.bottlenecks = 0
        self._board = Board(puzzle, blank(puzzle))

    def to_the_end(self, prover: Prover, deadline: Deadline) -> bool:
        """Whether it got there. With several solutions, it stops where the lines do."""
        board = self._board
        while not board.is_solved():
            deadline.check()
            if finished := [offer for offer in board.offers() if offer.is_bookkeeping]:
                self._take((offer.line, [_crossing_out(offer)]) for offer in finished)
            offers = board.offers()
            self.bottlenecks += len(offers) * LINES_PER_STEP <= board.unfinished()
            if offers:
                self._take(_easiest(offers))
                continue
            step = prover.beyond_lines(board.marks, past_ambiguity=False)
            if isinstance(step, Ambiguous):
                return False
            self.used[step.technique] += 1
            board.mark(step.cells)
        return True

    def _take(self, found: Iterable[tuple[Line, Iterable[Finding]]]) -> None:
        """A finding is a step unless the lines before it have settled all of its cells."""
        cells: dict[Cell, str] = {}
        for line, findings in found:
            for technique, tier, changes in findings:
                known = len(cells)
                for offset, value in changes.items():
                    cells[line.cell(offset)] = value
                if len(cells) > known:
                    self.used[technique] += 1
                    self.pushing += tier is Tier.PUSHING
        self._board.mark(cells)


def _crossing_out(finished: Offer) -> Finding:
    technique = Technique.FINISHED_LINE if finished.clue else Technique.EMPTY_LINE
    return Finding(technique, Tier.GLANCE, finished.changes)


def _easiest(offers: list[Offer]) -> list[tuple[Line, tuple[Finding, ...]]]:
    """All that is seen at a glance. Failing that, harder thought only where it pays best."""
    if found := [(each.line, seen) for each in offers if (seen := each.findings(Tier.GLANCE))]:
        return found
    tier = Tier.PUSHING if any(offer.findings(Tier.PUSHING) for offer in offers) else Tier.CASES
    most = max(offer.settles(tier) for offer in offers)
    return [(offer.line, offer.findings(tier)) for offer in offers if offer.settles(tier) == most]
