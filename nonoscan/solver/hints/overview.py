"""A board as a whole: how much of it is done, and where it can go on."""

from collections.abc import Collection
from dataclasses import replace

from nonoscan.puzzle import CROSSED, EMPTY, Line, Marks, Puzzle, is_known
from nonoscan.puzzle.totals import totals
from nonoscan.solver import solve
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.leads import never_crosses
from nonoscan.solver.hints.offers import Offer
from nonoscan.solver.hints.prover import GLANCE_SECONDS
from nonoscan.solver.hints.rules import RULES
from nonoscan.solver.hints.view import LineView, count_filled


def progress(puzzle: Puzzle, marks: Marks) -> float:
    """The share of the solution's filled cells that are in place, on a board with no mistake."""
    total = _filled_in_the_end(puzzle, marks)
    return min(1.0, count_filled("".join(marks)) / total) if total else 1.0


def _filled_in_the_end(puzzle: Puzzle, marks: Marks) -> int:
    """Where neither side's clues tell, a solution does. Failing that, it is an estimate."""
    sides = puzzle.rows, puzzle.columns
    for clues in sides:
        if all(map(is_known, clues)):
            return totals(clues).total()
    if puzzle.is_solution([row.replace(CROSSED, EMPTY) for row in marks]):
        return count_filled("".join(marks))
    outcome = solve(replace(puzzle, givens=marks), timeout=GLANCE_SECONDS, count=1, explain=False)
    if outcome.solutions:
        return count_filled("".join(outcome.solutions[0]))
    return max(count_filled("".join(marks)) + 1, *(totals(clues).total() for clues in sides))


def open_lines(puzzle: Puzzle, marks: Marks, avoid: Collection[Line] = ()) -> list[Line]:
    """Every line whose clue and marks settle a cell, easiest first.

    For a player who never crosses, the lines that give only crosses come last.
    """
    fills_first = never_crosses(puzzle, marks)
    offers = Board(puzzle, marks, avoid=avoid).offers()
    offers.sort(key=lambda offer: (fills_first and not offer.fills, _effort(offer)))
    return [offer.line for offer in offers]


def _effort(offer: Offer) -> tuple[int, float]:
    """The rank of the easiest rule that helps; then few runs to place for many cells settled."""
    view = LineView(offer.clue, offer.before)
    helps = (any(changes for _, changes in rule.find(view)) for rule in RULES[:-1])
    rank = next((rank for rank, found in enumerate(helps) if found), len(RULES))
    return rank, (1 + len(view.part.runs)) / offer.size
