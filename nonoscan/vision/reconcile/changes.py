"""Lists the ways to depart from the likeliest reading, and sifts them by their totals."""

import heapq
from collections.abc import Iterator

from nonoscan.puzzle import Clue, Line
from nonoscan.vision.reconcile.ballot import Ballot, Choice

TOTAL_BITS = 24


def _balance(line: Line, clue: Clue) -> int:
    """The clue's total for each colour, packed into one number. All lines' must add up to 0."""
    packed = sum(run.length << TOTAL_BITS * (ord(run.color) % 32) for run in clue)
    return packed if line.kind == "row" else -packed


def change_sets(ballot: Ballot) -> Iterator[tuple[float, Choice | None]]:
    """Every set of changed lines with its extra cost, cheapest first, beginning with no change.

    A set that leaves the totals unequal comes as None, so that the caller can stop by cost.
    """
    first = ballot.first
    changes = sorted(
        (option.cost - first[line].cost, line, rank)
        for line, options in ballot.options.items()
        for rank, option in enumerate(options)
        if rank
    )
    shifts = [
        _balance(line, ballot.options[line][rank].clue) - _balance(line, first[line].clue)
        for _, line, rank in changes
    ]
    excess = sum(_balance(line, option.clue) for line, option in first.items())
    yield 0, None if excess else {}
    # Each set has two successors: its last change swapped for the next, or joined by the next.
    heap: list[tuple[float, tuple[int, ...]]] = [(changes[0][0], (0,))] if changes else []
    while heap:
        cost, chosen = heapq.heappop(heap)
        choice = {changes[index][1]: changes[index][2] for index in chosen}
        one_a_line = len(choice) == len(chosen)
        if one_a_line and excess + sum(shifts[index] for index in chosen) == 0:
            yield cost, {line: ballot.options[line][rank] for line, rank in choice.items()}
        else:
            yield cost, None
        if (following := chosen[-1] + 1) < len(changes):
            dearer = cost + changes[following][0]
            heapq.heappush(heap, (dearer - changes[chosen[-1]][0], (*chosen[:-1], following)))
            if one_a_line:
                heapq.heappush(heap, (dearer, (*chosen, following)))
