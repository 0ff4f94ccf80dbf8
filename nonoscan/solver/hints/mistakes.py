"""The marks that keep a board from being finished."""

from contextlib import suppress
from typing import NamedTuple

from nonoscan.errors import NoSolutionError, TimeLimitError
from nonoscan.puzzle import CROSSED, EMPTY, Cell, Grid, Line, Marks, Puzzle
from nonoscan.solver import solve, solve_line
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.solutions import (
    Marked,
    blank,
    lines_through,
    mark_for,
    marked,
    overlaid,
    solution_with,
)
from nonoscan.solver.hints.steps import Disproof


class Mistakes(NamedTuple):
    """Marks to change, with their right values.

    As a rule no solution allows any of them. But where each mark suits some solution and none
    suits them all, ``rivals`` are the marks that can't stand together with the first of ``cells``.
    """

    cells: dict[Cell, str]
    before: Marks
    broken: tuple[Line, ...]
    """The lines through these cells whose own clue already shows that something is wrong."""
    sound: Marks
    """The givens and some or all of the other marks, with which the puzzle has a solution."""
    rivals: tuple[Cell, ...] = ()
    disproofs: tuple[Disproof, ...] = ()
    """Why some of the marks are wrong."""


def find_mistakes(puzzle: Puzzle, marks: Marks, deadline: Deadline) -> Mistakes:
    """What to change on a board that no solution agrees with."""
    outcome = solve(puzzle, timeout=deadline.left / 2)
    if outcome.verdict == "none":
        raise NoSolutionError(f"the puzzle has no solution: {outcome.reason}; check its clues")
    made = marked(marks)
    settled = marked(outcome.settled) | marked(blank(puzzle))
    # If the puzzle is too hard for the time allowed, what has been settled must do.
    cells = {cell: settled[cell] for cell, mark in made.items() if settled.get(cell, mark) != mark}
    rivals: tuple[Cell, ...] = ()
    right = {cell: mark for cell, mark in made.items() if settled.get(cell) == mark}
    if outcome.solutions:
        with suppress(TimeLimitError):
            judge = _Judge(puzzle, list(outcome.solutions), settled, deadline)
            cells, rivals, right = judge.mend(made)
    if not cells:
        raise TimeLimitError(
            "the board can't be finished, but the wrong mark wasn't found in time; "
            "allow more with --timeout"
        )
    lines = {line for cell in cells for line in lines_through(cell)}
    broken = (
        line
        for line in puzzle.lines()
        if line in lines and solve_line(puzzle.clue(line), line.of(marks)) is None
    )
    return Mistakes(cells, marks, tuple(broken), overlaid(blank(puzzle), right), rivals)


def impossible_marks(puzzle: Puzzle, cells: Marked, deadline: Deadline) -> list[Cell]:
    """Those of these marks that no solution has, as far as the time allows to tell."""
    outcome = solve(puzzle, timeout=deadline.left / 2, explain=False)
    if outcome.verdict == "none":
        return []
    settled = marked(outcome.settled) | marked(blank(puzzle))
    judge = _Judge(puzzle, list(outcome.solutions), settled, deadline)
    found = []
    for cell, mark in cells.items():
        with suppress(TimeLimitError):
            found += [] if judge.allows({cell: mark}) else [cell]
    return found


class _Judge:
    """Says whether marks suit a solution, and calls the solver only if no known one tells."""

    def __init__(
        self, puzzle: Puzzle, solutions: list[Grid], settled: Marked, deadline: Deadline
    ) -> None:
        self._puzzle, self._solutions, self._deadline = puzzle, solutions, deadline
        self._settled = settled

    def mend(self, made: Marked) -> tuple[dict[Cell, str], tuple[Cell, ...], dict[Cell, str]]:
        """The ``cells`` and ``rivals`` of ``Mistakes``, and marks that can all stay."""
        fine = _agreeing(self._solutions[0], made)
        odd = (cell for cell in made if cell not in fine)
        impossible = [cell for cell in odd if not self.allows({cell: made[cell]})]
        solution = self.nearest(made)
        if impossible:
            # In colour, a cell can have several right values; these suit the other marks best.
            cells = {cell: mark_for(solution, cell) for cell in impossible}
            return cells, (), _agreeing(solution, made)
        kept = self.most_that_fit(made, solution)
        solution = self.nearest(kept)
        cells = {cell: mark_for(solution, cell) for cell in made if cell not in kept}
        first = next(iter(cells))
        return cells, tuple(self.rivals({first: made[first]}, kept)), kept

    def allows(self, cells: Marked) -> bool:
        if any(self._settled.get(cell, mark) != mark for cell, mark in cells.items()):
            return False
        if any(_agreeing(solution, cells) == cells for solution in self._solutions):
            return True
        marks = overlaid(blank(self._puzzle), cells)
        if solution := solution_with(self._puzzle, marks, self._deadline):
            self._solutions.append(solution)
        return solution is not None

    def nearest(self, cells: Marked) -> Grid:
        return max(self._solutions, key=lambda solution: len(_agreeing(solution, cells)))

    def most_that_fit(self, cells: Marked, start: Grid) -> dict[Cell, str]:
        """Marks that suit one solution, to which none of the others can be added."""
        kept = _agreeing(start, cells)
        for cell, mark in cells.items():
            if cell not in kept and self.allows(kept | {cell: mark}):
                kept[cell] = mark
        return kept

    def rivals(self, odd: dict[Cell, str], others: Marked) -> list[Cell]:
        """A set of the others that rules out ``odd``, and from which none can be spared."""
        (home,) = odd
        # The far ones are dropped first, so that what is left can be taken in at a look.
        needed = sorted(others, key=lambda cell: abs(cell[0] - home[0]) + abs(cell[1] - home[1]))
        group = 2 * len(needed)
        while group > 1:
            group = (group + 1) // 2
            for start in reversed(range(0, len(needed), group)):
                rest = needed[:start] + needed[start + group :]
                if not self.allows(odd | {cell: others[cell] for cell in rest}):
                    needed = rest
        return sorted(needed)


def _agreeing(solution: Grid, cells: Marked) -> dict[Cell, str]:
    rows = [row.replace(EMPTY, CROSSED) for row in solution]
    return {cell: mark for cell, mark in cells.items() if rows[cell.row][cell.column] == mark}
