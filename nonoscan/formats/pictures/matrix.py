"""Rows of ``0`` and ``1``, with or without separators. ``1`` is filled."""

from nonoscan.formats.pictures import picture_of, puzzle_of
from nonoscan.formats.source import Source, TextLine, without_comment
from nonoscan.puzzle import EMPTY, FILLED, Puzzle

FROM_DIGITS = str.maketrans("10", FILLED + EMPTY, ' \t\xa0,;"')
TO_DIGITS = str.maketrans(FILLED + EMPTY, "10")


def cells_of(text: str) -> str | None:
    """A row of the matrix as a row of a grid, or None if it holds anything else."""
    text = without_comment(text)
    cells = text.translate(FROM_DIGITS)
    return None if EMPTY in text or cells.strip(FILLED + EMPTY) else cells


def fits(source: Source) -> bool:
    lines = _rows(source)
    first = cells_of(lines[0].text) if lines else None
    # Among digits alone, "#" is part of a drawing and starts no comment.
    drawn = any(FILLED in text and not text.strip("#01 ") for _, text in source.lines)
    return (
        bool(first)
        and not drawn
        and all(len(cells_of(line.text) or "") == len(first or "") for line in lines)
    )


def read(source: Source) -> Puzzle:
    rows = []
    for line in _rows(source):
        if (cells := cells_of(line.text)) is None:
            raise line.error("a matrix holds only 0 and 1; correct the row")
        rows.append(TextLine(line.number, cells))
    return puzzle_of(rows)


def write(puzzle: Puzzle) -> str:
    return "".join(" ".join(row.translate(TO_DIGITS)) + "\n" for row in picture_of(puzzle))


def _rows(source: Source) -> list[TextLine]:
    return [line for line in source.content if cells_of(line.text) != ""]
