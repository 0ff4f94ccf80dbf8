"""The answer that a file may carry is checked against its clues before it is believed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nonoscan.formats.source import Source
from nonoscan.puzzle import EMPTY, Grid, Puzzle, meets


def with_goal(source: Source, puzzle: Puzzle, readings: Iterable[Sequence[str]]) -> Puzzle:
    """The puzzle with the first reading of its goal that solves it; else a warning, and no goal."""
    faults = []
    for grid in readings:
        if puzzle.is_solution(grid):
            return replace(puzzle, goal=tuple(grid))
        faults.append(_fault(puzzle, grid))
    source.warnings.append(f"the goal contradicts {faults[0]}; kept the clues and left it out")
    return puzzle


def colored(puzzle: Puzzle, outline: Sequence[str]) -> Grid:
    """A goal that only says which cells are filled, with the colours of the row clues in turn."""
    rows = []
    for clue, cells in zip(puzzle.rows, outline, strict=False):
        inks = (run.color for run in clue or () for _ in range(run.least))
        rows.append("".join(cell if cell == EMPTY else next(inks, cell) for cell in cells))
    return (*rows, *outline[puzzle.height :])


def _fault(puzzle: Puzzle, grid: Sequence[str]) -> str:
    if len(grid) != puzzle.height or any(len(row) != puzzle.width for row in grid):
        return f"the size, {puzzle.width}x{puzzle.height}"
    wrong = (line for line in puzzle.lines() if not meets(line.of(grid), puzzle.clue(line)))
    return next((f"the clue of {line}" for line in wrong), "the givens")
