"""A hint, as the player gets it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

from nonoscan.puzzle import Cell, Line
from nonoscan.render.hint.markdown import reply
from nonoscan.shown import Shown, quoted

Kind = Literal["mistake", "deduction", "none", "ambiguous", "solved"]


WHERE, HOW, WHY = LEVELS = (1, 2, 3)


class HintCell(NamedTuple):
    """A cell, counted from 0, and its right value: ``#``, ``x`` or a colour's letter."""

    row: int
    column: int
    value: str


class Wording(NamedTuple):
    """All three levels of a hint."""

    kind: Kind
    lines: tuple[Line, ...]
    where: str
    how: str = ""
    why: str = ""
    diagram: str = ""
    cells: Mapping[Cell, str] = MappingProxyType({})
    technique: str | None = None
    action: str = ""

    def at(self, level: int) -> "Hint":
        text = "\n".join(filter(None, (self.where, self.how, self.why)[:level]))
        if level < WHY:
            return Hint(self.kind, text, self.lines, self.technique if level >= HOW else None)
        cells = tuple(HintCell(*cell, value) for cell, value in self.cells.items())
        return Hint(
            self.kind, text, self.lines, self.technique, cells, self.diagram, action=self.action
        )


@dataclass(frozen=True, repr=False)
class Hint(Shown):
    """One piece of advice. It holds no more than its level gives away.

    ``lines`` say where to look, ``technique`` comes at level 2, and ``cells``, ``diagram`` (for a
    font of fixed width) and ``action`` (what to mark, without the reasons) at level 3. In an
    ``ambiguous`` hint, ``cells`` are those in which two solutions differ, with their values in one
    of them. The kind ``none`` says that the line which was asked about has no step.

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
    action: str = field(default="", compare=False)

    def markdown(self, spoilers: str = "reddit") -> str:
        """A reply to paste into a forum or a chat, with ``reddit`` or ``discord`` spoilers."""
        return reply([self], spoilers)

    def __str__(self) -> str:
        return self.text

    def _summary(self) -> list[str]:
        return [self.kind, quoted(self.text)]
