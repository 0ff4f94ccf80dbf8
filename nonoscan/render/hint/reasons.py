"""Why a step in one line is right, in plain words: one function for each kind of reason."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import Any

from nonoscan.puzzle import CROSSED, is_known, least_filled, span
from nonoscan.render.hint.diagrams import MOST_CASES_SHOWN
from nonoscan.render.hint.line import LineTerms
from nonoscan.render.hint.phrases import Names, by_value, capitalized, counted, numbered
from nonoscan.solver.hints import steps
from nonoscan.solver.hints.steps import Basis, LineStep


def action_for(names: Names, changes: Mapping[int, str]) -> str:
    """``fill cells 4 to 6; cross out cell 9``."""
    return "; ".join(names.command(value, numbered(at)) for value, at in by_value(changes).items())


def reasons_for(names: Names, steps: Iterable[LineStep], said: Sequence[str] = ()) -> Iterator[str]:
    """The reason for each step in one line, without the sentences that open the one before too."""
    for step in steps:
        terms = LineTerms(names, step)
        reason = _WORDINGS[type(step.reason)](terms, step.reason)
        sentences = [*filter(None, [terms.unknown(), *reason])]
        new = [*dropwhile(said.__contains__, sentences[:-1]), sentences[-1]]
        yield " ".join(map(capitalized, new)).replace(" \n", "\n")
        said = sentences


def _empty_line(terms: LineTerms, _: steps.EmptyLine) -> list[str]:
    return [f"the clue is 0, so nothing in this {terms.step.line.kind} is filled."]


def _finished_line(terms: LineTerms, _: steps.FinishedLine) -> list[str]:
    closed = "" if is_known(terms.clue) else " and no ? has room to grow"
    return [f"the filled cells already match the whole clue{closed}, so all the rest are empty."]


def _full_line(terms: LineTerms, _: steps.FullLine) -> list[str]:
    cells, runs = terms.step.part
    if len(runs) > 1:
        fit = "that is exactly what there is, so each run has just one place."
        return [_free_space(terms), f"{_needs(terms)}.", fit]
    space = "that space" if len(cells) < len(terms.step.before) else f"the {terms.step.line.kind}"
    fits = "is exactly as long as" if terms.clue[runs[0]].length else "has no cell but"
    return [_free_space(terms), f"{terms.run(runs[0])} {fits} {space}."]


def _free_space(terms: LineTerms) -> str:
    cells = terms.step.part.cells
    if terms.still or len(cells) == len(terms.step.before):
        return terms.remaining()
    return f"the crosses leave only {numbered(cells)}."


def _needs(terms: LineTerms) -> str:
    runs = terms.step.part.runs
    clue = terms.clue[runs.start : runs.stop]
    filled = least_filled(clue)
    need = "the runs need" if is_known(clue) else "with each ? taken as 1, the runs need"
    if span(clue) == filled:
        return f"different colours may touch, so {need} {filled} cells"
    gaps = (
        f"{span(clue) - filled} empty between {'runs of one colour' if terms.in_color else 'them'}"
    )
    return f"{need} {span(clue)} cells: {filled} filled, and {gaps}"


def _overlap(terms: LineTerms, reason: steps.Overlap) -> list[str]:
    cells, runs = terms.step.part
    first, *others = reason.slides
    likewise = [_likewise(terms, slide) for slide in others]
    run, (early, late) = terms.run(first.run), first[1:]
    if early == late:
        return [f"{terms.pushing}, {run} lands on {numbered(early)}.", *likewise]
    opening, limit = [_free_space(terms)], "as it goes"
    if terms.step.pushed:
        opening, limit = [], "as the marks allow"
    elif len(runs) > 1:
        opening += [
            f"{_needs(terms)}.",
            f"there are {len(cells)}, which leaves {late[0] - early[0]} to spare.",
        ]
        limit = "as they go"
    pushed = f"{'with all runs ' * (len(runs) > 1)}pushed as far {terms.back} {limit}"
    return [
        *opening,
        f"{pushed}, {run} covers {numbered(early)}; pushed {terms.on}, {numbered(late)}.",
        f"wherever it lies, it covers {numbered(range(late.start, early.stop))}.",
        *likewise,
    ]


def _likewise(terms: LineTerms, slide: steps.Slide) -> str:
    run, (early, late) = terms.run(slide.run), slide[1:]
    if early == late:
        return f"{run} can only lie on {numbered(early)}."
    within, covered = range(early.start, late.stop), range(late.start, early.stop)
    return f"{run} stays within {numbered(within)}, so it covers {numbered(covered)}."


def _finished_run(terms: LineTerms, reason: steps.FinishedRun) -> list[str]:
    block = reason.block
    whole = "the run already has its full length"
    if len({terms.length(run) for run in block.runs}) > 1:
        whole = f"none of those is longer than {len(block.cells)}, so the run is complete"
    beside = (
        "so the cell beside it is empty"
        if len(terms.step.changes) == 1
        else "so the cells beside it are empty"
    )
    if terms.in_color:
        beside = f"and the clue has no other colour that could touch it there, {beside}"
    return [*terms.whose(block), f"{whole}, {beside}."]


def _edge(terms: LineTerms, reason: steps.Edge) -> list[str]:
    block, room, side = reason
    lengths = {terms.length(run) for run in block.runs}
    least, exact = min(lengths), len(lengths) == 1
    wall, far, away = room.start - 1, room.start + least - 1, terms.on
    if side == "end":
        wall, far, away = room.stop, room.stop - least, terms.back
    touches = wall in (block.cells.start - 1, block.cells.stop)
    size = f"{least} long" if exact else f"at least {least} long, whichever it is,"
    reach = f"{away} to" if exact and touches else f"{away} at least to"
    ending = "there it ends, so the next cell is empty." * (CROSSED in terms.step.changes.values())
    return [
        *terms.whose(block),
        f"the run is {size} and can't get past {terms.wall(wall)}, "
        f"so it stretches {reach} cell {far + 1}.",
        ending,
    ]


def _small_gap(terms: LineTerms, reason: steps.SmallGap) -> list[str]:
    gap, runs, basis = reason
    least = min(map(terms.length, runs))
    size = f"the gap at {numbered(gap)} is only {len(gap)} long"
    if basis in (Basis.FIRST, Basis.LAST):
        order = "before" if basis is Basis.FIRST else "after"
        return [
            f"{terms.outermost(basis)}, and {size}.",
            f"that run can't go there, and no other can go {order} it.",
        ]
    if basis is Basis.REACH:
        need = "it needs" if len(runs) == 1 else "each needs at least"
        return [
            f"{terms.pushing}, only {terms.any_of(runs)} can get to {numbered(gap)}.",
            f"but {need} {least} cells, and this gap has only {len(gap)}.",
        ]
    if len(runs) == 1:
        return [terms.remaining(), f"{size}, too small for {terms.run(runs[0])}."]
    return [terms.remaining(), f"{size}, and even the shortest run{terms.still} needs {least}."]


def _joining(terms: LineTerms, reason: steps.Joining) -> list[str]:
    first, second = reason
    ending = "a run has no holes, so the cells between them belong to it too."
    if first.basis is not second.basis:
        return [*dict.fromkeys(terms.whose(first) + terms.whose(second)), ending]
    # What holds for the block further from the run's end, or for the shorter, holds for both.
    if first.basis is Basis.FIRST or (
        first.basis is Basis.REMAINING and len(second.cells) < len(first.cells)
    ):
        first, second = second, first
    return [*terms.whose(first), f"the same goes for {terms.block(second.cells)}.", ending]


def _splitting(terms: LineTerms, reason: steps.Splitting) -> list[str]:
    block, neighbor = reason
    joined = len(block.cells) + 1 + len(neighbor)
    filling = f"filling {numbered(terms.step.changes)} would"
    no_other = "no single cell of another colour is left to go between them." * terms.in_color
    if block.basis is Basis.REMAINING:
        longest = max(map(terms.length, block.runs))
        color = terms.color(terms.step.before[neighbor.start])
        return [
            terms.remaining(),
            f"{filling} join the blocks on its two sides into a run of at least {joined}, "
            f"but the longest {color}run{terms.still} is {longest}.",
            no_other,
        ]
    too_long = f"{filling} join that run to {terms.block(neighbor)} and make it {joined} long"
    return [*terms.whose(block), f"{too_long}, which is too much.", no_other]


def _tethered(terms: LineTerms, reason: steps.Tethered) -> list[str]:
    cells, (run,), _ = reason.block
    runs, length = terms.step.part.runs, terms.length(run)
    limits = []
    if min(terms.step.changes) < cells.start:
        limits.append(f"no further {terms.back} than cell {cells.stop - length + 1}")
    if max(terms.step.changes) > cells.start:
        limits.append(f"no further {terms.on} than cell {cells.start + length}")
    rest = f"no run{terms.still} comes {'before' if run == runs[0] else 'after'} it"
    return [
        *terms.whose(reason.block),
        f"the run is only {length} long, so it reaches {' and '.join(limits)}.",
        f"{rest if len(runs) > 1 else 'there is no other run to place'}, "
        "so the cells beyond are empty.",
    ]


def _unreached(terms: LineTerms, reason: steps.Unreached) -> list[str]:
    pushed, runs, following = terms.step.pushed, terms.step.part.runs, reason.following
    assert pushed is not None
    limits, where = [], "in between"
    if following - 1 in runs:
        end = pushed.latest[following - 1].stop
        limits.append(f"{terms.run(following - 1)} ends at cell {end} at the latest")
    else:
        where = "before that"
    if following in runs:
        start = pushed.earliest[following].start + 1
        limits.append(f"{terms.run(following)} starts at cell {start} at the earliest")
    else:
        where = "after that"
    return [
        f"{terms.pushing}, {', and '.join(limits)}.",
        f"no run{terms.still} can get to the cells {where}.",
    ]


def _cases(terms: LineTerms, reason: steps.Cases) -> list[str]:
    block, cases = reason
    ((target, value),) = terms.step.changes.items()
    opening = f"{terms.run(cases[0].run)} can lie in only {len(cases)} places."
    if block:
        opening = f"there are only {len(cases)} ways to cover {terms.block(block)}."
    sentences = [opening, *(_case(terms, case, target, value) for case in cases[:MOST_CASES_SHOWN])]
    if more := cases[MOST_CASES_SHOWN:]:
        sentences.append(f"\n- The same holds in {counted(len(more), 'more case')}.")
    every = "either way" if len(cases) == 2 else "in every case"
    return [*sentences, f"\n{capitalized(every)}, cell {target + 1} is {terms.names.value(value)}."]


def _case(terms: LineTerms, case: steps.Case, target: int, value: str) -> str:
    covered, cell = case.cells, f"cell {target + 1}"
    others = range(terms.step.part.runs.start, case.run)
    if target > covered.start:
        others = range(case.run + 1, terms.step.part.runs.stop)
    rest = terms.names.clue(terms.clue[others.start : others.stop])
    side = "after" if target > covered.start else "before"
    neighbor = case.run + (1 if target > covered.start else -1)
    same_color = neighbor in others and terms.clue[neighbor].color == terms.clue[case.run].color
    if target in covered:
        effect = f"it covers {cell}"
    elif not others:
        effect = f"no run is left for {cell}"
    elif value != CROSSED:
        effect = f"what comes {side} it ({rest}) is forced over {cell}"
    elif target in (covered.start - 1, covered.stop) and same_color:
        effect = f"{cell} is the gap beside it"
    else:
        effect = f"what comes {side} it ({rest}) has no way to use {cell}"
    return f"\n- If {terms.run(case.run)} is at {numbered(covered)}, {effect}."


_WORDINGS: dict[type, Callable[[LineTerms, Any], list[str]]] = {
    steps.EmptyLine: _empty_line,
    steps.FullLine: _full_line,
    steps.Overlap: _overlap,
    steps.FinishedLine: _finished_line,
    steps.FinishedRun: _finished_run,
    steps.Edge: _edge,
    steps.SmallGap: _small_gap,
    steps.Joining: _joining,
    steps.Splitting: _splitting,
    steps.Tethered: _tethered,
    steps.Unreached: _unreached,
    steps.Cases: _cases,
}
