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
from nonoscan.vision.locate.views import upright_views

WORKING_PIXELS = 1_000_000
"""The first copy has about this many, which leaves a 70×70 field cells of 8 px or so."""
SIZEABLE = 20
"""Cells in a lattice that could be another puzzle."""
MOST_CANDIDATES = 40


def find_lattices(image: Pixels) -> Iterator[Candidate]:
    """Distinct hypotheses for the lattice in an RGB image, cheap and likely ones first."""
    return islice(_distinct(_passes(Copy(image, 1))), MOST_CANDIDATES)


def _distinct(batches: Iterator[list[Candidate]]) -> Iterator[Candidate]:
    given: list[Candidate] = []
    for batch in batches:
        for candidate in batch:
            if not any(candidate.repeats(earlier) for earlier in given):
                given.append(candidate)
                yield replace(candidate, others=_count_others(candidate, batch))


def _passes(whole: Copy) -> Iterator[list[Candidate]]:
    height, width = whole.pixels.shape[:2]
    factor = max(round((height * width / WORKING_PIXELS) ** 0.5), 1)
    copy = whole.reduced(factor)
    leftovers: list[Candidate] = []

    def convincing(batch: list[Candidate]) -> list[Candidate]:
        leftovers.extend(one for one in batch if not _is_convincing(one))
        return [one for one in batch if _is_convincing(one)]

    yield convincing(methods.by_cells(copy, methods.usual_cells(copy)))
    yield convincing(methods.by_cells(copy, methods.unusual_cells(copy)))
    coarse = copy.reduced(2)
    yield convincing(
        methods.by_cells(coarse, methods.usual_cells(coarse) + methods.unusual_cells(coarse))
    )
    for view in upright_views(copy):
        yield from methods.by_axes(view)
    if factor > 1:
        fine = whole.reduced(factor // 2)
        yield convincing(methods.by_cells(fine, methods.usual_cells(fine)))
        yield from methods.by_axes(next(upright_views(fine)))
    yield sorted(leftovers, key=lambda one: -one.seen.sum())[:4]


def _is_convincing(candidate: Candidate) -> bool:
    """Whether its cells lie together, as those of a field do and gaps between letters don't."""
    seen = candidate.seen
    blocks = (seen[1:, 1:] & seen[1:, :-1] & seen[:-1, 1:] & seen[:-1, :-1]).sum()
    top, left, bottom, right = candidate.bounds
    return bool(min(bottom - top, right - left) >= 3 and blocks >= max(3, seen.sum() / 5))


def _count_others(candidate: Candidate, batch: list[Candidate]) -> int:
    outlines = [candidate.outline.astype(np.float32)]
    for other in batch:
        outline = other.outline.astype(np.float32)
        apart = all(cv2.intersectConvexConvex(outline, known)[0] <= 0 for known in outlines)
        if apart and other.seen.sum() >= SIZEABLE:
            outlines.append(outline)
    return len(outlines) - 1
