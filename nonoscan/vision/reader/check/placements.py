"""Sums over all placements of all readings of some lines, a run at a time.

Weights are logarithms, and relative to an empty line. A place lies between two cells, so a line of
n cells has n + 1.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nonoscan.puzzle import Run
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.clues.ranking import Option

NEVER = -1e9


class Placements:
    """Every reading must fit its line."""

    def __init__(self, lines: Sequence[Sequence[Option]], length: int, inks: str) -> None:
        options = [option for own in lines for option in own]
        self._line = np.repeat(np.arange(len(lines)), [len(own) for own in lines])
        self._firsts = np.searchsorted(self._line, np.arange(len(lines)))
        counts = np.array([len(option.clue) for option in options])
        self._reading = np.repeat(np.arange(len(options)), counts)
        self._spoken, self._last_runs = counts > 0, np.cumsum(counts)[counts > 0] - 1
        inked = np.array([inks.index(run.color) for one in options for run in one.clue], int)
        self._slots = self._line[self._reading], inked
        self._forwards = Sweep([option.clue for option in options], length)
        self._backwards = Sweep([option.clue[::-1] for option in options[::-1]], length)
        # A reading with more placements is no likelier for it.
        ways = self._totals(self._forwards.run(np.zeros((len(inked), length + 1)))[1])
        self._priors = -ways - [option.cost for option in options]

    def weigh(self, beliefs: Floats) -> tuple[Floats, Floats]:
        """Each reading's weight, and what each line says of its cells, given what others say.

        ``beliefs`` and the answer have the shape (lines, cells, empty and each colour).
        """
        gains = np.log(beliefs[..., 1:] / beliefs[..., :1]).cumsum(axis=1).swapaxes(1, 2)
        sums = np.pad(gains, ((0, 0), (0, 0), (1, 0)))[self._slots]
        before, through = self._forwards.run(sums)
        after, onwards = (one[::-1, ::-1] for one in self._backwards.run(-sums[::-1, ::-1]))
        weights = self._totals(through) + self._priors
        scales = self._priors - np.logaddexp.reduceat(weights, self._firsts)[self._line]
        scale = scales[self._reading, None]
        opened = np.exp(before + onwards + scale) - np.exp(through + after + scale)
        filled = np.zeros(gains.shape)
        np.add.at(filled, self._slots, opened[:, :-1])
        filled = filled.cumsum(axis=2).swapaxes(1, 2)
        said = np.dstack([1 - filled.sum(axis=2), filled]).clip(0) / beliefs
        return weights, said / said.sum(axis=2, keepdims=True)

    def _totals(self, through: Floats) -> Floats:
        totals = np.zeros(len(self._spoken))
        totals[self._spoken] = np.logaddexp.reduce(through[self._last_runs], axis=1)
        return totals


class Sweep:
    """Places the first run of every clue, then the second, and so on."""

    def __init__(self, clues: Sequence[Sequence[Run]], length: int) -> None:
        ranks = np.array([rank for clue in clues for rank in range(len(clue))], int)
        self._ranks = [np.flatnonzero(ranks == rank) for rank in range(ranks.max(initial=0) + 1)]
        runs = [run for clue in clues for run in clue]
        self._apart = np.array([False, *(a.color == b.color for a, b in pairwise(runs))])
        self._unknown = np.array([run.length is None for run in runs], bool)
        self._starts = np.arange(length + 1) - np.array([run.least for run in runs], int)[:, None]

    def run(self, sums: Floats) -> tuple[Floats, Floats]:
        """For each run and place: the earlier runs' weight if it starts there, and the weight with
        its own if it ends there. ``sums`` adds up its colour's weight over the cells so far."""
        before, through = np.zeros(sums.shape), np.empty(sums.shape)
        for rank, runs in enumerate(self._ranks):
            if rank:
                before[runs] = np.logaddexp.accumulate(through[runs - 1], axis=1)
                apart = runs[self._apart[runs]]
                before[apart, 1:], before[apart, 0] = before[apart, :-1], NEVER
            opened, unknown, starts = (
                before[runs] - sums[runs],
                self._unknown[runs],
                self._starts[runs],
            )
            opened[unknown] = np.logaddexp.accumulate(opened[unknown], axis=1)
            closed = np.take_along_axis(opened, starts.clip(0), axis=1)
            through[runs] = np.where(starts < 0, NEVER, closed + sums[runs])
        return before, through
