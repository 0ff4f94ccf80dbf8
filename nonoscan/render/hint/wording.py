"""Advice put into words, in three levels: where to look, how, and the cells with the reason."""

from collections.abc import Mapping
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, Cell, Line, Puzzle
from nonoscan.render.hint.diagrams import board_diagram, chain_diagram, line_diagram
from nonoscan.render.hint.phrases import (
    Names,
    address,
    addresses,
    by_value,
    capitalized,
    counted,
    listing,
    numbered,
)
from nonoscan.render.hint.reasons import explain, reason_for
from nonoscan.render.hint.record import Hint, HintCell, Kind
from nonoscan.solver.hints import Advice, Ambiguous, CellStep, LineStep, Mistakes, Technique
from nonoscan.solver.hints.solutions import lines_through
from nonoscan.solver.hints.steps import (
    Contradiction,
    Crossing,
    Elimination,
    Lead,
    Link,
    Refutation,
    Step,
)

WHERE, HOW, WHY = LEVELS = (1, 2, 3)

MOST_CELLS_NAMED = 8
"""Any more get no sentence of their own. The diagram and ``cells`` have them all."""
MOST_CROSSES_EXPLAINED = 6
"""Of the steps that lead up to a fill. For any before these, only the cells are given."""

_IDEAS = {
    Technique.EMPTY_LINE: "a line whose clue is 0 has no filled cells",
    Technique.FULL_LINE: "runs that need all the free space can lie in only one way",
    Technique.OVERLAP: "a run with little room covers its middle cells wherever it lies",
    Technique.FINISHED_LINE: "once every run is there, the rest of the line is empty",
    Technique.FINISHED_RUN: "a run that has its full length can be closed off with crosses",
    Technique.EDGE: "a run that is stopped by an edge or a cross must stretch the other way",
    Technique.SMALL_GAP: "a gap that is too small for the runs that could go there is empty",
    Technique.JOINING: "two blocks that belong to one run must be joined up",
    Technique.SPLITTING: "two blocks that would make too long a run must be kept apart",
    Technique.OUT_OF_REACH: "cells that no run can get to are empty",
    Technique.CASE_ANALYSIS: "go through the ways the runs can lie, and see what they all share",
    Technique.CROSSING_COLORS: "a cell can only have a colour that both its row and column allow",
    Technique.CONTRADICTION: "suppose what one cell is, and follow that until a clue breaks",
    Technique.SEARCH: "no single supposition helps here; it takes guesses within guesses",
}


class _Wording(NamedTuple):
    kind: Kind
    lines: tuple[Line, ...]
    technique: Technique | None
    cells: Mapping[Cell, str]
    where: str
    how: str
    why: str
    diagram: str


def word(puzzle: Puzzle, advice: Advice, level: int = WHY) -> Hint:
    names = Names(puzzle)
    if isinstance(advice, LineStep | CellStep):
        full = _step(names, advice)
    elif isinstance(advice, Lead):
        full = _lead(names, advice)
    elif isinstance(advice, Mistakes):
        full = _mistakes(names, advice)
    elif isinstance(advice, Ambiguous):
        full = _ambiguous(names, advice)
    else:
        return Hint("solved", "The puzzle is solved: every row and column matches its clue.")
    cells = tuple(HintCell(*cell, value) for cell, value in full.cells.items())
    diagram = full.diagram and f"{full.diagram}\n{names.legend()}".rstrip()
    return Hint(
        full.kind,
        "\n".join((full.where, full.how, full.why)[:level]),
        full.lines,
        full.technique.value if full.technique and level >= HOW else None,
        cells if level >= WHY else (),
        diagram if level >= WHY else "",
    )


def _how(technique: Technique) -> str:
    return f"{capitalized(technique)}: {_IDEAS[technique]}."


def _step(names: Names, step: Step) -> _Wording:
    return _line_step(names, step) if isinstance(step, LineStep) else _cell_step(names, step)


def _lead(names: Names, lead: Lead) -> _Wording:
    fill = _step(names, lead.step)
    unexplained = lead.crosses[:-MOST_CROSSES_EXPLAINED]
    explained = lead.crosses[-MOST_CROSSES_EXPLAINED:]
    reasons = [f"- {_cross(names, step)}" for step in explained]
    if unexplained:
        cells = addresses(cell for step in unexplained for cell in step.cells)
        reasons.insert(0, f"- Earlier steps of the same kinds leave these cells empty: {cells}.")
    before = dict.fromkeys(line for step in explained for line in _step(names, step).lines)
    helpers = [line for line in before if line not in fill.lines]
    first = f" First see which cells {listing(helpers)} leave{'s' * (len(helpers) == 1)} empty."
    then = f"Now, in {fill.lines[0]}:" if isinstance(lead.step, LineStep) else "Now:"
    return fill._replace(
        lines=(*helpers, *fill.lines),
        cells=lead.cells,
        where=fill.where + (first if helpers else ""),
        why="\n".join(["Take these cells as crossed out:", *reasons, then, fill.why]),
    )


def _cross(names: Names, step: Step) -> str:
    place = capitalized(addresses(step.cells))
    if isinstance(step, CellStep):
        reason = _cell_reason(names, step)
    elif step.technique is Technique.EMPTY_LINE:
        reason = f"The clue of {step.line} is 0."
    elif step.technique is Technique.FINISHED_LINE:
        reason = f"{capitalized(names.line(step.line))} is finished."
    else:
        reason = f"See {names.line(step.line)}. {reason_for(names, step)}"
    return " ".join([f"{place}.", *(line.removeprefix("- ") for line in reason.splitlines())])


