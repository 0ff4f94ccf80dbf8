"""Bringing a puzzle that line logic solves to the level of difficulty that was asked for."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.maker.givens import fewest, is_enough, shown
from nonoscan.maker.moves import edge_changes
from nonoscan.maker.visibility import Visibility
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell, Puzzle, rows_of
from nonoscan.solver import solve_line
from nonoscan.solver.hints import Difficulty, Technique

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[str, ...] = get_args(Level)

_MOST_CHANGED = 0.08
"""The share of cells that may change for the sake of the level."""
_WORK, _MOST_GRADES = 54_000, 150
"""Cells graded in all, which is sixty tries at 30x30; and the most tries at any size."""
_CANDIDATES, _GRADED = 32, 4
"""In each step: the changes whose effect is estimated, and those of them that are graded."""
_BOTTLENECK, _PUSHING, _CASES = 20, 10, 100
"""What these are worth in plain steps, which only break ties: length doesn't set the level."""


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
        if not now.miss:
            break
        if not (queue := queue or _promising(now.draft, direction, tried, visibility, budget)):
            break
        cell, changed = queue.pop(0)
        tried.add(cell)
        step = graded(changed)
        is_nearer = step.miss * direction < 0 and (step.effort - now.effort) * direction > 0
        # The last change is saved for one that reaches the level.
        if (is_nearer and changes_left > 1) or not step.miss:
            now, queue, changes_left = step, [], changes_left - 1
            best = min(best, now, key=lambda each: abs(each.miss))
    return best.draft


def steer_givens(
    draft: Draft, puzzle: Puzzle, givens: list[Cell], level: Level, budget: Budget
) -> list[Cell]:
    """Reveal more until the puzzle is easy enough. A minimal set is already the hardest."""

    def is_easy_enough(cells: Sequence[Cell]) -> bool:
        helped = replace(puzzle, givens=rows_of(shown(draft, cells), puzzle.width))
        return is_enough(draft, cells) and _miss(budget.grade(helped), level) <= 0

    if is_easy_enough(givens):
        return givens
    # It helps most to be told the filled cells that would be settled last.
    order = _sweep(draft, shown(draft, givens))[0][::-1]
    order.sort(key=lambda cell: draft.at(cell) == EMPTY)
    count = bisect_left(range(len(order)), True, key=lambda n: is_easy_enough(givens + order[:n]))
    givens = givens + order[:count]
    is_affordable = len(givens) * len(draft.blank) <= 2 * _WORK
    return fewest(givens, budget, is_easy_enough) if is_affordable else givens


def _miss(difficulty: Difficulty, level: Level) -> int:
    rank = LEVELS.index(difficulty.level) if difficulty.level in LEVELS else len(LEVELS)
    return rank - LEVELS.index(level)


def _effort(difficulty: Difficulty) -> int:
    hard = (Technique.CASE_ANALYSIS, Technique.CROSSING_COLORS)
    cases = sum(difficulty.techniques.get(technique.value, 0) for technique in hard)
    thinking = _BOTTLENECK * difficulty.bottlenecks + _PUSHING * difficulty.pushing_steps
    return difficulty.steps + thinking + _CASES * cases


def _promising(
    draft: Draft, direction: int, tried: set[Cell], visibility: Visibility, budget: Budget
) -> list[tuple[Cell, Draft]]:
    """Faint changes that keep the puzzle solvable, by how far they move a guess at its length."""
    costs = {
        (cell, value): visibility.cost(draft.grid, cell, draft.at(cell), value)
        for cell, value in edge_changes(draft)
        if cell not in tried
    }
    length = _sweep(draft, draft.blank)[1]
    found = []
    for cell, value in sorted(costs, key=costs.__getitem__):
        budget.check()
        changed = draft.changed({cell: value})
        if len(set("".join(changed.grid))) > 1 and UNTOUCHED not in changed.settle():
            gain = (_sweep(changed, draft.blank)[1] - length) * direction
            found.append((-gain / costs[cell, value], cell, changed))
            if len(found) == _CANDIDATES:
                break
    return [(cell, changed) for _, cell, changed in sorted(found)[:_GRADED]]


def _sweep(draft: Draft, marks: str) -> tuple[list[Cell], int]:
    """Go over the lines again and again. Gives the cells as settled, and the visits that helped."""
    width, cells = len(draft.columns), list(marks)
    lines = [(clue, slice(at * width, (at + 1) * width, 1)) for at, clue in enumerate(draft.rows)]
    lines += [(clue, slice(at, None, width)) for at, clue in enumerate(draft.columns)]
    settled: list[int] = []
    visits, before = 0, -1
    while visits != before:
        before = visits
        for clue, span in lines:
            old = "".join(cells[span])
            if UNTOUCHED in old and (new := solve_line(clue, old) or old) != old:
                cells[span] = new
                visits += 1
                settled += [
                    span.start + at * span.step for at in range(len(old)) if old[at] != new[at]
                ]
    return [Cell(*divmod(at, width)) for at in settled], visits
