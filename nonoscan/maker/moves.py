"""The changes worth trying where line logic is stuck."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby

from nonoscan.maker.draft import Changes, Draft, mark_for, replaced
from nonoscan.puzzle import EMPTY, UNTOUCHED, Cell, clue_of
from nonoscan.solver import solve_line

_LINES_REMEMBERED = 2048
"""A change leaves most lines as they were, so what was worked out for them is kept."""


def single_changes(draft: Draft, marks: str, kept: Collection[Cell]) -> Counter[tuple[Cell, str]]:
    """Changes to one cell, each with the number of cells that it settles in its own two lines.

    None empties a line. That settles the most cells of all, and would rub out a sparse picture.
    """
    yields: Counter[tuple[Cell, str]] = Counter()
    for line, cells, known in draft.open_lines(marks):
        for offset, value, settled in _line_changes(cells, known):
            yields[line.cell(offset), value] += settled
    for cell, value in list(yields):
        if cell in kept or (value == EMPTY and draft.is_alone_in_line(cell)):
            del yields[cell, value]
    return yields


@lru_cache(maxsize=_LINES_REMEMBERED)
def _line_changes(cells: str, known: str) -> tuple[tuple[int, str, int], ...]:
    """Each cell at or beside an open one may be blanked, or take the nearest colour either side."""
    found = []
    for offset, old in enumerate(cells):
        if UNTOUCHED not in known[max(0, offset - 1) : offset + 2]:
            continue
        before, after = cells[:offset].rstrip(EMPTY), cells[offset + 1 :].lstrip(EMPTY)
        for value in sorted({EMPTY, before[-1:], after[:1]} - {old, ""}):
            stays_open = known[offset] == UNTOUCHED
            marks = known if stays_open else replaced(known, offset, mark_for(value))
            if settled := _settled_by(replaced(cells, offset, value), marks):
                found.append((offset, value, settled))
    return tuple(found)


def edge_changes(draft: Draft) -> Iterator[tuple[Cell, str]]:
    """Each cell may take the value of a neighbour that differs from it."""
    for row, cells in enumerate(draft.grid):
        for column, old in enumerate(cells):
            beside = cells[max(0, column - 1) : column + 2]
            upright = [other[column] for other in draft.grid[max(0, row - 1) : row + 2]]
            for value in sorted({*beside, *upright} - {old}):
                if value != EMPTY or not draft.is_alone_in_line(Cell(row, column)):
                    yield Cell(row, column), value


def footholds(draft: Draft, marks: str) -> Iterator[Changes]:
    """For each open line, the cells that lengthen its longest run until the line gives something.

    A thin diagonal needs this: no one cell changes the fact that every run could be anywhere.
    """
    for line, cells, known in draft.open_lines(marks):
        middle, color = _longest_run(cells)
        gaps = [at for at, cell in enumerate(cells) if (cell, known[at]) == (EMPTY, UNTOUCHED)]
        changes = {}
        for offset in sorted(gaps, key=lambda at: abs(at - middle)):
            changes[line.cell(offset)] = color
            cells = replaced(cells, offset, color)
            if _settled_by(cells, known):
                break
        if changes:
            yield changes


def _longest_run(cells: str) -> tuple[float, str]:
    """Its middle and its colour."""
    runs = [
        list(run) for color, run in groupby(range(len(cells)), cells.__getitem__) if color != EMPTY
    ]
    longest = max(runs, key=len)
    return (longest[0] + longest[-1]) / 2, cells[longest[0]]


def _settled_by(cells: str, marks: str) -> int:
    after = solve_line(clue_of(cells), marks)
    assert after is not None, "true marks always suit their own picture"
    return marks.count(UNTOUCHED) - after.count(UNTOUCHED)
