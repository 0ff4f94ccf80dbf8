"""The phases in their order: each works on what the cheaper ones have left."""

from collections.abc import Collection, Generator, Iterator
from contextlib import closing

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Line, Puzzle
from nonoscan.solver.clock import Clock
from nonoscan.solver.engine import core
from nonoscan.solver.reasons import imbalance

# The core counts steps rather than time, so that it gives the same answer on a busy machine.
SHORT_PROBE = 0.05 * core.STEPS_PER_SECOND
LONG_PROBE = 2 * core.STEPS_PER_SECOND
SEARCH_TURN = 0.5 * core.STEPS_PER_SECOND

SAT_TURN_SECONDS = 2.0


def solutions(
    puzzle: Puzzle, free: Collection[Line], board: core.Board, clock: Clock
) -> Generator[str, None, None]:
    """Every solution of the puzzle's board, each once, as one string."""
    board.propagate()
    if board.refuted:
        return
    if UNTOUCHED not in (marks := board.marks()):
        yield marks.replace(CROSSED, EMPTY)
        return
    if imbalance(puzzle, free):
        return
    found: list[str] = []
    board.probe(SHORT_PROBE)
    yield from _search(board, found, clock)
    board.probe(LONG_PROBE)
    if not board.refuted:
        yield from _search_with_sat(puzzle, free, board, found, clock)


def _search(board: core.Board, found: list[str], clock: Clock) -> Iterator[str]:
    while grid := board.search(SEARCH_TURN):
        yield grid
        found.append(grid)
        board.exclude(grid)
        clock.tick()


def _search_with_sat(
    puzzle: Puzzle, free: Collection[Line], board: core.Board, found: list[str], clock: Clock
) -> Iterator[str]:
    """The two take turns: SAT is better at proofs, and the core at finding one of many."""
    from nonoscan.solver.sat.process import SatProcess

    with closing(SatProcess(puzzle, free, board.options())) as sat:
        while not board.refuted:
            if grid := sat.search(found, SAT_TURN_SECONDS, clock.tick):
                yield grid
                found.append(grid)
                board.exclude(grid)
            elif sat.refuted:
                return
            yield from _search(board, found, clock)
