"""One score, in nats, for every way to explain the picture. The lowest wins.

An explanation is a whole puzzle, or a cause for there being none. Both are drawn from the findings
on one hypothesis.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Cause, Triangles
from nonoscan.puzzle import Clue, Line, span
from nonoscan.vision.reader.check.candidates import Choice
from nonoscan.vision.reader.check.repair import Solvable, needed
from nonoscan.vision.reader.clues.blocks import KINDS
from nonoscan.vision.reader.clues.edges import edge_line, surprise
from nonoscan.vision.reader.clues.poses import lattice_side
from nonoscan.vision.reader.clues.ranking import Option
from nonoscan.vision.reader.clues.sight import TOUCHING
from nonoscan.vision.reader.evidence import PLAUSIBLE, Findings
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.moves import colour_credit, prior, sides_cost
from nonoscan.vision.reader.obstacles import Obstacle, obstacles

LUCK, LUCK_POWER = 0.55, 0.8
"""Clues of n cells have a solution by luck with a chance of about e ** -(0.55 n ** 0.8)."""
MOST_PARTIAL = 60.0
"""The most of that credit which clues without a solution are measured by."""
NO_CLUES = 16.0
"""The least that it is for numbers unlike clues, so that a bare lattice doesn't win by default."""
NO_FIELD, LIKE_A_FIELD = 8.0, 2.0
"""Without a solution, the cost of a field whose cells all have lower log-odds than these."""
UNCLEAR, ILLEGIBLE, MISPRINT = 8.0, 7.0, 9.5
"""Prior costs: several lines misread for no reason, the same for a reason, and one wrong number."""
FAR_FETCHED = 12.0
"""A solution that costs more than this was made up of stray numbers."""
FEW_PRINTED = LUCK * 9**LUCK_POWER
"""Clues that are taken from the board fit it anyway. Three printed lines each way must fit too."""
USUAL_LINES = 20
BLANK, REWRITTEN, REGROUPED = 6.0, 3.0, 3.0
"""The cost of a clue that isn't there; and what is added to a misprint that changes more than one
number, or only how digits are grouped."""
EXCUSED, UNSOLVED = 3.0, 5.0
"""Added to an obstacle's cost where the lines that it spares have a solution, and where not."""
LOST_EMPTY_LINES = 4.5
"""The most that a solution speaks against lost lines: they may have been empty."""
UNSEEN_LINE = 1.5
"""Added to the cost of one more empty line, as it looks from the smaller field."""
NUMBERED, COUNTED, ONE_NUMBER_EACH = 4.0, 2.0, 6.5
"""Prior costs of other games: lines numbered 1, 2, 3; totals that agree; one number to a line."""
LEGIBLE = 0.15
"""The most entropy of a clue that is plain to read."""
BY_LUCK, A_TRY = 4.0, 2.5
"""The prior cost of a misreading that has a solution, and how much less for each repaired line."""
STEADY, DRIFT = 0.3, 15.0
"""Cells by which clues may drift off their lines, and what each more says for such a misreading."""
NOT_FIXED = 30.0
FEWEST_SYMBOLS = 2


class Score(NamedTuple):
    layout: float
    clues: float
    prior: float
    puzzle: float

    def __str__(self) -> str:
        terms = ", ".join(f"{name} {value:.1f}" for name, value in self._asdict().items())
        return f"{sum(self):.1f} ({terms})"


@dataclass(frozen=True, eq=False)
class Explanation:
    findings: Findings
    score: Score
    regret: float
    """What it costs beyond a flawless reading. A neighbour can gain no more than this."""
    choice: Choice
    cause: Cause | None = None
    solvable: Solvable | None = None
    suspects: tuple[Line, ...] = ()

    @cached_property
    def total(self) -> float:
        return sum(self.score)

    @property
    def is_puzzle(self) -> bool:
        """Whether its clues are worth giving."""
        if self.cause == Cause("other-puzzle"):
            return False
        if self.findings.from_board and -self.score.puzzle < FEW_PRINTED:
            return False
        plausible = self.findings.candidates.likeness >= PLAUSIBLE and self.total < UNCLEAR
        solved = self.solvable is not None and self.score.puzzle < 0 and self.total < FAR_FETCHED
        return solved or plausible

    @cached_property
    def clues(self) -> tuple[tuple[str, tuple[tuple[int, int], ...]], ...]:
        """The puzzle, in a form that doesn't depend on what its colours are called."""
        names: dict[str, int] = {}
        return tuple(
            (line.kind, tuple((n, names.setdefault(ink, len(names))) for n, ink in option.clue))
            for line, option in self.choice.items()
        )


