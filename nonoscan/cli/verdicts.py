"""Running the solver for a command, and what the command says about its verdict."""

from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import groupby

from nonoscan import solver
from nonoscan.api.sources import Opened
from nonoscan.cli import values
from nonoscan.cli.failures import DOUBTFUL
from nonoscan.cli.inputs import Input
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.readings import exit_code_of
from nonoscan.cli.slowness import core_messages
from nonoscan.errors import NoSolutionError, TimeLimitError
from nonoscan.puzzle import UNTOUCHED, Cell, Puzzle
from nonoscan.shown import counted
from nonoscan.solver import Outcome

_MOST_ROWS_LISTED = 12
_SLOW_SECONDS = 2


def add_timeout(parser: ArgumentParser, help: str) -> None:
    parser.add_argument(
        "--timeout", type=values.seconds, default=60.0, metavar="S", help=f"{help} (default: 60)"
    )


def solve_with_progress(puzzle: Puzzle, source: Input, timeout: float, count: int = 2) -> Outcome:
    with ProgressBar("solving: cells settled", enabled=source.alone) as bar:
        return solver.solve(
            puzzle,
            timeout=timeout,
            count=count,
            progress=lambda progress: bar.update(progress.settled, progress.cells),
        )


def exit_code_for(opened: Opened, outcome: Outcome) -> int:
    """An image's doubt comes first: its clues may be why there is no solution, or none in time."""
    if doubtful := exit_code_of(opened):
        return doubtful
    if outcome.verdict == "none":
        return DOUBTFUL if opened.reading else NoSolutionError.exit_code
    return TimeLimitError.exit_code if outcome.verdict == "timeout" else 0


def verdict_messages(outcome: Outcome) -> list[str]:
    return _about_verdict(outcome) + core_messages(was_slow=outcome.seconds > _SLOW_SECONDS)


def _about_verdict(outcome: Outcome) -> list[str]:
    if outcome.verdict == "none":
        return [f"no solution: {outcome.reason}"]
    if outcome.verdict == "multiple":
        differ = f"those found differ in {counted(outcome.differing, 'cell')}:"
        return [f"the puzzle has several solutions; {differ}", *_listed(outcome.differing)]
    if outcome.verdict == "timeout":
        cells = "".join(outcome.settled)
        known = f"{len(cells) - cells.count(UNTOUCHED)} of {len(cells)} cells settled"
        found = "one solution found, which may not be the only one" if outcome.solutions else known
        return [f"time limit reached with {found}; allow more with --timeout"]
    return []


def _listed(cells: Sequence[Cell]) -> list[str]:
    lines = []
    for row, group in groupby(sorted(cells), key=lambda cell: cell.row):
        columns = [str(cell.column + 1) for cell in group]
        lines.append(f"  row {row + 1}, column{'s' * (len(columns) > 1)} {', '.join(columns)}")
    if len(lines) > _MOST_ROWS_LISTED:
        left_out = len(lines) - _MOST_ROWS_LISTED + 1
        lines[-left_out:] = [f"  and in {left_out} more rows; --format json lists every cell"]
    return lines
