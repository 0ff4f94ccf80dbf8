"""Case analysis in one line: the split into the fewest and plainest cases that settles a cell."""

from collections.abc import Iterator

from nonoscan.puzzle import CROSSED
from nonoscan.solver import solve_line
from nonoscan.solver.hints.places import offsets
from nonoscan.solver.hints.steps import Case, Cases
from nonoscan.solver.hints.view import LineView

Placement = tuple[int, int]
"""A run, and where it starts."""


def case_analysis(view: LineView) -> Iterator[tuple[Cases, dict[int, str]]]:
    """One cell at a time, since each has a reason of its own."""
    solved = solve_line(view.clue, view.cells) or view.cells
    targets = [at for at, mark in enumerate(view.cells) if mark != solved[at] and at in view.wanted]
    splits = list(_splits(view))
    options = ((target, *split) for target in targets for split in splits)
    target, block, placements = min(options, key=lambda option: _effort(view, *option[::2]))
    cases = tuple(Case(run, start, _outcome(view, run, start)) for run, start in placements)
    yield Cases(block, cases), {target: solved[target]}


def _splits(view: LineView) -> Iterator[tuple[range | None, list[Placement]]]:
    """Every placement that covers a block, and every placement of a run: one of each must hold."""
    places = {run: [(run, start) for start in offsets(view.starts[run])] for run in view.part.runs}
    for block in view.blocks:
        covering = [
            (run, start)
            for run in block.runs
            for _, start in places[run]
            if 0 <= block.cells.start - start < view.clue[run].length
        ]
        if len(covering) > 1:
            yield block.cells, covering
    yield from ((None, placements) for placements in places.values() if len(placements) > 1)


def _effort(view: LineView, target: int, placements: list[Placement]) -> tuple[int, int]:
    """A case counts double unless its run covers the cell or ends beside it. Then nearer wins."""
    distances = [
        max(start - target, target - (start + view.clue[run].length - 1))
        for run, start in placements
    ]
    return sum(1 + (distance > 1) for distance in distances), sum(distances)


def _outcome(view: LineView, run: int, start: int) -> str:
    """The line's marks if the run lies there."""
    length, color = view.clue[run]
    before, after = view.cells[:start], view.cells[start + length :]
    if before and view.needs_cross([run], -1):
        before = before[:-1] + CROSSED
    if after and view.needs_cross([run], 1):
        after = CROSSED + after[1:]
    before = before and (solve_line(view.clue[:run], before) or before)
    after = after and (solve_line(view.clue[run + 1 :], after) or after)
    return before + color * length + after
