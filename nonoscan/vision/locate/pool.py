"""Rank the grids that different methods found, by how much of the image each explains."""

from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.mesh import Grid, lay_mesh
from nonoscan.vision.locate.tracing import core, trace, weigh

SOLID = 0.7
"""Share of its bounds that a grid's cells fill, when there is no need for a second opinion."""
MOST_TRACED = 4


def is_solid(grid: Grid) -> bool:
    return bool(min(grid.seen.shape) >= 4 and grid.seen.mean() >= SOLID)


class Pool:
    """Grids that wait to be offered, with what tracing made of the best of them."""

    def __init__(self) -> None:
        self._ranked: list[tuple[float, Grid, Candidate]] = []
        self._taken: list[Candidate] = []

    def add(self, grids: list[Grid]) -> None:
        weighed = sorted(((weigh(grid), grid) for grid in grids), key=lambda pair: -pair[0])
        started: list[Candidate] = []
        for weight, grid in weighed:
            self._enter(weight, grid)
            start = core(grid)
            seed = lay_mesh(start)
            if len(started) >= MOST_TRACED or seed is None or any(map(seed.repeats, started)):
                continue
            traced = trace(start)
            started.append(lay_mesh(traced or start) or seed)
            if traced is not None:
                self._enter(weigh(traced), traced._replace(method="traced"))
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
