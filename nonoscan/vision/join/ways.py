"""The ways in which pictures can be parts of one puzzle, each as canvases to try."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.join.canvas import EVERYWHERE, Canvas, Piece, stitch
from nonoscan.vision.join.parts import FLAT, Part
from nonoscan.vision.join.placing import BESIDE, Arrangement, Placer
from nonoscan.vision.reader.layout.field import Layout

SAME_EDGE = 1.2
"""In cells: a scrolled field begins with part of a cell, so its edge is known no better."""
SAME_PLACE = 0.1
"""In cells."""
SURVEYED = 2
"""How many pictures are looked at to choose the likeliest way."""
ASKEW = 0.2
"""In cells: the drift from which pictures are straightened before anything else is tried."""


class Attempt(NamedTuple):
    pieces: list[Piece]
    guessed: frozenset[int]
    pitch: float

    @property
    def parts(self) -> set[int]:
        return {piece.part for piece in self.pieces}

    def repeats(self, other: "Attempt") -> bool:
        """Whether it would give the same picture, for all that the reader could tell."""
        if self.parts != other.parts:
            return False
        ours, theirs = (
            np.array(
                [origin for _, origin in sorted({p.part: p.origin for p in one.pieces}.items())]
            )
            for one in (self, other)
        )
        is_alike = np.ptp(ours - theirs, axis=0).max() < SAME_PLACE * self.pitch
        return bool(is_alike) and (self.pieces[0].shown is None) == (other.pieces[0].shown is None)

    def canvas(self) -> Canvas:
        return stitch(self.pieces, BESIDE * self.pitch)


class Sliding:
    """The clues move with the field, as on paper or in a browser."""

    def __init__(
        self,
        pictures: Sequence[tuple[Pixels, Pixels | None]],
        pitch: float,
        layouts: Sequence[Layout | None] = (),
    ) -> None:
        self._pictures, self._pitch = pictures, pitch
        self._placer = Placer([image for image, _ in pictures], pitch, layouts)

    @cached_property
    def _groups(self) -> list[Arrangement]:
        return self._placer.groups()

    def certain(self) -> Iterator[Attempt]:
        return map(self._attempt, self._groups)

    def guessed(self, least: float) -> Iterator[Attempt]:
        return map(self._attempt, self._placer.guesses(self._groups[0], least))

    def _attempt(self, one: Arrangement) -> Attempt:
        views = self._placer.views(one.origins)
        pieces = [
            Piece(part, *self._pictures[part], origin.round(), origin + views[part])
            for part, origin in one.origins.items()
        ]
        return Attempt(pieces, one.guessed, self._pitch)


class Pinned:
    """The clues stay at the left and the top while the field scrolls.

    The panels of row clues are joined by themselves, and say how far down each picture is. Those of
    column clues say how far across. So two pictures need share no cell.
    """

    def __init__(self, parts: Sequence[Part], pitch: float) -> None:
        self._images, self._pitch = [part.image for part in parts], pitch
        seen = {
            at: part.layout.outline[0].astype(float)
            for at, part in enumerate(parts)
            if part.layout and part.kinds_of_clues == 2
        }
        usual = np.sort([*seen.values()], axis=0)[(len(seen) - 1) // 2]
        corners = np.array([seen.get(at, usual) for at in range(len(parts))])
        if len({image.shape for image in self._images}) == 1:
            corners = np.where(abs(corners - usual) < SAME_EDGE * pitch, corners, usual)
        self._corners = corners.round().clip(min=pitch).astype(int)
        panels = [
            (image[:y], image[:, :x])
            for image, (x, y) in zip(self._images, self._corners, strict=True)
        ]
        self._placers = [Placer(some, pitch) for some in zip(*panels, strict=True)]

    @cached_property
    def _groups(self) -> list[Arrangement]:
        return [placer.groups()[0] for placer in self._placers]

    def certain(self) -> Iterator[Attempt]:
        across, down = self._groups
        if across.origins.keys() & down.origins.keys():
            yield self._attempt(across, down)

    def guessed(self, least: float) -> Iterator[Attempt]:
        across, down = (
            placer.guesses(group, least)
            for placer, group in zip(self._placers, self._groups, strict=True)
        )
        for both in sorted(product(across, down), key=lambda both: both[0].regret + both[1].regret):
            yield self._attempt(*both)

    def _attempt(self, across: Arrangement, down: Arrangement) -> Attempt:
        parts = sorted(across.origins.keys() & down.origins.keys())
        columns, rows = (
            np.array([one.origins[at] for at in parts]).round() for one in (across, down)
        )
        # Where each picture lies for what stays in place, and for what scrolls.
        still, moved = np.c_[rows[:, 0], columns[:, 1]], np.c_[columns[:, 0], rows[:, 1]]
        first = (moved - still).argmin(axis=0)
        moved -= (moved - still).min(axis=0)
        corner = (still + self._corners[parts])[first, [0, 1]]
        seen = [
            placer.views(one.origins)
            for placer, one in zip(self._placers, (across, down), strict=True)
        ]
        pieces = []
        for at, part in enumerate(parts):
            view = np.c_[seen[0][part][:, 0], seen[1][part][:, 1]]
            view[0] = np.maximum(view[0], corner - still[at])
            for scrolls in np.array([[0, 0], [1, 0], [0, 1], [1, 1]], bool):
                origin = np.where(scrolls, moved[at], still[at])
                field = np.array([corner + moved[at] - still[at], EVERYWHERE[1]])
                bounds = np.where(scrolls, field, [EVERYWHERE[0], corner])
                own = np.where(scrolls, origin + view, EVERYWHERE)
                pieces.append(Piece(part, self._images[part], None, origin, own, bounds))
        return Attempt(pieces, across.guessed | down.guessed, self._pitch)


def ways(parts: Sequence[Part]) -> Iterator[Sliding | Pinned]:
    """The likeliest first. There is none if no picture has cells."""
    some = list(islice((part for part in parts if part.layout), SURVEYED))
    if not some:
        return
    cell = max(some, key=lambda part: part.layout.marks.size if part.layout else 0).cell
    pitch = float(cell.min())
    is_askew = any(part.drift(cell) > ASKEW for part in some)
    is_pinned = [part.kinds_of_clues for part in some] == [2] * SURVEYED
    if is_askew:
        yield Sliding([part.straightened(cell) for part in parts], pitch)
    if is_pinned:
        yield Pinned(parts, pitch)
    yield Sliding([(part.image, None) for part in parts], pitch)
    # Tiles of wallpaper, or clues printed on both sides, may match better than the overlap does.
    yield Sliding([(part.image, None) for part in parts], pitch, [part.layout for part in parts])
    if not is_askew and any(part.drift(cell) > FLAT for part in parts):
        yield Sliding([part.straightened(cell) for part in parts], pitch)
    if not is_pinned and any(part.kinds_of_clues == 2 for part in parts):
        yield Pinned(parts, pitch)
