"""A deduction in words: the bookkeeping or the crosses that come first, and then each step."""

from collections.abc import Sequence

from nonoscan.puzzle import UNTOUCHED, Line
from nonoscan.render.hint.chains import cell_outline, cell_reason
from nonoscan.render.hint.diagrams import chain_diagram, line_diagram
from nonoscan.render.hint.line import ANY_RUN, LineTerms
from nonoscan.render.hint.outlines import outline
from nonoscan.render.hint.phrases import (
    Names,
    address,
    addresses,
    capitalized,
    counted,
    in_one_line,
    lines_named,
)
from nonoscan.render.hint.reasons import action_for, reasons_for
from nonoscan.render.hint.record import Wording
from nonoscan.solver.hints.offers import Offer, offer_of
from nonoscan.solver.hints.solutions import lines_through
from nonoscan.solver.hints.steps import (
    CellStep,
    Contradiction,
    Deduction,
    EmptyLine,
    FinishedLine,
    LineStep,
    Step,
)

MOST_CROSSES_EXPLAINED = 6
"""Of the steps that lead up to a fill. For any before these, only the cells are given."""

MOST_FINISHED_LINES_APART = 3
"""Any more share one sentence."""


def deduction_wording(names: Names, deduction: Deduction) -> Wording:
    main = deduction.steps[0]
    full = _cell_step(names, main) if isinstance(main, CellStep) else _line(names, deduction)
    full = full._replace(cells=deduction.cells, technique=main.technique.value)
    if deduction.bookkeeping:
        return _after_bookkeeping(names, deduction, full)
    return _led_up_to(names, deduction, full) if deduction.crosses else full


def _after_bookkeeping(names: Names, deduction: Deduction, full: Wording) -> Wording:
    """Finished lines are among those to look at only if there is no step without their crosses."""
    lines = [step.line for step in deduction.bookkeeping]
    finished = f"{lines_named(lines)}, which {'is' if len(lines) == 1 else 'are'} finished"
    first = f"First cross out the rest of {finished}."
    main = deduction.steps[0]
    if isinstance(main, LineStep):
        across = (step for step in deduction.bookkeeping if step.line.kind != main.line.kind)
        lines = [step.line for step in across if main.line.position in step.changes]
    if _as_it_stands(names, deduction):
        lines = []
    return full._replace(
        lines=tuple(dict.fromkeys([*lines, *full.lines])),
        where=f"{full.where} {first}",
        action=f"{first} {full.action}",
    )


def _as_it_stands(names: Names, deduction: Deduction) -> Offer | None:
    """What the hint's line yields without the crosses that come first."""
    main = deduction.steps[0]
    if isinstance(main, CellStep):
        return None
    return offer_of(main.line, names.puzzle.clue(main.line), _now(deduction, main))


def _now(deduction: Deduction, main: LineStep) -> str:
    """The line as the player has it."""
    settled, marks = deduction.cells, enumerate(main.before)
    return "".join(UNTOUCHED if main.line.cell(at) in settled else mark for at, mark in marks)


def _line(names: Names, deduction: Deduction) -> Wording:
    steps = [step for step in deduction.steps if isinstance(step, LineStep)]
    main, line = steps[0], steps[0].line
    changes = {at: value for step in steps for at, value in step.changes.items()}
    action = f"{action_for(names, changes)} (counting from the {LineTerms(names, main).start})."
    how, reasons = outline(names, main), list(reasons_for(names, steps, said=[ANY_RUN]))
    why = [*reasons, capitalized(action)]
    if len(steps) > 1:
        how += f" After that, the {line.kind} has {counted(len(steps) - 1, 'more step')}."
        why = [
            f"{number}. {capitalized(step.technique)}. {reason} "
            f"{capitalized(action_for(names, step.changes))}."
            for number, (step, reason) in enumerate(zip(steps, reasons, strict=True), 1)
        ]
        why.append(f"In all, {action}")
    return Wording(
        "deduction",
        (line,),
        f"Look at {names.line(line)}.",
        how,
        "\n".join(why),
        line_diagram(names.puzzle, _now(deduction, main), steps),
        action=f"In {line}, {action}",
    )


def _cell_step(names: Names, step: CellStep) -> Wording:
    row, column = lines = lines_through(step.cell)
    action = f"{capitalized(names.command(step.value, address(step.cell)))}."
    return Wording(
        "deduction",
        lines,
        f"No line helps by itself. Look where {names.line(row)} meets {names.line(column)}.",
        cell_outline(step),
        f"{cell_reason(names, step)}\n{action}",
        chain_diagram(step.reason.refutations) if isinstance(step.reason, Contradiction) else "",
        action=action,
    )


def _led_up_to(names: Names, deduction: Deduction, fill: Wording) -> Wording:
    """A fill for a player who never crosses, after the crosses that it needs."""
    plain = [step for step in deduction.crosses if _is_plain(step)]
    others = [step for step in deduction.crosses if not _is_plain(step)]
    unexplained, explained = others[:-MOST_CROSSES_EXPLAINED], others[-MOST_CROSSES_EXPLAINED:]
    groups = [[step] for step in plain] if len(plain) <= MOST_FINISHED_LINES_APART else [plain]
    reasons = [_finished(names, group) for group in groups]
    if unexplained:
        reasons.append(f"Earlier steps of the same kinds leave these empty: {_where(unexplained)}.")
    reasons += [_cross(names, step) for step in explained]
    before = dict.fromkeys(line for step in (*plain, *explained) for line in _lines_of(step))
    helpers = [line for line in before if line not in fill.lines]
    first = f" First see which cells {lines_named(helpers)} leave{'s' * (len(helpers) == 1)} empty."
    then = f"Now, in {fill.lines[0]}:" if isinstance(deduction.steps[0], LineStep) else "Now:"
    offer = _as_it_stands(names, deduction)
    return fill._replace(
        lines=fill.lines if offer and offer.fills else (*helpers, *fill.lines),
        where=fill.where + (first if helpers else ""),
        why="\n- ".join(["Take these cells as crossed out:", *reasons]) + f"\n{then}\n{fill.why}",
    )


def _is_plain(step: Step) -> bool:
    return isinstance(step.reason, EmptyLine | FinishedLine)


def _lines_of(step: Step) -> Sequence[Line]:
    return [step.line] if isinstance(step, LineStep) else lines_through(step.cell)


def _where(steps: Sequence[Step]) -> str:
    return addresses(cell for step in steps for cell in step.cells)


def _finished(names: Names, steps: Sequence[Step]) -> str:
    lines = [line for step in steps for line in _lines_of(step)]
    subject = f"{names.line(lines[0])} is" if len(lines) == 1 else f"{lines_named(lines)} are"
    return f"{capitalized(_where(steps))}. {capitalized(subject)} finished."


def _cross(names: Names, step: Step) -> str:
    if isinstance(step, CellStep):
        reason = cell_reason(names, step)
    else:
        reason = " ".join([f"See {names.line(step.line)}.", *reasons_for(names, [step])])
    return f"{capitalized(_where([step]))}. {in_one_line(reason)}"
