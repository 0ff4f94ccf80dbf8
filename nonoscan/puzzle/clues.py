"""Runs and clues."""

from itertools import groupby, pairwise
from typing import NamedTuple

from nonoscan.puzzle.cells import CROSSED, EMPTY, FILLED


class Run(NamedTuple):
    """A stretch of filled cells. ``color`` is ``#`` in black and white, else a colour's letter."""

    length: int
    color: str = FILLED

    def __str__(self) -> str:
        return str(self.length) if self.color == FILLED else f"{self.length}{self.color}"


Clue = tuple[Run, ...]
"""The runs of one line, in order. An empty line has none."""


def clue_of(cells: str) -> Clue:
    """The clue that describes a line of a grid, or the filled cells in a line of marks."""
    return tuple(
        Run(len(list(group)), color)
        for color, group in groupby(cells)
        if color not in (EMPTY, CROSSED)
    )


def span(clue: Clue) -> int:
    """The fewest cells that hold the clue. Only runs of one colour need a gap between them."""
    gaps = sum(first.color == second.color for first, second in pairwise(clue))
    return sum(run.length for run in clue) + gaps


def clue_text(clue: Clue, separator: str = " ") -> str:
    """A clue as people write it: ``3 1 2``, ``3a 1b``, and ``0`` for an empty line."""
    return separator.join(map(str, clue)) or "0"
