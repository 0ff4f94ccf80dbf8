"""Mistakes in words: which marks are wrong, and how each leads to a broken clue."""

from nonoscan.puzzle import CROSSED, UNTOUCHED, Cell, Line
from nonoscan.render.hint.chains import clash_text, links_text
from nonoscan.render.hint.diagrams import board_diagram
from nonoscan.render.hint.phrases import (
    MOST_CELLS_NAMED,
    Names,
    address,
    addresses,
    by_value,
    capitalized,
    counted,
    listing,
    numbered,
)
from nonoscan.render.hint.record import Wording
from nonoscan.solver.hints import Mistakes
from nonoscan.solver.hints.steps import Disproof, Refutation

MOST_LINKS_EXPLAINED = 25
"""Of one chain. For any before these, only the cells are given."""


def mistakes_wording(names: Names, mistakes: Mistakes) -> Wording:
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
        f"not {_mark(names, mistakes, cell)}."
        for cell, value in list(cells.items())[:MOST_CELLS_NAMED]
    ]
    if len(cells) > len(changes):
        changes.append(f"Also wrong: {addresses(list(cells)[len(changes) :])}.")
    there_is = "There is a mistake" if one else f"There are {len(cells)} mistakes"
    how = f"{listing(kinds)} {'is' if one else 'are'} wrong."
    if mistakes.rivals:
        there_is = "Your marks don't all fit together. Look again"
        how = f"{listing(kinds)} can't stay unless you change other marks."
    return Wording(
        "mistake",
        tuple(Line("row", row) for row in rows),
        f"{there_is} in {numbered(rows, 'row')}.",
        how,
        "\n".join([*_why_wrong(names, mistakes), *changes]),
        board_diagram(before, cells, "!", "to change"),
        cells,
        action=" ".join(changes),
    )


def _mark(names: Names, mistakes: Mistakes, cell: Cell) -> str:
    mark = mistakes.before[cell.row][cell.column]
    return "crossed out" if mark == CROSSED else names.value(mark)


def _why_wrong(names: Names, mistakes: Mistakes) -> list[str]:
    reasons = [text for each in mistakes.disproofs for text in _disproof(names, mistakes, each)]
    if given := [cell for cell in mistakes.cells if mistakes.sound[cell[0]][cell[1]] != UNTOUCHED]:
        reasons.insert(0, f"The puzzle itself gives {addresses(given)}.")
    if mistakes.rivals:
        is_plain = mistakes.broken and reasons
        opening = [] if is_plain else [_rivals(mistakes)]
        return [*opening, *reasons, "Here is one way to mend that."]
    if mistakes.broken:
        return reasons or [f"As it is marked, {names.line(mistakes.broken[0])} can't be completed."]
    it = "this mark" if len(mistakes.cells) == 1 else "these marks"
    unproved = f"No short chain shows it, but trying every possibility finds no solution with {it}."
    return ["No clue is broken there yet.", *(reasons or [unproved])]


def _rivals(mistakes: Mistakes) -> str:
    rivals = [address(cell) for cell in mistakes.rivals[:MOST_CELLS_NAMED]]
    if more := len(mistakes.rivals) - len(rivals):
        rivals.append(counted(more, "more cell"))
    return (
        "The puzzle has several solutions, and each of your marks suits one, but no solution has "
        f"your mark at {address(next(iter(mistakes.cells)))} together with what you have at "
        f"{'; '.join(rivals)}."
    )


def _disproof(names: Names, mistakes: Mistakes, disproof: Disproof) -> list[str]:
    cell, refutations, pivot = disproof
    mark = f"{address(cell)} {_mark(names, mistakes, cell)}"
    if pivot:
        cases = (
            text
            for each in refutations
            for text in [f"If it is {names.value(each.value)}:", *_chain(names, each)]
        )
        return [f"With {mark}, nothing works for {address(pivot)}.", *cases]
    if refutations[0].links:
        return [f"See what follows with {mark}:", *_chain(names, refutations[0])]
    return [f"With {mark}, {clash_text(names, refutations[0].clash)}"]


def _chain(names: Names, refutation: Refutation) -> list[str]:
    early, late = refutation.links[:-MOST_LINKS_EXPLAINED], refutation.links[-MOST_LINKS_EXPLAINED:]
    texts = [*links_text(names, late), f"- But then {clash_text(names, refutation.clash)}"]
    if early:
        cells = {link.line.cell(at): left for link in early for at, left in link.leaves.items()}
        found = (f"{names.values(left)} at {addresses(at)}" for left, at in by_value(cells).items())
        first = f"- {counted(len(early), 'step')}, each in one line, give{'s' * (len(early) == 1)}"
        texts.insert(0, f"{first}: {'. And '.join(found)}.")
    return texts
