"""What takes the whole board: the check for mistakes, and the steps that no single line gives."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from nonoscan.errors import NoSolutionError, TimeLimitError
from nonoscan.puzzle import CROSSED, Cell, Grid, Marks, Puzzle
from nonoscan.solver import Verdict, propagate, solve
from nonoscan.solver.hints.chains import Lines
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.mistakes import Mistakes, find_mistakes
from nonoscan.solver.hints.solutions import (
    blank,
    keeps,
    mark_for,
    overlaid,
    solution_with,
    untouched,
)
from nonoscan.solver.hints.steps import CellStep, Search, Technique
from nonoscan.solver.hints.trials import crossing_colors, eliminating_colors, shortest_contradiction

GLANCE_SECONDS = 1.0
"""Marks that line logic proves hold no mistake, so a hard puzzle needn't be solved for them."""

AMBIGUOUS_SECONDS = 5.0
"""How long to look for a step beyond line logic, when it is known that there may be none."""


class Ambiguous(NamedTuple):
    """The board can be finished in two ways, which differ in these cells."""

    cells: dict[Cell, str]
    others: dict[Cell, str]
    before: Marks
    exhausted: bool
    """Whether it is proved that no untouched cell is the same in every solution."""


class Prover:
    """Keeps the solutions that it has found, to tell which cells may be provable."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.checked = True
        """False if time ran out before the player's marks were known to hold no mistake."""
        self.verdict: Verdict = "timeout"
        """The solver's verdict on the board that was checked last."""
        self.needs_supposing = False
        """Whether it has met a board on which line logic gives no more."""
        self._puzzle, self._deadline = puzzle, deadline
        self._solutions: list[Grid] = []
        self._lines = Lines(puzzle)

    def by_colors(self, marks: Marks, deadline: Deadline) -> CellStep | None:
        """A cell that follows from the colours which lines rule out."""
        if not self._puzzle.colors:
            return None
        cells = self._agreed(marks)
        step = crossing_colors(self._lines, marks, cells)
        return step or eliminating_colors(self._lines, marks, cells, deadline)

    def check(self, marks: Marks) -> Mistakes | None:
        """The mistakes on a board. Once there are none, steps may be asked for from there on."""
        if keeps(marks, blank(self._puzzle)):
            proved = keeps(propagate(self._puzzle) or blank(self._puzzle), marks)
            # Half of the time is kept, so that a step can still be given if this runs out.
            seconds = self._deadline.left / 2
            self._solve(marks, min(seconds, GLANCE_SECONDS) if proved else seconds)
            self.checked = proved or self.verdict != "timeout" or bool(self._solutions)
            if self.verdict != "none":
                return None
        return find_mistakes(self._puzzle, marks, self._deadline)

    def _solve(self, marks: Marks, seconds: float) -> Verdict:
        outcome = solve(replace(self._puzzle, givens=marks), timeout=seconds, explain=False)
        self.verdict, self._solutions = outcome.verdict, list(outcome.solutions)
        return outcome.verdict

    def beyond_lines(self, marks: Marks, *, past_ambiguity: bool = True) -> CellStep | Ambiguous:
        """Without ``past_ambiguity``, a board with several solutions gets no step."""
        if self.verdict != "multiple":
            if step := self._hard_step(marks, self._deadline):
                return step
            return self._ambiguous(marks, exhausted=True)
        if past_ambiguity:
            with suppress(TimeLimitError):
                step = self._hard_step(marks, Deadline(min(self._deadline.left, AMBIGUOUS_SECONDS)))
                return step or self._ambiguous(marks, exhausted=True)
        return self._ambiguous(marks, exhausted=False)

    def _hard_step(self, marks: Marks, deadline: Deadline) -> CellStep | None:
        if not self._solutions and propagate(self._puzzle, marks) is None:
            raise _dead_end()
        if step := self.by_colors(marks, deadline):
            return step
        self.needs_supposing = True
        step = shortest_contradiction(self._lines, marks, self._agreed(marks), deadline)
        return step or self._search(marks, deadline)

    def _agreed(self, marks: Marks) -> dict[Cell, str]:
        """The untouched cells on which the known solutions agree, with "" if none is known."""
        cells = dict.fromkeys(untouched(marks), "")
        for solution in self._solutions:
            cells = {
                cell: mark
                for cell, agreed in cells.items()
                if agreed in ("", mark := mark_for(solution, cell))
            }
        return cells

    def _search(self, marks: Marks, deadline: Deadline) -> CellStep | None:
        """A cell that is the same in every solution. Each try that fails rules out many others."""
        if self.verdict == "timeout":
            verdict = self._solve(marks, deadline.left)
            if verdict == "none":
                raise _dead_end()
            if verdict == "timeout":
                raise deadline.passed()
        while cells := self._agreed(marks):
            # A filled cell is worth more to the player than a cross.
            cell, value = max(cells.items(), key=lambda item: item[1] != CROSSED)
            others = "" if self.verdict == "unique" else self._lines.values.replace(value, "")
            boards = (overlaid(marks, {cell: other}) for other in others)
            found = (solution_with(self._puzzle, board, deadline) for board in boards)
            if not (rival := next(filter(None, found), None)):
                return CellStep(Technique.SEARCH, cell, value, Search())
            self._solutions.append(rival)
        return None

    def _ambiguous(self, marks: Marks, *, exhausted: bool) -> Ambiguous:
        one, other = self._solutions[:2]
        cells = [cell for cell in untouched(marks) if mark_for(one, cell) != mark_for(other, cell)]
        versions = [{cell: mark_for(solution, cell) for cell in cells} for solution in (one, other)]
        return Ambiguous(versions[0], versions[1], marks, exhausted)


def _dead_end() -> NoSolutionError:
    return NoSolutionError(
        "the board can't be finished: there is a mistake in the marks or the clues; "
        "allow more time with --timeout to find it"
    )
