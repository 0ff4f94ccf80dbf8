"""Advice on a puzzle some of whose clues may have been misread."""

from collections.abc import Collection, Iterator

from nonoscan.puzzle import Line, Marks, Puzzle
from nonoscan.solver import propagate
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.coach import Advice, Solved
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.leads import Leader, never_crosses
from nonoscan.solver.hints.solutions import blank, lines_through, marked, overlaid


def unsafe_lines(puzzle: Puzzle, marks: Marks, doubted: Collection[Line]) -> set[Line]:
    """The doubted lines, and those with a mark that the others contradict.

    With the clues in doubt, no mark can be called a mistake. But a step from a mark that looks
    wrong would lead the player further astray.
    """
    proved = marked(propagate(puzzle, free=doubted) or ())
    suspect = [c for c, mark in marked(marks).items() if proved.get(c, mark) != mark]
    return {*doubted, *(line for cell in suspect for line in lines_through(cell))}


def advice_despite_doubt(puzzle: Puzzle, marks: Marks, avoid: Collection[Line]) -> Iterator[Advice]:
    """The steps that stand even if the lines in ``avoid`` were misread."""
    marks = overlaid(marks, marked(blank(puzzle)))
    board = Board(puzzle, marks, avoid=avoid)
    fills_only = never_crosses(puzzle, marks)
    while not board.is_solved():
        fill = Leader(puzzle, board.marks, Deadline(None), avoid).by_lines() if fills_only else None
        if (step := fill or board.easiest_step()) is None:
            return
        yield step
        board.mark(step.cells)
    yield Solved()
