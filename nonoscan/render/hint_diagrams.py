"""A hint's cells and reasons drawn in characters, for a font of fixed width."""

from collections.abc import Mapping, Sequence

from nonoscan.puzzle import UNTOUCHED, Cell, Clue, Marks, Puzzle
from nonoscan.solver.hints.places import packed
from nonoscan.solver.hints.steps import Cases, Contradiction, LineStep, Overlap

RULER_STEP = 5


def line_diagram(puzzle: Puzzle, step: LineStep) -> str:
    """The line now, the arrangements that the reason speaks of, and the line afterwards."""
    clue = puzzle.clue(step.line)
    ways: list[tuple[str, Sequence[int]]] = []
    labels = (
        ("pushed left", "pushed right") if step.line.kind == "row" else ("pushed up", "pushed down")
    )
    first = 0
    if step.pushed:
        ways += zip(labels, step.pushed, strict=True)
    elif isinstance(step.reason, Overlap):
        cells, runs = step.part
        first, starts = runs.start, packed(clue[runs.start : runs.stop], cells.start)
        slack = step.reason.latest - step.reason.earliest
        ways += zip(labels, (starts, [start + slack for start in starts]), strict=True)
    elif isinstance(step.reason, Cases):
        ways += [(f"way {number}", way) for number, way in enumerate(step.reason.arrangements, 1)]
    backdrop = step.before
    if isinstance(step.reason, Overlap) and not step.pushed:
        # Counting pays no heed to the marks in the part.
        backdrop = _with(backdrop, dict.fromkeys(step.part.cells, UNTOUCHED))
    pointers = _with(" " * len(step.before), dict.fromkeys(step.changes, "^"))
    return _table(
        [
            ("", _ruler(len(step.before))),
            ("now", step.before),
            *((label, _placed(backdrop, clue[first:], starts)) for label, starts in ways),
            ("then", _with(step.before, step.changes)),
            ("", pointers),
        ]
    )


def chain_diagram(reason: Contradiction) -> str:
    """Each line of each chain, before and after."""
    rows = []
    for refutation in reason.refutations:
        for line, before, leaves in refutation.links:
            settled = {offset: value for offset, value in leaves.items() if len(value) == 1}
            if settled:
                rows.append((str(line), f"{before} -> {_with(before, settled)}"))
        rows.append((str(refutation.broken), f"{refutation.broken_marks} -> impossible"))
    return _table(rows)


def board_diagram(marks: Marks, symbols: Mapping[Cell, str]) -> str:
    """The whole board, with symbols in some cells."""
    rows = [
        (str(row + 1), _with(cells, {c: s for (r, c), s in symbols.items() if r == row}))
        for row, cells in enumerate(marks)
    ]
    return _table([("", _ruler(len(marks[0]))), *rows])


def _placed(cells: str, clue: Clue, starts: Sequence[int]) -> str:
    runs = zip(clue, starts, strict=False)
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
