"""Exact logic for one line.

A clue is a chain of states: a gap, the cells of the first run, a gap, and so on to a last gap.
The clue ``2 1`` is ``. # # . # .``. Reading a cell moves one state on, or stays in a gap, or jumps
over a gap between runs of different colours. A set of states is the bits of an integer, so one
shift moves them all. A cell can take a value if a state of that value is reached both from the
line's start and from its end.
"""

from collections.abc import Sequence

from nonoscan.puzzle import Clue, span
from nonoscan.solver.options import mark_of, options_by_mark


class Chain:
    """The states of one clue, on a line of the given length."""

    def __init__(self, clue: Clue, inks: str, length: int) -> None:
        self._fits = span(clue) <= length
        self._states_by_option = {1: 1}
        self._jumps = 0
        self._allowed: dict[int, int] = {}
        gap, previous = 0, None
        for run in clue if self._fits else ():
            if previous not in (None, run.color):
                self._jumps |= 1 << (gap - 1)
            option = 2 << inks.index(run.color)
            states = ((1 << run.length) - 1) << (gap + 1)
            self._states_by_option[option] = self._states_by_option.get(option, 0) | states
            gap += run.length + 1
            self._states_by_option[1] |= 1 << gap
            previous = run.color
        self._last_gap = 1 << gap

    def narrow(self, cells: Sequence[int]) -> list[int] | None:
        """Each cell's options that some placement of the runs uses, or None if there is none."""
        if not self._fits:
            return None
        gaps, jumps = self._states_by_option[1], self._jumps
        states, from_start = 1, []
        for options in cells:
            states = (states << 1 | states & gaps | (states & jumps) << 2) & self._allow(options)
            from_start.append(states)
        states, narrowed = self._last_gap, []
        for reached in reversed(from_start):
            states = (states >> 1 | states & gaps | states >> 2 & jumps) & reached
            if not states:
                return None
            used = 0
            for option, own in self._states_by_option.items():
                if own & states:
                    used |= option
            narrowed.append(used)
        return narrowed[::-1]

    def _allow(self, options: int) -> int:
        """The states that a cell with these options can be in."""
        if options not in self._allowed:
            self._allowed[options] = sum(
                own for option, own in self._states_by_option.items() if option & options
            )
        return self._allowed[options]


def solve_line(clue: Clue, inks: str, cells: str) -> str | None:
    """The marks with all that the clue forces, or None if it can't be met."""
    options = options_by_mark(inks)
    narrowed = Chain(clue, inks, len(cells)).narrow([options[mark] for mark in cells])
    return None if narrowed is None else "".join(mark_of(left, inks) for left in narrowed)
