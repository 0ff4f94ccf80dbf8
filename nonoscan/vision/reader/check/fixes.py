"""Clues that the user has typed."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, product

from nonoscan.puzzle import FILLED, Clue, Line, Run
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.clues.ranking import Option

MOST_COLOURINGS = 64


def with_fixes(candidates: Candidates, fixes: Mapping[Line, Clue | None]) -> Candidates:
    """A typed run with no colour, or none of the palette's, may have any."""
    options, inks = dict(candidates.options), list(candidates.colors) or [FILLED]
    for line in fixes.keys() & options.keys():
        runs = [
            [run] if run.color in inks else [Run(run.length, ink) for ink in inks]
            for run in fixes[line] or ()
        ]
        seen = [
            one
            for one in options[line]
            if len(one.clue) == len(runs) and all(map(list.__contains__, runs, one.clue))
        ]
        typed = [Option(0, clue, ()) for clue in islice(product(*runs), MOST_COLOURINGS)]
        options[line] = [one._replace(cost=one.cost - seen[0].cost) for one in seen] or typed
    kept = candidates.printed_unknown | fixes.keys()
    unclued = frozenset(line for line, clue in fixes.items() if clue is None)
    return replace(candidates, options=options, printed_unknown=frozenset(kept), unclued=unclued)
