"""From a table of cells to a puzzle, and back."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from nonoscan.formats.cluelines import is_sound
from nonoscan.formats.credits import is_statement, stated_colors, stated_credits
from nonoscan.formats.inks import inked
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.formats.typed.names import side_named
from nonoscan.formats.typed.sides import typed_clue
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import ANY_LENGTH, NO_CLUE, Clue, Puzzle, depth_of, printed

Table = Sequence[Sequence[TextLine]]
"""Rows of cells, each with its text and the number of its row in the file."""

MOST_LINES = 4 * MAX_SIDE
"""Rows or columns that are looked at: a field, its clues, and room round them."""
NO_FIELD = "there are no clues round an empty field; put them above it and on its left"

_RUNS = re.compile(r"\*|(?:\d{1,3}|\?)[a-z]?(?:[-.,;\s]++(?:\d{1,3}|\?)[a-z]?)*+", re.IGNORECASE)
_MOST_BLANK_EDGES = 3
"""More blank lines than this, between the two bands, only space them out."""
_MOST_PARTINGS = 12
"""A puzzle's numbers part into two bands in a few ways, and a diagonal in hundreds."""

Place = tuple[int, int]
Sign = tuple[str, str]
"""A number as it is printed, and its colour."""


class Layout(NamedTuple):
    """The cells of each row's clue and each column's, and what was assumed to find them."""

    rows: list[list[TextLine]]
    columns: list[list[TextLine]]
    statements: list[TextLine]
    warnings: list[str]


class _Band(NamedTuple):
    """A rectangle of the table."""

    rows: range
    columns: range


def find_layout(table: Table) -> Layout | None:
    """None if the numbers don't stand in two bands, nor in two columns under headings."""
    statements, table = _without_statements(table)
    numbers = {
        (row, column)
        for row, cells in enumerate(table)
        for column, cell in enumerate(cells)
        if cell.text and _RUNS.fullmatch(cell.text)
    }
    if listed := _under_headings(table):
        return Layout(*listed, statements, [])
    with_digits = sum(
        bool(re.search(r"\d", cell.text)) for cells in table for cell in cells if cell.text
    )
    if 2 * len(numbers) <= with_digits:
        return None  # Any text with commas has a number between two of them somewhere.
    if not any(_bands(numbers)):  # The player may have marked the field with ? or *.
        numbers = {at for at in numbers if _cell(table, at).text not in (ANY_LENGTH, NO_CLUE)}
    shallow = (
        (beside, above)
        for beside, above in _bands(numbers)
        if max(len(beside.columns), len(above.rows)) <= MAX_SIDE
    )
    layouts = [_layout(table, numbers, *bands) for bands in islice(shallow, _MOST_PARTINGS)]
    found = next(filter(_is_sound, layouts), next(iter(layouts), None))
    if found and found is not layouts[0]:
        found.warnings.append("took the upper numbers for the rows, since they fit only that way")
    return found and found._replace(statements=statements)


def puzzle_in(source: Source, layout: Layout) -> Puzzle:
    source.warnings += layout.warnings
    rows, columns = ([_clue(cells) for cells in side] for side in (layout.rows, layout.columns))
    colors, credits = stated_colors(layout.statements), stated_credits(layout.statements)
    return inked(source, rows, columns, colors, **credits)


def table_of(puzzle: Puzzle) -> list[list[Sign | None]]:
    """A sign for each cell of the clues, and None elsewhere."""
    rows, columns = (_aligned(clues) for clues in (puzzle.rows, puzzle.columns))
    corner: list[Sign | None] = [None] * len(rows[0])
    field: list[Sign | None] = [None] * puzzle.width
    above = [[*corner, *runs] for runs in zip(*columns, strict=True)]
    return [*above, *(runs + field for runs in rows)]


def _aligned(clues: Sequence[Clue | None]) -> list[list[Sign | None]]:
    depth = depth_of(clues)
    return [[*[None] * (depth - len(signs)), *signs] for signs in map(printed, clues)]


def _without_statements(table: Table) -> tuple[list[TextLine], Table]:
    """A title and the like, in one cell (``Title: Cat``) or in two."""
    statements, rest = [], []
    for cells in table:
        texts = [cell.text for cell in cells if cell.text]
        text = f"{texts[0].rstrip(':')}: {texts[1]}" if len(texts) == 2 else "".join(texts[:1])
        if is_statement(text) and (len(texts) == 1 or not is_statement(texts[0].rstrip(":"))):
            statements.append(TextLine(cells[0].number, text))
        else:
            rest.append(cells)
    return statements, rest