def explain(findings: Findings) -> list[Explanation]:
    scorer, repairs = _Scorer(findings), findings.repairs
    if _has_triangles(findings):
        return [scorer.another_game(Triangles("other-puzzle"))]
    found = [scorer.whole(solvable) for solvable in repairs.whole]
    if found:
        found += scorer.rivals(found[0])
    found += [scorer.without_lines(solvable) for solvable in repairs.found if solvable.free]
    return sorted([*found, *scorer.unsolved()], key=lambda one: one.total)


def _has_triangles(findings: Findings) -> bool:
    """They stand in both blocks. An app's arrows would stand one to a line."""
    counts = [block.symbols for block in findings.blocks]
    return all(sum(block) >= FEWEST_SYMBOLS and len(set(block)) > 1 for block in counts)


def layout_cost(findings: Findings, choice: Choice) -> float:
    edges = sum(
        surprise(findings.outermost(side, choice)) + surprise(-edge.next)
        for side, edge in findings.edges.items()
    )
    width, height = findings.layout.extent.size
    lacks = any(
        line.position >= (height if line.kind == "row" else width) for line in findings.fixes
    )
    return edges + NOT_FIXED * lacks


def base_cost(findings: Findings) -> float:
    """What all of a hypothesis's explanations cost, and its neighbours too."""
    layout = layout_cost(findings, findings.candidates.first)
    return layout + prior(findings.hypothesis) + float(findings.poses[0])


