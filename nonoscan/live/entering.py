"""Making clicks in a game, and checking that each has done what it should."""

import math
import time
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from nonoscan.live.field import Field
from nonoscan.live.guard import Guard
from nonoscan.live.link import Click, Point, Pointer
from nonoscan.puzzle import CROSSED, Cell, Marks
from nonoscan.vision.arrays import Pixels

_NUDGE = 2
"""A mouse that lies further than this from where it was put has been moved by its user."""
_POLL_SECONDS = 0.03
_ANIMATION_SECONDS = 1.0
"""How long a game may sparkle over its field. No click is made meanwhile."""
_PATIENCE_SECONDS = 8
"""How long a busy game may take to show a click."""
_MOST_UNANSWERED = 12
"""Clicks in a row that the game has yet to show, before it is waited for. A frozen game keeps
them for later, so they only seem to be missed, and a second click on each would take it back."""
_COVERED = "the field has moved, or something covers it; show all of it, and run the command again"


class Stopped(Exception):
    """The clicking can't go on, for the reason that the message gives."""


class _Seen(NamedTuple):
    look: Pixels
    marks: Marks


class Hand:
    """``read`` gives the marks in a look, with the cells that it can't trust untouched."""

    def __init__(
        self, pointer: Pointer, field: Field, read: Callable[[Pixels], Marks], pace: float
    ) -> None:
        self.made: list[Click] = []
        """Every click so far, with those that were made twice."""
        self.done: set[Click] = set()
        """Those that, for all that is known, have taken."""
        self._pointer, self._field, self._read, self._pace = pointer, field, read, pace
        self._home = self._rest = pointer.position()
        self._next_time = 0.0
        self._repeated: set[Click] = set()
        self._unanswered: list[Click] = []

    def enter(self, clicks: Sequence[Click], filled: Sequence[Cell]) -> Marks | None:
        """The board afterwards; None if the game took it away once the last cell was clicked."""
        guard = Guard(self._field, filled, (click.cell for click in clicks))
        # Many games hide the field as soon as it is right, so all else is checked before that.
        *most, last = clicks
        for _, group in groupby(most, key=lambda click: click.value):
            first, *rest = group
            self._try_first(guard, first)
            self._click(guard, rest)
        checked = self._mend(guard, most, self._wait_for(guard, most))
        self._click(guard, [last])
        seen = self._wait_for(guard, clicks, may_vanish=True)
        if not _holds(seen, clicks) and not guard.is_clear(seen.look, None):
            if _holds(checked, most):
                return None
            raise Stopped(_COVERED)
        return self._mend(guard, clicks, seen, may_vanish=True).marks

    def _try_first(self, guard: Guard, click: Click) -> None:
        self._click(guard, [click])
        seen = self._wait_for(guard, [click])
        if not _holds(seen, [click]):
            self.done.remove(click)
            state = "crossed" if click.value == CROSSED else "filled"
            raise Stopped(
                f"row {click.row + 1}, column {click.column + 1} did not become {state} as it "
                "should; bring the game to the front, and choose its tool and colour for filling"
            )
        if click.value != CROSSED:
            guard.learn_ink(click.cell, seen.look)

    def _mend(
        self, guard: Guard, clicks: Sequence[Click], seen: _Seen, *, may_vanish: bool = False
    ) -> _Seen:
        """Click once more where nothing happened. In a cell that did change, that would undo it."""
        changed = guard.changed(seen.look)
        missed = [
            click
            for click in clicks
            if not (_holds(seen, [click]) or changed[click.cell] or click in self._repeated)
        ]
        if missed:
            self._repeated.update(missed)
            self.done.difference_update(missed)
            self._unanswered.clear()
            self._click(guard, missed)
            seen = self._wait_for(guard, clicks, may_vanish=may_vanish)
        return seen

    def _click(self, guard: Guard, clicks: Sequence[Click]) -> None:
        for click in clicks:
            while (wait := self._next_time - time.monotonic()) > 0:
                time.sleep(min(wait, _POLL_SECONDS))
                self._heed_the_user()
            self._keep_in_step(guard, click.cell)
            self._move((click.x, click.y))
            self._pointer.click(click)
            self._next_time = time.monotonic() + self._pace
            self.made.append(click)
            self.done.add(click)
            self._unanswered.append(click)
            guard.clicked(click.cell, fills=click.value != CROSSED)

    def _keep_in_step(self, guard: Guard, target: Cell) -> None:
        self._note_answers(guard, self._clear_look(guard, target))
        if len(self._unanswered) < _MOST_UNANSWERED:
            return
        self._wait_for(guard, self._unanswered[-1:])
        if len(self._unanswered) >= _MOST_UNANSWERED:
            self.done.difference_update(self._unanswered)
            raise Stopped(
                "the game shows no more clicks; when it answers again, run the command with a "
                "higher --pace"
            )
        self._clear_look(guard, target)

    def _note_answers(self, guard: Guard, look: Pixels, marks: Marks = ()) -> None:
        """A game takes clicks in order, so one that shows has none waiting before it."""
        changed = guard.changed(look)
        for count in range(len(self._unanswered), 0, -1):
            row, column, value, *_ = self._unanswered[count - 1]
            if changed[row, column] or (marks and marks[row][column] == value):
                del self._unanswered[:count]
                return

    def _wait_for(
        self, guard: Guard, clicks: Sequence[Click], *, may_vanish: bool = False
    ) -> _Seen:
        """The board once it shows these clicks, or has taken the latest and ceased to change."""
        self._go_home()
        start = changed = time.monotonic()
        seen, before = None, None
        while True:
            time.sleep(_POLL_SECONDS)
            self._heed_the_user()
            look = self._field.look() if may_vanish else self._clear_look(guard, None)
            now = time.monotonic()
            is_steady = before is not None and np.array_equal(look, before)
            if not is_steady:
                before, changed = look, now
            # A picture that never rests, as on a moving background, is read all the same.
            is_due = is_steady or now - start > _ANIMATION_SECONDS
            if seen is None or (is_due and not np.array_equal(look, seen.look)):
                seen = _Seen(look, self._read(look))
            self._note_answers(guard, look, seen.marks)
            if may_vanish and not guard.is_clear(look, None):
                self._unanswered.clear()
            is_over = not self._unanswered and now - changed > _ANIMATION_SECONDS
            if (is_due and _holds(seen, clicks)) or is_over or now - start > _PATIENCE_SECONDS:
                return seen

    def _clear_look(self, guard: Guard, target: Cell | None) -> Pixels:
        end = time.monotonic() + _ANIMATION_SECONDS
        while True:
            is_last = time.monotonic() > end
            if guard.is_clear(look := self._field.look(), target):
                return look
            if is_last:
                raise Stopped(_COVERED)
            self._go_home()  # What hides the field may be a highlight that follows the pointer.
            time.sleep(_POLL_SECONDS)

    def _go_home(self) -> None:
        if self._home:
            self._move(self._home)

    def _move(self, point: Point) -> None:
        self._heed_the_user()
        self._pointer.move(point)
        self._rest = self._home and point

    def _heed_the_user(self) -> None:
        now = self._pointer.position()
        if now and self._rest and math.dist(now, self._rest) > _NUDGE:
            raise Stopped("the mouse was moved; run the command again to go on")


def _holds(seen: _Seen, clicks: Sequence[Click]) -> bool:
    return all(seen.marks[click.row][click.column] == click.value for click in clicks)
