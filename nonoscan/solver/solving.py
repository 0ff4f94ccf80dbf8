"""The phases in their order, and the verdict."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import inf

from nonoscan.errors import InputError
from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell, Grid, Line, Marks, Puzzle
from nonoscan.solver.clock import Clock, OutOfTimeError
from nonoscan.solver.engine import board_of, core, rows_of
from nonoscan.solver.outcome import Outcome, Progress, Verdict
from nonoscan.solver.reasons import imbalance, misfit

PROBE_SECONDS = 0.3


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
    if count < 1:
        raise InputError(f"can't list {count} solutions; ask for 1 or more")
    clock = Clock(timeout)
    hunt = _Hunt(puzzle, free, clock)
    if progress:
        clock.report = lambda: progress(hunt.progress())
    try:
        exhausted = hunt.collect(max(count, 2))
    except OutOfTimeError:
        exhausted = False
    if exhausted and not hunt.found:
        return _no_solution(puzzle, free, clock, explain)
    grids = tuple(rows_of(grid, puzzle.width) for grid in hunt.found)
    verdict: Verdict = "multiple" if len(grids) > 1 else "unique" if exhausted else "timeout"
    differing = _differing(grids)
    settled = _common(grids[0], differing) if exhausted else rows_of(hunt.settled(), puzzle.width)
    return Outcome(verdict, grids[:count], settled, differing, seconds=clock.seconds)


class _Hunt:
    """The solutions found so far, which outlast a time-out."""

    def __init__(self, puzzle: Puzzle, free: Collection[Line], clock: Clock) -> None:
        self._puzzle, self._free, self._clock = puzzle, free, clock
        self._board = board_of(puzzle, free, clock.tick)
        self._settled_at_first = ""
        self.found: list[str] = []

    def settled(self) -> str:
        """What the board deduces after a solution is excluded doesn't hold for that solution."""
        return self._settled_at_first or self._board.marks()

    def progress(self) -> Progress:
        marks = self.settled()
        known = len(marks) - marks.count(UNTOUCHED)
        return Progress(known, len(marks), len(self.found), self._clock.seconds)

    def collect(self, count: int) -> bool:
        """Find solutions until there are enough. True if there are no more."""
        for grid in self._solutions():
            if not self._board.fits(grid):
                raise AssertionError("the solver's grid doesn't match the clues; please report it")
            self._settled_at_first = self.settled()
            self.found.append(grid)
            if len(self.found) == count:
                return False
        return True

    def _solutions(self) -> Iterator[str]:
        board = self._board
        board.propagate()
        if board.refuted:
            return
        if UNTOUCHED not in (marks := board.marks()):
            yield marks.replace(CROSSED, EMPTY)
            return
        if imbalance(self._puzzle, self._free):
            return
        board.probe(PROBE_SECONDS * core.STEPS_PER_SECOND)
        while grid := board.search(inf):
            yield grid
            board.exclude(grid)


def _no_solution(puzzle: Puzzle, free: Collection[Line], clock: Clock, explain: bool) -> Outcome:
    conflict: tuple[Line, ...] = ()
    if too_long := misfit(puzzle, free):
        reason, conflict = too_long[0], (too_long[1],)
    elif not (reason := imbalance(puzzle, free)):
        reason = "the clues contradict each other"
        if explain:
            from nonoscan.solver.conflict import describe, small_conflict

            conflict = small_conflict(puzzle, free, clock)
            reason = describe(puzzle, conflict)
    blank = puzzle.givens or (UNTOUCHED * puzzle.width,) * puzzle.height
    return Outcome("none", (), blank, (), reason, conflict, clock.seconds)


def _differing(grids: Sequence[Grid]) -> tuple[Cell, ...]:
    return tuple(
        Cell(row, column)
        for row, versions in enumerate(map(set, zip(*grids, strict=True)))
        if len(versions) > 1
        for column, values in enumerate(zip(*versions, strict=True))
        if len(set(values)) > 1
    )


def _common(grid: Grid, differing: Sequence[Cell]) -> Marks:
    """The marks for a solution, without the cells in which others differ from it."""
    rows = [row.replace(EMPTY, CROSSED) for row in grid]
    for row, column in differing:
        rows[row] = rows[row][:column] + UNTOUCHED + rows[row][column + 1 :]
    return tuple(rows)
