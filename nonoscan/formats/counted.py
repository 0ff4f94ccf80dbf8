"""What ``.mk``, ``.nin``, ``.cwd`` and the rows-and-columns text share.

Each has the size, then a line for each row, then a line for each column.
"""

from collections.abc import Sequence
from contextlib import suppress

from nonoscan.errors import InputError
from nonoscan.formats import cluelines
from nonoscan.formats.cluelines import number_words, plain_clue, take_clues
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.limits import MAX_DIGITS
from nonoscan.puzzle import Puzzle, clue_text


def body(source: Source) -> Sequence[TextLine]:
    """The lines from the size on. Above it, a title may stand."""
    for position, line in enumerate(source.content):
        if line.text.lstrip('"')[:1].isdecimal():
            return source.content[position:]
    raise InputError("no line gives the size; start the file with it")


def sizes_on_first_line(source: Source) -> int:
    """1 or 2 if the file starts as these formats do, else 0."""
    with suppress(InputError):
        head, *rest = body(source)
        found = number_words(head)
        if rest and len(found) <= 2 and all(map(str.isdecimal, found)):
            return len(found)
    return 0


def size_is_near_the_count(source: Source) -> bool:
    """Whether about as many lines follow as the first numbers, taken as a size, call for."""
    head, *rest = (line for line in body(source) if line.text)
    numbers = number_words(head)
    if len(numbers) == 1 and rest:
        numbers += number_words(rest.pop(0))[:1]
    needed = sum(int(number[:MAX_DIGITS]) for number in numbers if number.isdecimal())
    return abs(len(rest) - needed) <= 1 + needed // 20


def sizes(line: TextLine, *names: str) -> list[int]:
    """The sides that a line of the header gives."""
    found = number_words(line)
    if len(found) != len(names):
        raise line.error(f"{shown(line.text)} is not the size; give the {' and '.join(names)}")
    return [line.side(word) for word in found]


def separator(source: Source) -> TextLine | None:
    """The line with only a ``#`` that ends the rows of a ``.mk`` file."""
    head, *rest = body(source)
    first_row = rest[0].number if rest else head.number
    return next((line for line in source.lines[first_row:] if line.text.strip() == "#"), None)


def read_joined(
    source: Source, head: TextLine, block: Sequence[TextLine], *, width: int, height: int
) -> Puzzle:
    """The puzzle whose rows and columns follow each other with nothing between."""
    needed = width + height
    taken = take_clues(head, cluelines.with_lost_blanks(block, needed), needed, "clues")
    return puzzle_of(source, taken[:height], taken[height:])


def puzzle_of(source: Source, rows: Sequence[TextLine], columns: Sequence[TextLine]) -> Puzzle:
    row_clues, column_clues = (
        [plain_clue(line, number_words(line)) for line in lines] for lines in (rows, columns)
    )
    cluelines.confirm_ending(source, [*rows, *columns], row_clues, column_clues)
    return Puzzle(row_clues, column_clues)


def text_of(puzzle: Puzzle, header: str, *between: str) -> str:
    lines = [header, *map(clue_text, puzzle.rows), *between, *map(clue_text, puzzle.columns)]
    return "\n".join(lines) + "\n"
