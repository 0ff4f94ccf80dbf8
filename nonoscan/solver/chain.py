"""Exact logic for one line.

A clue is a chain of states: a gap, the cells of the first run, a gap, and so on to a last gap.
The clue ``2 1`` is ``. # # . # .``. Reading a cell moves one state on, or stays in a gap, or jumps
over a gap between runs of different colours. A run of unknown length is one state, in which the
reading may stay as in a gap. A set of states is the bits of an integer, so one shift moves them
all. A cell can take a value if a state of that value is reached both from the line's start and
from its end.
"""

from collections.abc import Sequence

from nonoscan.puzzle import Clue, span
from nonoscan.solver.options import values_of


class Chain:
    """The states of one clue, on a line of the given length."""

    def __init__(self, clue: Clue, inks: str, length: int) -> None:
        self._fits = span(clue) <= length
        self._states_by_option = {1: 1}
        self._jumps = self._firsts = self._stretching = 0
        self._allowed: dict[int, int] = {}
        gap, previous = 0, None
        for run in clue if self._fits else ():
            if previous not in (None, run.color):
                self._jumps |= 1 << (gap - 1)
            option = 2 << inks.index(run.color)
            states = ((1 << run.least) - 1) << (gap + 1)
            self._states_by_option[option] = self._states_by_option.get(option, 0) | states
            self._firsts |= 1 << (gap + 1)
            self._stretching |= states if run.length is None else 0
            gap += run.least + 1
            self._states_by_option[1] |= 1 << gap
            previous = run.color
        self._last_gap = 1 << gap

    def narrow(self, cells: Sequence[int]) -> list[int] | None:
        """Each cell's options that some placement of the runs uses, or None if there is none."""
        live = self._live_states(cells)
        if not live:
            return None
        narrowed = [0] * len(cells)
        for option, own in self._states_by_option.items():
            for offset, states in enumerate(live):
                if own & states:
                    narrowed[offset] |= option
        return narrowed

    def starts(self, cells: Sequence[int]) -> list[list[int]]:
        """For each run, the offsets at which some placement starts it; for a ``?``, has it."""
        starts: dict[int, list[int]] = {state: [] for state in values_of(self._firsts)}
        for offset, states in enumerate(self._live_states(cells)):
            for state in values_of(states & self._firsts):
                starts[state].append(offset)
        return list(starts.values())

    def _live_states(self, cells: Sequence[int]) -> list[int]:
        """Each cell's states on some way from start to end. The list is empty if there is none."""
        stays, jumps = self._states_by_option[1] | self._stretching, self._jumps
        states, from_start = int(self._fits), []
        for options in cells:
            states = (states << 1 | states & stays | (states & jumps) << 2) & self._allow(options)
            from_start.append(states)
        states, live = self._last_gap, []
        for reached in reversed(from_start):
            states = (states >> 1 | states & stays | states >> 2 & jumps) & reached
            live.append(states)
        return live[::-1] if states else []

    def _allow(self, options: int) -> int:
        """The states that a cell with these options can be in."""
        if options not in self._allowed:
            self._allowed[options] = sum(
                own for option, own in self._states_by_option.items() if option & options
            )
        return self._allowed[options]
