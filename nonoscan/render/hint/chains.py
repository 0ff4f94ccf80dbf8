"""Reasons that pass from line to line. Each link says what follows, and why."""

from collections.abc import Iterator, Sequence

from nonoscan.puzzle import CROSSED
from nonoscan.render.hint.phrases import (
    Names,
    by_value,
    capitalized,
    in_one_line,
    lines_named,
    listing,
    numbered,
)
from nonoscan.render.hint.reasons import reasons_for
from nonoscan.solver.hints.solutions import lines_through
from nonoscan.solver.hints.steps import (
    CellStep,
    Contradiction,
    Crossing,
    Elimination,
    Link,
    Refutation,
)


def cell_outline(step: CellStep) -> str:
    """Level 2: the way to the cell's value, without the value."""
    row, column = lines_through(step.cell)
    match step.reason:
        case Crossing():
            idea = f"see which colours {row} allows in that cell, and which {column} allows"
        case Elimination(links):
            idea = f"{lines_named({link.line for link in links})} rule out colours for each other"
        case Contradiction(refutations):
            broken = lines_named({each.clash.line for each in refutations})
            idea = f"suppose what that cell is, and follow it until a clue breaks. Watch {broken}"
        case _:
            idea = "no single supposition helps here; it takes guesses within guesses"
    return f"{capitalized(step.technique)}: {idea}."


def cell_reason(names: Names, step: CellStep) -> str:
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
                *links_text(names, step.reason.links),
                f"So the cell can only be {state}.",
            ]
        )
    if isinstance(step.reason, Contradiction):
        return "\n".join(_refutation(names, each) for each in step.reason.refutations)
    return f"Trying every possibility shows that the cell is {state} in every solution."


def links_text(names: Names, links: Sequence[Link]) -> list[str]:
    return [
        f"- In {names.line(link.line)}, {_findings(names, link)}. {why(names, link)}"
        for link in links
    ]


def clash_text(names: Names, clash: Link) -> str:
    """What a broken line needs instead."""
    needs = f"in that {clash.line.kind}, {_findings(names, clash)}"
    return f"{names.line(clash.line)} can't be completed: {needs}. {why(names, clash)}"


def why(names: Names, link: Link) -> str:
    return " ".join([*map(in_one_line, reasons_for(names, link.steps)), *_room(names, link)])


def _refutation(names: Names, refutation: Refutation) -> str:
    state = names.value(refutation.value)
    if not refutation.links:
        clash = refutation.clash
        return f"The cell can't be {state}: see {names.line(clash.line)}. {why(names, clash)}"
    return "\n".join(
        [
            f"Suppose this cell is {state}.",
            *links_text(names, refutation.links),
            f"- But then {clash_text(names, refutation.clash)}",
            f"So it isn't {state}.",
        ]
    )


def _findings(names: Names, link: Link) -> str:
    across = "column" if link.line.kind == "row" else "row"
    return ", and ".join(
        f"{numbered(offsets, across)} {names.limit(values)}"
        for values, offsets in by_value(link.leaves).items()
    )


def _room(names: Names, link: Link) -> Iterator[str]:
    """Where the colours that a link rules out can be instead."""
    used = {CROSSED, *(run.color for run in names.puzzle.clue(link.line) or ())}
    if absent := [names.value(value) for value in link.room if value not in used]:
        yield f"The clue has no {listing(absent, 'or')}."
    places = [
        f"{'a gap' if value == CROSSED else names.value(value)} "
        + (f"only in {numbered(offsets)}" if offsets else "nowhere")
        for value, offsets in link.room.items()
        if value in used
    ]
    if places:
        yield f"With the runs in order, there is room for {'; for '.join(places)}."
