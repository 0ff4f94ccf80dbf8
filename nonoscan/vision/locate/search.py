"""The order in which the methods are tried."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.cells import Cells, find_cells
from nonoscan.vision.locate.copies import Copy
from nonoscan.vision.locate.mesh import lay_mesh, lines_between
from nonoscan.vision.locate.patches import find_patches
from nonoscan.vision.locate.surface import fit_surface

WORKING_PIXELS = 1_000_000
"""The first copy has about this many, which leaves a 70×70 field cells of 8 px or so."""
SIZEABLE = 20
"""Cells in a lattice that could be another puzzle."""
MOST_PER_PASS = 6


def find_lattices(image: Pixels) -> Iterator[Candidate]:
    """Distinct hypotheses for the lattice in an RGB image, cheap and likely ones first."""
    given: list[Candidate] = []
    for batch in _passes(Copy(image, 1)):
        for candidate in batch:
            if not any(candidate.repeats(earlier) for earlier in given):
                given.append(candidate)
                yield replace(candidate, others=_count_others(candidate, batch))


def _passes(whole: Copy) -> Iterator[list[Candidate]]:
    height, width = whole.pixels.shape[:2]
    factor = max(round((height * width / WORKING_PIXELS) ** 0.5), 1)
    copy = whole.reduced(factor)
    yield _from_cells(copy, _likely_cells(copy))
    yield _from_cells(copy, _unlikely_cells(copy))
    coarse = copy.reduced(2)
    yield _from_cells(coarse, _likely_cells(coarse) + _unlikely_cells(coarse))
    if factor > 1:
        fine = whole.reduced(factor // 2)
        yield _from_cells(fine, _likely_cells(fine))


def _likely_cells(copy: Copy) -> Cells:
    faint = find_cells(copy.between_edges(faint=True), late=0.5)
    return faint + find_cells(copy.between_lines(dark=True))


def _unlikely_cells(copy: Copy) -> Cells:
    strong = find_cells(copy.between_edges(faint=False), late=0.5)
    return strong + find_cells(copy.between_lines(dark=False))


def _from_cells(copy: Copy, cells: Cells) -> list[Candidate]:
    patches = sorted(find_patches(cells), key=lambda patch: -patch.area * patch.seen.sum() ** 0.5)
    found = []
    for patch in patches[:MOST_PER_PASS]:
        if patch.seen.sum() < 6:
            continue
        fit = fit_surface(patch.centres, patch.seen)
        if fit is not None:
            xs, ys = lines_between(fit.xs), lines_between(fit.ys)
            found.append(lay_mesh(copy, fit.surface, xs, ys, fit.seen, "cells"))
    return [candidate for candidate in found if candidate is not None]


def _count_others(candidate: Candidate, batch: list[Candidate]) -> int:
    outlines = [candidate.outline.astype(np.float32)]
    for other in batch:
        outline = other.outline.astype(np.float32)
        apart = all(cv2.intersectConvexConvex(outline, known)[0] <= 0 for known in outlines)
        if apart and other.seen.sum() >= SIZEABLE:
            outlines.append(outline)
    return len(outlines) - 1
