"""Excel's ``.xlsx``, through openpyxl. Each worksheet may hold a puzzle."""

from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from nonoscan.errors import InputError, OutputError
from nonoscan.formats.credits import credit_lines
from nonoscan.formats.sheets.table import (
    MOST_LINES,
    NO_FIELD,
    Sign,
    Table,
    find_layout,
    puzzle_in,
    table_of,
)
from nonoscan.formats.source import Source, TextLine
from nonoscan.limits import MAX_TEXT_BYTES
from nonoscan.puzzle import FILLED, Puzzle, rgb
from nonoscan.quiet import without_warnings_from

# In characters and in points: both come to 24 pixels.
_CELL_WIDTH, _CELL_HEIGHT = 3.4, 18
_MIDDLE_GREY = 128


def read(source: Source) -> Puzzle:
    try:
        _check_size(source.data)
        with without_warnings_from("openpyxl"):
            layouts = list(filter(None, map(find_layout, _tables(source.data))))
    except (InputError, MemoryError):
        raise
    except Exception:  # A broken archive or part raises all kinds of error.
        raise InputError(
            "this is no whole .xlsx workbook or ZIP archive; get a whole copy"
        ) from None
    if not layouts:
        raise InputError(NO_FIELD)
    return puzzle_in(source, source.pick(layouts))


def write(puzzle: Puzzle) -> bytes:
    book = openpyxl.Workbook()
    sheet, credits, table = book.active, credit_lines(puzzle), table_of(puzzle)
    for row, line in enumerate(credits, 1):
        sheet.cell(row, 1, line)
    top, left = len(credits) + len(table) - puzzle.height, len(table[0]) - puzzle.width
    for row, runs in enumerate(table, len(credits) + 1):
        sheet.row_dimensions[row].height = _CELL_HEIGHT
        for column, run in enumerate(runs, 1):
            if run is not None:
                _write_run(sheet.cell(row, column), run, puzzle)
    rules = Border(*[Side("thin")] * 4)
    for cells in sheet.iter_rows(top + 1, top + puzzle.height, left + 1, left + puzzle.width):
        for cell in cells:
            cell.border = rules
    for column in range(1, len(table[0]) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = _CELL_WIDTH
    file = BytesIO()
    try:
        book.save(file)
    except OSError as error:  # openpyxl takes each worksheet through a temporary file.
        raise OutputError(
            f"can't write the workbook's temporary file: {str(error.strerror).lower()}; "
            "make room, or set TMPDIR to another disk"
        ) from None
    return file.getvalue()


def _write_run(cell: Any, sign: Sign, puzzle: Puzzle) -> None:
    text = "".join(sign).removesuffix(FILLED)
    cell.value = int(text) if text.isdecimal() else text
    cell.alignment = Alignment("center", "center")
    if color := puzzle.colors.get(sign[1]):
        cell.fill = PatternFill("solid", color[1:])
        cell.font = Font(size=9, color="000000" if sum(rgb(color)) > 3 * _MIDDLE_GREY else "ffffff")


def _check_size(data: bytes) -> None:
    """``zipfile`` never unpacks more than a part declares."""
    with ZipFile(BytesIO(data)) as archive:
        _check_kind(archive.namelist())
        if sum(part.file_size for part in archive.infolist()) > MAX_TEXT_BYTES:
            raise InputError(
                f"unpacked, the workbook is over the limit of {MAX_TEXT_BYTES // 10**6} MB; "
                "copy the puzzle into a new one"
            )


def _check_kind(names: list[str]) -> None:
    """Many kinds of file are ZIP archives."""
    if any(name.startswith("xl/") for name in names):
        return
    if "content.xml" in names:
        raise InputError("this is an OpenDocument file; save it as .xlsx, CSV or PDF")
    if "[Content_Types].xml" in names:
        raise InputError("this is an Office document, and no workbook; save it as PDF")
    raise InputError("this is a ZIP archive; unpack it, and open the files in it")


def _tables(data: bytes) -> Iterator[Table]:
    with closing(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
            rows = enumerate(islice(sheet.iter_rows(values_only=True), MOST_LINES), 1)
            yield [
                [TextLine(number, _text(value)) for value in values[:MOST_LINES] or [None]]
                for number, values in rows
            ]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
