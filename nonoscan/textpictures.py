"""Seven small functions on text pictures, as two well-known programming exercises define them.

``hint``, ``row_hints``, ``column_hints`` and ``issolution`` take pictures in which a space is blank
and every other character is a colour. ``width``, ``line`` and ``nonogram`` take rows of
``(start, length)`` pairs. Unlike a ``Puzzle``, these pictures may have any number of colours, and
sides of any length.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, zip_longest
from pathlib import Path

from nonoscan.errors import InputError, OutputError
from nonoscan.files import AnyPath, read_file, write_whole
from nonoscan.formats.pictures import runs
from nonoscan.formats.source import Source, naming
from nonoscan.limits import MAX_TEXT_BYTES

__all__ = ["column_hints", "hint", "issolution", "line", "nonogram", "row_hints", "width"]

BLANK = " "


def hint(text: str) -> list[str]:
    """The runs in one line, each as its length and then its character: ``['2#', '10']``."""
    return [f"{len(list(run))}{color}" for color, run in groupby(text) if color != BLANK]


def row_hints(path: AnyPath) -> list[list[str]]:
    """The hint of each row of the picture in a file, from the top."""
    return [hint(row) for row in _picture(path)]


def column_hints(path: AnyPath) -> list[list[str]]:
    """The hint of each column of the picture in a file, from the left."""
    return [hint("".join(column)) for column in zip_longest(*_picture(path), fillvalue=BLANK)]


def issolution(path: AnyPath, rows: Iterable[Iterable[str]], cols: Iterable[Iterable[str]]) -> bool:
    """Whether the picture in a file has exactly these hints."""
    return row_hints(path) == list(map(list, rows)) and column_hints(path) == list(map(list, cols))


def width(row: Iterable[runs.Pair]) -> int:
    """The fewest cells that hold these ``(start, length)`` pairs."""
    pairs = list(row)
    for start, length in pairs:
        if start < 0 or length < 0:
            raise InputError(f"the run ({start}, {length}) has a negative number; count from 0")
    return runs.reach(pairs)


def line(row: Iterable[runs.Pair], n: int | None = None) -> str:
    """The row drawn in ``#`` and spaces, ``n`` cells wide or else as wide as it needs."""
    pairs = list(row)
    needed = width(pairs)
    if n is not None and n < needed:
        raise InputError(f"the runs don't fit in {n} cells; give {needed} or more")
    cells = needed if n is None else n
    _check_area(cells, 1)
    return runs.paint(pairs, cells, BLANK)


def nonogram(puzzle_path: AnyPath, output_path: AnyPath) -> None:
    """Draw the picture that a file of ``(start,length)`` rows describes, into a second file."""
    with _opened(puzzle_path) as source:
        rows = [set(runs.pairs_in(text)) for text in source.lines]
        cells = max(map(width, rows), default=0)
        _check_area(cells, len(rows))
    if Path(output_path).exists() and Path(output_path).samefile(puzzle_path):
        raise OutputError(f"{output_path} is the input, and would be lost; choose another name")
    write_whole(output_path, "".join(line(row, cells) + "\n" for row in rows).encode())


def _picture(path: AnyPath) -> Sequence[str]:
    with _opened(path) as source:
        rows = [text for _, text in source.lines]
        _check_area(max(map(len, rows), default=0), len(rows))
    return rows


@contextmanager
def _opened(path: AnyPath) -> Iterator[Source]:
    with naming(os.fspath(path)):
        yield Source(read_file(path))


def _check_area(cells: int, rows: int) -> None:
    if cells * rows > MAX_TEXT_BYTES:
        raise InputError(
            f"a {cells}x{rows} picture is over the limit of {MAX_TEXT_BYTES} cells; make it smaller"
        )
