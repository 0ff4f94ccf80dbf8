"""Lists in brackets, as programming languages write them. Nothing here is ever run."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nonoscan.formats.source import TextLine, shown
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import ANY_LENGTH

_OPENING, _CLOSING = "[({", "])}"
_TOKEN = re.compile(r"\"[^\"]*+\"|'[^']*+'|[^][(){},;\s]++|[][(){}]")
_DEEPEST = 4
_UNKNOWN = ("None", "null")


class Group(NamedTuple):
    """What stands between a pair of brackets, the first of which is on ``line``."""

    line: TextLine
    items: "list[Group | TextLine]"

    @property
    def is_flat(self) -> bool:
        return not any(isinstance(item, Group) for item in self.items)


def groups(lines: Iterable[TextLine]) -> Iterator[Group | TextLine]:
    """Each outermost group, and each word outside them, in order."""
    unclosed: list[Group] = []
    for line in lines:
        for match in _TOKEN.finditer(line.text):
            item: Group | TextLine = TextLine(line.number, match[0])
            if match[0] in _OPENING:
                if len(unclosed) == _DEEPEST:
                    raise line.error("the lists are nested too deeply; write [[1, 2], [], [2]]")
                unclosed.append(Group(TextLine(line.number, match[0]), []))
                continue
            if match[0] in _CLOSING and unclosed:
                item = unclosed.pop()
                _refuse_arithmetic(line, match.end())
            if unclosed:
                unclosed[-1].items.append(item)
                if len(unclosed[-1].items) > MAX_SIDE:
                    raise line.error(f"a list has over {MAX_SIDE} entries; that is the limit")
            else:
                yield item
    if unclosed:
        raise unclosed[-1].line.error("this bracket is never closed; copy the whole list")


def clue_lines(items: Iterable[Group | TextLine]) -> list[TextLine]:
    """A line of text for each clue, whether it is a group, a number or a string."""
    lines = []
    for item in items:
        if isinstance(item, TextLine):
            lines.append(TextLine(item.number, item.text.strip("\"' ") or "0"))
        elif item.is_flat:
            words = [word.text for word in item.items if isinstance(word, TextLine)]
            words = [ANY_LENGTH if word in _UNKNOWN else word for word in words]
            lines.append(TextLine(item.line.number, " ".join(words) or "0"))
        else:
            raise item.line.error("a clue is a list of numbers; write [[1, 2], [], [2]]")
    return lines


def _refuse_arithmetic(line: TextLine, end: int) -> None:
    if match := re.match(r"\s*+(?:[*+]|\[:|\.[a-z]).*", line.text[end : end + 40]):
        raise line.error(
            f"{shown(match[0].strip())} is code, which is never run; write the list out"
        )
