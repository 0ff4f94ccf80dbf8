"""A hint, as the player gets it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nonoscan.puzzle import Line
from nonoscan.render.hint.markdown import reply
from nonoscan.shown import Shown

Kind = Literal["mistake", "deduction", "ambiguous", "solved"]


class HintCell(NamedTuple):
    """A cell, counted from 0, and its right value: ``#``, ``x`` or a colour's letter."""

    row: int
    column: int
    value: str


@dataclass(frozen=True, repr=False)
class Hint(Shown):
    """One piece of advice. It holds no more than its level gives away.

    ``lines`` say where to look, ``technique`` comes at level 2, and ``cells`` and ``diagram`` (for
    a font of fixed width) at level 3. In an ``ambiguous`` hint, ``cells`` are those in which two
    solutions differ, with their values in one of them.

    ``progress`` is the share of the solution's filled cells that are in place, and ``open_lines``
    are all the lines that give a step, easiest first; both leave wrong marks aside. ``warnings``
    say what was hard to see, or went unchecked.
    """

    kind: Kind
    text: str
    lines: tuple[Line, ...] = ()
    technique: str | None = None
    cells: tuple[HintCell, ...] = ()
    diagram: str = ""
    progress: float | None = field(default=None, compare=False)
    open_lines: tuple[Line, ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def markdown(self, spoilers: str = "reddit") -> str:
        """A reply to paste into a forum or a chat, with ``reddit`` or ``discord`` spoilers."""
        return reply([self], spoilers)

    def __str__(self) -> str:
        return self.text
