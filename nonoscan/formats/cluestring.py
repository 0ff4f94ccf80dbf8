"""The clue string of play logs: ``columns|rows``, as in ``1-1,1,1,1|1-2,0,2``."""

from nonoscan.formats.cluelines import plain_clue, words
from nonoscan.formats.source import Source, TextLine, without_comment
from nonoscan.puzzle import Clue, Puzzle, clue_text


def read(source: Source) -> Puzzle:
    line = source.pick([line for line in source.content if "|" in line.text])
    return puzzle_in(TextLine(line.number, without_comment(line.text).strip('"')))


def write(puzzle: Puzzle) -> str:
    sides = (
        ",".join(clue_text(clue, "-") for clue in side) for side in (puzzle.columns, puzzle.rows)
    )
    return "|".join(sides) + "\n"


def puzzle_in(line: TextLine) -> Puzzle:
    if line.text.count("|") != 1:
        raise line.error("a clue string has exactly one |; write it as columns|rows")
    columns, rows = (clues_in(TextLine(line.number, side)) for side in line.text.split("|"))
    return Puzzle(rows, columns)


def clues_in(side: TextLine) -> list[Clue | None]:
    side.checked_side(side.text.count(",") + 1)
    return [_clue(TextLine(side.number, field)) for field in side.text.split(",")]


def _clue(field: TextLine) -> Clue | None:
    numbers = words(field, "-")
    # A space could stand for either separator, so it stands for neither.
    if len(numbers) != field.text.count("-") + 1:
        raise field.error("a number or a separator is missing; write clues as 1-2,0,3")
    return plain_clue(field, numbers)
