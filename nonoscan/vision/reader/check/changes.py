"""Lists the small departures from a reading that leave row and column totals equal."""

import math
from collections import defaultdict
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from nonoscan.puzzle import Clue, Line, is_known, span
from nonoscan.vision.reader.check.candidates import Candidates, Choice
from nonoscan.vision.reader.clues.ranking import Option

TOTAL_BITS = 24
PAIRED = 60
"""Of three changes, two come from this many cheapest."""


class Change(NamedTuple):
    cost: float
    line: Line
    option: Option
    shift: int


def _balance(line: Line, clue: Clue) -> int:
    """The clue's total for each colour, packed into one number. All lines' must add up to 0."""
    packed = sum((run.length or 0) << TOTAL_BITS * (ord(run.color) % 32) for run in clue)
    return packed if line.kind == "row" else -packed


def balanced_near(
    candidates: Candidates, base: Choice, limit: float = math.inf, most: int | None = None
) -> list[tuple[float, Choice]]:
    """The changes of one to three lines that cost less than ``limit``, cheapest first."""
    rows = sum(line.kind == "row" for line in base)
    room = {"row": len(base) - rows, "column": rows}
    unknown = candidates.unclued or not all(is_known(option.clue) for option in base.values())
    balances = {line: _balance(line, option.clue) for line, option in base.items()}
    changes = [
        Change(
            option.cost - base[line].cost,
            line,
            option,
            _balance(line, option.clue) - balances[line],
        )
        for line, options in candidates.options.items()
        for option in options
        if option.clue != base[line].clue and span(option.clue) <= room[line.kind]
        if unknown or is_known(option.clue)
    ]
    changes.sort(key=lambda change: change.cost)
    if unknown:  # No total need agree.
        return [(one.cost, {one.line: one.option}) for one in changes[:most] if one.cost < limit]
    by_shift = defaultdict(list)
    for index, change in enumerate(changes):
        by_shift[change.shift].append(index)

    found: list[tuple[float, Choice]] = []
    excess = sum(balances.values())
    singles = [(index,) for index in range(len(changes))]
    for start in [(), *singles, *combinations(range(min(PAIRED, len(changes))), 2)]:
        chosen = [changes[index] for index in start]
        spent = sum(change.cost for change in chosen)
        for index in by_shift.get(-excess - sum(change.shift for change in chosen), ()):
            if spent + changes[index].cost >= limit:
                break
            choice = {change.line: change.option for change in (*chosen, changes[index])}
            if len(choice) > len(start) and index > max(start, default=-1):
                found.append((spent + changes[index].cost, choice))
        if most and len(found) > 2 * most:
            found = sorted(found, key=itemgetter(0))[:most]
            limit = found[-1][0]
    return sorted(found, key=itemgetter(0))[:most]
