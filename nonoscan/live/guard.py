"""Tells, before each click, whether the field is still in its place and in plain sight."""

from collections.abc import Iterable

import numpy as np

from nonoscan.live.field import Colors, Field, Flags
from nonoscan.puzzle import Cell
from nonoscan.vision.arrays import Pixels

_TINT = 64
"""The most that a cursor or a glow changes a cell, as a mean over red, green and blue."""
_DIMMED = 16
"""The least that the veil behind a dialog does."""
_FEWEST_DIMMED = 4
_LIT_LINES = 2
"""Rows, and columns, that a highlight changes: the one that it has left, and the one it is on."""
_MOST_STRAY_CELLS = 1
"""A cursor that leaves a cell takes its edges along."""


class Guard:
    """``filled`` are the cells that were so at first, and ``planned`` those to be clicked."""

    def __init__(self, field: Field, filled: Iterable[Cell], planned: Iterable[Cell]) -> None:
        self._field = field
        self._first = field.colors(field.first_look)
        self._filled, self._pending = field.flags(filled), field.flags(planned)
        self._bare = ~self._filled
        self._inked = field.flags(())
        self._ink: Colors | None = None
        self._contrast = 0.0
        self._clues = field.first_look

    def clicked(self, cell: Cell, *, fills: bool) -> None:
        self._pending[cell], self._bare[cell], self._filled[cell] = False, False, fills

    def learn_ink(self, cell: Cell, look: Pixels) -> None:
        """From a cell that is known to have been filled by its click."""
        self._ink = self._field.colors(look)[cell]
        self._contrast = float(_distance(self._ink, self._first[cell]))

    def changed(self, look: Pixels) -> Flags:
        """For each cell, whether it differs from the first look by more than a highlight."""
        return _distance(self._field.colors(look), self._first) > (self._contrast / 2 or _DIMMED)

    def is_clear(self, look: Pixels, target: Cell | None) -> bool:
        # An empty grid matches itself when it moves by whole cells, but its clues don't.
        if self._field.are_most(self._field.redrawn(self._clues, look)):
            return False
        self._clues = look
        colors = self._field.colors(look)
        change = _distance(colors, self._first)
        # Filled cells lose the rules between them, so they are judged by their colour.
        gone = self._field.faded(look) & ~self._filled
        lit, strange = self._lit(change > _DIMMED), self._pending & (change > _TINT)
        gone |= strange & ~lit
        if self._ink is not None:
            is_ink = _distance(colors, self._ink) <= self._contrast / 2
            gone |= self._inked & ~is_ink | strange & is_ink
            self._inked |= self._filled & is_ink
        if (target and gone[target]) or gone.sum() > _MOST_STRAY_CELLS:
            return False
        unlit = self._pending & ~lit
        return bool(unlit.sum() < _FEWEST_DIMMED or (change[unlit] <= _DIMMED).any())

    def _lit(self, changed: Flags) -> Flags:
        """The cells of the few lines that have changed as a whole."""
        lit, bare = np.zeros_like(changed), self._bare
        for lines, counts, totals in (
            (lit, (changed & bare).sum(axis=1), bare.sum(axis=1)),
            (lit.T, (changed & bare).sum(axis=0), bare.sum(axis=0)),
        ):
            whole = np.flatnonzero(2 * counts > totals)
            lines[whole[np.argsort(-counts[whole])[:_LIT_LINES]]] = True
        return lit


def _distance(one: Colors, other: Colors) -> Colors:
    return np.asarray(np.abs(one - other).mean(axis=-1), np.float32)
