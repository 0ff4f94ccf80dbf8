"""A player's marks: a line for each row, or the ``marks`` that ``extract`` prints in JSON."""

from collections.abc import Sequence

from nonoscan.errors import InputError
from nonoscan.formats.jsonform import objects
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Marks, Puzzle


def read_marks(source: Source, puzzle: Puzzle) -> Marks:
    lines = _json_rows(source) if source.text.lstrip().startswith("{") else source.lines
    rows = [line for line in lines if line.text.strip()]
    if len(rows) != puzzle.height:
        raise InputError(
            f"the marks have {len(rows)} rows and the puzzle has {puzzle.height}; "
            "give one line for each row"
        )
    return tuple(_row(line, puzzle) for line in rows)


def _json_rows(source: Source) -> Sequence[TextLine]:
    line, data = source.pick(objects(source))
    if not isinstance(marks := data.get("marks"), list):
        raise line.error('there are no "marks" in the JSON; give a list with a string for each row')
    return [TextLine(line.number, str(row)) for row in marks]


def _row(line: TextLine, puzzle: Puzzle) -> str:
    inks = "".join(puzzle.colors) or FILLED
    cells = "".join(line.text.lower().replace(",", " ").split())
    if len(inks) == 1:
        cells = cells.replace(FILLED, inks)
    if strange := set(cells) - {*inks, CROSSED, UNTOUCHED}:
        raise line.error(
            f"{shown(min(strange))} is not a mark; use {' '.join(inks)} for filled, "
            f"{CROSSED} for crossed and {UNTOUCHED} for untouched"
        )
    if len(cells) != puzzle.width:
        raise line.error(f"the row has {len(cells)} marks; give {puzzle.width}, one for each cell")
    return cells
