"""Faults that counting alone shows: a clue too long for its line, and totals that differ."""

from collections import Counter
from collections.abc import Collection, Iterable

from nonoscan.puzzle import FILLED, Clue, Line, Puzzle, clue_text, span
from nonoscan.solver.engine import clues_of


def misfit(puzzle: Puzzle, free: Collection[Line]) -> tuple[str, Line] | None:
    """The first clue that is too long for its line, in words and as a line."""
    for line in puzzle.lines():
        clue, length = puzzle.clue(line), puzzle.length(line)
        if span(clue) > length and line not in free:
            needs = f"needs {span(clue)} cells, and the {line.kind} has {length}"
            return f"the clue of {line} ({clue_text(clue)}) {needs}", line
    return None


def imbalance(puzzle: Puzzle, free: Collection[Line]) -> str:
    """How the rows' total differs from the columns', or "" if free lines can make up for it.

    A search would need exponential time to find this out, since it can't count.
    """
    rows, columns = clues_of(puzzle, free)
    in_rows, in_columns = _totals(rows), _totals(columns)
    spare_in_rows = rows.count(None) * puzzle.width
    spare_in_columns = columns.count(None) * puzzle.height
    for color in sorted(in_rows | in_columns):
        excess = in_rows[color] - in_columns[color]
        if not -spare_in_rows <= excess <= spare_in_columns:
            of_color = "" if color == FILLED else f" of colour {color}"
            return (
                f"the totals{of_color} differ by {abs(excess)}: the rows add up to "
                f"{in_rows[color]} and the columns to {in_columns[color]}"
            )
    return ""


def _totals(clues: Iterable[Clue | None]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for run, times in Counter(run for clue in clues if clue for run in clue).items():
        totals[run.color] += run.length * times
    return totals
