"""The ways to find a lattice: by closed cells, by those that a network sees, and by the clues."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

import numpy as np

from nonoscan.vision.arrays import Floats, Mask, median
from nonoscan.vision.reader.locate.cells import Cells, find_cells
from nonoscan.vision.reader.locate.centres import CentreMap
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.glyphs import clue_layouts
from nonoscan.vision.reader.locate.mesh import Grid, lines_between
from nonoscan.vision.reader.locate.patches import Patch, find_patches
from nonoscan.vision.reader.locate.regions import regions
from nonoscan.vision.reader.locate.surface import fit_surface
from nonoscan.vision.reader.locate.views import View

MOST_GRIDS = 3
FAR_LIGHTER = 50
"""Such a patch is the echo of a weightier one, at a scale that doesn't suit its cells."""
UNEVEN = 1.35
"""A line that is so many times wider or narrower than usual was miscounted."""
SMALLEST_CELL = 6
CLOSE_UP = 12
"""Along the side of a look at full size, in cells that are the smallest for the copy."""


def cell_sets(copy: Copy) -> Iterator[Cells]:
    """The cells of one mask after another, the likeliest mask for this kind of picture first."""

    def flat() -> Cells:
        return find_cells(copy.between_edges(faint=True), late=0.5)

    def dark_ruled() -> Cells:
        return find_cells(copy.between_lines(dark=True))

    first, second = (flat, dark_ruled) if copy.noise == 0 else (dark_ruled, flat)
    likeliest = first()
    yield likeliest
    yield likeliest + second()
    textured = find_cells(copy.between_edges(faint=False), late=0.5)
    yield textured + find_cells(copy.between_lines(dark=False))


def by_cells(copy: Copy, patches: list[Patch]) -> Iterator[Grid]:
    """Grids of closed cells."""
    for patch in patches:
        fit = fit_surface(patch.centres, patch.seen)
        if fit is not None:
            xs = lines_between(fit.xs, fit.seen.sum(axis=0))
            ys = lines_between(fit.ys, fit.seen.sum(axis=1))
            yield Grid(copy, fit.surface, xs, ys, fit.seen)


def by_centres(copy: Copy, looks: Iterable[CentreMap]) -> list[Grid]:
    """Grids of the cells that the network sees, the even ones and the weightiest first."""
    patches = [one for look in looks for one in look.patches[:MOST_GRIDS]]
    patches.sort(key=lambda one: -one.weight)
    patches = [one for one in patches if one.weight > patches[0].weight / FAR_LIGHTER]
    grids = islice(by_cells(copy, patches), MOST_GRIDS)
    ranked = sorted(grids, key=lambda one: bool(_odd(one.xs).any() or _odd(one.ys).any()))
    return list(map(_recounted, ranked))


def by_region(copy: Copy, looks: Iterable[CentreMap]) -> list[Grid]:
    """The grid that divides the network's weightiest region evenly, if there is one."""
    if not (found := [one for look in looks for one in regions(look)]):
        return []
    surface, shape, _ = max(found, key=lambda one: one.weight)
    ys, xs = (np.arange(lines + 1.0) for lines in shape)
    return [Grid(copy, surface, xs, ys, np.ones(shape, bool))]


def _odd(lines: Floats) -> Mask:
    steps: Floats = np.diff(lines) / median(np.diff(lines))
    return (steps > UNEVEN) | (steps < 1 / UNEVEN)


def _recounted(grid: Grid) -> Grid:
    """The network may see two blank lines as one, or one as two, and no total would show that."""
    xs, ys = _evenly(grid.xs), _evenly(grid.ys)
    shape = len(ys) - 1, len(xs) - 1
    seen = grid.seen if shape == grid.seen.shape else np.ones(shape, bool)
    return grid._replace(xs=xs, ys=ys, seen=seen)


def _evenly(lines: Floats) -> Floats:
    """Each stretch round an uneven step is divided anew."""
    usual = median(np.diff(lines))
    moved = np.convolve(_odd(lines), np.ones(4))[1:-1] > 0
    moved[[0, -1]] = False
    stretches = (
        np.linspace(start, end, max(round((end - start) / usual), 1), endpoint=False)
        for start, end in pairwise(lines[~moved])
    )
    return np.concatenate([*stretches, lines[-1:]])


def by_clues(view: View) -> list[Grid]:
    """Grids in step with two blocks of numbers, moved onto any rules that lie near."""
    layouts = clue_layouts(Copy(view.pixels, 1).grey)[:MOST_GRIDS]
    snapped = view.rules.snapped
    return [view.grid(snapped(0, xs, ys), snapped(1, ys, xs)) for xs, ys, _ in layouts]


def by_finer_cells(whole: Copy, copy: Copy, middle: Floats) -> Iterator[Grid]:
    """The grid round ``middle`` of the copy, if its cells were lost in reducing the picture."""
    reach = CLOSE_UP * SMALLEST_CELL * copy.factor // 2
    x, y = (copy.to_image(middle) - reach).clip(0).astype(int).tolist()
    close_up = Copy(np.ascontiguousarray(whole.pixels[y : y + 2 * reach, x : x + 2 * reach]), 1)
    for patch in find_patches(next(cell_sets(close_up)))[:1]:
        cells = int(patch.seen.sum())
        if cells > CLOSE_UP**2 / 2 and (factor := int((patch.area / cells) ** 0.5 / SMALLEST_CELL)):
            finer = whole.reduced(min(factor, copy.factor - 1))
            yield from by_cells(finer, find_patches(next(cell_sets(finer)))[:1])
