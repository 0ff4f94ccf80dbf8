"""Spreadsheets as text: saved with commas or semicolons, or pasted with tabs."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice, pairwise
from typing import NamedTuple

from nonoscan.errors import InputError
from nonoscan.formats.credits import credit_lines
from nonoscan.formats.sheets.table import (
    MOST_LINES,
    NO_FIELD,
    Layout,
    Table,
    find_layout,
    puzzle_in,
    table_of,
)
from nonoscan.formats.source import Source, TextLine
from nonoscan.puzzle import FILLED, Puzzle

_FORMATS = {"\t": "tsv", ";": "csv-semicolon", ",": "csv", "|": "csv"}
"""The last is a table in Markdown."""
# A row may start with a semicolon, so here that starts a comment only before a word.
_NO_ROW = re.compile(r"\s*+(?:#|//|%|```|;\s[^\W\d]|[:| ]*+-{2}[-:| ]*+$)")


class Delimited(NamedTuple):
    """Each of these reads them all, and writes with its own ``delimiter``."""

    delimiter: str

    def read(self, source: Source) -> Puzzle:
        if not (found := find(source)):
            raise InputError(NO_FIELD)
        return puzzle_in(source, found[1])

    def write(self, puzzle: Puzzle) -> str:
        text = StringIO()
        # The quotes keep a title in one cell, whichever separator the spreadsheet expects.
        quoting = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
        quoting.writerows([line] for line in credit_lines(puzzle))
        rows = (
            [sign and "".join(sign).removesuffix(FILLED) for sign in row]
            for row in table_of(puzzle)
        )
        csv.writer(text, delimiter=self.delimiter, lineterminator="\n").writerows(rows)
        # Without a byte order mark, Excel takes UTF-8 for the local code page.
        return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


COMMAS, SEMICOLONS, TABS = Delimited(","), Delimited(";"), Delimited("\t")


def find(source: Source) -> tuple[str, Layout] | None:
    """The format whose separator makes a puzzle of the text, and that puzzle's cells."""
    for delimiter, format in _FORMATS.items():
        with suppress(csv.Error):
            if delimiter in source.text and (layout := find_layout(_table(source, delimiter))):
                return format, layout
    return None


def _with_trimmed_rows(lines: Sequence[TextLine], delimiter: str) -> Sequence[TextLine]:
    """Where line ends have lost their empty cells, a blank line between two rows is an empty row.

    Blank lines after most rows only space the text out.
    """
    rows = [at for at, line in enumerate(lines) if re.search(r"[\d?*]\w?\"?\s*+$", line.text)]
    gaps = sum(below - above > 1 for above, below in pairwise(rows))
    if not rows or 2 * gaps >= len(rows):
        return lines
    if any(line.text.rstrip(" ").endswith(delimiter) for line in lines):
        return lines
    return [
        TextLine(number, text or delimiter * (rows[0] < at < rows[-1]))
        for at, (number, text) in enumerate(lines)
    ]


def _table(source: Source, delimiter: str) -> Table:
    rows = [line for line in source.lines if not _NO_ROW.match(line.text)]
    lines = _with_trimmed_rows(rows, delimiter)
    texts = (text.strip(" ").removeprefix("|").removesuffix("|") + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    return [
        [TextLine(lines[reader.line_num - 1].number, text.strip()) for text in row[:MOST_LINES]]
        for row in islice(filter(None, reader), MOST_LINES)
    ]
