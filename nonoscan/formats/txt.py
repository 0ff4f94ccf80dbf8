"""The rows-and-columns text: height and width, rows, columns, and perhaps the answer in 0 and 1."""

from collections.abc import Sequence

from nonoscan.formats import counted
from nonoscan.formats.goal import with_goal
from nonoscan.formats.pictures.matrix import cells_of
from nonoscan.formats.source import Source, TextLine
from nonoscan.puzzle import Puzzle


def read(source: Source) -> Puzzle:
    head, *block = counted.body(source)
    height, width = counted.sizes(head, "height", "width")
    answer = _answer(block, width, height)
    if answer:
        block = [line for line in block if line.number < answer[0].number]
    puzzle = counted.read_joined(source, head, block, width=width, height=height)
    if answer:
        return with_goal(source, puzzle, [[cells_of(line.text) or "" for line in answer]])
    return puzzle


def write(puzzle: Puzzle) -> str:
    return counted.text_of(puzzle, f"{puzzle.height} {puzzle.width}")


def _answer(block: Sequence[TextLine], width: int, height: int) -> Sequence[TextLine]:
    """The lines of a solution matrix below the clues, if there is one."""
    below = [line for line in block if line.text][width + height :]
    is_matrix = len(below) == height and all(
        len(cells_of(line.text) or "") == width for line in below
    )
    return below if is_matrix else []
