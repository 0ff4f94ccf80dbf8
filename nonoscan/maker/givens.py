"""Revealing as few cells as will do, so that line logic alone solves the picture as it is."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell

_TRIED = 48
"""Cells that are followed through the whole grid in each step."""
_SEARCH_SHARE = 0.7


def reveal(draft: Draft, budget: Budget) -> list[Cell]:
    """A set of cells that lets line logic finish, and that doesn't with any one left out."""
    givens: list[Cell] = []
    marks = draft.settle()
    open_at_first = marks.count(UNTOUCHED)
    while cells := draft.open_cells(marks):
        budget.report(_SEARCH_SHARE * (1 - len(cells) / open_at_first))
        # A filled cell pins a run down, and a blank one seldom does.
        filled = [cell for cell in cells if draft.at(cell) != EMPTY]
        tries = {}
        for cell in filled[:: len(filled) // _TRIED + 1]:
            budget.check()
            tries[cell] = draft.settle(draft.revealed(marks, cell))
        givens.append(min(tries, key=lambda cell: tries[cell].count(UNTOUCHED)))
        marks = tries[givens[-1]]
    return fewest(givens, budget, partial(is_enough, draft))


def is_enough(draft: Draft, givens: Sequence[Cell]) -> bool:
    return UNTOUCHED not in draft.settle(shown(draft, givens))


def fewest(
    givens: Sequence[Cell], budget: Budget, will_do: Callable[[Sequence[Cell]], bool]
) -> list[Cell]:
    """Drop every given that isn't needed. One pass will do, as dropping never helps the rest."""
    needed = list(givens)
    for done, cell in enumerate(givens):
        budget.check()
        budget.report(_SEARCH_SHARE + (1 - _SEARCH_SHARE) * done / len(givens))
        if will_do(rest := [other for other in needed if other != cell]):
            needed = rest
    return needed


def shown(draft: Draft, cells: Sequence[Cell]) -> str:
    """Marks with just these cells known."""
    return reduce(draft.revealed, cells, draft.blank)
