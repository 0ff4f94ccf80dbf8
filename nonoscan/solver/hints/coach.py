"""What to tell a player next: a mistake, else the best easy step, until the puzzle is done."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from nonoscan.errors import TimeLimitError
from nonoscan.puzzle import CROSSED, Line, Marks, Puzzle
from nonoscan.solver.hints.asking import NoStep, about_line
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.choice import best_offer
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.disproofs import with_disproofs
from nonoscan.solver.hints.explaining import all_steps
from nonoscan.solver.hints.leads import Leader, never_crosses
from nonoscan.solver.hints.mistakes import Mistakes
from nonoscan.solver.hints.prover import Ambiguous, Prover
from nonoscan.solver.hints.solutions import blank, on_blank, overlaid
from nonoscan.solver.hints.steps import Deduction, LineStep


class Solved(NamedTuple):
    """Every run is in place. Empty cells needn't be crossed."""


Advice = Mistakes | Deduction | NoStep | Ambiguous | Solved


class Coach:
    """Walks from a player's marks to the end. It takes each piece of its own advice."""

    def __init__(self, puzzle: Puzzle, marks: Marks | None, timeout: float | None) -> None:
        self._puzzle = puzzle
        self._marks = on_blank(puzzle, marks or ())
        self._deadline = Deadline(timeout)
        self._prover = Prover(puzzle, self._deadline)

    @property
    def checked(self) -> bool:
        """False if time ran out before the player's marks were known to hold no mistake."""
        return self._prover.checked

    def walk(self, *, to_fills: bool = False) -> Iterator[Advice]:
        """Mistakes, then deductions, then ``Solved`` or ``Ambiguous``; or ``TimeLimitError``.

        With ``to_fills``, a player who has made no cross is led to cells that can be filled.
        """
        fills_only = to_fills and never_crosses(self._puzzle, self._marks)
        while mistakes := self._mistakes():
            yield mistakes
            self._marks = overlaid(self._marks, mistakes.cells)
        board = Board(self._puzzle, self._marks)
        # Nothing shows yet whether this player crosses, and a fill suits both kinds.
        opening = to_fills and self._marks == blank(self._puzzle)
        while not board.is_solved():
            self._deadline.check()
            first = self._fill_by_logic(self._leader(board)) if opening else None
            advice = first or (self._next_fill(board) if fills_only else self._next_step(board))
            opening = False
            yield advice
            if isinstance(advice, Ambiguous):
                return
            board.mark(advice.cells)
        yield Solved()

    def about(self, line: Line) -> Advice:
        """Mistakes come first here too, since a step from a wrong mark leads further astray."""
        return self._mistakes() or about_line(self._puzzle, Board(self._puzzle, self._marks), line)

    def _mistakes(self) -> Mistakes | None:
        mistakes = self._prover.check(self._marks)
        return mistakes and with_disproofs(self._puzzle, mistakes, self._deadline.left)

    def _next_step(self, board: Board) -> Deduction | Ambiguous:
        bookkeeping = _tidied(board)
        if deduction := _by_lines(board, bookkeeping):
            return deduction
        try:
            step = self._prover.beyond_lines(board.marks)
        except TimeLimitError:
            if not bookkeeping:
                raise
            return _alone(bookkeeping)
        if isinstance(step, Ambiguous):
            return _alone(bookkeeping) if bookkeeping else step
        return Deduction((step,), bookkeeping)

    def _leader(self, board: Board) -> Leader:
        return Leader(self._puzzle, board.marks, self._deadline)

    def _next_fill(self, board: Board) -> Deduction | Ambiguous:
        leader = self._leader(board)
        while not (advice := self._fill_by_logic(leader)):
            step = self._prover.beyond_lines(leader.marks)
            if isinstance(step, Ambiguous):
                return step
            if step.value != CROSSED:
                return leader.leading_to(step)
            leader.take(step)
        return advice

    def _fill_by_logic(self, leader: Leader) -> Deduction | None:
        """A fill that takes no supposing."""
        while not (advice := leader.by_lines()):
            if (step := self._prover.by_colors(leader.marks, self._deadline)) is None:
                return None
            if step.value != CROSSED:
                return leader.leading_to(step)
            leader.take(step)
        return advice


def walk_despite_doubt(puzzle: Puzzle, marks: Marks, avoid: Collection[Line]) -> Iterator[Advice]:
    """The steps that stand even if the lines in ``avoid`` were misread."""
    board = Board(puzzle, marks, avoid=avoid)
    fills_only = never_crosses(puzzle, marks)
    while not board.is_solved():
        step = Leader(puzzle, board.marks, Deadline(None), avoid).by_lines() if fills_only else None
        if not step:
            bookkeeping = _tidied(board)
            if not (bookkeeping or board.offers()):
                return
            step = _by_lines(board, bookkeeping) or _alone(bookkeeping)
        yield step
        board.mark(step.cells)
    yield Solved()


def _tidied(board: Board) -> tuple[LineStep, ...]:
    """Cross out the rest of every finished line."""
    finished = [offer for offer in board.offers() if offer.is_bookkeeping]
    steps = tuple(step for offer in finished for step in all_steps(offer))
    for step in steps:
        board.mark(step.cells)
    return steps


def _by_lines(board: Board, bookkeeping: tuple[LineStep, ...]) -> Deduction | None:
    offers = board.offers()
    return Deduction(all_steps(best_offer(board, offers)), bookkeeping) if offers else None


def _alone(bookkeeping: tuple[LineStep, ...]) -> Deduction:
    """Bookkeeping that no real step follows."""
    return Deduction(bookkeeping[:1], bookkeeping[1:])
