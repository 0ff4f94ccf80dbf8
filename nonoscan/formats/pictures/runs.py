"""Rows of ``(start,length)`` pairs with ``;`` between them. Starts count from 0."""

import re
from collections.abc import Iterable

from nonoscan.formats.pictures import picture_of, puzzle_of, warn_of_blank_ending
from nonoscan.formats.source import Source, TextLine, shown, without_comment
from nonoscan.puzzle import EMPTY, FILLED, Puzzle

Pair = tuple[int, int]
PAIR = re.compile(r"\s*+\(\s*+(\d++)\s*+,\s*+(\d++)\s*+\)\s*+(?:;\s*+|$)")


def fits(source: Source) -> bool:
    """Whether the first row is pairs. A later row that isn't deserves its own error."""
    first = next((line.text for line in source.content if line.text), "")
    return PAIR.match(without_comment(first)) is not None


def read(source: Source) -> Puzzle:
    lines = [TextLine(number, without_comment(text)) for number, text in source.content]
    if lines:
        lines[-1].checked_side(len(lines))
    warn_of_blank_ending(source, lines)
    rows = {line: set(pairs_in(line)) for line in lines}
    width = max((line.checked_side(reach(row) or 1) for line, row in rows.items()), default=1)
    return puzzle_of([TextLine(line.number, paint(row, width)) for line, row in rows.items()])


def write(puzzle: Puzzle) -> str:
    rows = [
        [(run.start(), len(run[0])) for run in re.finditer(f"{FILLED}+", row)]
        for row in picture_of(puzzle)
    ]
    # There is no header, so a run of no cells is what keeps blank lines at the far edges.
    if max(map(reach, rows)) < puzzle.width or not rows[-1]:
        rows[-1].append((puzzle.width, 0))
    return "".join(";".join(f"({start},{length})" for start, length in row) + "\n" for row in rows)


def pairs_in(line: TextLine) -> Iterable[Pair]:
    text = line.text.strip()
    position = 0
    while position < len(text):
        if not (match := PAIR.match(text, position)):
            raise line.error(f"{shown(text[position:])} is not a run; write runs as (0,2);(5,1)")
        yield line.integer(match[1]), line.integer(match[2])
        position = match.end()


def reach(row: Iterable[Pair]) -> int:
    """How many cells a row needs."""
    return max((start + length for start, length in row), default=0)


def paint(row: Iterable[Pair], width: int, blank: str = EMPTY) -> str:
    cells = bytearray(blank.encode() * width)
    for start, length in row:
        cells[start : start + length] = FILLED.encode() * length
    return cells.decode()
