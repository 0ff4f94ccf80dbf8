"""Rules out readings by line logic, all at once.

A large board has more combinations of close readings than the solver could try. But a cell that
every reading of its line forces is known, and most readings of the crossing lines then don't fit.
"""

from dataclasses import replace

import numpy as np

from nonoscan.puzzle import UNTOUCHED
from nonoscan.solver.engine import board_of, core, inks_of
from nonoscan.vision.reader import budget
from nonoscan.vision.reader.check.candidates import Candidates


def narrowed(candidates: Candidates, work: budget.Budget) -> Candidates:
    """Every combination that has a solution is kept. If there is none, the candidates stay."""
    puzzle, options = candidates.puzzle(candidates.first), dict(candidates.options)
    unsure = [line for line, own in options.items() if own[1:] and line not in candidates.unclued]
    marks, before = UNTOUCHED * puzzle.width * puzzle.height, ""
    while marks != before and not work.out_of_time:
        work.spend(budget.SOLVER_CELL * len(marks))
        board = board_of(puzzle, unsure, marks=(before := marks))
        board.propagate()
        if board.refuted:
            return candidates
        cells = np.array([*board.marks()]).reshape(puzzle.height, puzzle.width)
        for line in unsure:
            own = (cells if line.kind == "row" else cells.T)[line.position]
            known = "".join(own.tolist())
            tried = (
                (one, core.solve_line(one.clue, inks_of(puzzle), known)) for one in options[line]
            )
            if not (fitting := {one: [*forced] for one, forced in tried if forced}):
                return candidates
            options[line], forced = [*fitting], np.array([*fitting.values()])
            own[:] = np.where((forced == forced[0]).all(axis=0), forced[0], own)
        marks = "".join(cells.ravel().tolist())
    return replace(candidates, options=options)
