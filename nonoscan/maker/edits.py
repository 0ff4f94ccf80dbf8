"""Changing as little as will do, until line logic alone solves the puzzle.

The true minimum is out of reach, so this is greedy: take the change that settles the most cells
for how much it shows, repeat, and at the end take back every change that later ones made needless.
"""

from collections.abc import Callable, Iterable
from heapq import nlargest
from typing import NamedTuple

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Changes, Draft
from nonoscan.maker.moves import footholds, single_changes
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import UNTOUCHED, Cell, Grid

_SHORTLIST = 32
"""Changes that are followed through the whole grid in each step."""
_PROVED = 8
"""The most of those that are solved again from nothing."""
_SEARCH_SHARE = 0.8
"""Of the progress bar. Taking changes back fills the rest."""


class _Step(NamedTuple):
    worth: float
    changes: Changes
    draft: Draft
    marks: str


def edit(original: Draft, visibility: Visibility, budget: Budget) -> Draft:
    """The nearest picture found that line logic solves."""
    draft = _Search(original, visibility, budget).run()
    return take_back(draft, original, visibility, budget, is_line_solvable)


def is_line_solvable(draft: Draft) -> bool:
    return UNTOUCHED not in draft.settle()


def differences(before: Grid, after: Grid) -> tuple[Cell, ...]:
    return tuple(
        Cell(row, column)
        for row, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for column in range(len(old))
        if old[column] != new[column]
    )


def take_back(
    draft: Draft,
    original: Draft,
    visibility: Visibility,
    budget: Budget,
    will_do: Callable[[Draft], bool],
) -> Draft:
    """Undo changes, the most visible first, until each one that is left is needed."""
    while True:
        before = draft
        costs = {
            cell: visibility.cost(original.grid, cell, draft.at(cell))
            for cell in differences(original.grid, draft.grid)
        }
        for done, cell in enumerate(sorted(costs, key=costs.__getitem__, reverse=True)):
            budget.check()
            budget.report(_SEARCH_SHARE + (1 - _SEARCH_SHARE) * done / len(costs))
            if will_do(undone := draft.changed({cell: original.at(cell)})):
                draft = undone
        if draft is before:
            return draft


class _Search:
    """It always ends: a step leaves fewer cells open, or else fills some cell for good."""

    def __init__(self, draft: Draft, visibility: Visibility, budget: Budget) -> None:
        self._draft, self._visibility, self._budget = draft, visibility, budget
        self._marks = draft.settle()
        self._kept: set[Cell] = set()

    def run(self) -> Draft:
        open_at_first = self._marks.count(UNTOUCHED)
        while still_open := self._marks.count(UNTOUCHED):
            self._budget.report(_SEARCH_SHARE * (1 - still_open / open_at_first))
            step = self._best(self._shortlist())
            if step is None or step.worth <= 0:
                fills = sorted(footholds(self._draft, self._marks), key=self._cost)
                step = self._best(fills[:_SHORTLIST])
                assert step is not None, "a line whose open cells are all filled isn't open"
                if step.worth <= 0:
                    self._kept.update(step.changes)
            self._draft, self._marks = step.draft, step.marks
        return self._draft

    def _shortlist(self) -> list[Changes]:
        yields = single_changes(self._draft, self._marks, self._kept)
        grid, cost = self._draft.grid, self._visibility.cost
        best = nlargest(
            _SHORTLIST, yields, key=lambda move: yields[move] ** _POWER / cost(grid, *move)
        )
        return [{cell: value} for cell, value in best]

    def _best(self, moves: Iterable[Changes]) -> _Step | None:
        """Carrying on from the present marks is quick but hopeful, so the best are then proved."""
        hopes = [self._try(changes, self._marks) for changes in moves]
        best = None
        for hope in nlargest(_PROVED, hopes, key=lambda step: step.worth):
            if best is not None and best.worth >= hope.worth:
                break
            proved = self._try(hope.changes, None)
            if best is None or proved.worth > best.worth:
                best = proved
        return best

    def _try(self, changes: Changes, marks: str | None) -> _Step:
        self._budget.check()
        draft = self._draft.changed(changes)
        for cell in changes:
            if marks and marks[cell.row * len(draft.columns) + cell.column] != UNTOUCHED:
                marks = draft.revealed(marks, cell)
        marks = draft.settle(marks)
        gain = max(0, self._marks.count(UNTOUCHED) - marks.count(UNTOUCHED))
        return _Step(gain**_POWER / self._cost(changes), changes, draft, marks)

    def _cost(self, changes: Changes) -> float:
        return sum(self._visibility.cost(self._draft.grid, *change) for change in changes.items())


_POWER = 0.5
