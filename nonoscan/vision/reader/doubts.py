"""The causes and the suspect lines of a reading that isn't trusted, the likeliest first."""

from collections.abc import Iterator
from typing import NamedTuple

from nonoscan.errors import Cause, CauseName, Triangles
from nonoscan.puzzle import Clue, Line, clue_text, is_known, span
from nonoscan.vision.reader.check.repair import Solvable
from nonoscan.vision.reader.clues.sight import NEXT_NUMBER
from nonoscan.vision.reader.evidence import MARGIN, Findings
from nonoscan.vision.reader.field.sides import COVERED, CUT, as_shown, edge_line
from nonoscan.vision.reader.verdict.judging import Judged, has_triangles
from nonoscan.vision.reader.verdict.places import TRUSTED, Place

WORTH_TELLING = 0.3
"""A cause or a side is told if it has this share of the likeliest one's chance."""
NOTICEABLE = (1 - TRUSTED) / 4
"""A chance that goes some way to making a reading doubtful."""
MOST_NAMED, MOST_CAUSES = 12, 3
GLIMPSED = 0.05
"""The least chance of a cut or a cover at some side, for it to be a second cause."""
HARD_TO_READ = 0.05
"""The entropy of a line whose second reading is about a twentieth as likely as its first."""
MISHAPS = {"cut-off": CUT, "covered": COVERED}
SPOILT = {
    "cut-off": "it may be cut off by the edge of the image",
    "covered": "something may lie on it",
}
MISPLACED = {1: "the field may go on beyond it", -1: "it may lie outside the field"}


class Suspect(NamedTuple):
    line: Line
    reason: str
    suggested: Clue | None = None


def causes(one: Judged) -> tuple[Cause, ...]:
    if has_triangles(one.findings):
        return (Triangles("other-puzzle"),)
    names = sorted(one.causes, key=one.causes.__getitem__, reverse=True)
    told = [name for name in names if one.causes[name] > WORTH_TELLING * one.causes[names[0]]]
    if told[0] == "unclear" and _lacks_a_clue(one.findings):
        told = ["covered"]
    told = told[:1] + [name for name in told[1:] if _adds_something(one.findings, name)]
    return tuple(cause for name in told for cause in _with_sides(one.findings, name))[:MOST_CAUSES]


def _adds_something(findings: Findings, name: CauseName) -> bool:
    """Beside a likelier cause, a cut or a cover needs some side that looks like it."""
    if name not in MISHAPS:
        return name != "unclear"
    return any(edge.mishaps[MISHAPS[name]] > GLIMPSED for edge in findings.edges.values())


def _lacks_a_clue(findings: Findings) -> bool:
    """Whether the clues have a solution but for lines that show no number, or a blot."""
    free, first = findings.solvable.free if findings.solvable else (), findings.candidates.first
    return bool(free) and not any(first[line].clue and is_known(first[line].clue) for line in free)


def _with_sides(findings: Findings, name: CauseName) -> Iterator[Cause]:
    if name not in MISHAPS:
        yield Cause(name)
        return
    chances = {side: edge.mishaps[MISHAPS[name]] for side, edge in findings.edges.items()}
    for side in sorted(chances, key=chances.__getitem__, reverse=True):
        on_clues = name == "covered" and findings.edges[side].signs["has clues"]
        cause = Cause(name, None if on_clues else as_shown(findings.layout, side))
        if chances[side] >= WORTH_TELLING * max(chances.values()):
            yield cause
        if on_clues:
            return


def suspects(place: Place, told: tuple[Cause, ...]) -> list[Suspect]:
    """At least one."""
    findings = place.leader.findings
    named = [*_in_the_way(findings), *_rivalled(place), *_ambiguous(findings)]
    if not findings.solvable or not named:
        named += _at_a_mishap(findings, told)
    if findings.repairs.whole or not named:
        named += _at_an_edge(findings)
    if not findings.solvable or not named:
        named += _weak_lines(findings)
    first: dict[Line, Suspect] = {}
    for suspect in named:
        first.setdefault(suspect.line, suspect)
    open_lines = [one for one in first.values() if one.line not in findings.fixes]
    return open_lines[:MOST_NAMED] or named[:1]


def _mishap(findings: Findings, line: Line) -> str | None:
    if findings.sight.hidden[line] > 0.5:
        return SPOILT["covered"]
    return SPOILT["cut-off"] if line in findings.sight.unseen else None


