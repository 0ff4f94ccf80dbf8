"""From the solutions found to a verdict."""

from collections.abc import Callable, Collection
from contextlib import closing, suppress
from numbers import Real

from nonoscan.errors import InputError
from nonoscan.puzzle import (
    CROSSED,
    EMPTY,
    UNTOUCHED,
    Cell,
    Grid,
    Line,
    Marks,
    Puzzle,
    Solution,
    rows_of,
)
from nonoscan.shown import with_scene
from nonoscan.solver.clock import Clock, OutOfTimeError
from nonoscan.solver.conflict import describe, lone_marks_advice, small_conflict
from nonoscan.solver.engine import board_of
from nonoscan.solver.outcome import Outcome, Progress, Verdict
from nonoscan.solver.phases import solutions
from nonoscan.solver.reasons import imbalance, misfit


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = 60,
    count: int = 2,
    free: Collection[Line] = (),
    explain: bool = True,
    progress: Callable[[Progress], None] | None = None,
) -> Outcome:
    """Find up to ``count`` solutions, and say whether there is just one.

    Lines in ``free`` have no clue: any cells suit them. ``explain=False`` skips the search for a
    small set of conflicting lines. ``progress`` is called a few times a second during long work.
    """
    if not isinstance(count, Real) or count < 1:
        raise InputError(f"can't list {count!r} solutions; ask for 1 or more")
    clock = Clock(timeout)
    hunt = _Hunt(puzzle, free, clock)
    try:
        clock.report = (lambda: progress(hunt.progress())) if progress else None
        hunt.collect(max(count, 2))
        if hunt.exhausted and not hunt.grids:
            return with_scene(_no_solution(puzzle, free, clock, explain), puzzle)
        return with_scene(hunt.outcome(count), puzzle)
    finally:
        # The report refers to the board and the board to the clock, which would keep both alive.
        clock.report = None


class _Hunt:
    """The solutions found so far. Each is digested at once, so a time-out leaves little to do."""

    def __init__(self, puzzle: Puzzle, free: Collection[Line], clock: Clock) -> None:
        self._puzzle, self._free, self._clock = puzzle, free, clock
        self._board = board_of(puzzle, free, clock.tick)
        self._settled_at_first = ""
        # A grid is read as a number with a byte for each cell, so one XOR compares two grids.
        self._first = self._differences = 0
        self.grids: list[Grid] = []
        self.exhausted = False

    def collect(self, count: int) -> None:
        """Find solutions until there are enough, there are no more, or the time is up."""
        grids = solutions(self._puzzle, self._free, self._board, self._clock)
        with suppress(OutOfTimeError), closing(grids):
            for grid in grids:
                self._add(grid)
                if len(self.grids) == count:
                    return
            self.exhausted = True

    def progress(self) -> Progress:
        marks = self._proven()
        known = len(marks) - marks.count(UNTOUCHED)
        return Progress(known, len(marks), len(self.grids), self._clock.seconds)

    def outcome(self, count: int) -> Outcome:
        several, width = len(self.grids) > 1, self._puzzle.width
        verdict: Verdict = "multiple" if several else "unique" if self.exhausted else "timeout"
        flags = self._differences.to_bytes(width * self._puzzle.height) if several else b""
        differing = tuple([Cell(*divmod(at, width)) for at, flag in enumerate(flags) if flag])
        settled = (
            _common(self.grids[0], differing) if self.exhausted else rows_of(self._proven(), width)
        )
        grids = tuple(self.grids[:count])
        return Outcome(
            verdict, tuple(map(Solution, grids)), settled, differing, seconds=self._clock.seconds
        )

    def _proven(self) -> str:
        """What the board deduces after a solution is excluded doesn't hold for that solution."""
        return self._settled_at_first or self._board.marks()

    def _add(self, grid: str) -> None:
        if not self._board.fits(grid):
            raise AssertionError("the solver's grid doesn't match the clues; please report it")
        number = int.from_bytes(grid.encode())
        if not self.grids:
            self._first, self._settled_at_first = number, self._board.marks()
        self._differences |= number ^ self._first
        self.grids.append(rows_of(grid, self._puzzle.width))


def _no_solution(puzzle: Puzzle, free: Collection[Line], clock: Clock, explain: bool) -> Outcome:
    conflict: tuple[Line, ...] = ()
    advice = lone_marks_advice(puzzle, free, clock) if explain else ""
    if too_long := misfit(puzzle, free):
        reason, conflict = too_long[0], (too_long[1],)
    elif not (reason := imbalance(puzzle, free)):
        reason = "the clues contradict each other"
        if explain:
            conflict = small_conflict(puzzle, free, clock)
            reason = describe(puzzle, conflict)
    blank = puzzle.givens or (UNTOUCHED * puzzle.width,) * puzzle.height
    return Outcome("none", (), blank, (), reason + advice, conflict, clock.seconds)


def _common(grid: Grid, differing: Collection[Cell]) -> Marks:
    """The marks for a solution, without the cells in which others differ from it."""
    rows = [row.replace(EMPTY, CROSSED) for row in grid]
    for row, column in differing:
        rows[row] = rows[row][:column] + UNTOUCHED + rows[row][column + 1 :]
    return tuple(rows)
