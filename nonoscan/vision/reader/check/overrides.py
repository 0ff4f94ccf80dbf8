"""Clues that don't come from the print: typed by the user, or shown by a finished line."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product

from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Clue, Line, Marks, Run, clue_of
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.clues.ranking import Option

MOST_COLOURINGS = 64
PARTLY_ERASED, STRUCK_OUT = 1.0, 3.0
"""The cost of a finished line's clue where some of its numbers are printed, and where others."""


def with_fixes(candidates: Candidates, fixes: Mapping[Line, Clue]) -> Candidates:
    """A typed run with no colour, or none of the palette's, may have any."""
    options, inks = dict(candidates.options), list(candidates.colors) or [FILLED]
    for line in fixes.keys() & options.keys():
        runs = [
            [run] if run.color in inks else [Run(run.length, ink) for ink in inks]
            for run in fixes[line]
        ]
        seen = [
            one
            for one in options[line]
            if len(one.clue) == len(runs) and all(map(list.__contains__, runs, one.clue))
        ]
        typed = [Option(0, clue, ()) for clue in islice(product(*runs), MOST_COLOURINGS)]
        options[line] = [one._replace(cost=one.cost - seen[0].cost) for one in seen] or typed
    return replace(candidates, options=options)


def with_finished_lines(
    candidates: Candidates, marks: Marks, hidden: Mapping[Line, float]
) -> tuple[Candidates, frozenset[Line]]:
    """Apps erase, blot or strike out the clue of a finished line. Also gives the lines that lead
    with the board's clue."""
    options, taken = dict(candidates.options), set()
    for line, readings in candidates.options.items():
        cells = line.of(marks)
        clue = clue_of(cells.replace(CROSSED, EMPTY).replace(UNTOUCHED, EMPTY))
        others = [one for one in readings if one.clue != clue]
        if not clue or readings[0].clue == clue:
            continue
        if not readings[0].clue or hidden[line] > 0.5:
            later = [one._replace(cost=one.cost + STRUCK_OUT) for one in others]
            options[line] = [Option(0, clue, ()), *later]
            taken.add(line)
        elif (partly := _is_part(readings[0].clue, clue)) or UNTOUCHED not in cells:
            costs = [one.cost for one in readings if one.clue == clue]
            option = Option(
                min(PARTLY_ERASED if partly else STRUCK_OUT, *costs, STRUCK_OUT), clue, ()
            )
            options[line] = sorted([*others, option], key=lambda one: one.cost)
    return replace(candidates, options=options), frozenset(taken)


def _is_part(part: Clue, whole: Clue) -> bool:
    rest = iter(whole)
    return all(run in rest for run in part)
