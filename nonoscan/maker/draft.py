"""A picture that is being worked on, and how far line logic gets with it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell, Clue, Grid, Line, Puzzle, clue_of
from nonoscan.solver import inks_of, settle

Changes = Mapping[Cell, str]


class Draft(NamedTuple):
    """Unlike a ``Puzzle``, a draft checks nothing, so that thousands can be tried in a second.

    Marks are one string here, row after row, as ``solver.settle`` takes them.
    """

    grid: Grid
    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    inks: str

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Draft":
        assert puzzle.goal is not None
        return cls.of_grid(puzzle.goal, inks_of(puzzle))

    @classmethod
    def of_grid(cls, grid: Grid, inks: str) -> "Draft":
        columns = map("".join, zip(*grid, strict=True))
        return cls(grid, tuple(map(clue_of, grid)), tuple(map(clue_of, columns)), inks)

    @property
    def blank(self) -> str:
        """Marks with nothing known."""
        return UNTOUCHED * (len(self.rows) * len(self.columns))

    def at(self, cell: Cell) -> str:
        return self.grid[cell.row][cell.column]

    def is_alone_in_line(self, cell: Cell) -> bool:
        """Whether this filled cell is the only one in its row, or in its column."""
        clues = self.rows[cell.row], self.columns[cell.column]
        return any(len(clue) == 1 and clue[0].length == 1 for clue in clues)

    def changed(self, changes: Changes) -> "Draft":
        grid, rows, columns = list(self.grid), list(self.rows), list(self.columns)
        for (row, column), value in changes.items():
            grid[row] = replaced(grid[row], column, value)
            rows[row] = clue_of(grid[row])
            columns[column] = clue_of("".join([cells[column] for cells in grid]))
        return Draft(tuple(grid), tuple(rows), tuple(columns), self.inks)

    def settle(self, marks: str | None = None) -> str:
        """All that line logic finds, from these marks or from nothing."""
        return settle(self.rows, self.columns, self.inks, marks)

    def revealed(self, marks: str, cell: Cell) -> str:
        """The marks with this cell's true value among them."""
        position = cell.row * len(self.columns) + cell.column
        return replaced(marks, position, mark_for(self.at(cell)))

    def corrected(self, marks: str, changed: Iterable[Cell]) -> str:
        """Marks from before these cells changed, made true again."""
        for cell in changed:
            if marks[cell.row * len(self.columns) + cell.column] != UNTOUCHED:
                marks = self.revealed(marks, cell)
        return marks

    def open_cells(self, marks: str) -> list[Cell]:
        width = len(self.columns)
        return [Cell(*divmod(at, width)) for at, mark in enumerate(marks) if mark == UNTOUCHED]

    def open_lines(self, marks: str) -> Iterator[tuple[Line, str, str]]:
        """Each line that isn't settled, with its cells and its marks."""
        width, cells = len(self.columns), "".join(self.grid)
        for row in range(len(self.rows)):
            if UNTOUCHED in (known := marks[row * width : (row + 1) * width]):
                yield Line("row", row), self.grid[row], known
        for column in range(width):
            if UNTOUCHED in (known := marks[column::width]):
                yield Line("column", column), cells[column::width], known


def replaced(text: str, position: int, character: str) -> str:
    return text[:position] + character + text[position + 1 :]


def mark_for(value: str) -> str:
    return CROSSED if value == EMPTY else value
