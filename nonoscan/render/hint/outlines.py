"""Level 2 of a step in one line: its own reason in a sentence or two, with no cell named."""

from itertools import groupby

from nonoscan.puzzle import CROSSED, UNTOUCHED
from nonoscan.render.hint.line import LineTerms
from nonoscan.render.hint.phrases import Names, capitalized, counted, ordinal
from nonoscan.solver.hints import steps
from nonoscan.solver.hints.steps import Block, LineStep


def outline(names: Names, step: LineStep) -> str:
    terms = LineTerms(names, step)
    return (
        f"{capitalized(step.technique)}: {_outline(terms)}. {capitalized(terms.unknown())}".strip()
    )


def _outline(terms: LineTerms) -> str:
    runs = terms.step.part.runs
    match terms.step.reason:
        case steps.EmptyLine():
            return "a line whose clue is 0 has no filled cells"
        case steps.FinishedLine():
            return "every run of the clue is there, so the rest of the line is empty"
        case steps.FullLine():
            return f"{_leave(terms)} no free cell to spare, so everything has just one place"
        case steps.Overlap(slides):
            return _overlap(terms, slides)
        case steps.FinishedRun(block):
            return f"{_belongs(terms, block)} and can't grow any longer, so it can be closed off"
        case steps.Edge(block, room, side):
            wall, away = (room.start - 1, terms.on) if side == "start" else (room.stop, terms.back)
            stop = f"{capitalized(_wall(terms, wall))} stops it on one side"
            lengths, subject = set(map(terms.length, block.runs)), _belongs(terms, block)
            if len(lengths) > 1:
                subject = f"{_which(terms, block.cells)} is part of a run of {min(lengths)} or more"
            return f"{subject}. {stop}, so it must stretch {away}"
        case steps.SmallGap(gap, candidates, _):
            others = "no other run can go there"
            return f"a gap of {len(gap)} is too small for {terms.each_of(candidates)}, and {others}"
        case steps.Joining(first, _):
            run = terms.run(first.runs[0])
            return f"{_which(terms, first.cells)} and the next one both belong to {run}"
        case steps.Splitting(block, neighbor):
            joined = f"would be {len(block.cells) + 1 + len(neighbor)} long"
            too_long = f"but it belongs to {terms.run(block.runs[0])}"
            if len(block.runs) > 1:
                too_long = "and no run that it can belong to is as long"
            return f"joined to its neighbour, {_which(terms, block.cells)} {joined}, {too_long}"
        case steps.Tethered(block):
            return f"{_belongs(terms, block)}, which is too short to get far from it"
        case steps.Unreached(following):
            beside = [run for run in (following - 1, following) if run in runs]
            where = "between" if len(beside) > 1 else "before" if following in runs else "after"
            named = terms.names.runs(terms.clue, beside)
            return f"{terms.pushing}, some cells {where} {named} stay uncovered"
        case steps.Cases(covered, cases):
            aim = (
                f"cover {_which(terms, covered)}" if covered else f"place {terms.run(cases[0].run)}"
            )
            return f"there are only {len(cases)} ways to {aim}. Try each, and see what they share"


def _overlap(terms: LineTerms, slides: tuple[steps.Slide, ...]) -> str:
    named = terms.names.runs(terms.clue, [slide.run for slide in slides])
    one = len(slides) == 1
    covered = "some cells are covered wherever " + ("it lies" if one else "they lie")
    if all(slide.earliest == slide.latest for slide in slides):
        return f"the marks leave only one place for {named}"
    if terms.step.pushed:
        return f"the marks leave {named} so little room that {covered}"
    spare = slides[0].latest.start - slides[0].earliest.start
    longer = "It" if len(terms.step.part.runs) == 1 else capitalized(named)
    return (
        f"{_leave(terms)} only {counted(spare, 'cell')} to spare. "
        f"{longer} {'is' if one else 'are'} longer than that, so {covered}"
    )


def _leave(terms: LineTerms) -> str:
    runs = terms.step.part.runs
    if len(runs) == 1:
        return f"{terms.run(runs[0])}{terms.still} leaves"
    rest = terms.names.clue(terms.clue[runs.start : runs.stop])
    return f"packed close together, the runs {rest}{terms.still} leave"


def _belongs(terms: LineTerms, block: Block) -> str:
    return f"{_which(terms, block.cells)} belongs to {terms.any_of(block.runs)}"


def _which(terms: LineTerms, block: range) -> str:
    """``the second filled block from the left``."""
    marks = terms.step.before
    before, after = map(_count_blocks, (marks[: block.start], marks[block.stop :]))
    if not before + after:
        return "the filled block"
    place = ordinal(min(before, after), before + after + 2)
    return f"the {place} filled block from the {terms.start if before <= after else terms.end}"


def _count_blocks(marks: str) -> int:
    return sum(mark not in (CROSSED, UNTOUCHED) for mark, _ in groupby(marks))


def _wall(terms: LineTerms, offset: int) -> str:
    marks = terms.step.before
    if not 0 <= offset < len(marks):
        return terms.wall(offset)
    return "a cross" if marks[offset] == CROSSED else "another colour"
