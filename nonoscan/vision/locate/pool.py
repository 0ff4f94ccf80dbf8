"""Rank the grids that different methods found, by how much of the image each explains."""

from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.mesh import Grid, lay_mesh
from nonoscan.vision.locate.tracing import core, trace, weigh

MOST_TRACED = 3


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
            ends = [end for end in (trace(grid), None if traced else trace(core(grid))) if end]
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
