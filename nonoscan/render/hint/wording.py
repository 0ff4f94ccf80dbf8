"""Advice put into words, in three levels: where to look, how, and the cells with the reason."""

from nonoscan.puzzle import UNTOUCHED, Line, Puzzle, is_known, span
from nonoscan.render.hint.deductions import deduction_wording
from nonoscan.render.hint.diagrams import board_diagram, slack_diagram
from nonoscan.render.hint.line import ANY_RUN, MOST_RUNS_NAMED
from nonoscan.render.hint.mistakes import mistakes_wording
from nonoscan.render.hint.phrases import (
    MOST_CELLS_NAMED,
    Names,
    address,
    capitalized,
    counted,
    lines_named,
    numbered,
)
from nonoscan.render.hint.record import WHY, Hint, Wording
from nonoscan.solver.hints import Advice, Ambiguous, Deduction, Mistakes, NoStep
from nonoscan.solver.hints.view import LineView


def word(puzzle: Puzzle, advice: Advice, level: int = WHY) -> Hint:
    return worded(puzzle, advice).at(level)


def worded(puzzle: Puzzle, advice: Advice) -> Wording:
    names = Names(puzzle)
    if isinstance(advice, Deduction):
        full = deduction_wording(names, advice)
    elif isinstance(advice, Mistakes):
        full = mistakes_wording(names, advice)
    elif isinstance(advice, NoStep):
        full = _no_step(names, advice)
    elif isinstance(advice, Ambiguous):
        full = _ambiguous(names, advice)
    else:
        return Wording("solved", (), "The puzzle is solved: every row and column matches its clue.")
    return full._replace(diagram=full.diagram and f"{full.diagram}\n{names.legend()}".rstrip())


def _no_step(names: Names, advice: NoStep) -> Wording:
    line, cells = advice.line, advice.cells
    name, clue = capitalized(names.line(line)), names.puzzle.clue(line)
    if UNTOUCHED not in cells:
        return Wording("none", (line,), f"{name} is finished: every cell is marked.")
    if clue is None:
        why = "A * says nothing about its line, so only the lines across can settle its cells."
        return Wording("none", (line,), f"{name} has no step.", why, _what_next(advice))
    view = LineView(clue, cells)
    free, runs = view.part
    either = "be more than one thing" if names.puzzle.colors else "be filled or empty"
    if cells.count(UNTOUCHED) == len(free):
        spare = len(free) - span(clue[runs.start : runs.stop])
        up_to = "" if is_known(clue[runs.start : runs.stop]) else "up to "
        still = " still to place" * (len(runs) < len(clue))
        who = f"{names.run(clue, runs[0])} leaves" if len(runs) == 1 else f"the runs{still} leave"
        reason = (
            f"{who} {up_to}{spare} of the {len(free)} free cells to spare, and overlap needs a run "
            "that is longer than that"
        )
    else:
        loose = [run for run in runs if view.pushed.earliest[run] != view.pushed.latest[run]]
        who = names.runs(clue, loose) if len(loose) <= MOST_RUNS_NAMED else "the runs"
        reason = f"the marks leave {who} too much room to move"
    if not is_known(clue[runs.start : runs.stop]):
        reason = f"{ANY_RUN} {capitalized(reason)}"
    return Wording(
        "none",
        (line,),
        f"{name} has no step yet.",
        f"{capitalized(reason)}. So each untouched cell can still {either}.",
        _what_next(advice),
        slack_diagram(line, clue, cells),
    )


def _what_next(advice: NoStep) -> str:
    wait = "Come back when a line across has settled one of its cells"
    if advice.helpers:
        return f"{wait}, as {lines_named(advice.helpers)} can do now."
    return f"{wait}. Meanwhile, {advice.elsewhere} has a step." if advice.elsewhere else f"{wait}."


def _ambiguous(names: Names, ambiguous: Ambiguous) -> Wording:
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
    return Wording(
        "ambiguous",
        tuple(Line("row", row) for row in rows),
        f"{stuck}: the board can be finished in several ways. Look at {numbered(rows, 'row')}.",
        "Choose one: any way that matches all the clues is right.",
        "\n".join(
            [f"Two solutions differ in {counted(len(cells), 'cell')}, in {columns}.", *differences]
        ),
        board_diagram(ambiguous.before, cells, "?", "differs"),
        cells,
    )
