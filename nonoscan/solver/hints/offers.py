"""What one line yields, and how far each tier of techniques gets with it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, UNTOUCHED, Clue, Line
from nonoscan.solver import solve_line
from nonoscan.solver.hints.rules import RULES
from nonoscan.solver.hints.steps import Technique, Tier
from nonoscan.solver.hints.view import LineView, count_filled

REMEMBERED_LINES = 10_000
"""A maker grades many puzzles that differ in a few cells, and so meets the same lines again."""


class Finding(NamedTuple):
    """A step without its reason."""

    technique: Technique
    tier: Tier
    changes: Mapping[int, str]


class Offer(NamedTuple):
    """A line with its marks now, and ``after`` all that its clue forces."""

    line: Line
    clue: Clue
    before: str
    after: str

    @property
    def changes(self) -> dict[int, str]:
        return {at: mark for at, mark in enumerate(self.after) if mark != self.before[at]}

    @property
    def size(self) -> int:
        """How many cells it settles."""
        return self.before.count(UNTOUCHED) - self.after.count(UNTOUCHED)

    @property
    def fills(self) -> int:
        return count_filled(self.after) - count_filled(self.before)

    @property
    def is_bookkeeping(self) -> bool:
        """Whether every run is there, so that all that is left is to cross out the rest."""
        return UNTOUCHED not in self.after and not self.fills

    @property
    def tier(self) -> Tier:
        """The thought that it takes to get all that the line yields."""
        return next(filter(self.is_finished_by, Tier))

    def is_finished_by(self, tier: Tier) -> bool:
        return self.settles(tier) == self.size

    def settles(self, tier: Tier) -> int:
        return sum(len(finding.changes) for finding in self.findings(tier))

    def findings(self, tier: Tier) -> tuple[Finding, ...]:
        """All that the techniques up to a tier settle, each cell once."""
        return remembered_findings(self.clue, self.before, self.after, tier)


def offer_of(line: Line, clue: Clue | None, cells: str) -> Offer | None:
    """None if the line settles no cell, or if its marks break its clue."""
    if clue is None:
        return None
    after = UNTOUCHED in cells and solve_line(clue, cells)
    return Offer(line, clue, cells, after) if after and after != cells else None


@lru_cache(REMEMBERED_LINES)
def remembered_findings(clue: Clue, cells: str, after: str, tier: Tier) -> tuple[Finding, ...]:
    easier = remembered_findings(clue, cells, after, Tier(tier - 1)) if tier > Tier.GLANCE else ()
    found = list(easier)
    left = {at: mark for at, mark in enumerate(after) if mark != cells[at]}
    for finding in found:
        for offset in finding.changes:
            del left[offset]
    if tier is Tier.CASES:
        return (*found, Finding(Technique.CASE_ANALYSIS, tier, left)) if left else tuple(found)
    while left:
        view = LineView(clue, "".join(UNTOUCHED if at in left else m for at, m in enumerate(after)))
        known = len(found)
        for rule in RULES:
            if rule.tier > tier or not left:
                break
            if len(found) > known and UNTOUCHED not in after and {*left.values()} == {CROSSED}:
                break  # The line is finished, which is easier to see than what comes next.
            for _, changes in rule.find(view):
                if new := {at: left.pop(at) for at in changes if at in left}:
                    found.append(Finding(rule.technique, rule.tier, new))
        if len(found) == known:
            break
    return tuple(found)
