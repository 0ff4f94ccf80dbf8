"""The techniques that work on one line.

A rule yields what it finds, each with the reason for it. Most come twice: first as they are seen
at a glance, and then with the runs pushed around the marks, which takes a person much longer.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, UNTOUCHED, Line, span
from nonoscan.solver import solve_line
from nonoscan.solver.hints import steps
from nonoscan.solver.hints.cases import case_analysis
from nonoscan.solver.hints.places import packed
from nonoscan.solver.hints.steps import Basis, Block, LineReason, LineStep, Technique, Tier
from nonoscan.solver.hints.view import LineView, count_filled

Findings = Iterator[tuple[LineReason, dict[int, str]]]
BlockRule = Callable[[LineView, list[Block]], Findings]


def _empty_line(view: LineView) -> Findings:
    if not view.clue:
        yield steps.EmptyLine(), view.marking(0, len(view.cells), CROSSED)


def _full_line(view: LineView) -> Findings:
    cells, runs = view.part
    clue = view.clue[runs.start : runs.stop]
    if span(clue) == len(cells):
        changes = view.marking(cells.start, cells.stop, CROSSED)
        for place, run in zip(packed(clue, cells.start), clue, strict=True):
            changes |= view.marking(place.start, place.stop, run.color)
        yield steps.FullLine(), changes


def _overlap_by_counting(view: LineView) -> Findings:
    cells, runs = view.part
    clue = view.clue[runs.start : runs.stop]
    slack = len(cells) - span(clue)
    places = zip(runs, packed(clue, cells.start), strict=True)
    long_enough = ((run, at) for run, at in places if len(at) > slack)
    return _overlap(
        view, ((run, at, range(at.start + slack, at.stop + slack)) for run, at in long_enough)
    )


def _overlap_by_pushing(view: LineView) -> Findings:
    earliest, latest = view.pushed
    return _overlap(view, ((run, earliest[run], latest[run]) for run in view.part.runs))


def _overlap(view: LineView, slides: Iterable[tuple[int, range, range]]) -> Findings:
    helpful = []
    changes: dict[int, str] = {}
    for run, earliest, latest in slides:
        if covered := view.marking(latest.start, earliest.stop, view.clue[run].color):
            helpful.append(steps.Slide(run, earliest, latest))
            changes |= covered
    yield steps.Overlap(tuple(helpful)), changes


def _finished_line(view: LineView) -> Findings:
    """Blocks that match the clue are not enough: a run of unknown length may still grow."""
    has_enough = count_filled(view.cells) >= sum(view.shortest)
    if has_enough and solve_line(view.clue, view.cells) == view.cells.replace(UNTOUCHED, CROSSED):
        yield steps.FinishedLine(), view.marking(0, len(view.cells), CROSSED)


def _finished_run(view: LineView, blocks: list[Block]) -> Findings:
    for block in blocks:
        if view.most(block.runs) == len(block.cells):
            before = _closing(view, block, block.cells.start - 1, -1)
            yield steps.FinishedRun(block), before | _closing(view, block, block.cells.stop, 1)


def _closing(view: LineView, block: Block, offset: int, direction: int) -> dict[int, str]:
    """The cross beside a run that is known to end there."""
    needed = view.needs_cross(block.runs, direction)
    return view.marking(offset, offset + 1, CROSSED) if needed else {}


def _edge(view: LineView, blocks: list[Block]) -> Findings:
    for block in blocks:
        cells, color = block.cells, view.cells[block.cells.start]
        least = view.least(block.runs)
        exact = least == view.most(block.runs)
        room = view.room(cells)
        if changes := view.marking(cells.stop, room.start + least, color):
            if exact and cells.start == room.start:
                changes |= _closing(view, block, room.start + least, 1)
            yield steps.Edge(block, room, "start"), changes
        if changes := view.marking(room.stop - least, cells.start, color):
            if exact and cells.stop == room.stop:
                changes |= _closing(view, block, room.stop - least - 1, -1)
            yield steps.Edge(block, room, "end"), changes


def _small_gap(view: LineView) -> Findings:
    cells, runs = view.part
    for gap in view.gaps:
        if len(gap) < view.least(runs):
            reason = steps.SmallGap(gap, tuple(runs), Basis.REMAINING)
        elif gap.start == cells.start and len(gap) < view.shortest[runs[0]]:
            reason = steps.SmallGap(gap, (runs[0],), Basis.FIRST)
        elif gap.stop == cells.stop and len(gap) < view.shortest[runs[-1]]:
            reason = steps.SmallGap(gap, (runs[-1],), Basis.LAST)
        else:
            continue
        yield reason, view.marking(gap.start, gap.stop, CROSSED)


def _small_gap_by_reach(view: LineView) -> Findings:
    for gap in view.gaps:
        runs = tuple(run for run in view.part.runs if gap.start in view.reach(run))
        if runs and len(gap) < view.least(runs):
            yield steps.SmallGap(gap, runs, Basis.REACH), view.marking(gap.start, gap.stop, CROSSED)


def _joining(view: LineView, blocks: list[Block]) -> Findings:
    for first, second in pairwise(blocks):
        if len(first.runs) == 1 and first.runs == second.runs:
            color = view.cells[first.cells.start]
            changes = view.marking(first.cells.stop, second.cells.start, color)
            yield steps.Joining(first, second), changes


def _splitting(view: LineView, blocks: list[Block]) -> Findings:
    for first, second in pairwise(blocks):
        between, color = first.cells.stop, view.cells[first.cells.start]
        if second.cells.start != between + 1 or view.cells[second.cells.start] != color:
            continue
        # A single cell of another colour would keep the blocks apart as well as a cross.
        if any(view.shortest[run] == 1 and view.clue[run].color != color for run in view.part.runs):
            continue
        for block, neighbor in (first, second), (second, first):
            if second.cells.stop - first.cells.start > view.most(block.runs):
                changes = view.marking(between, between + 1, CROSSED)
                yield steps.Splitting(block, neighbor.cells), changes


def _tethered(view: LineView, blocks: list[Block]) -> Findings:
    cells, runs = view.part
    for block in blocks:
        length = view.longest[block.runs[0]]
        changes: dict[int, str] = {}
        if block.runs == (runs[0],):
            changes |= view.marking(cells.start, block.cells.stop - length, CROSSED)
        if block.runs == (runs[-1],):
            changes |= view.marking(block.cells.start + length, cells.stop, CROSSED)
        yield steps.Tethered(block), changes


def _unreached(view: LineView) -> Findings:
    cells, runs = view.part
    for following in range(runs.start, runs.stop + 1):
        start = view.reach(following - 1).stop if following - 1 in runs else cells.start
        stop = view.reach(following).start if following in runs else cells.stop
        yield steps.Unreached(following), view.marking(start, stop, CROSSED)


def _at_a_glance(rule: BlockRule, view: LineView) -> Findings:
    return rule(view, view.blocks)


def _by_reach(rule: BlockRule, view: LineView) -> Findings:
    return rule(view, view.blocks_by_reach)


class Rule(NamedTuple):
    technique: Technique
    find: Callable[[LineView], Findings]
    tier: Tier = Tier.GLANCE

    def apply(self, line: Line, view: LineView) -> LineStep | None:
        """The finding that settles the most cells of a line that no earlier rule helps with."""
        found = [finding for finding in self.find(view) if finding[1]]
        if not found:
            return None
        reason, changes = max(found, key=lambda finding: len(finding[1]))
        pushed = view.pushed if self.tier is Tier.PUSHING else None
        ordered = dict(sorted(changes.items()))
        return LineStep(self.technique, line, view.cells, view.part, reason, ordered, pushed)


OVERLAP_BY_PUSHING = Rule(Technique.OVERLAP, _overlap_by_pushing, Tier.PUSHING)

RULES = (
    Rule(Technique.EMPTY_LINE, _empty_line),
    Rule(Technique.FULL_LINE, _full_line),
    Rule(Technique.OVERLAP, _overlap_by_counting),
    Rule(Technique.FINISHED_LINE, _finished_line),
    Rule(Technique.FINISHED_RUN, partial(_at_a_glance, _finished_run)),
    Rule(Technique.EDGE, partial(_at_a_glance, _edge)),
    Rule(Technique.SMALL_GAP, _small_gap),
    Rule(Technique.JOINING, partial(_at_a_glance, _joining)),
    Rule(Technique.SPLITTING, partial(_at_a_glance, _splitting)),
    Rule(Technique.OUT_OF_REACH, partial(_at_a_glance, _tethered)),
    OVERLAP_BY_PUSHING,
    Rule(Technique.FINISHED_RUN, partial(_by_reach, _finished_run), Tier.PUSHING),
    Rule(Technique.EDGE, partial(_by_reach, _edge), Tier.PUSHING),
    Rule(Technique.SMALL_GAP, _small_gap_by_reach, Tier.PUSHING),
    Rule(Technique.SPLITTING, partial(_by_reach, _splitting), Tier.PUSHING),
    Rule(Technique.OUT_OF_REACH, _unreached, Tier.PUSHING),
    Rule(Technique.CASE_ANALYSIS, case_analysis, Tier.CASES),
)
"""From the easiest to the hardest. The last finds every cell that one line can settle."""
