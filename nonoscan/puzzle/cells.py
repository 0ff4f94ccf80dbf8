"""The characters that stand for cells, and the addresses of cells and lines."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

FILLED = "#"
EMPTY = "."
CROSSED = "x"
UNTOUCHED = "."
COLOR_LETTERS = "abcdefghijklmnopqrstuvwyz"
"""The names of colours. ``x`` is missing because it means a crossed cell."""

Grid = tuple[str, ...]
"""A finished picture, one string a row: ``#`` filled, ``.`` empty, or a colour's letter."""

Marks = tuple[str, ...]
"""A board in play, one string a row: ``#`` or a colour's letter, ``x`` crossed, ``.`` untouched."""


class Cell(NamedTuple):
    """A cell's address, counted from 0."""

    row: int
    column: int


class Line(NamedTuple):
    """A row or column. ``position`` counts from 0; ``number`` and the text form count from 1."""

    kind: Literal["row", "column"]
    position: int

    @property
    def number(self) -> int:
        return self.position + 1

    def of(self, grid: Sequence[str]) -> str:
        """This line's cells in a grid or in marks."""
        if self.kind == "row":
            return grid[self.position]
        return "".join(row[self.position] for row in grid)

    def cell(self, offset: int) -> Cell:
        """The cell ``offset`` steps from this line's start."""
        return Cell(self.position, offset) if self.kind == "row" else Cell(offset, self.position)

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


def rows_of(cells: str, width: int) -> tuple[str, ...]:
    """Cells in one string, row after row, as a grid or marks."""
    return tuple([cells[start : start + width] for start in range(0, len(cells), width)])
