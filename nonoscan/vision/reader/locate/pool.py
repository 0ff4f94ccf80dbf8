"""Rank the grids that different methods found, by how much of the image each explains."""

from nonoscan.vision.reader.locate.candidate import Candidate
from nonoscan.vision.reader.locate.mesh import Grid, lay_mesh
from nonoscan.vision.reader.locate.tracing import CORE, core, trace, weigh

MOST_TRACED = 3
WHOLE = 0.85
"""Share of its bounds that a field fills, with ruled clues and the empty corner between them."""


def _is_exact(grid: Grid) -> bool:
    """Whether it is an upright field with all its cells seen, which tracing can't better."""
    return grid.method == "cells" and grid.surface.is_upright and grid.seen.mean() > WHOLE


def _traced(grid: Grid, *, twice: bool) -> list[Grid]:
    starts = [grid, core(grid)] if twice and max(grid.seen.shape) > CORE else [grid]
    return [end for end in map(trace, starts) if end is not None]


class Pool:
    """Grids that wait to be offered, with what tracing made of the best of them."""

    def __init__(self) -> None:
        self._ranked: list[tuple[float, Grid, Candidate]] = []
        self._taken: list[Candidate] = []

    def add(self, grids: list[Grid]) -> None:
        weighed = sorted(((weigh(grid), grid) for grid in grids), key=lambda pair: -pair[0])
        for weight, grid in weighed:
            self._enter(weight, grid)
        traced: list[Candidate] = []
        for _, grid in weighed:
            seed = lay_mesh(core(grid))
            if len(traced) >= MOST_TRACED or seed is None or any(map(seed.repeats, traced)):
                continue
            ends = [] if _is_exact(grid) else _traced(grid, twice=not traced)
            for end in ends:
                self._enter(weigh(end), end._replace(method="traced"))
            traced.append(lay_mesh(ends[0] if ends else grid) or seed)
        self._ranked.sort(key=lambda entry: -entry[0])

    def _enter(self, weight: float, grid: Grid) -> None:
        candidate = lay_mesh(grid)
        if candidate is not None:
            self._ranked.append((weight, grid, candidate))

    def best(self, count: int) -> list[Grid]:
        return [grid for _, grid, _ in self._ranked[:count]]

    def take(self, count: int) -> list[Grid]:
        """The best grids that say something new."""
        grids: list[Grid] = []
        for _, grid, candidate in self._ranked:
            if len(grids) < count and not any(map(candidate.repeats, self._taken)):
                self._taken.append(candidate)
                grids.append(grid)
        return grids
