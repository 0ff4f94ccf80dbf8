"""Ways to change a picture until line logic solves it."""

import math
from collections.abc import Collection, Iterable
from functools import partial
from heapq import nlargest, nsmallest
from typing import NamedTuple

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Changes, Draft
from nonoscan.maker.moves import edge_changes, footholds, single_changes
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell

_SHORTLIST = 32
"""Changes that are followed through the whole grid in each step."""
_PROVED = 8
"""The most of those that are solved again from nothing."""
_MENDING_STEPS = 2
_GAIN_POWER = 0.4
"""Open cells mostly fall together sooner or later, so twice the gain isn't worth twice the cost."""
_THICKENED_AT_ONCE = 0.15
"""The share of the cells along the picture's edges that one round fills."""
_GREEDY_SHARE = 0.9
"""Of the progress bar."""


class _Step(NamedTuple):
    worth: float
    changes: Changes
    draft: Draft
    marks: str


class Search:
    """``tries`` counts the grids solved, which unlike time is the same on every machine."""

    def __init__(self, visibility: Visibility, budget: Budget) -> None:
        self._visibility, self._budget = visibility, budget
        self.tries = 0

    def settle(self, draft: Draft, marks: str | None = None) -> str:
        self._budget.check()
        self.tries += 1
        return draft.settle(marks)

    def greedy(self, draft: Draft) -> Draft:
        """Take the best step until done. Each leaves fewer cells open, or fills some for good."""
        kept: set[Cell] = set()
        marks = self.settle(draft)
        open_at_first = marks.count(UNTOUCHED)
        while still_open := marks.count(UNTOUCHED):
            self._budget.report(_GREEDY_SHARE * (1 - still_open / open_at_first))
            step = self._best(draft, marks, self._shortlist(draft, marks, kept))
            if step is None or not step.worth:
                fills = nsmallest(_SHORTLIST, footholds(draft, marks), partial(self._cost, draft))
                step = self._best(draft, marks, fills)
                assert step is not None, "cells stay open only while one of them is blank"
                if not step.worth:
                    kept.update(step.changes)
            draft, marks = step.draft, step.marks
        return draft

    def mended(self, draft: Draft, kept: Cell) -> Draft | None:
        """Solvable again after a step or two that leave one cell alone, if there are such steps."""
        marks = self.settle(draft)
        for _ in range(_MENDING_STEPS):
            if step := self._best(draft, marks, self._shortlist(draft, marks, [kept])):
                draft, marks = step.draft, step.marks
        return None if UNTOUCHED in marks else draft

    def thickened(self, draft: Draft) -> Draft:
        """Widen the shapes where cells are open. Thin curves need it: no one change helps them."""
        while open_cells := set(draft.open_cells(self.settle(draft))):
            fills = [
                {cell: value}
                for cell, value in edge_changes(draft)
                if cell in open_cells and draft.at(cell) == EMPTY
            ]
            if not fills:
                return self.greedy(draft)
            count = math.ceil(_THICKENED_AT_ONCE * len(fills))
            for changes in nsmallest(count, fills, partial(self._cost, draft)):
                draft = draft.changed(changes)
        return draft

    def _shortlist(self, draft: Draft, marks: str, kept: Collection[Cell]) -> list[Changes]:
        moves = [
            ({cell: value}, gain)
            for (cell, value), gain in single_changes(draft, marks, kept).items()
        ]
        best = nlargest(_SHORTLIST, moves, key=lambda move: self._worth(draft, *move))
        return [changes for changes, _ in best]

    def _best(self, draft: Draft, marks: str, moves: Iterable[Changes]) -> _Step | None:
        """Carrying on from the present marks is quick but hopeful, so the best are then proved."""
        still_open = marks.count(UNTOUCHED)

        def step(changes: Changes, changed: Draft, start: str | None) -> _Step:
            after = self.settle(changed, start)
            gain = max(0, still_open - after.count(UNTOUCHED))
            return _Step(self._worth(draft, changes, gain), changes, changed, after)

        hopes = []
        for changes in moves:
            changed = draft.changed(changes)
            hopes.append(step(changes, changed, changed.corrected(marks, changes)))
        best = None
        for hope in nlargest(_PROVED, hopes, key=lambda each: each.worth):
            if best is not None and best.worth >= hope.worth:
                break
            proved = step(hope.changes, hope.draft, None)
            if best is None or proved.worth > best.worth:
                best = proved
        return best

    def _worth(self, draft: Draft, changes: Changes, gain: int) -> float:
        return math.pow(gain, _GAIN_POWER) / self._cost(draft, changes)

    def _cost(self, draft: Draft, changes: Changes) -> float:
        cost = self._visibility.cost
        return sum(cost(draft.grid, cell, draft.at(cell), new) for cell, new in changes.items())
