"""Lets rows and columns tell each other which of their readings fit, by belief propagation.

Trying combinations works for two or three misread lines, but a poor photo has a dozen. Here each
line passes on how likely each of its cells is filled, summed over its readings and their
placements. The picture firms up, and with it the readings that match it. This only proposes: the
exact solver still checks the result.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from nonoscan.puzzle import FILLED, Line, span
from nonoscan.vision.reader import budget
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.check.placements import Placements
from nonoscan.vision.reader.clues.ranking import Option

MOST_READINGS = 6
ROUNDS = (3, 6, 10, 15, 22, 32)
"""After how many rounds to make a proposal."""
SLIP = 0.002
"""No cell is ever certain, so that one line with no right reading can't spoil the rest."""
INERTIA = 0.25


def proposals(
    candidates: Candidates, work: budget.Budget, free: Collection[Line] = ()
) -> Iterator[Candidates]:
    """The candidates, re-ranked ever more firmly by what fits. ``free`` lines say nothing."""
    puzzle, inks = candidates.puzzle(candidates.first), "".join(candidates.colors) or FILLED
    fitting = {
        line: [one for one in options if span(one.clue) <= puzzle.length(line)][:MOST_READINGS]
        for line, options in candidates.options.items()
    }
    silent = {*free, *(line for line, options in fitting.items() if not options)}
    lines = [options or [Option(0, (), ())] for options in fitting.values()]
    rows = Placements(lines[: puzzle.height], puzzle.width, inks)
    columns = Placements(lines[puzzle.height :], puzzle.height, inks)
    from_columns = np.full((puzzle.height, puzzle.width, len(inks) + 1), 1 / (len(inks) + 1))
    for rounds in range(1, ROUNDS[-1] + 1):
        row_weights, from_rows = rows.weigh(from_columns)
        from_rows[[line.position for line in silent if line.kind == "row"]] = 1
        column_weights, said = columns.weigh(from_rows.swapaxes(0, 1) + SLIP)
        said[[line.position for line in silent if line.kind == "column"]] = 1
        from_columns = INERTIA * from_columns + (1 - INERTIA) * (said.swapaxes(0, 1) + SLIP)
        work.spend(budget.BELIEF_CELL * puzzle.width * puzzle.height)
        if work.out_of_time:
            return
        if rounds in ROUNDS:
            costs = iter((-np.concatenate([row_weights, column_weights])).tolist())
            ranked = {
                line: _rebased([one._replace(cost=next(costs)) for one in own or options[:1]])
                for (line, options), own in zip(
                    candidates.options.items(), fitting.values(), strict=True
                )
            }
            yield replace(candidates, options=ranked)


def _rebased(options: list[Option]) -> list[Option]:
    options.sort(key=lambda option: option.cost)
    return [option._replace(cost=option.cost - options[0].cost) for option in options]
