"""The peer of benchmarks/solver.py where there is no pbnsolve: a whole puzzle, given to CaDiCaL.

It uses our encoding on a blank board, with no propagation, probing or search before it.
"""

import math
import sys

import nonoscan
from nonoscan.solver.engine import inks_of
from nonoscan.solver.options import options_by_mark
from nonoscan.solver.sat.worker import Formula


def verdict(puzzle: nonoscan.Puzzle) -> str:
    inks = inks_of(puzzle)
    blank = [options_by_mark(inks)["."]] * (puzzle.width * puzzle.height)
    formula = Formula(puzzle.rows, puzzle.columns, inks, blank)
    first, _ = formula.take_turn([], math.inf)
    if first is None:
        return "none"
    return "multiple" if formula.take_turn([first], math.inf)[0] else "unique"


if __name__ == "__main__":
    print(verdict(nonoscan.load(sys.argv[1])))
