"""What to tell a player next: a mistake, else the easiest step, until the puzzle is done."""

from collections.abc import Iterator
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, Marks, Puzzle
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.leads import Leader, never_crosses
from nonoscan.solver.hints.mistakes import Mistakes
from nonoscan.solver.hints.prover import Ambiguous, Prover
from nonoscan.solver.hints.solutions import blank, marked, overlaid
from nonoscan.solver.hints.steps import Lead, Step


class Solved(NamedTuple):
    """Every run is in place. Empty cells needn't be crossed."""


Advice = Mistakes | Step | Lead | Ambiguous | Solved


class Coach:
    """Walks from a player's marks to the end. It takes each piece of its own advice."""

    def __init__(self, puzzle: Puzzle, marks: Marks | None, timeout: float | None) -> None:
        self._puzzle = puzzle
        self._marks = overlaid(blank(puzzle), marked(marks or ()))
        self._deadline = Deadline(timeout)
        self._prover = Prover(puzzle, self._deadline)

    @property
    def checked(self) -> bool:
        """False if time ran out before the player's marks were known to hold no mistake."""
        return self._prover.checked

    def walk(self, *, to_fills: bool = False) -> Iterator[Advice]:
        """Mistakes, then steps, then ``Solved`` or ``Ambiguous``; or ``TimeLimitError``.

        With ``to_fills``, a player who has made no cross is led to cells that can be filled.
        """
        fills_only = to_fills and never_crosses(self._puzzle, self._marks)
        while mistakes := self._prover.check(self._marks):
            yield mistakes
            self._marks = overlaid(self._marks, mistakes.cells)
        board = Board(self._puzzle, self._marks)
        opening = to_fills and self._marks == blank(self._puzzle)
        while not board.is_solved():
            self._deadline.check()
            advice: Step | Lead | Ambiguous
            if fills_only:
                advice = self._next_fill(board.marks)
            else:
                advice = board.easiest_step() or self._prover.beyond_lines(board.marks)
            if opening and {*advice.cells.values()} == {CROSSED}:
                # Nothing shows yet whether this player crosses, and a fill suits both kinds.
                advice = (
                    self._fill_by_logic(Leader(self._puzzle, board.marks, self._deadline)) or advice
                )
            opening = False
            yield advice
            if isinstance(advice, Ambiguous):
                return
            board.mark(advice.cells)
        yield Solved()

    def _next_fill(self, marks: Marks) -> Step | Lead | Ambiguous:
        leader = Leader(self._puzzle, marks, self._deadline)
        while not (advice := self._fill_by_logic(leader)):
            step = self._prover.beyond_lines(leader.marks)
            if isinstance(step, Ambiguous):
                return step
            if step.value != CROSSED:
                return leader.leading_to(step)
            leader.take(step)
        return advice

    def _fill_by_logic(self, leader: Leader) -> Step | Lead | None:
        """A fill that takes no supposing."""
        while not (advice := leader.by_lines()):
            if (step := self._prover.by_colors(leader.marks, self._deadline)) is None:
                return None
            if step.value != CROSSED:
                return leader.leading_to(step)
            leader.take(step)
        return advice
