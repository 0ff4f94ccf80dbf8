"""puzz.link URLs. Each line has a fixed number of slots, columns first, with the last run first."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from nonoscan.errors import InputError
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import Line, Puzzle

SITE = "https://puzz.link/p?nonogram"
ADDRESS = re.compile(r"\?nonogram(?:_edit)?/(?:[^\d/][^/?]*+/)*+(\d+)/(\d+)/?([^\s/\"&#<>]*)")
TOKEN = re.compile(r"-[0-9a-f]{2}|.")
UNUSED = "ghijklmnopqrstuvwxyz"
"""The first stands for one unused slot, and the last for twenty."""
LARGEST_DIGIT = 0xF
LARGEST_RUN = 0xFF


def read(source: Source) -> Puzzle:
    urls = [(line, url) for line in source.content if (url := ADDRESS.search(line.text.lower()))]
    if not urls:
        raise InputError(
            "this is not the URL of a nonogram; export one that has ?nonogram/WIDTH/HEIGHT/"
        )
    line, url = source.pick(urls)
    width, height = line.side(url[1]), line.side(url[2])
    slots = _slots(TextLine(line.number, url[3]))
    columns = [list(islice(slots, room(height)))[::-1] for _ in range(width)]
    rows = [list(islice(slots, room(width)))[::-1] for _ in range(height)]
    if any(slot != 0 for slot in slots):
        raise line.error(f"there are more clues than a {width}x{height} holds; copy the URL again")
    return Puzzle(rows, columns)


def write(puzzle: Puzzle) -> str:
    lines = sorted(puzzle.lines(), key=lambda line: line.kind == "row")
    slots = [slot for line in lines for slot in line_slots(puzzle, line)]
    data = "".join(_tokens(length, len(list(same))) for length, same in groupby(slots))
    return f"{SITE}/{puzzle.width}/{puzzle.height}/{data}\n"


def room(cells: int) -> int:
    """The most runs that a line can hold."""
    return (cells + 1) // 2


def _slots(data: TextLine) -> Iterator[int | None]:
    """A run's length for each slot, None for a ``?``, or 0 where it is unused."""
    for match in TOKEN.finditer(data.text):
        token = match[0]
        if token in UNUSED:
            yield from [0] * (UNUSED.index(token) + 1)
        elif token == ".":
            yield None
        elif len(token) > 1 or token in "0123456789abcdef":
            yield int(token.removeprefix("-"), 16)
        else:
            raise data.error(f"{shown(token)} can't be in a nonogram's URL; copy it again")


def line_slots(puzzle: Puzzle, line: Line) -> Sequence[int]:
    lengths = [run.least for run in reversed(puzzle.clue(line) or ())]
    unused = room(puzzle.length(line)) - len(lengths)
    if unused < 0 or max(lengths, default=0) > LARGEST_RUN:
        raise InputError(f"puzz.link has no room for the clue of {line}; correct it, or use .non")
    return lengths + [0] * unused


def _tokens(length: int, repeats: int) -> str:
    if length:
        return (f"{length:x}" if length <= LARGEST_DIGIT else f"-{length:x}") * repeats
    full, rest = divmod(repeats, len(UNUSED))
    return UNUSED[-1] * full + (UNUSED[rest - 1] if rest else "")