def _in_the_way(findings: Findings) -> Iterator[Suspect]:
    """Lines that had to be changed or left out before the clues had a solution."""
    first, whole = findings.candidates.first, findings.repairs.whole
    for solvable in whole[:1] or findings.repairs.found:
        changed = [at for at, one in solvable.settled.items() if one.clue != first[at].clue]
        for line in changed if whole else [at for at in solvable.free if at in changed]:
            clue, reason = solvable.settled[line].clue, _mishap(findings, line)
            start = f"{reason};" if reason else f"it reads {clue_text(first[line].clue)}, but"
            yield Suspect(line, f"{start} the other clues would fit {clue_text(clue)}", clue)
        if not set(changed) & set(solvable.free):
            for line in solvable.free:
                reason = _mishap(findings, line) or "the other clues have a solution without it"
                yield Suspect(line, reason)


def _ambiguous(findings: Findings) -> Iterator[Suspect]:
    for solvable in findings.repairs.whole[:1]:
        for line in solvable.deduced if solvable.is_ambiguous else ():
            yield Suspect(line, "a number is hidden, and the other clues leave it open")


def _rivalled(place: Place) -> Iterator[Suspect]:
    """Lines in which another reading of the same size differs, which has a solution too."""
    findings, whole = place.leader.findings, place.leader.findings.repairs.whole
    rivals: list[tuple[Solvable, Findings]] = [
        (one, findings) for one in whole[1:] if one.cost < whole[0].cost + MARGIN
    ]
    rivals += [
        (one.findings.repairs.whole[0], one.findings)
        for one in place.rivals
        if one.chance > WORTH_TELLING * place.leader.chance
    ]
    for solvable, theirs in rivals:
        if theirs.layout.extent.size != findings.layout.extent.size:
            continue
        # A clue in another palette's colours can't be put into this puzzle.
        usable = theirs.candidates.colors.keys() == findings.candidates.colors.keys()
        differing = {
            line: one.clue
            for line, one in solvable.settled.items()
            if [run.length for run in one.clue]
            != [run.length for run in findings.choice[line].clue]
        }
        for line, clue in differing.items():
            reason = f"it may be {clue_text(clue)}, which works too"
            yield Suspect(line, reason, clue if usable else None)
        if not differing:
            yield Suspect(_least_clear(findings), "two of the colours are hard to tell apart")


def _at_a_mishap(findings: Findings, told: tuple[Cause, ...]) -> Iterator[Suspect]:
    sight = findings.sight
    for name, shown in (cause for cause in told if cause.cause in MISHAPS):
        sides = [side for side in findings.edges if as_shown(findings.layout, side) == shown]
        if not sides:
            lines = [line for line in sight.hidden if sight.hidden[line] > WORTH_TELLING]
            lines.sort(key=sight.hidden.__getitem__, reverse=True)
        elif findings.edges[sides[0]].signs["has clues"]:
            kind = "row" if sides[0] in ("left", "right") else "column"
            lines = [at for at in sight.room if at.kind == kind and sight.room[at] < NEXT_NUMBER]
            lines.sort(key=sight.room.__getitem__)
        else:
            lines = [edge_line(findings.layout, sides[0])]
        yield from (Suspect(line, SPOILT[name]) for line in lines)


def _at_an_edge(findings: Findings) -> Iterator[Suspect]:
    steps = [
        (edge.steps[step], side, step)
        for side, edge in findings.edges.items()
        for step in MISPLACED
    ]
    for chance, side, step in sorted(steps, reverse=True):
        if chance > NOTICEABLE:
            yield Suspect(edge_line(findings.layout, side), MISPLACED[step])


def _least_clear(findings: Findings) -> Line:
    entropies = findings.candidates.entropies
    return max(entropies, key=entropies.__getitem__)


def _weak_lines(findings: Findings) -> Iterator[Suspect]:
    puzzle, entropies = findings.candidates.puzzle(findings.choice), findings.candidates.entropies
    for line, (_, clue, _) in findings.choice.items():
        if span(clue) > (cells := puzzle.length(line)):
            yield Suspect(line, f"{clue_text(clue)} doesn't fit in {cells} cells")
    for line in sorted(entropies, key=lambda line: -entropies[line]):
        if entropies[line] > HARD_TO_READ:
            yield Suspect(line, "it is hard to read")
    yield Suspect(
        _least_clear(findings), "the clues can't be confirmed, and this one is the least clear"
    )
