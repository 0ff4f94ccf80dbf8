"""Asking the solver about a puzzle with some of its cells marked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell, Grid, Line, Marks, Puzzle
from nonoscan.solver import solve
from nonoscan.solver.hints.deadline import Deadline

Marked = Mapping[Cell, str]


def blank(puzzle: Puzzle) -> Marks:
    """The board before the player's first mark."""
    return puzzle.givens or (UNTOUCHED * puzzle.width,) * puzzle.height


def marked(marks: Sequence[str]) -> dict[Cell, str]:
    return {
        Cell(row, column): mark
        for row, cells in enumerate(marks)
        for column, mark in enumerate(cells)
        if mark != UNTOUCHED
    }


def untouched(marks: Marks) -> list[Cell]:
    return [
        Cell(row, column)
        for row, cells in enumerate(marks)
        for column, mark in enumerate(cells)
        if mark == UNTOUCHED
    ]


def overlaid(marks: Marks, cells: Marked) -> Marks:
    rows = [list(row) for row in marks]
    for (row, column), value in cells.items():
        rows[row][column] = value
    return tuple(map("".join, rows))


def on_blank(puzzle: Puzzle, marks: Sequence[str]) -> Marks:
    """The marks, with the givens wherever they leave a cell untouched."""
    if puzzle.givens:
        return overlaid(puzzle.givens, marked(marks))
    return tuple(marks) or blank(puzzle)


def keeps(marks: Sequence[str], fewer: Sequence[str]) -> bool:
    """Whether a board has every mark of another."""
    pairs = set(zip("".join(marks), "".join(fewer), strict=True))
    return all(other in (mark, UNTOUCHED) for mark, other in pairs)


def lines_through(cell: Cell) -> tuple[Line, Line]:
    return Line("row", cell.row), Line("column", cell.column)


def offset_in(line: Line, cell: Cell) -> int:
    return cell.column if line.kind == "row" else cell.row


def mark_for(solution: Grid, cell: Cell) -> str:
    return solution[cell.row][cell.column].replace(EMPTY, CROSSED)


def solution_with(puzzle: Puzzle, marks: Marks, deadline: Deadline) -> Grid | None:
    """A solution that agrees with the marks, which include the givens; None if there is none."""
    deadline.check()
    outcome = solve(replace(puzzle, givens=marks), timeout=deadline.left, count=1, explain=False)
    if outcome.verdict == "timeout" and not outcome.solutions:
        raise deadline.passed()
    return next(iter(outcome.solutions), None)
