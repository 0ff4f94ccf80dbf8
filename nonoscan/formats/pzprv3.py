"""The save file of puzz.link: the board as it is shown, with ``.`` for each empty place."""

from collections.abc import Iterable

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import words
from nonoscan.formats.puzzlink import line_slots, room
from nonoscan.formats.source import Source, TextLine, shown, without_comment
from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Clue, Puzzle, Run

MARKS = {"#": FILLED, "+": CROSSED}
HEADER_LINES = 4


def read(source: Source) -> Puzzle:
    # In its one-line form, the file has a slash for each line end.
    lines = [
        TextLine(number, part.strip())
        for number, text in source.content
        for part in text.lower().partition("//")[0].split("/")
        if part.strip()
    ]
    start = next(
        (at for at, line in enumerate(lines) if line.text.startswith("pzprv3")), len(lines)
    )
    if len(header := lines[start : start + HEADER_LINES]) < HEADER_LINES:
        raise InputError("the header is not whole; start with pzprv3, nonogram, height and width")
    if header[1].text != "nonogram":
        raise header[1].error(f"this is a {shown(header[1].text)} puzzle; give a nonogram")
    height, width = (line.side(without_comment(line.text)) for line in header[2:])
    top, left = room(height), room(width)
    board = lines[start + HEADER_LINES :][: top + height]
    if len(board) < top + height:
        raise lines[-1].error(f"the board needs {top + height} lines; get a whole copy")
    table = [_places(line, left + width) for line in board]
    source.keep_marks(
        ["".join(MARKS.get(cell.text, UNTOUCHED) for cell in row[left:]) for row in table[top:]]
    )
    return Puzzle(
        [_clue(row[:left]) for row in table[top:]],
        [_clue(row[column] for row in table[:top]) for column in range(left, left + width)],
    )


def write(puzzle: Puzzle) -> str:
    slots = [
        [str(slot or ".") for slot in line_slots(puzzle, line)[::-1]] for line in puzzle.lines()
    ]
    rows, columns = slots[: puzzle.height], slots[puzzle.height :]
    table = [["."] * room(puzzle.width) + list(row) for row in zip(*columns, strict=True)]
    table += [row + ["."] * puzzle.width for row in rows]
    lines = ["pzprv3", "nonogram", str(puzzle.height), str(puzzle.width), *map(" ".join, table)]
    return "\n".join(lines) + "\n"


def _places(line: TextLine, needed: int) -> list[TextLine]:
    found = words(line)
    if len(found) != needed:
        raise line.error(f"the line has {len(found)} places, and the size calls for {needed}")
    return [TextLine(line.number, word) for word in found]


def _clue(places: Iterable[TextLine]) -> Clue:
    """A ``c`` before a number means that the player has ticked it off."""
    numbers = (place for place in places if place.text != ".")
    lengths = (place.run_length(place.text.lstrip("c")) for place in numbers)
    return tuple(Run(length) for length in lengths if length != 0)
