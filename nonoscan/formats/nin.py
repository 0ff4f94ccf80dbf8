"""Jakub Wilk's ``.nin``: width and height, rows, columns."""

from nonoscan.formats import counted
from nonoscan.formats.source import Source
from nonoscan.puzzle import Puzzle


def read(source: Source) -> Puzzle:
    head, *block = counted.body(source)
    width, height = counted.sizes(head, "width", "height")
    return counted.read_joined(source, head, block, width=width, height=height)


def write(puzzle: Puzzle) -> str:
    return counted.text_of(puzzle, f"{puzzle.width} {puzzle.height}")
