"""Formats that store the solved picture. Reading one gives its clues, with it as the goal."""

from collections.abc import Mapping, Sequence

from nonoscan.errors import InputError
from nonoscan.formats.source import Source, TextLine
from nonoscan.puzzle import Grid, Puzzle


def puzzle_of(rows: Sequence[TextLine], colors: Mapping[str, str] | None = None) -> Puzzle:
    """The puzzle of a picture whose rows are already in the characters of a grid."""
    if not rows:
        raise InputError("the picture has no rows; check the file, and its format")
    rows[-1].checked_side(len(rows))
    width = rows[0].checked_side(len(rows[0].text))
    for row in rows:
        if len(row.text) != width:
            raise row.error(
                f"the row has {len(row.text)} cells and the first has {width}; make them equal"
            )
    return Puzzle.from_grid([row.text for row in rows], colors=colors)


def padded(rows: Sequence[TextLine]) -> list[TextLine]:
    """Rows with the spaces that editors trim from their ends, if the picture is within limits."""
    if not rows:
        return []
    rows[-1].checked_side(len(rows))
    widest = max(rows, key=lambda row: len(row.text))
    width = widest.checked_side(len(widest.text))
    return [TextLine(number, text.ljust(width)) for number, text in rows]


def warn_of_blank_ending(source: Source, rows: Sequence[TextLine]) -> None:
    """Empty lines at the end are rows by the format's rules, though editors add them too."""
    if rows and not rows[-1].text:
        source.warnings.append("took the blank lines at the end as empty rows")


def picture_of(puzzle: Puzzle) -> Grid:
    if puzzle.goal is None:
        raise InputError("this format is a picture, and the puzzle has no goal; solve it first")
    return puzzle.goal
