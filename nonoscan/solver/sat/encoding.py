"""What is left of a puzzle, as clauses for a SAT solver.

Open cells have variables, and so have the places where a run can still start. Those are order
encoded, as "the run starts here or later", so that one learnt clause speaks of a whole range.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice, pairwise

from nonoscan.puzzle import EMPTY, Clue
from nonoscan.solver.chain import Chain
from nonoscan.solver.options import is_open, values_of

Clause = list[int]

Literals = dict[int, int]
"""A cell's literal for each value that it may still have."""

TRUE, FALSE = 1, -1
"""Variable 1 is always true, so that settled things need no case of their own."""


class Encoding:
    """The variables for a board's options, which must leave every line a placement."""

    def __init__(self, options: Sequence[int], inks: str) -> None:
        self._options, self._inks = options, inks
        self._variables = count(TRUE + 1)
        self._literals: list[Literals] = []

    def clauses(
        self, rows: Sequence[Clue | None], columns: Sequence[Clue | None]
    ) -> Iterator[Clause]:
        """All the clauses. They must be drawn before the other methods are used."""
        width, size = len(columns), len(self._options)
        yield [TRUE]
        for options in self._options:
            yield from self._cell(options)
        spans = [slice(start, start + width) for start in range(0, size, width)]
        spans += [slice(column, size, width) for column in range(width)]
        for clue, span in zip([*rows, *columns], spans, strict=True):
            if clue is not None and any(map(is_open, self._options[span])):
                for clause in self._line(clue, self._options[span], self._literals[span]):
                    if TRUE not in clause:
                        yield [literal for literal in clause if literal != FALSE]

    def grid(self, model: Sequence[int]) -> str:
        """The model may lack a cell where two free lines cross, since no clause mentions it."""
        true, characters = set(model), EMPTY + self._inks
        return "".join(
            characters[value]
            for cell in self._literals
            for value, literal in cell.items()
            if (abs(literal) in true) == (literal > 0)
        )

    def exclusion(self, grid: str) -> Clause:
        """The clause that rules out this grid."""
        characters = EMPTY + self._inks
        return [
            -cell.get(characters.index(character), FALSE)
            for cell, character in zip(self._literals, grid, strict=True)
        ]

    def _cell(self, options: int) -> list[Clause]:
        """Give the next cell a literal for each of its values. Exactly one of them is true."""
        values = values_of(options)
        literals = [TRUE] if len(values) == 1 else [next(self._variables)]
        clauses = []
        if len(values) == 2:
            literals.insert(0, -literals[0])
        elif len(values) > 2:
            literals += [next(self._variables) for _ in values[1:]]
            clauses = [literals, *([-one, -other] for one, other in combinations(literals, 2))]
        self._literals.append(dict(zip(values, literals, strict=True)))
        return clauses

    def _line(
        self, clue: Clue, options: Sequence[int], cells: Sequence[Literals]
    ) -> Iterator[Clause]:
        starts = Chain(clue, self._inks, len(cells)).starts(options)
        runs = [
            _PlacedRun(run.length, self._inks.index(run.color) + 1, places, self._variables)
            for run, places in zip(clue, starts, strict=True)
        ]
        yield from _in_order(runs)
        yield from _gaps_are_empty(runs, cells)
        yield from self._runs_are_filled(runs, cells)

    def _runs_are_filled(
        self, runs: Sequence["_PlacedRun"], cells: Sequence[Literals]
    ) -> Iterator[Clause]:
        """A run fills its cells. The converse follows from the gaps, but stating it is faster."""
        covers: defaultdict[tuple[int, int], Clause] = defaultdict(list)
        for run in runs:
            for offset in range(run.starts[0], run.ends[-1] + 1):
                reaches, is_after = run.reaches(offset), run.is_after(offset)
                if reaches == is_after:
                    continue
                yield [-reaches, is_after, cells[offset].get(run.value, FALSE)]
                if reaches == TRUE or is_after == FALSE:
                    cover = -is_after if reaches == TRUE else reaches
                else:
                    cover = next(self._variables)
                    yield [-cover, reaches]
                    yield [-cover, -is_after]
                covers[offset, run.value].append(cover)
        for offset, cell in enumerate(cells):
            for value, literal in cell.items():
                if value:
                    yield [-literal, *covers[offset, value]]


class _PlacedRun:
    """A run, with a variable for "here or later" at each of its possible starts but the first.

    Its end follows from its start, unless its length is unknown. Then it has variables of its own.
    """

    def __init__(
        self, length: int | None, value: int, starts: list[int], variables: Iterator[int]
    ) -> None:
        def ladder() -> list[int]:
            return [TRUE, *islice(variables, len(starts) - 1), FALSE]

        self.value, self.starts, self._stretches = value, starts, length is None
        self.ends = [start + (length or 1) - 1 for start in starts]
        self._start_ladder = ladder()
        self._end_ladder = ladder() if self._stretches else self._start_ladder

    def clauses(self) -> Iterator[Clause]:
        """Later than one place is later than those before it, and the end follows the start."""
        starts, ends = self._start_ladder, self._end_ladder
        yield from ([-later, earlier] for earlier, later in pairwise(starts))
        if self._stretches:
            yield from ([-later, earlier] for earlier, later in pairwise(ends))
            yield from ([-start, end] for start, end in zip(starts, ends, strict=True))

    def starts_from(self, offset: int) -> int:
        return self._start_ladder[bisect_left(self.starts, offset)]

    def reaches(self, offset: int) -> int:
        """The literal for: its last cell is here or later."""
        return self._end_ladder[bisect_left(self.ends, offset)]

    def is_after(self, offset: int) -> int:
        return self.starts_from(offset + 1)


def _in_order(runs: Sequence[_PlacedRun]) -> Iterator[Clause]:
    for run in runs:
        yield from run.clauses()
    for run, following in pairwise(runs):
        distance = 1 + (run.value == following.value)
        for end in run.ends:
            yield [-run.reaches(end), following.starts_from(end + distance)]


def _gaps_are_empty(runs: Sequence[_PlacedRun], cells: Sequence[Literals]) -> Iterator[Clause]:
    for before, after in pairwise([None, *runs, None]):
        first = before.ends[0] + 1 if before else 0
        for offset in range(first, after.starts[-1] if after else len(cells)):
            yield [
                before.reaches(offset) if before else FALSE,
                -after.is_after(offset) if after else FALSE,
                cells[offset].get(0, FALSE),
            ]
