"""Case analysis in one line: the split into the fewest and plainest cases that settles a cell."""

from collections.abc import Iterator

from nonoscan.puzzle import CROSSED
from nonoscan.solver import solve_line
from nonoscan.solver.hints.steps import Case, Cases
from nonoscan.solver.hints.view import LineView

Placement = tuple[int, range]
"""A run, and its cells."""


def case_analysis(view: LineView) -> Iterator[tuple[Cases, dict[int, str]]]:
    """One cell at a time, since each has a reason of its own."""
    solved = solve_line(view.clue, view.cells) or view.cells
    targets = [at for at, mark in enumerate(view.cells) if mark != solved[at] and at in view.wanted]
    splits = list(_splits(view))
    # A case counts at most double, so a split of over twice as many can't be the least effort.
    most = 2 * min(len(placements) for _, placements in splits)
    options = ((target, *split) for target in targets for split in splits if len(split[1]) <= most)
    target, block, placements = min(options, key=lambda option: _effort(*option[::2]))
    cases = tuple(Case(run, cells, _outcome(view, run, cells)) for run, cells in placements)
    yield Cases(block, cases), {target: solved[target]}


def _splits(view: LineView) -> Iterator[tuple[range | None, list[Placement]]]:
    """Every placement that covers a block, and every placement of a run: one of each must hold."""
    places = {run: [(run, cells) for cells in view.places(run)] for run in view.part.runs}
    for block in view.blocks:
        covering = [
            (run, cells)
            for run in block.runs
            for _, cells in places[run]
            if block.cells.start in cells
        ]
        if len(covering) > 1:
            yield block.cells, covering
    yield from ((None, placements) for placements in places.values() if len(placements) > 1)


def _effort(target: int, placements: list[Placement]) -> tuple[int, int]:
    """A case counts double unless its run covers the cell or ends beside it. Then nearer wins."""
    distances = [max(cells[0] - target, target - cells[-1]) for _, cells in placements]
    return sum(1 + (distance > 1) for distance in distances), sum(distances)


def _outcome(view: LineView, run: int, cells: range) -> str:
    """The line's marks if the run lies there."""
    before, after = view.cells[: cells.start], view.cells[cells.stop :]
    if before and view.needs_cross([run], -1):
        before = before[:-1] + CROSSED
    if after and view.needs_cross([run], 1):
        after = CROSSED + after[1:]
    before = before and (solve_line(view.clue[:run], before) or before)
    after = after and (solve_line(view.clue[run + 1 :], after) or after)
    return before + view.clue[run].color * len(cells) + after
