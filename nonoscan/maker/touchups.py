"""Small changes to a drawing that leave its clues one solution, given the cells that it reveals."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from nonoscan.errors import TimeLimitError
from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft, replaced
from nonoscan.maker.givens import fewest, is_enough, shown
from nonoscan.maker.grids import differences
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell, Grid, Puzzle, clue_of, rows_of
from nonoscan.solver import Outcome, solve

_RIVALS = 20
"""The other solutions that rule changes out before the solver is asked."""


def keeping_givens(drawn: Puzzle, made: Puzzle, budget: Budget) -> Puzzle:
    """``made``, with the givens of ``drawn`` and without the changes that they make needless."""
    own = _revealed(drawn)
    if not own:
        return made
    original, draft = Draft.of(drawn), Draft.of(made)
    added = [cell for cell in _revealed(made) if cell not in own]
    givens = own + fewest(added, budget, lambda cells: is_enough(draft, [*own, *cells]))
    for cell in differences(original.grid, draft.grid):
        budget.check()
        if is_enough(undone := draft.changed({cell: original.at(cell)}), givens):
            draft = undone
    return _puzzle(drawn, draft, givens)


def single_changes(drawn: Puzzle, budget: Budget) -> Iterator[tuple[Cell, str]]:
    """Each cell and value that alone would leave one solution, the least visible first."""
    draft, givens = Draft.of(drawn), _revealed(drawn)
    rivals = [grid for grid in _solve(drawn, _RIVALS, budget).solutions if grid != draft.grid]
    cost = Visibility(drawn).cost
    changes = [
        (cell, value)
        for cell in _near_all(draft, rivals)
        for value in sorted({EMPTY, *"".join(draft.grid)} - {draft.at(cell)})
    ]
    changes.sort(key=lambda change: cost(draft.grid, change[0], draft.at(change[0]), change[1]))
    for cell, value in changes:
        budget.check()
        changed = draft.changed({cell: value})
        if any(_survives(rival, changed, cell) for rival in rivals):
            continue
        outcome = _solve(_puzzle(drawn, changed, givens), 2, budget)
        if outcome.verdict == "unique":
            yield cell, value
        # A solution that owes nothing to this change will rule out many others.
        undone = [_with(grid, cell, draft.at(cell)) for grid in outcome.solutions]
        rivals += [grid for grid in undone if grid != draft.grid and drawn.is_solution(grid)]


def _near_all(draft: Draft, rivals: Sequence[Grid]) -> list[Cell]:
    """A rival outlives any change that shares no line with a cell in which it differs."""
    cells = draft.open_cells(draft.blank) if rivals else []
    for rival in rivals:
        rows, columns = map(set, zip(*differences(draft.grid, rival), strict=True))
        cells = [cell for cell in cells if cell.row in rows or cell.column in columns]
    return cells


def _survives(rival: Grid, changed: Draft, cell: Cell) -> bool:
    """Whether the rival, with the same change, is a second solution still."""
    row, column = cell
    grid = _with(rival, cell, changed.at(cell))
    return (
        grid != changed.grid
        and clue_of(grid[row]) == changed.rows[row]
        and clue_of("".join(cells[column] for cells in grid)) == changed.columns[column]
    )


def _with(grid: Grid, cell: Cell, value: str) -> Grid:
    return (*grid[: cell.row], replaced(grid[cell.row], cell.column, value), *grid[cell.row + 1 :])


def _solve(puzzle: Puzzle, count: int, budget: Budget) -> Outcome:
    outcome = solve(puzzle, timeout=budget.seconds_left, count=count, explain=False)
    if outcome.verdict == "timeout":
        raise TimeLimitError("time ran out before every change was tried")
    return outcome


def _revealed(puzzle: Puzzle) -> list[Cell]:
    blank = (UNTOUCHED * puzzle.width,) * puzzle.height
    return list(differences(blank, puzzle.givens or blank))


def _puzzle(drawn: Puzzle, draft: Draft, givens: Collection[Cell]) -> Puzzle:
    marks = rows_of(shown(draft, list(givens)), drawn.width)
    return replace(drawn, rows=draft.rows, columns=draft.columns, goal=draft.grid, givens=marks)
