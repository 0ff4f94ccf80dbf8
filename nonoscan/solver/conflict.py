"""Why a puzzle has no solution: a small set of lines that can't all be met."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from nonoscan.puzzle import Clue, Line, Puzzle, meets, rows_of
from nonoscan.solver.clock import Clock, OutOfTimeError
from nonoscan.solver.engine import board_of, core

EXPLAIN_SECONDS = 3.0
"""The verdict is known by now, so nobody should wait long for a smaller set."""

TRIAL_SECONDS = 0.02
FREEING_SECONDS = 1.0
LINES_NAMED = 12


def small_conflict(puzzle: Puzzle, free: Collection[Line], clock: Clock) -> tuple[Line, ...]:
    """Free ever smaller groups of lines, for as long as the rest still has no solution.

    The puzzle must have none. Line logic goes first, since a person can follow it, and it is
    quick. When time runs out, the set is still a conflict, only a larger one.
    """
    every = set(puzzle.lines())
    needed = [line for line in puzzle.lines() if line not in free and puzzle.clue(line) is not None]
    clock.allow_at_most(EXPLAIN_SECONDS)
    with suppress(OutOfTimeError):
        by_logic = _is_refuted(puzzle, free, clock, 0)
        for seconds in (0, TRIAL_SECONDS) if by_logic else (TRIAL_SECONDS,):
            group = len(needed)
            while group > 1:
                group = (group + 1) // 2
                for start in reversed(range(0, len(needed), group)):
                    rest = needed[:start] + needed[start + group :]
                    if _is_refuted(puzzle, every.difference(rest), clock, seconds):
                        needed = rest
    return tuple(needed)


def lone_marks_advice(puzzle: Puzzle, free: Collection[Line], clock: Clock) -> str:
    """Advice for a puzzle with no solution, if a lone ``?`` may have been meant as ``*``."""
    lone = [line for line in puzzle.lines() if _is_lone_mark(puzzle.clue(line))]
    grid = None
    if lone:
        clock.allow_at_most(EXPLAIN_SECONDS)
        with suppress(OutOfTimeError):
            board = board_of(puzzle, {*free, *lone}, clock.tick)
            grid = board.search(FREEING_SECONDS * core.STEPS_PER_SECOND)
    if not grid:
        return ""
    rows = rows_of(grid, puzzle.width)
    freed = [at for at in lone if at not in free and not meets(at.of(rows), puzzle.clue(at))]
    return (
        "; a lone ? is exactly one run, and with * (no clue) in its place "
        f"for {_listed(freed)} there is a solution"
    )


def _is_lone_mark(clue: Clue | None) -> bool:
    return clue is not None and len(clue) == 1 and clue[0].length is None


def describe(puzzle: Puzzle, conflict: Sequence[Line]) -> str:
    givens = " with the given cells" if puzzle.givens else ""
    if len(conflict) == 1:
        return f"the clue of {conflict[0]} can't be met{givens}"
    return f"the clues of {_listed(conflict)} can't be met together{givens}"


def _listed(lines: Sequence[Line]) -> str:
    *names, last = map(str, lines[:LINES_NAMED])
    if len(lines) > LINES_NAMED:
        last = f"{len(lines) - LINES_NAMED + 1} more lines"
    return f"{', '.join(names)} and {last}" if names else last


def _is_refuted(puzzle: Puzzle, free: Collection[Line], clock: Clock, seconds: float) -> bool:
    clock.tick()
    board = board_of(puzzle, free, clock.tick)
    board.propagate()
    if seconds:
        board.search(seconds * core.STEPS_PER_SECOND)
    return board.refuted
