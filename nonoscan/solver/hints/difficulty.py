"""How hard a puzzle is for a person: by its hardest technique, and the length of the walk."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import Puzzle
from nonoscan.solver.hints.coach import Coach
from nonoscan.solver.hints.steps import CellStep, LineStep, Technique

Level = Literal["easy", "medium", "hard", "expert", "ambiguous"]

MOST_EASY_STEPS = 200
"""About a 20x20 picture. A longer walk is tiring even if each step is seen at a glance."""

MOST_MEDIUM_STEPS = 500


@dataclass(frozen=True)
class Difficulty:
    """A puzzle's grade, from the walk-through that always takes the easiest step.

    ``technique`` is the hardest one used, or None if there is nothing to do, and ``techniques``
    counts the steps of each. ``pushing_steps`` are those that need the runs pushed around the
    marks. Unless ``complete``, the walk stopped short, because time ran out or the puzzle has
    several solutions, and the figures are for the part that was walked.
    """

    level: Level
    technique: str | None
    steps: int
    pushing_steps: int
    techniques: Mapping[str, int] = field(hash=False)
    complete: bool

    def __str__(self) -> str:
        if self.level == "ambiguous":
            return "ambiguous (several solutions)"
        steps = f"{'' if self.complete else 'at least '}{self.steps} step{'s' * (self.steps != 1)}"
        hardest = f", hardest technique: {self.technique}" if self.technique else ""
        return f"{self.level} ({steps}{hardest})"


def grade(puzzle: Puzzle, *, timeout: float | None = 60) -> Difficulty:
    """Raises ``NoSolutionError``, or ``TimeLimitError`` if time ends before the level is known."""
    coach = Coach(puzzle, None, timeout)
    used: Counter[Technique] = Counter()
    pushing, finished = 0, False
    try:
        for advice in coach.walk(past_ambiguity=False):
            if isinstance(advice, LineStep | CellStep):
                used[advice.technique] += 1
                pushing += isinstance(advice, LineStep) and advice.pushed is not None
        finished = True
    except TimeLimitError:
        if coach.verdict != "multiple" and not coach.needs_supposing:
            raise TimeLimitError(
                f"couldn't grade the puzzle within {timeout:g} s; allow more time with --timeout"
            ) from None
    in_order = [technique for technique in Technique if used[technique]]
    hardest = in_order[-1] if in_order else None
    ambiguous = coach.verdict == "multiple"
    if coach.needs_supposing and hardest != Technique.SEARCH and not ambiguous:
        hardest = Technique.CONTRADICTION
    return Difficulty(
        "ambiguous" if ambiguous else _level(hardest, used.total(), pushing),
        hardest.value if hardest else None,
        used.total(),
        pushing,
        {technique.value: used[technique] for technique in in_order},
        complete=finished and not ambiguous,
    )


def _level(hardest: Technique | None, steps: int, pushing_steps: int) -> Level:
    if hardest in (Technique.CONTRADICTION, Technique.SEARCH):
        return "expert"
    if hardest in (Technique.CASE_ANALYSIS, Technique.CROSSING_COLORS) or steps > MOST_MEDIUM_STEPS:
        return "hard"
    return "medium" if pushing_steps or steps > MOST_EASY_STEPS else "easy"
