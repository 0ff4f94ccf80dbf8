"""A hint's cells and reasons drawn in characters, for a font of fixed width."""

from collections.abc import Iterable, Sequence

from nonoscan.puzzle import Cell, Clue, Line, Marks, Puzzle
from nonoscan.solver.hints.places import arranged
from nonoscan.solver.hints.solutions import overlaid
from nonoscan.solver.hints.steps import Cases, LineStep, Overlap, Refutation
from nonoscan.solver.hints.view import LineView, with_changes

RULER_STEP = 5
MOST_CASES_SHOWN = 6


def line_diagram(puzzle: Puzzle, now: str, steps: Sequence[LineStep]) -> str:
    """The line now, the arrangements that the reasons speak of, and the line after each step."""
    line = steps[0].line
    rows = [("", _ruler(len(now))), ("now", now)]
    if steps[0].before != now:
        rows.append(("with crosses", steps[0].before))
    # Steps add only what all arrangements share, so the two outermost are drawn just once.
    pushes = next((step for step in steps if step.pushed or isinstance(step.reason, Overlap)), None)
    for number, step in enumerate(steps, 1):
        if step is pushes:
            rows += _pushed(line, puzzle.clue(line) or (), step.before)
        if isinstance(step.reason, Cases):
            cases = enumerate(step.reason.cases[:MOST_CASES_SHOWN], 1)
            rows += [(f"case {count}", case.outcome) for count, case in cases]
        label = "then" if step is steps[-1] else f"after {number}"
        rows.append((label, with_changes(step.before, step.changes)))
    pointers = "".join(
        " " if old == new else "^" for old, new in zip(now, rows[-1][1], strict=True)
    )
    return _table([*rows, ("", pointers)])


def slack_diagram(line: Line, clue: Clue, now: str) -> str:
    """A line, and how far its runs can move."""
    return _table([("", _ruler(len(now))), ("now", now), *_pushed(line, clue, now)])


def _pushed(line: Line, clue: Clue, cells: str) -> list[tuple[str, str]]:
    ways = ("left", "right") if line.kind == "row" else ("up", "down")
    return [
        (f"pushed {way}", arranged(cells, clue, places))
        for way, places in zip(ways, LineView(clue, cells).pushed, strict=True)
    ]


def chain_diagram(refutations: Iterable[Refutation]) -> str:
    """Each line of each chain, before and after."""
    rows = []
    for refutation in refutations:
        if not refutation.links:
            continue
        for line, before, leaves, *_ in refutation.links:
            settled = {offset: value for offset, value in leaves.items() if len(value) == 1}
            if settled:
                rows.append((str(line), f"{before} -> {with_changes(before, settled)}"))
        rows.append((str(refutation.clash.line), f"{refutation.broken_marks} -> impossible"))
    return _table(rows) if rows else ""


def board_diagram(marks: Marks, cells: Iterable[Cell], symbol: str, meaning: str) -> str:
    """The whole board, with a symbol in some cells."""
    board = overlaid(marks, dict.fromkeys(cells, symbol))
    rows = [(str(number), row) for number, row in enumerate(board, 1)]
    return f"{_table([('', _ruler(len(marks[0]))), *rows])}\n{symbol} = {meaning}"


def _ruler(length: int) -> str:
    ruler = "1"
    for number in range(RULER_STEP, length + 1, RULER_STEP):
        ruler = ruler.ljust(number - 1) + str(number)
    return ruler


def _table(rows: Sequence[tuple[str, str]]) -> str:
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"{label:>{width}}  {cells}".rstrip() for label, cells in rows)
