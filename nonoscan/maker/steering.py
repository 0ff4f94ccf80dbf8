"""Bringing a puzzle that line logic solves to the level of difficulty that was asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.maker.edits import is_line_solvable
from nonoscan.maker.givens import fewest, shown
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell, Puzzle
from nonoscan.solver import solve_line
from nonoscan.solver.engine import rows_of
from nonoscan.solver.hints import Difficulty, Technique

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[str, ...] = get_args(Level)

_MOST_CHANGED = 0.08
"""The share of cells that may change for the sake of the level."""
_WORK = 90_000
"""Cells graded in all, which is a hundred tries at 30x30."""
_MOST_GRADES = 200
_CANDIDATES, _GRADED = 48, 4
"""In each step: the changes whose effect is estimated, and those of them that are graded."""
_PUSHING, _CASES = 10, 40
"""How many plain steps one step of these harder kinds is worth."""


class _Graded(NamedTuple):
    draft: Draft
    miss: int
    """Levels above the wanted one, or below it if negative."""
    effort: int


def steer_edits(
    draft: Draft, puzzle: Puzzle, level: Level, visibility: Visibility, budget: Budget
) -> Draft:
    """Climb towards the level by faint changes. Those that reach no nearer level are dropped."""

    def graded(each: Draft) -> _Graded:
        difficulty = budget.grade(Puzzle.from_grid(each.grid, colors=puzzle.colors))
        return _Graded(each, _miss(difficulty, level), _effort(difficulty))

    best = now = graded(draft)
    direction = -1 if now.miss > 0 else 1
    area = len(draft.blank)
    changes_left = max(2, round(_MOST_CHANGED * area))
    tried: set[Cell] = set()
    queue: list[tuple[Cell, Draft]] = []
    for _ in range(min(_MOST_GRADES, _WORK // area)):
        if not now.miss or not changes_left:
            break
        queue = queue or _promising(now.draft, direction, tried, visibility, budget)
        if not queue:
            break
        cell, changed = queue.pop(0)
        tried.add(cell)
        step = graded(changed)
        if step.miss * direction <= 0 and (
            not step.miss or (step.effort - now.effort) * direction > 0
        ):
            now, queue, changes_left = step, [], changes_left - 1
            best = min(best, now, key=lambda each: abs(each.miss))
    return best.draft


def steer_givens(
    draft: Draft, puzzle: Puzzle, givens: list[Cell], level: Level, budget: Budget
) -> list[Cell]:
    """Reveal more until the puzzle is easy enough. A minimal set is already the hardest."""

    def difficulty_with(cells: Sequence[Cell]) -> Difficulty:
        return budget.grade(replace(puzzle, givens=rows_of(shown(draft, cells), puzzle.width)))

    def is_easy_enough(cells: Sequence[Cell]) -> bool:
        return _miss(difficulty_with(cells), level) <= 0

    if is_easy_enough(givens):
        return givens
    # The cells that are settled last are those that it helps most to be told.
    order = [cell for cell in reversed(_sweep(draft, shown(draft, givens))[0])]
    order.sort(key=lambda cell: draft.at(cell) == EMPTY)
    too_few, enough = 0, len(order)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (
            (too_few, middle) if is_easy_enough(givens + order[:middle]) else (middle, enough)
        )
    givens = givens + order[:enough]
    affordable = len(givens) * len(draft.blank) <= _WORK
    return (
        fewest(
            givens,
            budget,
            lambda rest: UNTOUCHED not in draft.settle(shown(draft, rest)) and is_easy_enough(rest),
        )
        if affordable
        else givens
    )


def _miss(difficulty: Difficulty, level: Level) -> int:
    rank = LEVELS.index(difficulty.level) if difficulty.level in LEVELS else len(LEVELS)
    return rank - LEVELS.index(level)


def _effort(difficulty: Difficulty) -> int:
    hard = (Technique.CASE_ANALYSIS, Technique.CROSSING_COLORS)
    cases = sum(difficulty.techniques.get(technique.value, 0) for technique in hard)
    return difficulty.steps + _PUSHING * difficulty.pushing_steps + _CASES * cases


def _promising(
    draft: Draft, direction: int, tried: set[Cell], visibility: Visibility, budget: Budget
) -> list[tuple[Cell, Draft]]:
    """Faint changes that leave the puzzle solvable, by how far they move an estimate of its length."""
    costs = {
        move: visibility.cost(draft.grid, *move)
        for move in _edge_changes(draft)
        if move[0] not in tried
    }
    length = _sweep(draft, draft.blank)[1]
    found = []
    for cell, value in sorted(costs, key=costs.__getitem__):
        budget.check()
        if is_line_solvable(changed := draft.changed({cell: value})):
            gain = (_sweep(changed, draft.blank)[1] - length) * direction
            found.append((-gain / costs[cell, value], cell, changed))
            if len(found) == _CANDIDATES:
                break
    return [(cell, changed) for _, cell, changed in sorted(found)[:_GRADED]]


def _edge_changes(draft: Draft) -> Iterator[tuple[Cell, str]]:
    """Each cell may take the value of a neighbour that differs from it."""
    for row, cells in enumerate(draft.grid):
        for column, old in enumerate(cells):
            beside = cells[max(0, column - 1) : column + 2]
            upright = [other[column] for other in draft.grid[max(0, row - 1) : row + 2]]
            for value in sorted({*beside, *upright} - {old}):
                if value != EMPTY or not draft.is_alone_in_line(Cell(row, column)):
                    yield Cell(row, column), value


def _sweep(draft: Draft, marks: str) -> tuple[list[Cell], int]:
    """Go over the lines again and again. Gives the cells as they are settled, and the useful visits."""
    width, height = len(draft.columns), len(draft.rows)
    cells = list(marks)
    lines = [
        (clue, slice(row * width, (row + 1) * width, 1)) for row, clue in enumerate(draft.rows)
    ]
    lines += [(clue, slice(column, None, width)) for column, clue in enumerate(draft.columns)]
    order: list[Cell] = []
    visits, before = 0, -1
    while visits != before:
        before = visits
        for clue, span in lines:
            old = "".join(cells[span])
            if UNTOUCHED in old and (new := solve_line(clue, old) or old) != old:
                cells[span] = new
                visits += 1
                order += [
                    Cell(*divmod(span.start + at * span.step, width))
                    for at in range(len(old))
                    if old[at] != new[at]
                ]
    return order, visits
