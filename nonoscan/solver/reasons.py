"""Faults that counting alone shows: a clue too long for its line, and totals that differ."""

from collections.abc import Collection

from nonoscan.puzzle import FILLED, Line, Puzzle, clue_text, is_known, span
from nonoscan.puzzle.totals import shortfall
from nonoscan.solver.engine import clues_of


def misfit(puzzle: Puzzle, free: Collection[Line]) -> tuple[str, Line] | None:
    """The first clue that is too long for its line, in words and as a line."""
    for line in puzzle.lines():
        clue, length = puzzle.clue(line), puzzle.length(line)
        if span(clue) > length and line not in free:
            least = "" if is_known(clue) else "at least "
            needs = f"needs {least}{span(clue)} cells, and the {line.kind} has {length}"
            return f"the clue of {line} ({clue_text(clue)}) {needs}", line
    return None


def imbalance(puzzle: Puzzle, free: Collection[Line]) -> str:
    """How the rows' total differs from the columns', or "" if what is unknown can make up for it.

    A search would need exponential time to find this out, since it can't count.
    """
    if not (found := shortfall(*clues_of(puzzle, free))):
        return ""
    color, across, down = found
    of_color = "" if color == FILLED else f" of colour {color}"
    difference = max(across[0] - down[-1], down[0] - across[-1])
    return (
        f"the totals{of_color} differ by {difference}{' or more' * (len(across) + len(down) > 2)}: "
        f"the rows add up to {_total(across)} and the columns to {_total(down)}"
    )


def _total(possible: range) -> str:
    return f"between {possible[0]} and {possible[-1]}" if possible[1:] else str(possible[0])
