"""Where the runs of a line can lie. The solver settles cells; a hint must also say by which run."""

from collections.abc import Iterable, Mapping
from functools import cache

from nonoscan.puzzle import COLOR_LETTERS, CROSSED, FILLED, UNTOUCHED, Clue


def packed(clue: Clue, start: int = 0) -> list[range]:
    """The cells of each run when they are as short and as close together as they may be."""
    places, color = [], ""
    for run in clue:
        start += run.color == color
        places.append(range(start, start := start + run.least))
        color = run.color
    return places


def arranged(cells: str, clue: Clue, places: Iterable[range]) -> str:
    """The marks with each run drawn in at its place."""
    for run, place in zip(clue, places, strict=True):
        cells = cells[: place.start] + run.color * len(place) + cells[place.stop :]
    return cells


def offsets(mask: int) -> tuple[int, ...]:
    """The set bits of a mask, lowest first."""
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(found)


def allowing(cells: str, value: str) -> int:
    """A bit for each cell whose mark allows this value."""
    return int(cells[::-1].translate(_as_bits(value)), 2)


@cache
def _as_bits(value: str) -> dict[int, str]:
    marks = CROSSED + UNTOUCHED + FILLED + COLOR_LETTERS
    return {ord(mark): "1" if mark in (value, UNTOUCHED) else "0" for mark in marks}


def possible_ends(clue: Clue, cells: str) -> tuple[list[int], list[int]]:
    """For each run, a bit for every offset at which some arrangement starts it; and stops it."""
    values = {CROSSED, *(run.color for run in clue)}
    return _sweep(clue, {value: allowing(cells, value) for value in values}, len(cells))[:2]


def narrowed(clue: Clue, allowed: Mapping[str, int], length: int) -> dict[str, int]:
    """For each value, the cells that have it in some arrangement: none if the line is broken."""
    starts, stops, empty = _sweep(clue, allowed, length)
    left = dict.fromkeys(allowed, 0)
    left[CROSSED] = empty
    for (size, color), covered, stop in zip(clue, starts, stops, strict=True):
        if size is None:
            covered = _spread(covered, allowed[color]) & _spread_back(stop >> 1, allowed[color])
        for shift in _doublings(size or 1):
            covered |= covered << shift
        left[color] |= covered
    return left


def _sweep(clue: Clue, allowed: Mapping[str, int], length: int) -> tuple[list[int], list[int], int]:
    """The possible starts and stops of each run, and the cells that can be empty.

    Bit ``i`` of ``reached`` says that the runs so far can account for the first ``i`` cells; on the
    way back, that the remaining runs can also account for the rest.
    """
    empty = allowed[CROSSED]
    starts, stops, arrivals = [], [], []
    reached, last_color = 1, ""
    for size, color in clue:
        arrivals.append(reached := _spread(reached, empty))
        fits = allowed[color]
        for shift in _doublings(size or 1):
            fits &= fits >> shift
        starts.append(fits & ((reached & empty) << 1 if color == last_color else reached))
        reached = starts[-1] << size if size else _spread(starts[-1] << 1, fits)
        stops.append(reached)
        last_color = color
    reached = _spread(reached, empty)

    back = _spread_back(reached & 1 << length, empty & reached)
    can_be_empty = back >> 1 & empty & reached
    for run in reversed(range(len(clue))):
        size, color = clue[run]
        stops[run] &= back
        starts[run] &= back >> size if size else _spread_back(stops[run] >> 1, allowed[color])
        passable = empty & arrivals[run]
        back = _spread_back(starts[run], passable)
        can_be_empty |= back >> 1 & passable
        if run and clue[run - 1].color == color:
            back = back >> 1 & passable
    return starts, stops, can_be_empty


def _spread(seeds: int, passable: int) -> int:
    """The seeds, and every higher bit that is reached from one of them over passable bits."""
    return seeds | ((seeds & passable) + passable) ^ passable


def _spread_back(seeds: int, passable: int) -> int:
    """The seeds, and every lower bit that passable bits join to one of them."""
    shift = 1
    while joined := seeds >> shift & passable & ~seeds:
        seeds |= joined
        passable &= passable >> shift
        shift *= 2
    return seeds


@cache
def _doublings(length: int) -> tuple[int, ...]:
    """The shifts that smear one bit over ``length`` bits."""
    shifts, done = [], 1
    while done < length:
        shifts.append(min(done, length - done))
        done += shifts[-1]
    return tuple(shifts)
