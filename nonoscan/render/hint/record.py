"""A hint, as the player gets it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nonoscan.puzzle import Line

Kind = Literal["mistake", "deduction", "ambiguous", "solved"]


class HintCell(NamedTuple):
    """A cell, counted from 0, and its right value: ``#``, ``x`` or a colour's letter."""

    row: int
    column: int
    value: str


@dataclass(frozen=True)
class Hint:
    """One piece of advice. It holds no more than its level gives away.

    ``lines`` say where to look, ``technique`` comes at level 2, and ``cells`` and ``diagram`` (for
    a font of fixed width) at level 3. In an ``ambiguous`` hint, ``cells`` are those in which two
    solutions differ, with their values in one of them.
    """

    kind: Kind
    text: str
    lines: tuple[Line, ...] = ()
    technique: str | None = None
    cells: tuple[HintCell, ...] = ()
    diagram: str = ""

    def __str__(self) -> str:
        return self.text
