"""Names the suspect lines of a reading that has no solution."""

import math
import time

from nonoscan.puzzle import Line, Puzzle, clue_of, clue_text, span
from nonoscan.solver import solve
from nonoscan.vision.reconcile.ballot import Ballot, Choice
from nonoscan.vision.records import Doubt

UNCLEAR = 3.0
"""A line is hard to read when its second reading costs less than this."""
MOST_NAMED = 12
SECONDS_A_LINE = 0.15


def blame(ballot: Ballot, choice: Choice, deadline: float) -> tuple[Doubt, ...]:
    """At least one doubt: the lines that can't be right, else those that may be wrong."""
    puzzle = ballot.puzzle(choice)
    overlong = [
        Doubt(line, f"{clue_text(puzzle.clue(line))} doesn't fit in {puzzle.length(line)} cells")
        for line in puzzle.lines()
        if span(puzzle.clue(line)) > puzzle.length(line)
    ]
    lines = sorted(ballot.options, key=lambda line: _lead(ballot, line))
    suspects = [doubt.line for doubt in overlong] or lines
    if len(overlong) < 2 and (culprits := _culprits(puzzle, suspects, deadline)):
        return culprits
    unclear = [
        Doubt(line, "it is hard to read")
        for line in lines[:MOST_NAMED]
        if _lead(ballot, line) < UNCLEAR
    ]
    outcome = solve(puzzle, timeout=max(0.2, min(1, deadline - time.monotonic())))
    conflicting = [Doubt(line, "it conflicts with other clues") for line in outcome.conflict]
    doubts = {doubt.line: doubt for doubt in [*conflicting[:MOST_NAMED], *unclear, *overlong]}
    named = tuple(doubts[line] for line in puzzle.lines() if line in doubts)
    return named or least_clear(
        ballot, "the clues have no solution, and this one is the least clear"
    )


def least_clear(ballot: Ballot, reason: str) -> tuple[Doubt, ...]:
    return (Doubt(min(ballot.options, key=lambda line: _lead(ballot, line)), reason),)


def _lead(ballot: Ballot, line: Line) -> float:
    options = ballot.options[line]
    return options[1].cost if len(options) > 1 else math.inf


def _culprits(puzzle: Puzzle, suspects: list[Line], deadline: float) -> tuple[Doubt, ...]:
    """The lines whose clue alone stands in the way, each with what the other lines make of it."""
    doubts: list[Doubt] = []
    for line in suspects:
        if time.monotonic() > deadline or len(doubts) == MOST_NAMED:
            break
        outcome = solve(puzzle, free=[line], count=1, timeout=SECONDS_A_LINE, explain=False)
        if outcome.solutions:
            seen, needed = puzzle.clue(line), clue_of(line.of(outcome.solutions[0]))
            reason = (
                f"it reads {clue_text(seen)}, but the other clues would fit {clue_text(needed)}"
            )
            doubts += [Doubt(line, reason)] if seen != needed else []
    return tuple(doubts)
