"""Lets rows and columns tell each other which of their readings fit, by belief propagation.

Trying combinations works for two or three misread lines, but a poor photo has a dozen. Here each
line passes on how likely each of its cells is filled, summed over its readings and their
placements. The picture firms up, and with it the readings that match it. This only proposes: the
exact solver still checks the result.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from nonoscan.puzzle import FILLED, Clue, Line, span
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import budget
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.clues.ranking import Option

MOST_READINGS = 6
ROUNDS = (3, 6, 10, 15, 22, 32)
"""After how many rounds to make a proposal."""
SLIP = 0.002
"""No cell is ever certain, so that one line with no right reading can't spoil the rest."""
INERTIA = 0.25
GAP = (0, True)
TINY = 1e-300


class Placements:
    """All placements of all readings of the lines in one direction.

    A reading is a chain of states: a gap, one state for each cell of a run, a gap, and so on. A gap
    may repeat, and so may the one state of a ``?``.
    Chains are laid end to end, with a dead state between them, and are stepped all at once.
    """

    def __init__(self, lines: Sequence[Sequence[Option]], length: int, inks: str) -> None:
        readings = [(line, option) for line, options in enumerate(lines) for option in options]
        chains = [_chain(option.clue, inks) for _, option in readings]
        sizes = np.array([len(chain) + 1 for chain in chains])
        states = [state for chain in chains for state in (*chain, (-1, False))]
        self._symbols, self._repeats = np.array(states).T
        self._readings = np.repeat(np.arange(len(readings)), sizes)
        self._line_of = np.array([line for line, _ in readings])
        self._lines = self._line_of[self._readings]
        self._alive = self._symbols >= 0
        # A gap may be left out between runs of different colours.
        before, gap, after = self._symbols[:-2], self._symbols[1:-1], self._symbols[2:]
        self._skips = (gap == 0) & (before > 0) & (after > 0) & (before != after)
        self._first, self._last = np.zeros((2, len(self._symbols)))
        self._first[np.cumsum(sizes) - sizes] = self._last[np.cumsum(sizes) - 2] = 1
        self._shape = len(lines), length, len(inks) + 1
        self._slots = self._lines * self._shape[2] + self._symbols.clip(0)
        self._priors: Floats = np.ones(len(readings))
        counts = self.weigh(np.ones(self._shape))[0]
        self._priors = np.exp([-option.cost for _, option in readings]) / (counts + TINY)

    def weigh(self, beliefs: Floats) -> tuple[Floats, Floats]:
        """Each reading's weight, and what each line says of its cells, given what others say.

        ``beliefs`` and the answer have the shape (lines, cells, empty and each colour).
        """
        lines, length, symbols = self._shape
        fits = beliefs.swapaxes(0, 1).reshape(length, -1)[:, self._slots] * self._alive
        arriving = np.empty(fits.shape)
        state: Floats = self._first
        for cell in range(length):
            arriving[cell] = self._step(state, forwards=True)
            state = arriving[cell] * fits[cell]
        ends = self._step(self._last * self._priors[self._readings], forwards=False)
        weights = np.bincount(self._readings, state * ends).astype(float)
        said, state = np.empty((length, lines * symbols)), ends
        for cell in reversed(range(length)):
            said[cell] = np.bincount(
                self._slots, arriving[cell] * state * self._alive, lines * symbols
            )
            state = self._step(state * fits[cell], forwards=False)
        answer = said.reshape(length, lines, symbols).swapaxes(0, 1) + TINY
        return weights, answer / answer.sum(axis=2, keepdims=True) + SLIP

    def _step(self, state: Floats, *, forwards: bool) -> Floats:
        moved: Floats = state * self._repeats
        if forwards:
            moved[1:] += state[:-1]
            moved[2:] += state[:-2] * self._skips
        else:
            moved[:-1] += state[1:]
            moved[:-2] += state[2:] * self._skips
        return moved


def _chain(clue: Clue, inks: str) -> list[tuple[int, bool]]:
    """Each state's symbol, and whether it may repeat."""
    states = [GAP]
    for length, color in clue:
        states += [(inks.index(color) + 1, length is None)] * (length or 1) + [GAP]
    return states


def proposals(
    candidates: Candidates, work: budget.Budget, free: Collection[Line] = ()
) -> Iterator[Candidates]:
    """The candidates, re-ranked ever more firmly by what fits. ``free`` lines say nothing."""
    puzzle, inks = candidates.puzzle(candidates.first), "".join(candidates.colors) or FILLED
    fitting = {
        line: [one for one in options if span(one.clue) <= puzzle.length(line)][:MOST_READINGS]
        or options[:1]
        for line, options in candidates.options.items()
    }
    lines = list(fitting.values())
    rows = Placements(lines[: puzzle.height], puzzle.width, inks)
    columns = Placements(lines[puzzle.height :], puzzle.height, inks)
    from_columns = np.full((puzzle.height, puzzle.width, len(inks) + 1), 1 / (len(inks) + 1))
    for rounds in range(1, ROUNDS[-1] + 1):
        row_weights, from_rows = rows.weigh(from_columns)
        from_rows[[line.position for line in free if line.kind == "row"]] = 1
        column_weights, said = columns.weigh(from_rows.swapaxes(0, 1))
        said[[line.position for line in free if line.kind == "column"]] = 1
        from_columns = INERTIA * from_columns + (1 - INERTIA) * said.swapaxes(0, 1)
        work.spend(budget.BELIEF_CELL * puzzle.width * puzzle.height)
        if work.out_of_time:
            return
        if rounds in ROUNDS:
            costs = iter((-np.log(np.concatenate([row_weights, column_weights]) + TINY)).tolist())
            ranked = {
                line: _rebased([option._replace(cost=next(costs)) for option in options])
                for line, options in fitting.items()
            }
            yield replace(candidates, options=ranked)


def _rebased(options: list[Option]) -> list[Option]:
    options.sort(key=lambda option: option.cost)
    return [option._replace(cost=option.cost - options[0].cost) for option in options]