def _line_step(names: Names, step: LineStep) -> _Wording:
    return _Wording(
        "deduction",
        (step.line,),
        step.technique,
        step.cells,
        f"Look at {names.line(step.line)}.",
        _how(step.technique),
        explain(names, step),
        line_diagram(names.puzzle, step),
    )


def _cell_step(names: Names, step: CellStep) -> _Wording:
    row, column = lines = lines_through(step.cell)
    action = capitalized(names.command(step.value, address(step.cell)))
    return _Wording(
        "deduction",
        lines,
        step.technique,
        step.cells,
        f"No line helps by itself. Look where {names.line(row)} meets {names.line(column)}.",
        _how(step.technique),
        f"{_cell_reason(names, step)}\n{action}.",
        chain_diagram(step.reason) if isinstance(step.reason, Contradiction) else "",
    )


def _cell_reason(names: Names, step: CellStep) -> str:
    (row, column), state = lines_through(step.cell), names.value(step.value)
    if isinstance(step.reason, Crossing):
        by_row, by_column = map(names.values, step.reason)
        return (
            f"However the runs of {row} lie, the cell is {by_row}. However those of {column} lie, "
            f"it is {by_column}. Only {state} suits both."
        )
    if isinstance(step.reason, Elimination):
        return "\n".join(
            [
                "Each of these lines rules out colours, and the later ones build on that.",
                *(f"- {_link(names, link)}" for link in step.reason.links),
                f"So the cell can only be {state}.",
            ]
        )
    if isinstance(step.reason, Contradiction):
        return "\n".join(_refutation(names, each) for each in step.reason.refutations)
    return f"Trying every possibility shows that the cell is {state} in every solution."


def _refutation(names: Names, refutation: Refutation) -> str:
    state = names.value(refutation.value)
    if not refutation.links:
        return f"The cell can't be {state}: {refutation.broken} couldn't be completed."
    return "\n".join(
        [
            f"Suppose this cell is {state}.",
            *(f"- {_link(names, link)}" for link in refutation.links),
            f"- But then {names.line(refutation.broken)} can't be completed.",
            f"So it isn't {state}.",
        ]
    )


def _link(names: Names, link: Link) -> str:
    across = "column" if link.line.kind == "row" else "row"
    findings = (
        f"{numbered(offsets, across)} {names.limit(values)}"
        for values, offsets in by_value(link.leaves).items()
    )
    return f"In {names.line(link.line)}, {', and '.join(findings)}."


def _mistakes(names: Names, mistakes: Mistakes) -> _Wording:
    cells, before = mistakes.cells, mistakes.before
    rows = sorted({cell.row for cell in cells})
    one = len(cells) == 1
    crossed = sum(before[row][column] == CROSSED for row, column in cells)
    kinds = [
        counted(number, noun)
        for number, noun in ((len(cells) - crossed, "filled cell"), (crossed, "crossed cell"))
        if number
    ]
    changes = [
        f"{capitalized(address(cell))} should be {names.value(value)}, "
        f"not {names.value(before[cell.row][cell.column]).replace('empty', 'crossed out')}."
        for cell, value in list(cells.items())[:MOST_CELLS_NAMED]
    ]
    if len(cells) > len(changes):
        changes.append(f"Also wrong: {addresses(list(cells)[len(changes) :])}.")
    there_is = "There is a mistake" if one else f"There are {len(cells)} mistakes"
    how = f"{listing(kinds)} {'is' if one else 'are'} wrong."
    if mistakes.rivals:
        there_is = "Your marks don't all fit together. Look again"
        how = f"{listing(kinds)} can't stay unless you change other marks."
    return _Wording(
        "mistake",
        tuple(Line("row", row) for row in rows),
        None,
        cells,
        f"{there_is} in {numbered(rows, 'row')}.",
        how,
        "\n".join([_why_wrong(names, mistakes), *changes]),
        board_diagram(before, cells, "!", "to change"),
    )


def _why_wrong(names: Names, mistakes: Mistakes) -> str:
    if mistakes.rivals:
        rivals = [address(cell) for cell in mistakes.rivals[:MOST_CELLS_NAMED]]
        if more := len(mistakes.rivals) - len(rivals):
            rivals.append(counted(more, "more cell"))
        return (
            "The puzzle has several solutions, and each of your marks suits one, but no solution "
            f"has your mark at {address(next(iter(mistakes.cells)))} together with what you have "
            f"at {'; '.join(rivals)}. Here is one way to mend that."
        )
    if mistakes.broken:
        return f"As it is marked, {names.line(mistakes.broken[0])} can't be completed."
    it = "this mark" if len(mistakes.cells) == 1 else "these marks"
    return f"No clue is broken there yet, but no solution has {it}: you would get stuck later."


def _ambiguous(names: Names, ambiguous: Ambiguous) -> _Wording:
    cells = ambiguous.cells
    rows = sorted({cell.row for cell in cells})
    columns = numbered({cell.column for cell in cells}, "column")
    differences = [
        f"{capitalized(address(cell))} is {names.value(value)} in one and "
        f"{names.value(ambiguous.others[cell])} in the other."
        for cell, value in list(cells.items())[:MOST_CELLS_NAMED]
    ]
    stuck = (
        "Logic can go no further" if ambiguous.exhausted else "No further step was found in time"
    )
    return _Wording(
        "ambiguous",
        tuple(Line("row", row) for row in rows),
        None,
        cells,
        f"{stuck}: the board can be finished in several ways. Look at {numbered(rows, 'row')}.",
        "Choose one: any way that matches all the clues is right.",
        "\n".join([f"Two solutions differ in {len(cells)} cells, in {columns}.", *differences]),
        board_diagram(ambiguous.before, cells, "?", "differs"),
    )
