"""Why a wrong mark is wrong: the shortest chain that is found from it to a broken clue."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import UNTOUCHED, Cell, Marks, Puzzle
from nonoscan.solver import propagate
from nonoscan.solver.hints.chains import Chain, Lines
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.mistakes import Mistakes
from nonoscan.solver.hints.solutions import lines_through, overlaid, untouched
from nonoscan.solver.hints.steps import Disproof, Refutation

MOST_MARKS_DISPROVED = 3
"""Any more get their reasons in a later hint, if they are still there."""

MOST_CONFLICTS_COMPARED = 8
"""The line that breaks first is not always the one with the fewest links."""

MOST_PIVOTS_TRIED = 200

DISPROOF_SECONDS = 2.0
"""A mistake is worth telling even without its reason, so the search for that is kept short."""


def with_disproofs(puzzle: Puzzle, mistakes: Mistakes, seconds: float) -> Mistakes:
    """The mistakes, with reasons. Those in lines that are broken already come first."""
    lines, deadline = Lines(puzzle), Deadline(min(seconds, DISPROOF_SECONDS))
    start = Chain(lines, lines.states(mistakes.sound))
    cells = [cell for cell in mistakes.cells if mistakes.sound[cell.row][cell.column] == UNTOUCHED]
    cells.sort(key=lambda cell: set(mistakes.broken).isdisjoint(lines_through(cell)))
    found: list[Disproof] = []
    with suppress(TimeLimitError):
        for cell in cells[:MOST_MARKS_DISPROVED]:
            mark = mistakes.before[cell.row][cell.column]
            settled = propagate(puzzle, overlaid(mistakes.sound, {cell: mark}))
            if settled is None:
                found.append(Disproof(cell, (_shortest(start, cell, mark, deadline),)))
            elif pivot := _pivot(puzzle, settled, cell, lines.values, deadline):
                kept = start.supposing(cell, mark)
                each = (_shortest(kept, pivot, value, deadline) for value in lines.values)
                found.append(Disproof(cell, tuple(each), pivot))
    found.sort(key=lambda each: sum(len(way.links) + 1 for way in each.refutations))
    return mistakes._replace(disproofs=tuple(found))


def _shortest(start: Chain, cell: Cell, value: str, deadline: Deadline) -> Refutation:
    """Line logic is known to refute the value. The order of the lines decides how it does."""
    best: Refutation | None = None
    every = range(len(start.states))
    for others, way in ((), 1), (every, 1), (every, -1):
        chain = start.supposing(cell, value)
        chain.waiting = list(dict.fromkeys([*chain.waiting[::way], *others[::way]]))
        for _ in islice(_conflicts(chain, deadline), MOST_CONFLICTS_COMPARED):
            best = chain.refutation(value, len(best.links) - 1 if best else inf) or best
            if best and len(best.links) <= 1:  # Its own lines came first, so none is shorter.
                return best
    assert best is not None
    return best


def _conflicts(chain: Chain, deadline: Deadline) -> Iterator[None]:
    while chain.waiting:
        deadline.check()
        chain.advance()
        if chain.broken is not None:
            yield
            chain.go_on()


def _pivot(
    puzzle: Puzzle, marks: Marks, near: Cell, values: str, deadline: Deadline
) -> Cell | None:
    """The nearest cell whose every value line logic refutes."""
    cells = sorted(untouched(marks), key=lambda at: abs(at[0] - near[0]) + abs(at[1] - near[1]))
    for cell in cells[:MOST_PIVOTS_TRIED]:
        deadline.check()
        if not any(propagate(puzzle, overlaid(marks, {cell: value})) for value in values):
            return cell
    return None
