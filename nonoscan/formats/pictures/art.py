"""Two-tone art: one character for filled cells and one for blank cells, as in ``#`` and ``.``."""

from collections.abc import Sequence

from nonoscan.formats.pictures import padded, picture_of, puzzle_of, warn_of_blank_ending
from nonoscan.formats.source import Source, TextLine, shown, trimmed
from nonoscan.puzzle import EMPTY, FILLED, Puzzle

INKS = "#Xx*█☒"
BLANKS = ".-_☐"
"""A space is the blank where none of these occurs."""


def fits(source: Source) -> bool:
    used = set().union(*(line.text for line in _rows(source)))
    return len(used & set(INKS)) == 1 and len(used) <= 2 and used <= {*INKS, *BLANKS, " "}


def read(source: Source) -> Puzzle:
    rows = _rows(source)
    if not _has_visible_blank(source):
        warn_of_blank_ending(source, rows)
        rows = padded(rows)
    ink = next((ink for ink in INKS if ink in source.text), FILLED)
    blank = next((blank for blank in BLANKS if blank in source.text), " ")
    for row in rows:
        if strange := set(row.text) - {ink, blank}:
            raise row.error(
                f"{shown(min(strange))} is a third character in a two-tone picture; "
                f"use {FILLED} for filled and {EMPTY} for blank"
            )
    cells = str.maketrans(ink + blank, FILLED + EMPTY)
    return puzzle_of([TextLine(number, text.translate(cells)) for number, text in rows])


def narrowed(source: Source, puzzle: Puzzle) -> Puzzle:
    """A picture in solid blocks at half its width, if each cell is drawn twice to look square."""
    rows = picture_of(puzzle)
    if (
        "█" not in source.text
        or _has_visible_blank(source)
        or any(row[::2] != row[1::2] for row in rows)
    ):
        return puzzle
    source.warnings.append("took each pair of blocks for one cell; --from art takes them singly")
    return Puzzle.from_grid([row[::2] for row in rows])


def write(puzzle: Puzzle) -> str:
    return "\n".join(picture_of(puzzle)) + "\n"


def _has_visible_blank(source: Source) -> bool:
    return any(blank in source.text for blank in BLANKS)


def _rows(source: Source) -> Sequence[TextLine]:
    if _has_visible_blank(source):
        return _without_margins(trimmed(source.lines))
    # Where rows kept their trailing spaces, a blank row has them too, and an empty line is padding.
    written = [line for line in source.lines if line.text]
    if any(line.text.endswith(" ") for line in written):
        return source.lines[written[0].number - 1 : written[-1].number]
    return source.lines


def _without_margins(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Rows less the white space round them, unless it squares the picture up and so is cells."""
    rows = [TextLine(number, text.strip()) for number, text in lines if text.strip()]
    indents = {len(text) - len(text.lstrip()) for _, text in lines if text.strip()}
    return rows if len(indents) == len({len(row.text) for row in rows}) == 1 else lines
