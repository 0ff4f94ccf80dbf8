"""Grow a lattice along its lines, through cells that marks, digits or glare have spoilt."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.locate.mesh import Grid, continued
from nonoscan.vision.reader.locate.sides import ONE_SIDED, Sides, measure_sides
from nonoscan.vision.reader.locate.surface import fit_surface

LEAST_STRIDE, MOST_STRIDE = 3, 7
"""Cells by which the grid may grow on each side in a round: as far as its lines can be foretold."""
MOST_ROUNDS = 12
LEAST_LIT = 0.22
"""Share of the sides in a new row of cells that must show, on a board that is mostly filled."""
STRAY = 0.1
"""An edge this many cells out of step with those round it counts for half."""
SMOOTHING = 1.5
"""Cells over which the page's displacement is averaged."""
DOUBT = 0.02
"""The trust that "no displacement" has, where there is little else."""
CORE = 7
"""Cells along the side of the part of a patchy grid that is trusted to start from."""
FEWEST_CELLS = 3
MOST_LINES = 200
SMOOTHED_SLACK = 0.6
"""Smoothed points have less scatter, so a smaller miss already shows a curl."""


def core(grid: Grid) -> Grid:
    """The fullest few cells of a grid. A miscount elsewhere in it can't mislead from there."""
    fullness = cv2.GaussianBlur(
        grid.seen.astype(np.float32), (0, 0), CORE / 3, borderType=cv2.BORDER_CONSTANT
    )
    middle = np.unravel_index(fullness.argmax(), fullness.shape)
    top, left = (max(int(index) - CORE // 2, 0) for index in middle)
    return grid._replace(
        xs=grid.xs[left : left + CORE + 1],
        ys=grid.ys[top : top + CORE + 1],
        seen=grid.seen[top : top + CORE, left : left + CORE],
    )


def trace(grid: Grid) -> Grid | None:
    """The grid moved onto the lines, and continued as far as they go; None if it meets none."""
    for _ in range(MOST_ROUNDS):
        grown = _grow(grid, int(np.clip(min(grid.seen.shape) // 2, LEAST_STRIDE, MOST_STRIDE)))
        if grown is None:
            return None
        settled = grown.seen.shape == grid.seen.shape
        grid = grown
        if settled or max(grid.seen.shape) > MOST_LINES:
            break
    return _grow(grid, stride=0)


def _grow(grid: Grid, stride: int) -> Grid | None:
    """Move the grid onto its lines, with up to ``stride`` more cells on each side."""
    mesh = grid.surface.mesh(continued(grid.xs, stride + 1), continued(grid.ys, stride + 1))
    upright, level = measure_sides(grid.copy, mesh)
    left, right = _extent(upright.lit, level.lit, stride)
    top, bottom = _extent(level.lit, upright.lit, stride)
    upright = upright.part(slice(top, bottom), slice(left, right + 1))
    level = level.part(slice(left, right), slice(top, bottom + 1))
    seen = (upright.lit[:, 1:] | upright.lit[:, :-1]) & (level.lit[:, 1:] | level.lit[:, :-1]).T
    if seen.sum() < FEWEST_CELLS:
        return None
    across, near_upright = _displacement(upright)
    down, near_level = _displacement(level)
    rows, columns = np.mgrid[top + 1 : bottom + 2, left + 1 : right + 2]
    moved = Lattice(mesh).at(rows + down.T, columns + across)
    # A clean screenshot that began upright stays so, whatever its marks suggest.
    rigid = grid.copy.noise == 0 and grid.surface.is_upright
    known = near_upright | near_level.T
    fit = fit_surface(moved, known, slack=np.inf if rigid else SMOOTHED_SLACK)
    return None if fit is None else Grid(grid.copy, fit.surface, fit.xs, fit.ys, seen)


def _extent(crosswise: Mask, lengthwise: Mask, stride: int) -> tuple[int, int]:
    """The first and last line, after taking in the cells that lines cross or run beside."""
    if not stride:
        return 0, len(lengthwise)
    crossed = crosswise[stride:-stride].mean(axis=0)
    flanked = lengthwise[:, stride:-stride].mean(axis=1)
    before = (crossed[:stride] + flanked[:stride])[::-1]
    after = crossed[-stride:] + flanked[-stride:]

    def gain(shares: Floats) -> int:
        return int(np.cumsum(np.append(0, np.minimum(shares / 2 - LEAST_LIT, LEAST_LIT))).argmax())

    return stride - gain(before), len(flanked) - stride + gain(after)


def _displacement(sides: Sides) -> tuple[Floats, Mask]:
    """How far each crossing should move across its line, and whether any side near it tells.

    Part is smooth, and the page's; the rest is the same all along a line, and that line's own.
    """

    def at_crossings(values: Floats) -> Floats:
        padded = np.pad(values, ((1, 1), (0, 0)))
        return (padded[1:] + padded[:-1]) / 2

    def blurred(values: Floats) -> Floats:
        return np.asarray(cv2.GaussianBlur(values, (0, 0), SMOOTHING), float)

    trust = sides.trust
    for _ in range(2):
        weights, sums = at_crossings(trust), at_crossings(sides.offsets * trust)
        counts = weights.sum(axis=0)
        known = np.flatnonzero(counts >= min(1, counts.max()))
        own = np.interp(np.arange(len(counts)), known, sums.sum(axis=0)[known] / counts[known])
        smooth, support = np.broadcast_to(own, sums.shape), blurred(weights) + DOUBT
        for _ in range(2):  # One blur falls short where a curl steepens towards the edge.
            smooth = smooth + blurred(sums - smooth * weights) / support
        trust = sides.trust / (1 + ((sides.offsets - smooth[1:]) / STRAY) ** 4)
    return smooth, weights > ONE_SIDED / 3
