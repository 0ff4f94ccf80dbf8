"""Steps that no single line gives: crossing colours, and suppositions that end in a conflict."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, Cell, Marks
from nonoscan.solver.hints.chains import Chain, Lines
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.steps import CellStep, Contradiction, Crossing, Elimination, Technique

EXTRA_WAVES = 2
"""How long to look for a chain of fewer lines, once one is known. Later ones are rarely shorter."""


def crossing_colors(lines: Lines, marks: Marks, cells: Mapping[Cell, str]) -> CellStep | None:
    """The first of these untouched cells on which its row and column can agree in only one way."""
    left = [lines.narrow(line, state) for line, state in enumerate(lines.states(marks))]
    for cell in cells:
        by_row, by_column = (lines.values_at(i, left[i], at) for i, at in lines.through(cell))
        if len(shared := set(by_row) & set(by_column)) == 1:
            reason = Crossing(by_row, by_column)
            return CellStep(Technique.CROSSING_COLORS, cell, shared.pop(), reason)
    return None


def eliminating_colors(
    lines: Lines, marks: Marks, cells: Mapping[Cell, str], deadline: Deadline
) -> CellStep | None:
    """A cell that is settled once lines pass on the colours that they rule out, by few lines."""
    chain = Chain(lines, lines.states(marks))
    best: CellStep | None = None
    most_links = inf
    while chain.waiting and not best:
        chain.advance()
        for cell in cells if chain.broken is None else ():
            deadline.check()
            left = lines.values_at(cell.row, chain.states[cell.row], cell.column)
            if len(left) == 1 and (links := chain.proof(cell, most_links)):
                best = CellStep(Technique.CROSSING_COLORS, cell, left, Elimination(links))
                most_links = len(links) - 1
    return best


def shortest_contradiction(
    lines: Lines, marks: Marks, cells: Mapping[Cell, str], deadline: Deadline
) -> CellStep | None:
    """The cell whose other values are refuted in the fewest lines.

    ``cells`` gives each untouched cell's value in some solution, or "" where none is known. All
    suppositions advance together, a wave at a time, so the short chains turn up first.
    """
    # No line helps by itself. So in black and white, a conflict takes a loop of two rows and two
    # columns; in colour, a line for each value to refute and one more.
    fewest = 4 if len(lines.values) == 2 else len(lines.values)
    best: CellStep | None = None
    refuted: dict[Cell, dict[str, Chain]] = {}
    trials: Iterable[_Trial] = _trials(lines, marks, cells, deadline)
    wave, last_wave = 1, inf
    while trials and wave < last_wave:
        wave, unfinished = wave + 1, []
        for cell, value, chain in trials:
            deadline.check()
            chain.advance()
            if chain.waiting:
                unfinished.append(_Trial(cell, value, chain))
            elif chain.broken is not None:
                refuted.setdefault(cell, {})[value] = chain
                if step := _step(lines, cell, refuted[cell], _length(best) if best else inf):
                    best, last_wave = step, min(last_wave, wave + EXTRA_WAVES)
                    if _length(best) <= fewest:
                        return best
        trials = unfinished
    return best


class _Trial(NamedTuple):
    cell: Cell
    value: str
    chain: Chain


def _trials(
    lines: Lines, marks: Marks, cells: Mapping[Cell, str], deadline: Deadline
) -> Iterator[_Trial]:
    """Each supposition after its first wave. It comes more naturally to suppose a cell filled."""
    settled = Chain(lines, lines.states(marks))
    while settled.waiting:
        deadline.check()
        settled.advance()
    for cell, known in sorted(cells.items(), key=lambda item: item[1] != CROSSED):
        for value in lines.values.replace(known, ""):
            chain = settled.supposing(cell, value)
            chain.advance()
            yield _Trial(cell, value, chain)


def _step(lines: Lines, cell: Cell, refuted: Mapping[str, Chain], limit: float) -> CellStep | None:
    """The step, if all of the cell's values but one are refuted in fewer than ``limit`` lines."""
    if len(refuted) != len(lines.values) - 1:
        return None
    refutations = []
    spare = limit - 1 - len(refuted)
    for value, chain in refuted.items():
        if (refutation := chain.refutation(value, most_links=spare)) is None:
            return None
        refutations.append(refutation)
        spare -= len(refutation.links)
    (value,) = set(lines.values) - set(refuted)
    reason = Contradiction(tuple(sorted(refutations, key=lambda each: len(each.links))))
    return CellStep(Technique.CONTRADICTION, cell, value, reason)


def _length(step: CellStep) -> int:
    """How many lines the player has to look at."""
    assert isinstance(step.reason, Contradiction)
    return sum(len(refutation.links) + 1 for refutation in step.reason.refutations)
