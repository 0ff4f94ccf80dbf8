"""A hint's cells and reasons drawn in characters, for a font of fixed width."""

from collections.abc import Iterable, Mapping, Sequence

from nonoscan.puzzle import UNTOUCHED, Cell, Clue, Marks, Puzzle
from nonoscan.solver.hints.places import packed
from nonoscan.solver.hints.solutions import overlaid
from nonoscan.solver.hints.steps import Cases, Contradiction, LineStep, Overlap

RULER_STEP = 5
MOST_CASES_SHOWN = 6


def line_diagram(puzzle: Puzzle, step: LineStep) -> str:
    """The line now, the arrangements that the reason speaks of, and the line afterwards."""
    in_row = step.line.kind == "row"
    labels = ("pushed left", "pushed right") if in_row else ("pushed up", "pushed down")
    rows = [("", _ruler(len(step.before))), ("now", step.before)]
    rows += zip(labels, _pushed(puzzle.clue(step.line), step), strict=False)
    if isinstance(step.reason, Cases):
        cases = enumerate(step.reason.cases[:MOST_CASES_SHOWN], 1)
        rows += [(f"case {number}", case.outcome) for number, case in cases]
    pointers = _with(" " * len(step.before), dict.fromkeys(step.changes, "^"))
    return _table([*rows, ("then", _with(step.before, step.changes)), ("", pointers)])


def _pushed(clue: Clue, step: LineStep) -> list[str]:
    if step.pushed:
        return [_placed(step.before, clue, starts) for starts in step.pushed]
    if not isinstance(step.reason, Overlap):
        return []
    # Counting pays no heed to the marks among the runs that are still to place.
    cells, runs = step.part
    bare = _with(step.before, dict.fromkeys(cells, UNTOUCHED))
    rest = clue[runs.start : runs.stop]
    slack = step.reason.latest - step.reason.earliest
    return [_placed(bare, rest, packed(rest, cells.start + shift)) for shift in (0, slack)]


def chain_diagram(reason: Contradiction) -> str:
    """Each line of each chain, before and after."""
    rows = []
    for refutation in reason.refutations:
        if not refutation.links:
            continue
        for line, before, leaves in refutation.links:
            settled = {offset: value for offset, value in leaves.items() if len(value) == 1}
            if settled:
                rows.append((str(line), f"{before} -> {_with(before, settled)}"))
        rows.append((str(refutation.broken), f"{refutation.broken_marks} -> impossible"))
    return _table(rows) if rows else ""


def board_diagram(marks: Marks, cells: Iterable[Cell], symbol: str, meaning: str) -> str:
    """The whole board, with a symbol in some cells."""
    board = overlaid(marks, dict.fromkeys(cells, symbol))
    rows = [(str(number), row) for number, row in enumerate(board, 1)]
    return f"{_table([('', _ruler(len(marks[0]))), *rows])}\n{symbol} = {meaning}"


def _placed(cells: str, clue: Clue, starts: Sequence[int]) -> str:
    runs = zip(clue, starts, strict=True)
    return _with(cells, {at + i: color for (length, color), at in runs for i in range(length)})


def _with(cells: str, changes: Mapping[int, str]) -> str:
    return "".join(changes.get(offset, cell) for offset, cell in enumerate(cells))


def _ruler(length: int) -> str:
    ruler = "1"
    for number in range(RULER_STEP, length + 1, RULER_STEP):
        ruler = ruler.ljust(number - 1) + str(number)
    return ruler


def _table(rows: Sequence[tuple[str, str]]) -> str:
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"{label:>{width}}  {cells}".rstrip() for label, cells in rows)
