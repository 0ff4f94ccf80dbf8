"""A board as a whole: how much of it is done, and where it can go on."""

from collections.abc import Collection

from nonoscan.puzzle import CROSSED, UNTOUCHED, Line, Marks, Puzzle
from nonoscan.solver import solve_line
from nonoscan.solver.hints.leads import never_crosses
from nonoscan.solver.hints.rules import easiest_in
from nonoscan.solver.hints.view import LineView


def progress(puzzle: Puzzle, marks: Marks) -> float:
    """The share of the solution's filled cells that are in place, on a board with no mistake."""
    total = sum(run.length for clue in puzzle.rows for run in clue)
    return min(1.0, _filled("".join(marks)) / total) if total else 1.0


def open_lines(puzzle: Puzzle, marks: Marks, avoid: Collection[Line] = ()) -> list[Line]:
    """Every line whose clue and marks settle a cell, easiest first.

    For a player who never crosses, the lines that give only crosses come last.
    """
    fills_first = never_crosses(puzzle, marks)
    costs = {}
    for line in puzzle.lines():
        clue, cells = puzzle.clue(line), line.of(marks)
        solved = solve_line(clue, cells) or cells
        if solved != cells and line not in avoid:
            comes_last = fills_first and _filled(solved) == _filled(cells)
            costs[line] = comes_last, easiest_in(line, LineView(clue, cells))[0]
    return sorted(costs, key=costs.__getitem__)


def _filled(cells: str) -> int:
    return len(cells) - cells.count(UNTOUCHED) - cells.count(CROSSED)
