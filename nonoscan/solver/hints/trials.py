"""Steps that no single line gives: crossing colours, and suppositions that end in a conflict."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, Cell, Marks
from nonoscan.solver.hints.chains import Chain, Lines
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.steps import CellStep, Contradiction, Crossing, Technique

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


class _Trial(NamedTuple):
    cell: Cell
    value: str
    chain: Chain


def shortest_contradiction(
    lines: Lines, marks: Marks, cells: Mapping[Cell, str], deadline: Deadline
) -> CellStep | None:
    """The cell whose other values are refuted in the fewest lines.

    ``cells`` gives each untouched cell's value in some solution, or "" where none is known. All
    suppositions advance together, a wave at a time, so the short chains turn up first.
    """
    settled = Chain(lines, lines.states(marks))
    while settled.waiting:
        deadline.check()
        settled.advance()
    trials = [
        _Trial(cell, value, settled.supposing(cell, value))
        for cell, known in cells.items()
        for value in lines.values
        if value != known
    ]
    refuted: dict[Cell, list[_Trial]] = {}
    best: CellStep | None = None
    wave, last_wave = 0, inf
    while trials and wave < last_wave:
        wave += 1
        for trial in trials:
            deadline.check()
            trial.chain.advance()
            if trial.chain.broken is not None:
                refuted.setdefault(trial.cell, []).append(trial)
                if len(refuted[trial.cell]) == len(lines.values) - 1:
                    step = _step(lines, refuted[trial.cell])
                    best = min(best or step, step, key=_effort)
                    last_wave = min(last_wave, wave + EXTRA_WAVES, _effort(best)[0])
        trials = [trial for trial in trials if trial.chain.waiting]
    return best


def _step(lines: Lines, trials: list[_Trial]) -> CellStep:
    (value,) = set(lines.values) - {trial.value for trial in trials}
    refutations = (trial.chain.refutation(trial.value) for trial in trials)
    reason = Contradiction(tuple(sorted(refutations, key=lambda each: len(each.links))))
    return CellStep(Technique.CONTRADICTION, trials[0].cell, value, reason)


def _effort(step: CellStep) -> tuple[int, bool]:
    """How many lines there are to look at. It comes more naturally to suppose a cell filled."""
    assert isinstance(step.reason, Contradiction)
    lines = sum(len(refutation.links) + 1 for refutation in step.reason.refutations)
    return lines, step.value != CROSSED
