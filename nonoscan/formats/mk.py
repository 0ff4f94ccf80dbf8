"""Olšák's ``.mk``: height and width, rows, a line with ``#``, columns."""

from nonoscan.formats import counted
from nonoscan.formats.cluelines import take_clues, with_lost_blanks
from nonoscan.formats.source import Source
from nonoscan.puzzle import Puzzle


def read(source: Source) -> Puzzle:
    head, *block = counted.body(source)
    height, width = counted.sizes(head, "height", "width")
    separator = counted.separator(source)
    if separator is None:
        # A separator with words after it looks like any comment, so the count has to do.
        return counted.read_joined(source, head, block, width=width, height=height)
    rows = [line for line in block if line.number < separator.number]
    columns = with_lost_blanks(block[len(rows) :], width)
    return counted.puzzle_of(
        source,
        take_clues(head, rows, height, "rows"),
        take_clues(separator, columns, width, "columns"),
    )


def write(puzzle: Puzzle) -> str:
    return counted.text_of(puzzle, f"{puzzle.height} {puzzle.width}", "#")
