"""A board in play, which knows what each line yields."""

from collections.abc import Collection, Mapping

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell, Line, Marks, Puzzle, least_filled
from nonoscan.solver import solve_line
from nonoscan.solver.hints.offers import Offer, offer_of
from nonoscan.solver.hints.view import count_filled


class Board:
    """Lines in ``avoid``, and those whose marks break their clue, yield nothing."""

    def __init__(self, puzzle: Puzzle, marks: Marks, *, avoid: Collection[Line] = ()) -> None:
        self._puzzle = puzzle
        self._lines = list(puzzle.lines())
        self._clues = [*puzzle.rows, *puzzle.columns]
        self._cells = [*marks, *map("".join, zip(*marks, strict=True))]
        self._usable = {index for index, line in enumerate(self._lines) if line not in avoid}
        self._changed = set(self._usable)
        self._offers: dict[int, Offer] = {}
        self._to_fill = sum(map(least_filled, puzzle.rows)) - count_filled("".join(marks))

    @property
    def marks(self) -> Marks:
        return tuple(self._cells[: self._puzzle.height])

    def is_solved(self) -> bool:
        """Whether every run is in place, whether or not the other cells are crossed."""
        if self._to_fill > 0:
            return False
        return self._puzzle.is_solution([row.replace(CROSSED, EMPTY) for row in self.marks])

    def unfinished(self) -> int:
        """How many lines have untouched cells."""
        return sum(UNTOUCHED in cells for cells in self._cells)

    def mark(self, cells: Mapping[Cell, str]) -> None:
        """Settle cells, unless they are settled already."""
        lines, height = self._cells, self._puzzle.height
        for (row, column), value in cells.items():
            if lines[row][column] != UNTOUCHED:
                continue
            self._to_fill -= value != CROSSED
            for index, offset in (row, column), (height + column, row):
                lines[index] = lines[index][:offset] + value + lines[index][offset + 1 :]
                self._changed.add(index)

    def offers(self) -> list[Offer]:
        """Every line whose clue and marks settle a cell, rows first."""
        for index in self._changed & self._usable:
            self._offers.pop(index, None)
            if offer := offer_of(self._lines[index], self._clues[index], self._cells[index]):
                self._offers[index] = offer
        self._changed.clear()
        return [self._offers[index] for index in sorted(self._offers)]

    def opened_by(self, offer: Offer) -> tuple[int, int]:
        """How many more fills and crosses the lines across would yield, once an offer is taken."""
        first = self._puzzle.height if offer.line.kind == "row" else 0
        at, fills, crosses = offer.line.position, 0, 0
        for offset, value in offer.changes.items():
            index = first + offset
            known = self._offers[index].after if index in self._offers else self._cells[index]
            if known[at] == UNTOUCHED and index in self._usable:
                known = known[:at] + value + known[at + 1 :]
                after = solve_line(self._clues[index], known) or known
                fills += count_filled(after) - count_filled(known)
                crosses += after.count(CROSSED) - known.count(CROSSED)
        return fills, crosses