class _Scorer:
    def __init__(self, findings: Findings) -> None:
        self._findings, self._candidates = findings, findings.candidates
        self._entropy = float(np.mean([*findings.candidates.entropies.values()]))
        self._obstacles = list(obstacles(findings))

    def _credit(self, choice: Choice) -> float:
        """How unlikely a solution is by luck. Only lines with printed numbers count."""
        seen = (at for at, one in choice.items() if one.clue and self._candidates.first[at].clue)
        printed = [at for at in seen if at not in self._findings.from_board]
        rows = sum(line.kind == "row" for line in printed)
        return float(LUCK * (rows * (len(printed) - rows)) ** LUCK_POWER)

    def _scored(
        self, choice: Choice, *, clues: float, flaw: float, credit: float, colour: float
    ) -> Explanation:
        findings = self._findings
        seen = float(findings.poses[0]) + 2 * self._entropy + clues
        score = Score(
            layout_cost(findings, choice), seen, prior(findings.hypothesis) + flaw, -credit - colour
        )
        return Explanation(findings, score, base_cost(findings) + flaw - colour, choice)

    def _solved(self, solvable: Solvable, choice: Choice, flaw: float, share: float) -> Explanation:
        entropies = self._candidates.entropies
        clues = solvable.cost + sum(entropies[at] for at in choice if at not in solvable.free)
        credit, colour = share * self._credit(choice), colour_credit(self._findings, solvable)
        one = self._scored(choice, clues=clues, flaw=flaw, credit=credit, colour=colour)
        return replace(one, solvable=solvable, regret=one.regret + min(solvable.cost, MISPRINT))

    def whole(self, solvable: Solvable) -> Explanation:
        return self._solved(solvable, solvable.choice, 0, 1)

    def rivals(self, whole: Explanation) -> Iterator[Explanation]:
        """The ways in which a reading with a solution can still be no true puzzle."""
        candidates, credit = self._candidates, self._credit(whole.choice)

        def rival(cause: Cause, cost: float, lines: tuple[Line, ...]) -> Explanation:
            score = whole.score._replace(prior=whole.score.prior + cost)
            return replace(
                whole, score=score, regret=whole.regret + cost, cause=cause, suspects=lines
            )

        for line, option in whole.choice.items():
            if (seen := candidates.first[line]).clue != option.clue:
                cause, cost = self._excuse(
                    line, option.clue, legible=len(seen.clue) == len(option.clue)
                )
                # On a small board some repair may fit by luck, wherever the true fault lies.
                cost -= max(0, MISPRINT - 5.5 - credit / 5) * (cost >= MISPRINT)
                as_seen = {**whole.choice, line: seen}
                yield replace(rival(cause, cost - option.cost, (line,)), choice=as_seen)
        changed = sum(candidates.first[at].clue != one.clue for at, one in whole.choice.items())
        tries = A_TRY * (changed + self._findings.hypothesis.close_up * bool(changed))
        drift = DRIFT * max(0, max(block.drift for block in self._findings.blocks) - STEADY)
        yield rival(self._illegible(), max(BY_LUCK + 0.8 * credit - tries - drift, 0.1), ())
        for one in self._obstacles:
            luck = min(credit / 2, LOST_EMPTY_LINES) if one.at_edge else credit / 2
            if not (one.at_edge or changed):  # To balance, the crossing lines lost as much.
                others = [other.cost for other in self._obstacles if other.short != one.short]
                luck += max(0, min([BY_LUCK, *others]))
            yield rival(one.cause, max(one.cost + luck, 0.1), one.lines or self._last(one))
        own = self._findings.hypothesis
        for side, edge in self._findings.edges.items():
            grown = replace(own, extent=own.extent.grown(lattice_side(side, own.pose), 1))
            cost = UNSEEN_LINE - edge.next + prior(grown) - prior(own)
            yield rival(Cause("unclear"), max(cost, 0.1), (edge_line(self._findings.layout, side),))
        if all(map(candidates.counts_up, KINDS)):
            layout, sides = self._findings.layout, self._findings.hypothesis.upright_sides
            facing = min(layout.coverage(SIDES[SIDES.index(side) - 2]) for side in sides)
            yield rival(Cause("other-puzzle"), NUMBERED - 8 * facing - credit / 3, ())
        if all(len(option.clue) <= 1 for option in whole.choice.values()):
            # Games that count cells set their numbers on any side, so they don't pay for that.
            yield rival(Cause("other-puzzle"), ONE_NUMBER_EACH - sides_cost(own), ())

    def another_game(self, cause: Cause) -> Explanation:
        """Its clues count as much as a solution would, so that no misreading of them wins."""
        first = self._candidates.first
        one = self._scored(first, clues=0, flaw=0, credit=self._credit(first) + NO_CLUES, colour=0)
        return replace(one, cause=cause)

    def without_lines(self, solvable: Solvable) -> Explanation:
        clues = {line: needed(solvable, line) for line in solvable.free}
        read = self._candidates.first
        spoilt = [line for line, clue in clues.items() if clue != read[line].clue] or list(clues)
        excuses = {line: self._excuse(line, clues[line]) for line in spoilt}
        cause, cost = max(excuses.values(), key=lambda excuse: excuse[1])
        choice = {**solvable.choice} | {
            line: read[line] if clue in (None, read[line].clue) else Option(0, clue or (), ())
            for line, clue in clues.items()
        }
        one = self._solved(solvable, choice, cost, 1 - 2 * (len(clues) - 1) / len(choice))
        return replace(one, cause=cause, suspects=tuple(spoilt))

    def unsolved(self) -> Iterator[Explanation]:
        """The explanations that need no solution."""
        findings, candidates = self._findings, self._candidates
        choice, colour = findings.repairs.likeliest, colour_credit(findings, None)
        credit = min(self._credit(candidates.first), MOST_PARTIAL)
        odds = findings.layout.cells.foreseen_odds[findings.layout.extent.cells]
        no_field = NO_FIELD * float((odds < LIKE_A_FIELD).mean())

        def partial(cause: Cause, flaw: float, likeness: float) -> Explanation:
            share = (likeness - 0.5) * (credit if likeness > 0.5 else max(credit, NO_CLUES))
            one = self._scored(choice, clues=0, flaw=flaw + no_field, credit=share, colour=colour)
            return replace(one, cause=cause, regret=one.regret + UNSOLVED)

        cause = self._illegible()
        yield partial(
            cause, UNCLEAR if cause.cause == "unclear" else ILLEGIBLE, candidates.likeness
        )
        totals = dict(zip(KINDS, map(sum, candidates.sums), strict=True))
        for one in self._obstacles:
            likeness = candidates.likeness_of_part(one.short, lines_lost=one.at_edge)
            lacking = sum(totals.values()) > 2 * totals[one.short]
            flaw = max(one.cost, -2) + UNSOLVED + EXCUSED * (not lacking)
            yield replace(partial(one.cause, flaw, likeness), suspects=one.lines or self._last(one))
        other, lengths = Cause("other-puzzle"), [len(one.clue) for one in candidates.first.values()]
        if findings.repairs.whole and not findings.repairs.whole[0].cost > 2:
            return
        if any(map(candidates.counts_up, KINDS)):
            yield partial(other, COUNTED, 1.5)
        elif len(lengths) >= 10 and sum(count > 1 for count in lengths) <= len(lengths) // 20:
            if totals["row"] == totals["column"] > 0:
                yield partial(other, COUNTED, 1.4)
            elif self._entropy < LEGIBLE and min(candidates.likeness, len(lengths) / 20) < 0.8:
                yield partial(other, ONE_NUMBER_EACH, candidates.likeness)

    def _last(self, obstacle: Obstacle) -> tuple[Line, ...]:
        return tuple(line for line in self._candidates.options if line.kind == obstacle.short)[-1:]

    def _illegible(self) -> Cause:
        sight = self._findings.sight
        if sight.too_small:
            return Cause("too-small")
        return Cause("blurred" if self._entropy > LEGIBLE and sight.blurred else "unclear")

    def _excuse(
        self, line: Line, clue: Clue | None, *, legible: bool = False
    ) -> tuple[Cause, float]:
        """The cheapest reason for a line's clue to be other than it was read.

        Nothing covers a ``legible`` one: all its numbers were seen, and may be the needed ones.
        """
        seen, entropy = self._candidates.first[line].clue, self._candidates.entropies[line]
        cause = self._illegible()
        absent = Cause("covered") if cause.cause == "unclear" else cause
        if max(entropy, self._entropy) < LEGIBLE and cause.cause == "unclear":
            cause = Cause("misprint")
        # A large puzzle has no more misprints than a small one, so each of its lines has fewer.
        cost = MISPRINT + max(0, math.log(len(self._candidates.options) / USUAL_LINES))
        if clue is not None and _digits(seen) == _digits(clue):
            cause, cost = self._illegible(), cost + REGROUPED
        elif clue and (len(clue) != len(seen) or sum(map(tuple.__ne__, clue, seen)) > 1):
            overlong = span(seen) > self._findings.layout.extent.size[line.kind == "column"]
            cause, cost = self._illegible(), cost + REWRITTEN * (entropy < LEGIBLE or overlong)
        excuses = [(cause, cost)] if seen else [(absent, BLANK)]
        for one in self._obstacles:
            if legible and one.cause == Cause("covered"):
                continue
            leads = self._findings.blocks[line.kind == "column"].leads
            cut_number = one.cause.cause == "cut-off" and not one.at_edge
            touching = self._findings.sight.room[line] < TOUCHING
            if line in one.lines and (not cut_number or _cut_from(seen, clue, leads, touching)):
                excuses.append((one.cause, max(one.cost, -1) + EXCUSED))
        return min(excuses, key=lambda excuse: excuse[1])


def _digits(clue: Clue) -> list[tuple[str, str]]:
    return [(digit, run.color) for run in clue for digit in str(run.length)]


def _cut_from(seen: Clue, clue: Clue | None, leads: bool, touching: bool) -> bool:
    """Whether a cut would leave this much of the clue. It can spoil a number that it touches."""
    if clue is None:
        return True
    inner, whole = (_digits(one)[::-1] if leads else _digits(one) for one in (seen, clue))
    plain = len(_digits(seen[1:] if leads else seen[:-1])) if touching else len(inner)
    return inner[:plain] == whole[:plain]
