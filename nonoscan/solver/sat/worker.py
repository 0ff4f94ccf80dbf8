"""The SAT process: it takes a puzzle, then answers one turn after another until its input ends."""

import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import process_time

from pysat.solvers import Cadical195

from nonoscan.puzzle import Clue
from nonoscan.solver.sat.encoding import Encoding

CONFLICTS_PER_SLICE = 2000


class Formula:
    """The open part of a puzzle, inside CaDiCaL."""

    def __init__(
        self,
        rows: Sequence[Clue | None],
        columns: Sequence[Clue | None],
        inks: str,
        options: Sequence[int],
    ) -> None:
        self._encoding = Encoding(options, inks)
        self._solver = Cadical195()
        for clause in self._encoding.clauses(rows, columns):
            self._solver.add_clause(clause)

    def take_turn(self, excluded: Sequence[str], seconds: float) -> tuple[str | None, bool]:
        """Rule out more grids, and search. Returns a new solution, and whether none is left."""
        for grid in excluded:
            self._solver.add_clause(self._encoding.exclusion(grid))
        end, satisfiable = process_time() + seconds, None
        while satisfiable is None and process_time() < end:
            self._solver.conf_budget(CONFLICTS_PER_SLICE)
            satisfiable = self._solver.solve_limited()
        if satisfiable:
            return self._encoding.grid(self._solver.get_model()), False
        return None, satisfiable is False


def _serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError):
        formula = Formula(*pickle.load(requests))
        while True:
            pickle.dump(formula.take_turn(*pickle.load(requests)), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
