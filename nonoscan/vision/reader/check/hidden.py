"""Clues that the player or the app has hidden, with what the finished runs say about them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Clue, Line, Marks, Run, clue_of
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.clues.ranking import BEAM, Option, distinct
from nonoscan.vision.reader.geometry.strips import Strip

PARTLY_ERASED, STRUCK_OUT = 1.0, 3.0
"""The cost of a finished line's clue where some of its numbers are printed, and where others."""
UNFINISHED = 3.0
"""The cost of a crossed-out number that no run on its line matches, as after a player's mistake."""
MISREAD, ANY_LENGTH = 3.5, 6.0
"""The cost of giving a crossed-out number a finished run's length, or ``?``, against its digits."""
MOST_READINGS = 4


def struck_runs(option: Option, struck: Sequence[Strip]) -> list[int]:
    """The places in a clue of the runs that hold one of those boxes."""
    return [
        place
        for place, box in enumerate(option.boxes)
        if any(box.start <= one.centre <= box.end for one in struck)
    ]


def with_board(
    candidates: Candidates,
    marks: Marks,
    struck: Mapping[Line, Sequence[Strip]],
    covered: Collection[Line],
    zeros: Collection[Line] = (),
) -> Candidates:
    """Apps erase the clue of a finished line, and players cross out each run that they finish.

    A line in ``zeros`` is printed as empty, so its clue is not missing.
    """
    options = {}
    for line, readings in candidates.options.items():
        cells = line.of(marks)
        played = clue_of(cells.replace(CROSSED, EMPTY).replace(UNTOUCHED, EMPTY))
        if line in struck:
            likeliest = readings[:MOST_READINGS]
            readings = distinct(
                [one for each in likeliest for one in _with_runs(each, struck[line], played)]
            )
        erased = not (readings[0].clue or line in zeros) or (line in covered and line not in struck)
        options[line] = _with_line(readings, played, erased=erased, full=UNTOUCHED not in cells)
    return replace(candidates, options=options)


def _with_runs(option: Option, struck: Sequence[Strip], played: Clue) -> list[Option]:
    beam = [option]
    for place in struck_runs(option, struck):
        beam = [
            Option(one.cost + cost, (*one.clue[:place], run, *one.clue[place + 1 :]), one.boxes)
            for one in beam
            for cost, run in _lengths(option.clue[place], played)
        ]
        beam = sorted(beam, key=lambda one: one.cost)[:BEAM]
    return beam


def _lengths(read: Run, played: Clue) -> Iterator[tuple[float, Run]]:
    yield UNFINISHED * (read not in played), read
    if read.length is not None:
        yield ANY_LENGTH, Run(None, read.color)
    for run in dict.fromkeys(played):
        if run != read and run.color == read.color:
            yield MISREAD * (read.length is not None), run


def _with_line(readings: list[Option], played: Clue, *, erased: bool, full: bool) -> list[Option]:
    """With all the line's runs as one more reading."""
    if not played or readings[0].clue == played:
        return readings
    others = [one for one in readings if one.clue != played]
    if erased:
        later = [one._replace(cost=one.cost + STRUCK_OUT) for one in others]
        return [Option(0, played, ()), *later]
    rest, read = iter(played), readings[0].clue
    if (partly := bool(read) and all(run in rest for run in read)) or full:
        costs = [one.cost for one in readings if one.clue == played]
        option = Option(min([PARTLY_ERASED if partly else STRUCK_OUT, *costs]), played, ())
        return sorted([*others, option], key=lambda one: one.cost)
    return readings