def _under_headings(table: Table) -> tuple[list[list[TextLine]], list[list[TextLine]]] | None:
    """Two columns of the sheet, headed Rows and Columns, with a whole clue in each cell."""
    for start, cells in enumerate(table, 1):
        sides = {at: side_named(cell.text) for at, cell in enumerate(cells) if cell.text}
        named = {side.kind: at for at, side in sides.items() if side and side.is_plain}
        if len(named) == 2 and not any(re.search(r"\d", cell.text) for cell in cells):
            rows, columns = (
                [[_cell(table, (row, named[kind]))] for row in range(start, len(table))]
                for kind in ("rows", "columns")
            )
            for side in (rows, columns):
                while side and not side[-1][0].text:
                    side.pop()
            return (rows, columns) if rows and columns else None
    return None


def _bands(numbers: set[Place]) -> Iterator[tuple[_Band, _Band]]:
    """Each way to part the numbers into the rows' band and the columns', the usual way first.

    The two share no row and no column of the table, so they lie corner to corner.
    """
    by_row: dict[int, list[int]] = {}
    for row, column in sorted(numbers):
        by_row.setdefault(row, []).append(column)
    rows = list(by_row)
    firsts, lasts = ([by_row[row][end] for row in rows] for end in (0, -1))
    for at in range(1, len(rows)):
        upper, lower = (
            _Band(
                range(rows[part][0], rows[part][-1] + 1),
                range(min(firsts[part]), max(lasts[part]) + 1),
            )
            for part in (slice(at), slice(at, None))
        )
        if upper.columns.start >= lower.columns.stop or lower.columns.start >= upper.columns.stop:
            yield lower, upper
            yield upper, lower


def _layout(table: Table, numbers: set[Place], beside: _Band, above: _Band) -> Layout:
    # A sheet that writes 0 for an empty line has no blank ones, except to space things out.
    has_zeros = any(_cell(table, place).text == "0" for place in numbers)
    if has_zeros:
        rows = sorted({row for row, _ in numbers if row in beside.rows})
        columns = sorted({column for _, column in numbers if column in above.columns})
    else:
        rows = _widened(beside.rows, above.rows)
        columns = _widened(above.columns, beside.columns)
    warnings = []
    if (len(rows), len(columns)) != (len(beside.rows), len(above.columns)):
        warnings.append(
            "left out the lines that have no clue; write 0 for an empty one"
            if has_zeros
            else "took the blank lines at the field's edge as empty ones; 0 says so"
        )
    if any(_cell(table, place).text for place in product(rows, columns)):
        warnings.append("left out what is written in the field")
    layout = Layout(
        [[_cell(table, (row, column)) for column in beside.columns] for row in rows],
        [[_cell(table, (row, column)) for row in above.rows] for column in columns],
        [],
        warnings,
    )
    outside = (
        *product([above.rows.start - 1], columns),
        *product(rows, [beside.columns.start - 1]),
        *product(above.rows, [columns[0] - 1, columns[-1] + 1]),
        *product([rows[0] - 1, rows[-1] + 1], beside.columns),
    )
    cells = (_cell(table, place) for place in outside if min(place) >= 0 and place[0] < len(table))
    strays = [cell for cell in cells if cell.text]
    if strays and not _is_sound(layout):
        warnings.append(
            f"left out {shown(strays[0].text)} on line {strays[0].number}: it is no run"
        )
    return layout


def _widened(lines: range, other: range) -> list[int]:
    """The lines with clues, and the few blank ones between them and the other band.

    Those on the far side don't count, since spreadsheets add some when they save.
    """
    start, stop = min(other.stop, lines.start), max(other.start, lines.stop)
    start = start if lines.start - start <= _MOST_BLANK_EDGES else lines.start
    stop = stop if stop - lines.stop <= _MOST_BLANK_EDGES else lines.stop
    return list(range(start, stop))


def _cell(table: Table, place: Place) -> TextLine:
    cells = table[place[0]]
    return cells[place[1]] if place[1] < len(cells) else TextLine(cells[0].number, "")


def _is_sound(layout: Layout) -> bool:
    rows, columns = (
        [_clue([cell for cell in cells if _RUNS.fullmatch(cell.text)]) for cells in side]
        for side in (layout.rows, layout.columns)
    )
    return is_sound(rows, columns)


def _clue(cells: Sequence[TextLine]) -> Clue | None:
    for cell in cells:
        if re.search(r"\d{4}", cell.text):
            raise cell.error(f"{shown(cell.text)} is no clue; if it became a date, type it as text")
    parts = [typed_clue(cell) for cell in cells if cell.text]
    if None not in parts:
        return tuple(chain.from_iterable(filter(None, parts)))
    if any(parts):
        star = next(cell for cell in cells if typed_clue(cell) is None)
        raise star.error("a * stands for a whole clue; write ? for one run of unknown length")
    return None
