"""Tries the ways to join the pictures, until the reader confirms one."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Cause, NoPuzzleError
from nonoscan.puzzle import Line
from nonoscan.vision.arrays import Mask, Pixels
from nonoscan.vision.join.canvas import Canvas
from nonoscan.vision.join.parts import Part
from nonoscan.vision.join.ways import Attempt, Pinned, Sliding, ways
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.clues.blocks import KINDS
from nonoscan.vision.reader.records import Doubt, Reading

MOST_READINGS, MOST_PIECES = 4, 2
"""Of all the pictures together, and then of the groups that do belong together."""
EVEN_ODDS = 0.5
"""The most confidence where the pictures leave the join open. The verdict knows nothing of it."""


class Joined(NamedTuple):
    """Pictures are given by their index."""

    reading: Reading
    """Of the joined picture."""
    strays: tuple[int, ...]
    """Pictures that are left out, though they have clues or are of something else."""
    spares: tuple[int, ...]
    """Pictures of bare cells that fit no one place."""
    blank: Line | None
    """The first of some empty lines that no picture shows whole, so that their count is open."""


def join(
    images: Sequence[Pixels],
    read: Callable[[Pixels, Mask | None], Reading],
    timeout: float | None = None,
) -> Joined:
    """``read`` is the reader, for an image and its gaps. It may raise ``NoPuzzleError``."""
    work = Budget(timeout)
    parts = [Part(image, work) for image in images]
    tried: list[tuple[Attempt, Joined | NoPuzzleError]] = []

    def outcome(attempt: Attempt) -> Joined | NoPuzzleError:
        if known := [found for earlier, found in tried if attempt.repeats(earlier)]:
            return known[0]
        canvas = attempt.canvas()
        # A picture whose place is a guess gives no marks either.
        gaps = np.isin(canvas.owners, [0, *(part + 1 for part in attempt.guessed)])
        try:
            tried.append((attempt, _joined(read(canvas.image, gaps), attempt, canvas, parts)))
        except NoPuzzleError as error:
            tried.append((attempt, error))
        return tried[-1][1]

    known_ways: list[Sliding | Pinned] = []
    for attempt in _whole_attempts(parts, known_ways):
        found = outcome(attempt)
        if isinstance(found, Joined) and (found.blank or found.reading.status != "doubtful"):
            return found
        if len(tried) == MOST_READINGS or work.out_of_time:
            break

    groups = [
        attempt
        for way in known_ways
        for attempt in way.certain()
        if isinstance(way, Sliding) or all(parts[at].kinds_of_clues == 2 for at in attempt.parts)
    ]
    groups.sort(key=lambda one: _worth(one, parts), reverse=True)
    refusals = []
    for found in map(outcome, groups[:MOST_PIECES]):
        if isinstance(found, Joined):
            return found
        refusals.append(found)
    if refusals:
        raise refusals[0]
    return Joined(_doubted(read(images[0], None)), tuple(range(1, len(images))), (), None)


def _whole_attempts(parts: Sequence[Part], known: list[Sliding | Pinned]) -> Iterator[Attempt]:
    """Those that leave out no clues. Each way is added to ``known`` as it is worked out."""
    for way in ways(parts):
        known.append(way)
        yield from (one for one in islice(way.certain(), 1) if not _left_out(one, parts)[0])
        if parts[0].work.out_of_time:
            break
    for way in known:
        yield from (one for one in way.guessed(0) if one.guessed)
    # Along a long seam two scans drift apart, so even the true place may score badly.
    for way in known:
        yield from (one for one in islice(way.guessed(-math.inf), 1) if one.guessed)


def _left_out(attempt: Attempt, parts: Sequence[Part]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The strays and the spares."""
    others = [at for at in range(len(parts)) if at not in attempt.parts]
    spares = tuple(at for at in others if parts[at].kinds_of_clues == 0)
    return tuple(at for at in others if at not in spares), spares


def _worth(attempt: Attempt, parts: Sequence[Part]) -> tuple[int, int]:
    return max(parts[at].kinds_of_clues or 0 for at in attempt.parts), len(attempt.parts)


def _joined(reading: Reading, attempt: Attempt, canvas: Canvas, parts: Sequence[Part]) -> Joined:
    strays, spares = _left_out(attempt, parts)
    blank = None
    if reading.status != "doubtful" and (blank := _uncounted(reading, canvas, attempt)):
        reading = _doubted(reading, Doubt(blank, "there may be more or fewer empty lines here"))
    return Joined(_doubted(reading) if strays else reading, strays, spares, blank)


def _doubted(reading: Reading, *doubts: Doubt) -> Reading:
    causes = reading.causes or (Cause("unclear"),)
    return replace(
        reading, status="doubtful", doubts=(*doubts, *reading.doubts), causes=causes,
        confidence=min(reading.confidence, EVEN_ODDS),
    )  # fmt: skip


def _uncounted(reading: Reading, canvas: Canvas, attempt: Attempt) -> Line | None:
    """Empty lines all look alike and add to no total, so only one picture can count them.

    If its place is a guess, it must hold some of the clues, which bear the guess out.
    """
    puzzle, centres = reading.puzzle, np.array(reading.geometry.cells)
    boxes = [box for strip in reading._evidence.strips for box in strip.numbers]
    middles = np.reshape(boxes, (-1, 4, 2)).mean(axis=1)
    x, y = middles.clip(0, np.subtract(canvas.owners.shape[::-1], 1)).astype(int).T
    shown = [
        ((low <= centres) & (centres < high)).all(axis=2)
        for part, (low, high) in canvas.views.items()
        if part not in attempt.guessed or part + 1 in canvas.owners[y, x]
    ]
    for kind, clues, along in zip(KINDS, (puzzle.rows, puzzle.columns), (1, 0), strict=True):
        lines = [one.any(axis=along) for one in shown]
        ends = sorted({0, len(clues) - 1, *(at for at, clue in enumerate(clues) if clue)})
        for first, last in pairwise(ends):
            if last > first + 1 and not any(one[first] and one[last] for one in lines):
                return Line(kind, first + bool(clues[first]))
    return None
