"""QNonograms' ``.cwd``: height, width, rows, a blank line, columns."""

from nonoscan.formats import counted
from nonoscan.formats.source import Source
from nonoscan.puzzle import Puzzle


def read(source: Source) -> Puzzle:
    first, *rest = counted.body(source)
    (height,) = counted.sizes(first, "height")
    second = next((line for line in rest if line.text), None)
    if second is None:
        raise first.error("the file ends after the height; add the width and the clues")
    (width,) = counted.sizes(second, "width")
    block = [line for line in rest if line.number > second.number]
    if len(block) > height and not block[height].text:
        del block[height]
    return counted.read_joined(source, first, block, width=width, height=height)


def write(puzzle: Puzzle) -> str:
    return counted.text_of(puzzle, f"{puzzle.height}\n{puzzle.width}", "")
