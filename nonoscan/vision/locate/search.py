"""The order in which the methods are tried, and what is worth offering."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.locate import methods
from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.copies import Copy
from nonoscan.vision.locate.mesh import Grid, lay_mesh
from nonoscan.vision.locate.patches import Patch, find_patches
from nonoscan.vision.locate.pool import Pool
from nonoscan.vision.locate.views import View, straightened

SIZEABLE = 20
"""Cells in a lattice that could be another puzzle."""
MOST_CANDIDATES = 40


def find_lattices(image: Pixels) -> Iterator[Candidate]:
    """Distinct hypotheses for the lattice in an RGB image, cheap and likely ones first."""
    return islice(_distinct(_passes(Copy(image, 1))), MOST_CANDIDATES)


def _distinct(batches: Iterator[list[Grid]]) -> Iterator[Candidate]:
    given: list[Candidate] = []
    for grids in batches:
        batch = [candidate for candidate in map(lay_mesh, grids) if candidate is not None]
        for candidate in batch:
            if not any(candidate.repeats(earlier) for earlier in given):
                given.append(candidate)
                yield replace(candidate, others=_count_others(candidate, batch))


def _passes(whole: Copy) -> Iterator[list[Grid]]:
    factor = whole.working_factor
    copy = whole.reduced(factor)
    waiting: list[list[Patch]] = []
    for cells in methods.cell_sets(copy):
        waiting.append(find_patches(cells))
        yield _solid(copy, waiting[-1])
    coarse = copy.reduced(2)
    celled = [grid for patches in waiting[1:] for grid in methods.by_cells(copy, patches)]
    celled += _by_all_cells(coarse)
    views = [view for view in (straightened(copy), View.plain(copy)) if view is not None]
    ruled = [grid for view in views for grid in methods.by_rules(view)]
    pool = Pool()
    pool.add(celled + ruled)
    yield pool.take(2)
    clues = [methods.by_clues(view) for view in views]
    yield [grid for grids in clues for grid in grids[:1]]
    yield list(methods.by_blocks(pool.best(3)))
    yield pool.take(3)
    if factor > 1:
        fine = whole.reduced(factor // 2)
        view = View.plain(fine)
        pool.add(
            [
                *methods.by_cells(fine, find_patches(next(methods.cell_sets(fine)))),
                *methods.by_rules(view),
            ]
        )
        yield pool.take(2)
        clues.append(methods.by_clues(view))
    yield [grid for grids in clues for grid in grids]
    yield pool.take(8)


def _solid(copy: Copy, patches: list[Patch]) -> list[Grid]:
    """The patches that are plainly fields, if the first of them is."""
    if not patches or not patches[0].is_solid():
        return []
    return list(methods.by_cells(copy, [patch for patch in patches if patch.is_solid()]))


def _by_all_cells(copy: Copy) -> list[Grid]:
    _, usual, unusual = methods.cell_sets(copy)
    return list(methods.by_cells(copy, find_patches(usual + unusual)))


def _count_others(candidate: Candidate, batch: list[Candidate]) -> int:
    outlines = [candidate.outline.astype(np.float32)]
    for other in batch:
        outline = other.outline.astype(np.float32)
        apart = all(cv2.intersectConvexConvex(outline, known)[0] <= 0 for known in outlines)
        if apart and other.seen.sum() >= SIZEABLE:
            outlines.append(outline)
    return len(outlines) - 1
