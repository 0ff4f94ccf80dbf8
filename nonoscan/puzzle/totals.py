"""How many cells of each colour the rows call for, and the columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nonoscan.puzzle.clues import Clue, span


class Shortfall(NamedTuple):
    """The rows and the columns can't agree on a colour. Each has the totals that it allows."""

    color: str
    in_rows: range
    in_columns: range


def totals(clues: Iterable[Clue | None]) -> Counter[str]:
    """The fewest cells of each colour."""
    cells: Counter[str] = Counter()
    for run, times in Counter(run for clue in clues if clue for run in clue).items():
        cells[run.color] += run.least * times
    return cells


def shortfall(rows: Sequence[Clue | None], columns: Sequence[Clue | None]) -> Shortfall | None:
    """The first colour whose totals differ by more than unknown clues can make up for."""
    in_rows, in_columns = totals(rows), totals(columns)
    for color in sorted(in_rows | in_columns):
        if in_rows[color] != in_columns[color]:
            across = _possible(in_rows[color], color, rows, len(columns))
            down = _possible(in_columns[color], color, columns, len(rows))
            if across.start not in down and down.start not in across:
                return Shortfall(color, across, down)
    return None


def _possible(least: int, color: str, clues: Iterable[Clue | None], length: int) -> range:
    stretching = (clue for clue in clues if clue is None or (None, color) in clue)
    return range(least, least + sum(max(length - span(clue), 0) for clue in stretching) + 1)
