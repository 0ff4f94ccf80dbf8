"""A board that is narrowed by line logic, probing and backtracking."""

from collections.abc import Callable, Iterable, Sequence

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Clue, meets
from nonoscan.solver.chain import Chain
from nonoscan.solver.options import is_open, mark_of, options_by_mark, values_of

STEPS_PER_SECOND = 2e6
"""About how fast this core works. A step is one cell of one line looked at."""

STEPS_PER_TICK = 20_000


class Board:
    """The options left in every cell. Marks and grids are one string, row after row.

    A clue of None leaves its line free. ``tick`` is called often, and may raise to stop the work;
    after that, only ``marks`` may be used. ``refuted`` turns true once no solution is left.
    """

    def __init__(
        self,
        rows: Sequence[Clue | None],
        columns: Sequence[Clue | None],
        inks: str,
        marks: str | None,
        tick: Callable[[], None] | None,
    ) -> None:
        self._width, self._height = width, height = len(columns), len(rows)
        self._inks, self._tick = inks, tick
        self._clues = [*rows, *columns]
        self._spans = [slice(row * width, (row + 1) * width, 1) for row in range(height)]
        self._spans += [slice(column, width * height, width) for column in range(width)]
        self._chains = {
            line: Chain(clue, inks, width if line < height else height)
            for line, clue in enumerate(self._clues)
            if clue is not None
        }
        options = options_by_mark(inks)
        self._cells = [options[mark] for mark in marks or UNTOUCHED * (width * height)]
        self._dirty = dict.fromkeys(self._chains)
        self._trail: list[tuple[int, int]] = []
        self._guesses: list[int] = []
        self._excluded: set[str] = set()
        self._last_solution: list[int] = []
        self._steps = self._next_tick = 0
        self.refuted = False

    def marks(self) -> str:
        """The cells that are settled without a guess."""
        return "".join(mark_of(options, self._inks) for options in self.options())

    def options(self) -> list[int]:
        """Each cell's options, before any guess."""
        cells = self._cells.copy()
        if self._guesses:
            for cell, options in reversed(self._trail[self._guesses[0] :]):
                cells[cell] = options
        return cells

    def fits(self, grid: str) -> bool:
        """Whether a finished grid has the clues. This check shares nothing with the line logic."""
        return all(meets(grid[self._spans[line]], self._clues[line]) for line in self._chains)

    def exclude(self, grid: str) -> None:
        """Rule out one solution, so that the search finds another."""
        self._excluded.add(grid)
        options = options_by_mark(self._inks)
        self._last_solution = [options[mark] for mark in grid.replace(EMPTY, CROSSED)]

    def propagate(self) -> None:
        """Apply line logic until nothing changes."""
        self.refuted = self.refuted or not self._settle()

    def probe(self, steps: float) -> None:
        """Try each option of each cell, and keep only what some try leaves possible."""
        self.propagate()
        limit, cell, unchanged = self._steps + steps, 0, 0
        while unchanged < len(self._cells) and self._steps < limit and not self.refuted:
            known = len(self._trail)
            if is_open(self._cells[cell]):
                self._probe_cell(cell)
            unchanged = unchanged + 1 if len(self._trail) == known else 0
            cell = (cell + 1) % len(self._cells)

    def search(self, steps: float) -> str | None:
        """A solution that is not excluded. None if there is none, or if the steps run out."""
        self.propagate()
        limit, found = self._steps + steps, None
        choices: list[tuple[int, int]] = []
        alive = not self.refuted
        while found is None and not self.refuted and self._steps <= limit:
            if not alive and not choices:
                self.refuted = True
            elif not alive:
                cell, option = choices.pop()
                self._take_back()
                alive = self._narrow([(cell, ~option)])
            elif (cell := self._open_cell(choices[-1][0] if choices else 0)) >= 0:
                option = self._option_to_try(cell)
                choices.append((cell, option))
                alive = self._guess(cell, option)
            else:
                found, alive = self._new_grid(), False
        while self._guesses:
            self._take_back()
        return found

    def _option_to_try(self, cell: int) -> int:
        """Other solutions tend to lie close to the last one."""
        options = self._cells[cell]
        if self._last_solution and (same := options & self._last_solution[cell]):
            return same
        return 1 << values_of(options)[-1]

    def _open_cell(self, start: int) -> int:
        cells = self._cells
        return next((cell for cell in range(start, len(cells)) if is_open(cells[cell])), -1)

    def _new_grid(self) -> str | None:
        self._spend(len(self._cells))
        grid = "".join(mark_of(cell, self._inks) for cell in self._cells).replace(CROSSED, EMPTY)
        return None if grid in self._excluded else grid

    def _probe_cell(self, cell: int) -> None:
        possible: dict[int, int] | None = None
        for value in values_of(self._cells[cell]):
            if self._guess(cell, 1 << value):
                tried = {at: self._cells[at] for at, _ in self._trail[self._guesses[-1] :]}
                if possible is not None:
                    tried = {at: tried[at] | possible[at] for at in tried if at in possible}
                possible = tried
            self._take_back()
        self.refuted = possible is None or not self._narrow(possible.items())

    def _guess(self, cell: int, option: int) -> bool:
        self._guesses.append(len(self._trail))
        return self._narrow([(cell, option)])

    def _take_back(self) -> None:
        start = self._guesses.pop()
        for cell, options in reversed(self._trail[start:]):
            self._cells[cell] = options
        del self._trail[start:]
        self._dirty.clear()

    def _narrow(self, changes: Iterable[tuple[int, int]]) -> bool:
        for cell, options in changes:
            self._keep(cell, options)
        return self._settle()

    def _keep(self, cell: int, options: int) -> None:
        before = self._cells[cell]
        if before & ~options:
            self._trail.append((cell, before))
            self._cells[cell] = before & options
            row, column = divmod(cell, self._width)
            self._dirty[row] = self._dirty[self._height + column] = None

    def _settle(self) -> bool:
        """Solve the lines that changed, oldest first. False on a contradiction."""
        while self._dirty:
            line = next(iter(self._dirty))
            if line in self._chains and not self._solve(line):
                return False
            del self._dirty[line]
        return True

    def _solve(self, line: int) -> bool:
        span = self._spans[line]
        before = self._cells[span]
        self._spend(len(before))
        after = self._chains[line].narrow(before)
        if after is None:
            return False
        if after != before:
            for offset, options in enumerate(after):
                self._keep(span.start + offset * span.step, options)
        return True

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._tick and self._steps >= self._next_tick + STEPS_PER_TICK:
            self._next_tick = self._steps
            self._tick()
