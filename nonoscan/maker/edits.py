"""Changing as little as will do, until line logic alone solves the puzzle.

The true minimum is out of reach. So: find some changes that work, take back those that turn out
needless, and then try to trade each of the rest for changes that show less.
"""

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.maker.grids import differences
from nonoscan.maker.search import Search
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import UNTOUCHED, Cell

HARSH = 4.0
"""A change that costs this much leaves a speck or breaks a line."""
_TRADING_WORK = 600_000
"""Cells solved while trading: about 700 tries at 30x30."""


def edit(original: Draft, visibility: Visibility, budget: Budget) -> Draft:
    """The nearest picture found that line logic solves."""
    search = Search(visibility, budget)
    editor = _Editor(original, visibility, search)
    draft = editor.taken_back(search.greedy(original))
    if max(editor.costs(draft).values(), default=0) >= HARSH:
        bolder = editor.taken_back(search.thickened(original))
        draft = min(draft, bolder, key=editor.total_cost)
    return editor.traded(draft)


def costs_of(original: Draft, draft: Draft, visibility: Visibility) -> dict[Cell, float]:
    """Each change, the most visible first. It may show most alone, or among the others."""
    costs = {
        cell: max(
            visibility.cost(around, cell, original.at(cell), draft.at(cell))
            for around in (original.grid, draft.grid)
        )
        for cell in differences(original.grid, draft.grid)
    }
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


class _Editor:
    def __init__(self, original: Draft, visibility: Visibility, search: Search) -> None:
        self._original, self._visibility, self._search = original, visibility, search

    def taken_back(self, draft: Draft) -> Draft:
        """Undo changes, the most visible first, until each one that is left is needed."""
        while True:
            before = draft
            for cell in self.costs(draft):
                if UNTOUCHED not in self._search.settle(undone := self._undone(draft, cell)):
                    draft = undone
            if draft is before:
                return draft

    def traded(self, draft: Draft) -> Draft:
        """Undo each change in turn and mend the puzzle another way, keeping what shows less."""
        last_try = self._search.tries + _TRADING_WORK / len(draft.blank)
        untried, cost = list(self.costs(draft)), self.total_cost(draft)
        while untried and self._search.tries < last_try:
            cell = untried.pop(0)
            if draft.at(cell) == self._original.at(cell):
                continue
            if other := self._search.mended(self._undone(draft, cell), cell):
                other = self.taken_back(other)
                if (other_cost := self.total_cost(other)) < cost:
                    untried += differences(draft.grid, other.grid)
                    draft, cost = other, other_cost
        return draft

    def costs(self, draft: Draft) -> dict[Cell, float]:
        return costs_of(self._original, draft, self._visibility)

    def total_cost(self, draft: Draft) -> float:
        return sum(self.costs(draft).values())

    def _undone(self, draft: Draft, cell: Cell) -> Draft:
        return draft.changed({cell: self._original.at(cell)})
