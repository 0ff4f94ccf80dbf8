"""The suspect lines and the causes of a reading that isn't trusted, the likeliest first."""

from collections.abc import Iterator
from typing import NamedTuple

from nonoscan.errors import Cause
from nonoscan.puzzle import Clue, Line, clue_text, span
from nonoscan.vision.reader.check.repair import needed
from nonoscan.vision.reader.clues.edges import edge_line
from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.layout.cells import FACING
from nonoscan.vision.reader.score import Explanation
from nonoscan.vision.reader.standings import Standing

CLOSE = 2.5
"""Where no whole puzzle leads, explanations within this many nats of the leader are told too."""
MOST_NAMED, MOST_CAUSES = 12, 3
HARD_TO_READ = 0.05
"""The entropy of a line whose second reading is about a twentieth as likely as its first."""
GOES_ON, IN_THE_WAY = "the field may go on beyond it", "the other clues have a solution without it"
SPOILT = {
    "cut-off": "it may be cut off by the edge of the image",
    "covered": "something may lie on it",
}


class Suspect(NamedTuple):
    line: Line
    reason: str
    suggested: Clue | None = None


def contenders(standing: Standing) -> list[Explanation]:
    """The explanations that stand against trusting a puzzle."""
    leader = standing.leader
    reach = leader.total + (CLOSE if leader.cause else MARGIN)
    return [leader] * bool(leader.cause) + [one for one in standing.rivals if one.total < reach]


def causes(standing: Standing) -> tuple[Cause, ...]:
    found = dict.fromkeys(one.cause for one in contenders(standing) if one.cause)
    named = [cause for cause in found if cause.cause != "unclear"]
    named = [
        one for one in named if one.side or all(o == one or o.cause != one.cause for o in named)
    ]
    if named and (standing.leader.cause or named[0]) != Cause("unclear"):
        return tuple(named[:MOST_CAUSES])
    return (Cause("too-small" if standing.leader.findings.sight.too_small else "unclear"),)


def suspects(standing: Standing) -> list[Suspect]:
    """At least one."""
    leader = standing.leader
    found: dict[Line, Suspect] = {}
    for one in contenders(standing):
        for suspect in _named_by(one, leader):
            found.setdefault(suspect.line, suspect)
    if not leader.solvable or not found:
        for suspect in _weak_lines(leader):
            found.setdefault(suspect.line, suspect)
    open_lines = [one for one in found.values() if one.line not in leader.findings.fixes]
    return open_lines[:MOST_NAMED] or [*found.values()][:1]


def _named_by(one: Explanation, leader: Explanation) -> Iterator[Suspect]:
    # A clue in another palette's colours can't be put into this puzzle.
    usable = one.findings.candidates.colors.keys() == leader.findings.candidates.colors.keys()
    if one.findings.layout.extent.size != leader.findings.layout.extent.size:
        yield from _other_size(one, leader) if not one.cause else ()
    elif one.cause:
        for suspect in (_spoilt(one, line) for line in one.suspects):
            yield suspect if usable else suspect._replace(suggested=None)
    elif differing := [at for at in one.choice if _lengths(one, at) != _lengths(leader, at)]:
        for line in differing:
            clue = one.choice[line].clue
            advice = clue if usable else None
            yield Suspect(line, f"it may be {clue_text(clue)}, which works too", advice)
    else:
        yield Suspect(_least_clear(leader), "two of the colours are hard to tell apart")


def _lengths(one: Explanation, line: Line) -> list[int]:
    return [run.length for run in one.choice[line].clue]


def _spoilt(one: Explanation, line: Line) -> Suspect:
    assert one.cause
    seen = one.findings.candidates.first[line].clue
    clue = needed(one.solvable, line) if one.solvable else None
    fitting = f"the other clues would fit {clue_text(clue or ())}"
    reason = SPOILT.get(one.cause.cause)
    if clue is None or clue == seen:
        free = one.solvable is None or one.solvable.free
        return Suspect(line, reason or (IN_THE_WAY if free else GOES_ON))
    return Suspect(
        line,
        f"{reason}; {fitting}" if reason else f"it reads {clue_text(seen)}, but {fitting}",
        clue,
    )


def _other_size(one: Explanation, leader: Explanation) -> Iterator[Suspect]:
    """Names the edge that is the least sure in the direction that would give the other size."""
    layout, edges = leader.findings.layout, leader.findings.edges
    sizes = zip(one.findings.layout.extent.size, layout.extent.size, strict=True)
    for (theirs, ours), sides in zip(sizes, FACING, strict=True):
        if theirs > ours:
            side = max(sides, key=lambda side: edges[side].next)
            yield Suspect(edge_line(layout, side), GOES_ON)
        elif theirs < ours:
            side = min(sides, key=lambda side: leader.findings.outermost(side, leader.choice))
            yield Suspect(edge_line(layout, side), "it may lie outside the field")


def _least_clear(one: Explanation) -> Line:
    entropies = one.findings.candidates.entropies
    return max(entropies, key=entropies.__getitem__)


def _weak_lines(leader: Explanation) -> Iterator[Suspect]:
    candidates = leader.findings.candidates
    puzzle, entropies = candidates.puzzle(leader.choice), candidates.entropies
    for line in puzzle.lines():
        if span(clue := puzzle.clue(line)) > (cells := puzzle.length(line)):
            yield Suspect(line, f"{clue_text(clue)} doesn't fit in {cells} cells")
    if leader.suspects:
        return
    for line in sorted(entropies, key=lambda line: -entropies[line]):
        if entropies[line] > HARD_TO_READ:
            yield Suspect(line, "it is hard to read")
    yield Suspect(
        _least_clear(leader), "the clues can't be confirmed, and this one is the least clear"
    )
