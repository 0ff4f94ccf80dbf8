"""The order in which the methods are tried, and what is worth offering."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress, islice

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.locate import centres, methods
from nonoscan.vision.reader.locate.candidate import Candidate
from nonoscan.vision.reader.locate.cells import Cells
from nonoscan.vision.reader.locate.copies import Copy
from nonoscan.vision.reader.locate.honeycomb import honeycomb
from nonoscan.vision.reader.locate.mesh import Grid, lay_mesh
from nonoscan.vision.reader.locate.patches import Patch, find_patches
from nonoscan.vision.reader.locate.tracing import core, trace
from nonoscan.vision.reader.locate.views import upright_view

SMALLEST_IMAGE = 18
"""Pixels: three of the smallest cells."""
MASKS = 3
LEGIBLE_CELL = 12
SIZEABLE = 16
"""Cells in a lattice that could be another puzzle."""
SOLID = 0.8
"""Share of its bounds that a patch of cells fills when it needs no second opinion."""
PATCHY = 0.45
"""The same for the other puzzles on its page, which may be half solved."""
MOST_PUZZLES = 12
MOST_PATCHES = 4
"""Of one further puzzle."""
MOST_CANDIDATES = 30
TEXTURE_PITCH, TEXTURE_CELLS = 8, 10_000


class Locator:
    def __init__(self, image: Pixels) -> None:
        self._whole = Copy(image, 1)
        self._copy = self._whole.reduced(self._whole.working_factor)
        self._cell_sets = methods.cell_sets(self._copy)
        self._closed: list[Cells] = []
        self._found: list[list[Patch]] = []

    def lattices(self) -> Iterator[Lattice]:
        """Distinct hypotheses for the lattice, cheap and likely ones first."""
        if min(self._whole.pixels.shape[:2]) >= SMALLEST_IMAGE:
            candidates = _textures_last(_distinct(self._passes()))
            yield from (one.lattice for one in islice(candidates, MOST_CANDIDATES))

    def elsewhere(
        self, taken: Callable[[], Sequence[Floats]], *, thorough: bool
    ) -> Iterator[Iterator[Lattice]]:
        """For each further grid of cells, its lattices. ``taken`` outlines what has been read."""
        if thorough:
            patches = [one for mask in range(MASKS) for one in self._patches(mask)]
            patches += [one for look in self._looks for one in look.patches]
        else:
            cells = self._cells(1)
            free = self._outside(taken(), np.column_stack([cells.centres.real, cells.centres.imag]))
            patches = self._patches(0) + find_patches(Cells(cells.centres[free], cells.sizes[free]))
        waiting = [one for one in patches if one.is_field(PATCHY) and one.seen.sum() >= SIZEABLE]
        for _ in range(len(waiting) if thorough else MOST_PUZZLES):
            middles = np.array([one.middle for one in waiting])
            waiting = list(compress(waiting, self._outside(taken(), middles)))
            if not waiting:
                return
            here = [one for one in waiting if one is waiting[0] or waiting[0].surrounds(one)]
            waiting = [one for one in waiting if one not in here]
            grids = list(methods.by_cells(self._copy, here[:MOST_PATCHES]))
            yield (one.lattice for one in _distinct(iter([grids])))

    def without(self, outlines: Sequence[Floats]) -> "Locator | None":
        """For the image with those parts painted out, if a patch of cells runs on beyond them.

        Two boards that stand close, with cells of about one size, are taken for one patch.
        """
        image = self._whole.pixels
        taken = np.zeros(image.shape[:2], np.uint8)
        for outline in outlines:
            cv2.fillConvexPoly(taken, outline.round().astype(np.int32), 1)
        for patch in (one for one in self._patches(0) if one.is_field(PATCHY)):
            centres = self._copy.to_image(patch.centres[patch.seen])
            x, y = centres.clip(0, np.subtract(taken.shape[::-1], 1)).astype(int).T
            if SIZEABLE <= taken[y, x].sum() <= len(centres) - SIZEABLE:
                painted = image.copy()
                painted[taken > 0] = np.median(image[::16, ::16], axis=(0, 1))
                return Locator(painted)
        return None

    @cached_property
    def honeycomb(self) -> Floats | None:
        """The outline of a board of hexagons, if there is one."""
        outline = honeycomb(self._cells(0))
        return None if outline is None else self._copy.to_image(outline)

    @property
    def saw_grid(self) -> bool:
        """Whether a plain grid of cells was seen, large enough for any clues to be legible."""
        leaders = [patch for patches in self._found for patch in patches[:1]]
        least = (LEGIBLE_CELL / self._copy.factor) ** 2
        return any(one.is_field(SOLID) and one.area > least * one.seen.sum() for one in leaders)

    @cached_property
    def _looks(self) -> list[centres.CentreMap]:
        return list(centres.at_each_scale(self._copy))

    def _outside(self, outlines: Sequence[Floats], points: Floats) -> list[bool]:
        """Of each point of the copy."""
        return [
            all(cv2.pointPolygonTest(one, point, measureDist=False) < 0 for one in outlines)
            for point in self._copy.to_image(points).tolist()
        ]

    def _cells(self, mask: int) -> Cells:
        while len(self._closed) <= mask:
            self._closed.append(next(self._cell_sets))
        return self._closed[mask]

    def _patches(self, mask: int) -> list[Patch]:
        while len(self._found) <= mask:
            self._found.append(find_patches(self._cells(len(self._found))))
        return self._found[mask]

    def _passes(self) -> Iterator[list[Grid]]:
        if self._copy.factor > 1:
            middle = patches[0].middle if (patches := self._patches(0)) else self._copy.busiest
            yield list(methods.by_finer_cells(self._whole, self._copy, middle))
        plain = _plain_fields(self._copy, self._patches(0))
        yield list(islice(plain, 1))
        seen = methods.by_centres(self._copy, self._looks)
        yield seen[:1]
        clues = methods.by_clues(upright_view(self._copy))
        yield clues[:1] + seen[1:2]
        yield list(plain)
        if self._copy.noise == 0:  # In a photo, a field is no rectangle.
            yield methods.by_region(self._copy, self._looks)
        for mask in range(1, MASKS):
            yield list(_plain_fields(self._copy, self._patches(mask)))
        closed = list(methods.by_cells(self._copy, self._patches(0)[:1]))
        for start in (*map(core, closed + seen[:2]), *seen[:2]):
            yield list(filter(None, [trace(start)]))
        yield seen[2:] + clues[1:]
        yield methods.by_centres(self._copy, centres.in_detail(self._copy))[:1]
        yield list(methods.by_cells(self._copy, self._patches(1)[:1] + self._patches(2)[:1]))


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
        for candidate in filter(None, map(lay_mesh, grids)):
            if not any(candidate.repeats(earlier) for earlier in given):
                given.append(candidate)
                yield candidate


def _plain_fields(copy: Copy, patches: list[Patch]) -> Iterator[Grid]:
    """If the weightiest patch is plainly a field, it and the others that may be."""
    if not patches or not patches[0].is_field(SOLID):
        return
    fields: list[Patch] = []
    for patch in patches:
        apart = not any(field.surrounds(patch) for field in fields)
        if patch.is_field(PATCHY if apart else SOLID):
            fields.append(patch)
    yield from methods.by_cells(copy, fields[:MOST_PUZZLES])
