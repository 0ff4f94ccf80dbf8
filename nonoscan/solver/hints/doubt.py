"""The lines to keep away from in a puzzle some of whose clues may have been misread."""

from collections.abc import Collection

from nonoscan.puzzle import Line, Marks, Puzzle
from nonoscan.solver import propagate
from nonoscan.solver.hints.solutions import lines_through, marked


def unsafe_lines(puzzle: Puzzle, marks: Marks, doubted: Collection[Line]) -> set[Line]:
    """The doubted lines, and those with a mark that the others contradict.

    With the clues in doubt, no mark can be called a mistake. But a step from a mark that looks
    wrong would lead the player further astray.
    """
    proved = marked(propagate(puzzle, free=doubted) or ())
    suspect = [c for c, mark in marked(marks).items() if proved.get(c, mark) != mark]
    return {*doubted, *(line for cell in suspect for line in lines_through(cell))}
