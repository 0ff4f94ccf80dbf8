"""Where the runs of a line can lie. The solver settles cells; a hint must also say by which run."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise

from nonoscan.puzzle import COLOR_LETTERS, CROSSED, FILLED, UNTOUCHED, Clue


def packed(clue: Clue, start: int = 0) -> list[int]:
    """Where each run starts when they stand as close together as they may."""
    starts = [start] if clue else []
    for run, following in pairwise(clue):
        starts.append(starts[-1] + run.length + (run.color == following.color))
    return starts


def arranged(cells: str, clue: Clue, starts: Iterable[int]) -> str:
    """The marks with each run drawn in at its start."""
    for (length, color), start in zip(clue, starts, strict=True):
        cells = cells[:start] + color * length + cells[start + length :]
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


def possible_starts(clue: Clue, cells: str) -> list[int]:
    """For each run, a bit for every offset at which some arrangement of the line starts it."""
    values = {CROSSED, *(run.color for run in clue)}
    return _sweep(clue, {value: allowing(cells, value) for value in values}, len(cells))[0]


def narrowed(clue: Clue, allowed: Mapping[str, int], length: int) -> dict[str, int]:
    """For each value, the cells that have it in some arrangement: none if the line is broken."""
    starts, empty = _sweep(clue, allowed, length)
    left = dict.fromkeys(allowed, 0)
    left[CROSSED] = empty
    for run, covered in zip(clue, starts, strict=True):
        for shift in _doublings(run.length):
            covered |= covered << shift
        left[run.color] |= covered
    return left


def _sweep(clue: Clue, allowed: Mapping[str, int], length: int) -> tuple[list[int], int]:
    """The possible starts of each run, and the cells that can be empty.

    Bit ``i`` of ``reached`` says that the runs so far can account for the first ``i`` cells; on the
    way back, that the remaining runs can also account for the rest.
    """
    empty = allowed[CROSSED]
    starts, arrivals = [], []
    reached, last_color = 1, ""
    for size, color in clue:
        reached |= ((reached & empty) + empty) ^ empty
        arrivals.append(reached)
        fits = allowed[color]
        for shift in _doublings(size):
            fits &= fits >> shift
        starts.append(fits & ((reached & empty) << 1 if color == last_color else reached))
        reached, last_color = starts[-1] << size, color
    reached |= ((reached & empty) + empty) ^ empty

    back = _spread_back(reached & 1 << length, empty & reached)
    can_be_empty = back >> 1 & empty & reached
    for run in reversed(range(len(clue))):
        starts[run] &= back >> clue[run].length
        passable = empty & arrivals[run]
        back = _spread_back(starts[run], passable)
        can_be_empty |= back >> 1 & passable
        if run and clue[run - 1].color == clue[run].color:
            back = back >> 1 & passable
    return starts, can_be_empty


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
