"""A board in play, which knows the easiest step that a single line offers."""

from collections.abc import Collection, Mapping
from heapq import heappop, heappush, heapreplace

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell, Line, Marks, Puzzle
from nonoscan.solver import solve_line
from nonoscan.solver.hints.offers import Offer
from nonoscan.solver.hints.rules import RULES, effort
from nonoscan.solver.hints.steps import LineStep
from nonoscan.solver.hints.view import LineView

_Entry = tuple[int, float, bool, int, str]
"""A rule's rank; the effort; whether the rule is untried, so that the effort is a lower bound; the
line; and its marks at the time."""


class Board:
    """Lines wait in a queue by rule, so a hard rule is tried only when no line has an easy step.

    Lines in ``avoid``, and those whose marks break their clue, offer no steps.
    """

    def __init__(self, puzzle: Puzzle, marks: Marks, *, avoid: Collection[Line] = ()) -> None:
        self._puzzle = puzzle
        self._lines = list(puzzle.lines())
        self._cells = [line.of(marks) for line in self._lines]
        self._usable = {index for index, line in enumerate(self._lines) if line not in avoid}
        self._changed = set(self._usable)
        filled = sum(len(row) - row.count(UNTOUCHED) - row.count(CROSSED) for row in marks)
        self._to_fill = sum(run.length for clue in puzzle.rows for run in clue) - filled
        self._views: dict[int, LineView] = {}
        self._found: dict[int, LineStep] = {}
        self._queue: list[_Entry] = []
        self._stale = set(self._usable)
        self._offers: dict[int, Offer] = {}

    @property
    def marks(self) -> Marks:
        return tuple(self._cells[: self._puzzle.height])

    def is_solved(self) -> bool:
        """Whether every run is in place, whether or not the other cells are crossed."""
        if self._to_fill:
            return False
        return self._puzzle.is_solution([row.replace(CROSSED, EMPTY) for row in self.marks])

    def mark(self, cells: Mapping[Cell, str]) -> None:
        """Settle cells that were untouched."""
        for (row, column), value in cells.items():
            self._to_fill -= value != CROSSED
            for index, offset in (row, column), (self._puzzle.height + column, row):
                old = self._cells[index]
                self._cells[index] = old[:offset] + value + old[offset + 1 :]
                self._changed.add(index)
                self._stale.add(index)

    def offers(self) -> list[Offer]:
        """Every line whose clue and marks settle a cell, rows first."""
        for index in self._stale & self._usable:
            line, cells = self._lines[index], self._cells[index]
            clue = self._puzzle.clue(line)
            self._offers.pop(index, None)
            if UNTOUCHED in cells and (solved := solve_line(clue, cells)) and solved != cells:
                self._offers[index] = Offer(line, clue, cells, solved)
        self._stale.clear()
        return [self._offers[index] for index in sorted(self._offers)]

    def unfinished(self) -> int:
        """How many lines have untouched cells."""
        return sum(UNTOUCHED in cells for cells in self._cells)

    def easiest_step(self) -> LineStep | None:
        self._enqueue_changed_lines()
        while self._queue:
            rule, cost, untried, index, cells = self._queue[0]
            if cells != self._cells[index]:
                heappop(self._queue)
            elif not untried:
                return self._found[index]
            elif step := RULES[rule].apply(self._lines[index], self._views[index]):
                self._found[index] = step
                cost = effort(self._views[index], len(step.changes))
                heapreplace(self._queue, (rule, cost, False, index, cells))
            else:
                heapreplace(self._queue, (rule + 1, cost, True, index, cells))
        return None

    def _enqueue_changed_lines(self) -> None:
        for index in self._changed & self._usable:
            cells, clue = self._cells[index], self._puzzle.clue(self._lines[index])
            if UNTOUCHED in cells and (solved := solve_line(clue, cells)) and solved != cells:
                view = self._views[index] = LineView(clue, cells)
                at_most = cells.count(UNTOUCHED) - solved.count(UNTOUCHED)
                heappush(self._queue, (0, effort(view, at_most), True, index, cells))
        self._changed.clear()
