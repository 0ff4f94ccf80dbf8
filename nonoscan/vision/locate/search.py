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
from nonoscan.vision.locate.views import View, upright_views

SMALLEST_IMAGE = 18
"""Pixels: three of the smallest cells."""
SIZEABLE = 20
"""Cells in a lattice that could be another puzzle."""
SOLID = 0.8
"""Share of its bounds that a patch of cells fills when it needs no second opinion."""
PATCHY = 0.45
"""The same for the other puzzles on its page, which may be half solved."""
MOST_PUZZLES = 12
MOST_PATCHES = 4
"""From each mask, when none is solid."""
MOST_CANDIDATES = 30
TEXTURE_PITCH, TEXTURE_CELLS = 8, 10_000


def find_lattices(image: Pixels) -> Iterator[Candidate]:
    """Distinct hypotheses for the lattice in an RGB image, cheap and likely ones first."""
    if min(image.shape[:2]) < SMALLEST_IMAGE:
        return iter(())
    return islice(_textures_last(_distinct(_passes(Copy(image, 1)))), MOST_CANDIDATES)


def _textures_last(candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    """A vast lattice of tiny cells is slow to lay out, and more likely dithering than a puzzle."""
    textures = []
    for candidate in candidates:
        lattice = candidate.lattice
        if min(lattice.pitch) < TEXTURE_PITCH and lattice.rows * lattice.columns > TEXTURE_CELLS:
            textures.append(candidate)
        else:
            yield candidate
    yield from textures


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
    patches: list[list[Patch]] = []
    for cells in methods.cell_sets(copy):
        patches.append(find_patches(cells))
        yield _plain_fields(copy, patches[-1])

    views = upright_views(copy)[:2]
    pool = Pool()
    # The second set of cells includes the first.
    grids = [grid for some in patches[1:] for grid in methods.by_cells(copy, some[:MOST_PATCHES])]
    grids += _by_all_cells(copy.reduced(2))
    pool.add(grids + [grid for view in views for grid in methods.by_rules(view)])
    yield pool.take(2)

    clues = [methods.by_clues(view) for view in views]
    best_clues = [grid for some in clues for grid in some[:1]]
    yield best_clues
    yield pool.take(2)
    yield list(methods.by_blocks(pool.best(2), best_clues))

    if factor > 1:
        view = View.plain(whole.reduced(factor // 2))
        finer = find_patches(next(methods.cell_sets(view.source)))[:MOST_PATCHES]
        pool.add([*methods.by_cells(view.source, finer), *methods.by_rules(view)])
        yield pool.take(2)
        clues.append(methods.by_clues(view))
    yield [grid for some in clues for grid in some]
    yield pool.take(8)


def _plain_fields(copy: Copy, patches: list[Patch]) -> list[Grid]:
    """If the weightiest patch is plainly a field, it and the others that may be."""
    if not patches or not patches[0].is_field(SOLID):
        return []
    fields: list[Patch] = []
    for patch in patches:
        apart = not any(field.surrounds(patch) for field in fields)
        if patch.is_field(PATCHY if apart else SOLID):
            fields.append(patch)
    return list(methods.by_cells(copy, fields[:MOST_PUZZLES]))


def _by_all_cells(copy: Copy) -> list[Grid]:
    _, usual, unusual = methods.cell_sets(copy)
    return list(methods.by_cells(copy, find_patches(usual + unusual)[:MOST_PATCHES]))


def _count_others(candidate: Candidate, batch: list[Candidate]) -> int:
    outlines = [candidate.outline.astype(np.float32)]
    for other in batch:
        outline = other.outline.astype(np.float32)
        apart = all(cv2.intersectConvexConvex(outline, known)[0] <= 0 for known in outlines)
        if apart and other.seen.sum() >= SIZEABLE:
            outlines.append(outline)
    return len(outlines) - 1
