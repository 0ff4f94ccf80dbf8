"""Pictures where a space is blank and every other character is a colour of its own."""

from nonoscan.formats.inks import choose_inks
from nonoscan.formats.pictures import padded, picture_of, puzzle_of
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import EMPTY, FILLED, Puzzle


def read(source: Source) -> Puzzle:
    rows = padded(source.lines)
    for row in rows:
        if hidden := [character for character in row.text if not character.isprintable()]:
            raise row.error(f"{shown(hidden[0])} can't be a colour; use spaces for blank cells")
    used = list(dict.fromkeys("".join(row.text for row in rows).replace(" ", "")))
    inks = choose_inks(used, {})
    letters, colors = (inks.letters, inks.colors) if len(used) > 1 else ({}, {})
    meanings = {ord(name): letters.get(name, FILLED) for name in used} | {ord(" "): EMPTY}
    return puzzle_of([TextLine(number, text.translate(meanings)) for number, text in rows], colors)


def write(puzzle: Puzzle) -> str:
    return "".join(row.replace(EMPTY, " ") + "\n" for row in picture_of(puzzle))
