"""Runs and clues."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from nonoscan.puzzle.cells import CROSSED, EMPTY, FILLED

ANY_LENGTH = "?"
NO_CLUE = "*"


class Run(NamedTuple):
    """A stretch of filled cells. ``color`` is ``#`` in black and white, else a colour's letter.

    A ``length`` of None is unknown, and written ``?``: the run has one cell or more.
    """

    length: int | None
    color: str = FILLED

    @property
    def least(self) -> int:
        """The fewest cells that it can have."""
        return 1 if self.length is None else self.length

    @property
    def number(self) -> str:
        """Its length as it is printed."""
        return ANY_LENGTH if self.length is None else str(self.length)

    def __str__(self) -> str:
        return self.number if self.color == FILLED else self.number + self.color


Clue = tuple[Run, ...]
"""The runs of one line, in order. An empty line has none.

In place of a clue, None says that the line may hold anything. It is written ``*``.
"""


def clue_of(cells: str) -> Clue:
    """The clue that describes a line of a grid, or the filled cells in a line of marks."""
    return tuple(
        Run(len(list(group)), color)
        for color, group in groupby(cells)
        if color not in (EMPTY, CROSSED)
    )


def meets(cells: str, clue: Clue | None) -> bool:
    """Whether the filled cells of a line are what its clue asks for."""
    if clue is None or (found := clue_of(cells)) == clue:
        return True
    return len(found) == len(clue) and all(
        run in (drawn, (None, drawn.color)) for run, drawn in zip(clue, found, strict=True)
    )


def is_known(clue: Clue | None) -> bool:
    """Whether there is a clue, and it gives every length."""
    return clue is not None and all(run.length is not None for run in clue)


def least_filled(clue: Clue | None) -> int:
    """The fewest filled cells that meet the clue."""
    return sum([1 if length is None else length for length, _ in clue or ()])


def span(clue: Clue | None) -> int:
    """The fewest cells that hold the clue. Only runs of one colour need a gap between them."""
    gaps = sum(first.color == second.color for first, second in pairwise(clue or ()))
    return least_filled(clue) + gaps


def printed(clue: Clue | None) -> list[tuple[str, str]]:
    """The signs that stand beside a line, each with its colour. There is at least one."""
    if not clue:
        return [(clue_text(clue), FILLED)]
    return [(run.number, run.color) for run in clue]


def depth_of(clues: Iterable[Clue | None]) -> int:
    """How many signs the longest of these clues is printed with."""
    return max(len(clue) if clue else 1 for clue in clues)


def clue_text(clue: Clue | None, separator: str = " ") -> str:
    """A clue as people write it: ``3 ? 2``, ``3a 1b``, ``0`` for an empty line, ``*`` for any."""
    return NO_CLUE if clue is None else separator.join(map(str, clue)) or "0"
