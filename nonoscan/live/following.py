"""Following a game: what its board is now, each time that it changes."""

import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.errors import NoPuzzleError
from nonoscan.live.field import Field
from nonoscan.live.link import Frame, Link, Reader, read_frame
from nonoscan.puzzle import UNTOUCHED, Cell
from nonoscan.solver.hints.solutions import lines_through
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader.records import Reading

_POLL_SECONDS, _SLOWEST_POLL_SECONDS = 0.08, 2.0
_IDLE_SHARE = 0.05
"""Of one core, for looking at a still screen."""
_SEARCH_SHARE = 0.3
"""Of one core, for seeking a puzzle on a screen that keeps changing."""
_SETTLE_SECONDS, _SETTLE_TRIES = 0.03, 4
_JITTER = 3
"""Pixels by which two readings of a field that has not moved may differ."""


class Sight(NamedTuple):
    """A board that is new or has changed, or something to say, or both."""

    reading: Reading | None
    notice: str = ""
    is_new: bool = False
    """Whether the clues have just been read."""


class _Mark(NamedTuple):
    value: str
    is_sure: bool


@dataclass
class _Known:
    """A puzzle that is being followed, as it was last seen."""

    frame: Frame
    field: Field
    reading: Reading
    look: Pixels
    clues: Pixels
    """The last look whose clues were taken to be this puzzle's."""
    marks: dict[Cell, _Mark]
    """Each cell's mark when it was last seen."""

    @property
    def is_doubtful(self) -> bool:
        return self.reading.status == "doubtful"


def follow(
    link: Link, read: Reader, read_again: Callable[[Reading, Pixels], Reading]
) -> Iterator[Sight]:
    """Never ends. The clues are read again only when they look different."""
    known: _Known | None = None
    while True:
        found = yield from _find(link, read, known)
        if found is not known:
            yield from _compared(known, found)
            known = found
        yield from _follow_board(found, read_again)


def _find(link: Link, read: Reader, known: _Known | None) -> Generator[Sight, None, _Known]:
    """Wait for a puzzle. Failing a clear reading, the known one will do if it is in its place."""
    frame, is_said = link.frame(), False
    while True:
        start = time.process_time()
        try:
            reading, problem = read_frame(link, frame, read)[0], ""
        except NoPuzzleError as error:
            reading, problem = None, str(error)
        # A window over the clues makes a doubtful reading too, and that is no new puzzle.
        is_trusted = known is not None and not known.is_doubtful
        if reading and not (is_trusted and reading.status == "doubtful"):
            field = Field(link, frame, reading)
            look = field.first_look
            return _Known(frame, field, reading, look, look, _marks(reading))
        if known and _is_in_place(known, frame):
            known.clues = known.field.cut_from(frame)
            return known
        if not is_said:
            lost = "the puzzle can't be read now; waiting for it, or for a new one"
            yield Sight(None, lost if known else f"{problem}; waiting for a puzzle")
            is_said = True
        time.sleep(min((time.process_time() - start) / _SEARCH_SHARE, _SLOWEST_POLL_SECONDS))
        _changed(lambda: link.frame().pixels, frame.pixels)
        frame = link.frame()


def _is_in_place(known: _Known, frame: Frame) -> bool:
    """Whether most clues look as they did. The others may be erased, or under a window."""
    if frame.pixels.shape != known.frame.pixels.shape:
        return False
    return not known.field.are_most(known.field.redrawn(known.clues, known.field.cut_from(frame)))


def _compared(old: _Known | None, new: _Known) -> Iterator[Sight]:
    reading = new.frame.placed(new.reading)
    if old is None:
        yield Sight(reading, is_new=True)
    elif (_clues(old.reading), old.is_doubtful) != (_clues(new.reading), new.is_doubtful):
        notice = "the clues were read again" if old.is_doubtful else "a new puzzle"
        yield Sight(reading, notice, is_new=True)
    else:
        before, now = (each.reading.geometry.corners for each in (old, new))
        notice = "" if np.allclose(before, now, atol=_JITTER) else "the puzzle has moved"
        changed = _differences(old, new.reading)
        if notice or changed:
            yield Sight(reading if changed else None, notice)


def _follow_board(
    known: _Known, read_again: Callable[[Reading, Pixels], Reading]
) -> Iterator[Sight]:
    """Ends when the clues are no longer as they were."""
    while True:
        look = _changed(known.field.look, known.look)
        redrawn = known.field.redrawn(known.clues, look)
        if known.is_doubtful:  # What has changed may be what hid a part of it.
            known.look = look
            return
        if known.field.are_most(redrawn):
            return
        reading = read_again(known.reading, known.field.whole(look))
        changed = _differences(known, reading)
        # Games strike out or erase a clue, but only after a move in its line.
        if redrawn.difference(*map(lines_through, changed)):
            return
        known.look = known.clues = look
        known.marks |= changed
        if changed:
            yield Sight(known.frame.placed(reading))


def _changed(grab: Callable[[], Pixels], old: Pixels) -> Pixels:
    """Wait until the picture differs, and then a moment more, for it to be drawn whole."""
    while True:
        start = time.process_time()
        if not _same(new := grab(), old):
            break
        rest = (time.process_time() - start) / _IDLE_SHARE
        time.sleep(min(max(rest, _POLL_SECONDS), _SLOWEST_POLL_SECONDS))
    for _ in range(_SETTLE_TRIES):
        time.sleep(_SETTLE_SECONDS)
        before, new = new, grab()
        if _same(before, new):
            break
    return new


def _same(one: Pixels, other: Pixels) -> bool:
    return one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF)


def _marks(reading: Reading) -> dict[Cell, _Mark]:
    unsure = set(reading.unsure_marks)
    return {
        Cell(row, column): _Mark(value, (row, column) not in unsure)
        for row, values in enumerate(reading.marks)
        for column, value in enumerate(values)
    }


def _differences(known: _Known, reading: Reading) -> dict[Cell, _Mark]:
    """A new mark counts even if it is hard to read. A cell that is hidden reads as untouched."""
    return {
        cell: new
        for cell, new in _marks(reading).items()
        if new != (old := known.marks[cell])
        and (new.is_sure or new.value not in (UNTOUCHED, old.value))
        and not new.value == old.value == UNTOUCHED
    }


def _clues(reading: Reading) -> object:
    return reading.puzzle.rows, reading.puzzle.columns
