"""The ways to find a lattice: by closed cells, by rules, by blocks of five, and by the clues."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats
from nonoscan.vision.locate.candidate import Candidate
from nonoscan.vision.locate.cells import Cells, find_cells
from nonoscan.vision.locate.copies import Copy
from nonoscan.vision.locate.glyphs import clue_layouts
from nonoscan.vision.locate.mesh import lay_mesh, lines_between
from nonoscan.vision.locate.patches import Patch, find_patches
from nonoscan.vision.locate.rules import Rules
from nonoscan.vision.locate.surface import fit_surface
from nonoscan.vision.locate.views import View

MOST_PATCHES = 8
MOST_GRIDS = 2
MOST_LAYOUTS = 4
BLOCK = 5
"""Cells between thick lines."""
SMALLEST_CELL = 6
SHORTEST_RULE = 25
"""Pixels of the view. Most strokes of digits are shorter."""


def usual_cells(copy: Copy) -> Cells:
    """Flat regions, as on any screen, and regions between dark lines, as on any paper."""
    flat = find_cells(copy.between_edges(faint=True), late=0.5)
    return flat + find_cells(copy.between_lines(dark=True))


def unusual_cells(copy: Copy) -> Cells:
    """Textured regions, and regions between light lines."""
    textured = find_cells(copy.between_edges(faint=False), late=0.5)
    return textured + find_cells(copy.between_lines(dark=False))


def by_cells(copy: Copy, cells: Cells) -> list[Candidate]:
    """Lattices of closed cells, the largest and fullest first."""
    patches = sorted(find_patches(cells), key=lambda patch: -patch.weight)
    return _present(_from_patch(copy, patch) for patch in patches[:MOST_PATCHES])


def _from_patch(copy: Copy, patch: Patch) -> Candidate | None:
    fit = fit_surface(patch.centres, patch.seen)
    if fit is None:
        return None
    xs, ys = (
        lines_between(fit.xs, fit.seen.sum(axis=0)),
        lines_between(fit.ys, fit.seen.sum(axis=1)),
    )
    return lay_mesh(copy, fit.surface, xs, ys, fit.seen, "cells")


def by_axes(view: View) -> Iterator[list[Candidate]]:
    """Lattices whose two axes are found one at a time, in an upright view."""
    rules = Rules(view.pixels, SHORTEST_RULE)
    grids = rules.grids()[:MOST_GRIDS]
    yield _present(view.candidate(xs, ys, "rules") for xs, ys in grids[:1])
    layouts = clue_layouts(cv2.cvtColor(view.pixels, cv2.COLOR_RGB2GRAY))[:MOST_LAYOUTS]
    clues = _present(
        view.candidate(rules.snapped(0, xs, ys), rules.snapped(1, ys, xs), "clues")
        for xs, ys, _ in layouts
    )
    yield clues[:1]
    yield _present(
        view.candidate(_subdivided(xs), _subdivided(ys), "blocks")
        for xs, ys in grids
        if min(np.diff(xs).min(), np.diff(ys).min()) >= BLOCK * SMALLEST_CELL
    )
    yield _present(view.candidate(xs, ys, "rules") for xs, ys in grids[1:])
    yield clues[1:]


def _subdivided(lines: Floats) -> Floats:
    blocks = len(lines) - 1
    return np.interp(np.arange(blocks * BLOCK + 1) / BLOCK, np.arange(blocks + 1), lines)


def _present(candidates: Iterable[Candidate | None]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate is not None]
