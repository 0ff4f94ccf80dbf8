"""Finds the offsets at which two pictures agree.

A landmark is a corner of ink. It counts by how rare its look is, so that clues and marks align two
pictures, and the crossings of the grid, which match at every cell, do not.
"""

from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask, Pixels

PITCH, LONGEST_SIDE = 20, 3000
"""Pictures are reduced to cells, and to sides, of so many pixels. Lengths below are in those."""
REACH, SPACING, FINE, COARSE = 6, 6, 0.8, 2.25
"""A landmark's radius, the least distance of two, and the finest and coarsest detail that count."""
NOISE, SLACK, FAINT = 5, 0.25, 12
"""Of 255: a difference that is only noise, the share of the contrast nearby that is added to it,
and the least contrast of a landmark."""
ALIKE, FEW, COMMON = 0.88, 6, 60
"""The correlation of landmarks that look alike; how many such halve the weight of each; and how
many keep them from proposing offsets."""
MOST_LANDMARKS, MOST_COMPARED, MOST_OFFSETS = 12_000, 1500, 24
MISMATCH, UNDER_BAR, IN_BAR = 1.0, 0.15, 0.6
"""The cost of a landmark that the other picture lacks; of one that scrolled under a bar; and of one
that is put down to a bar which changed, along a side that nothing scrolled towards."""
SAME_VIEW, MOVED = 3.0, 0.15
"""The score of pictures that weren't scrolled at all, and the share of weight that may differ."""
PERIODS = 1, 5
"""What comes again so many cells across, and down, is the grid's own, however the pixels fall."""
STEPS = 24
"""Places along each side of an overlap at which a bar may end."""


class Match(NamedTuple):
    """The second picture lies at ``offset`` in the first."""

    score: float
    offset: Floats
    box: Floats
    """Where they agree, in the first: all that they share, but for bars along its sides."""


class Landmarks:
    """Those of a whole picture, or those within an ``outline``."""

    def __init__(self, image: Pixels, scale: float, pitch: float, outline: Floats | None) -> None:
        self.scale, self.size = scale, np.array(image.shape[1::-1])
        grey = cv2.cvtColor(np.ascontiguousarray(image), cv2.COLOR_RGB2GRAY)
        # Blurred before it is reduced, or a hairline would move by where the new pixels fall.
        grey = cv2.GaussianBlur(grey, (0, 0), FINE / scale)
        if min(self.size) * scale >= 1:
            grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        grey = grey.astype(np.float32)
        detail = grey - cv2.GaussianBlur(grey, (0, 0), COARSE)
        contrast = cv2.dilate(abs(detail), np.ones((5, 5), np.uint8))
        # Half way to each neighbour is what a shift by half a pixel can make of a pixel.
        near, slack = np.ones((3, 3), np.uint8), NOISE + SLACK * contrast
        low, high = (detail + cv2.erode(detail, near)) / 2, (detail + cv2.dilate(detail, near)) / 2
        self.detail, self.low, self.high = (
            (one + 128).clip(0, 255).astype(np.uint8) for one in (detail, low - slack, high + slack)
        )
        inked = np.zeros(grey.shape, np.uint8)
        inked[REACH:-REACH, REACH:-REACH] = contrast[REACH:-REACH, REACH:-REACH] > FAINT
        if outline is not None:
            within = cv2.fillConvexPoly(np.zeros_like(inked), (outline * scale).astype(np.int32), 1)
            inked[within == 0] = 0
        corners = cv2.goodFeaturesToTrack(detail, MOST_LANDMARKS, 0.005, SPACING, mask=inked)
        self.points: Ints = np.array([] if corners is None else corners, int).reshape(-1, 2)
        steps, (x, y) = np.arange(-REACH, REACH + 1, 2), self.points.T[..., None, None]
        looks = cv2.GaussianBlur(detail, (0, 0), 1)[y + steps[:, None], x + steps]
        looks = looks.reshape(len(looks), len(steps) ** 2)
        self.looks: Floats = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-6)
        every = 1 + len(looks) // MOST_COMPARED
        alike = self.looks @ self.looks[::every].T > ALIKE
        self.twins: Ints = every * (alike.sum(axis=1) - (np.arange(len(looks)) % every == 0))
        self.weights: Floats = 1 / (1 + (self.twins / FEW) ** 2)
        repeats = np.zeros((2, len(looks)), bool)
        for cells, axis in product(PERIODS, range(2)):
            offset = (cells * pitch * scale * np.eye(2)[axis]).round().astype(int)
            repeats[axis] |= _compared(self, self, offset)[3].reshape(2, -1).any(axis=0)
        self.weights[repeats.all(axis=0)] = 0


class Pair:
    """What stays in place between the two is an app's bars and buttons, and counts for nothing."""

    def __init__(self, first: Landmarks, second: Landmarks) -> None:
        self._both, self._scale = (first, second), first.scale
        self._points = [first.points, second.points]
        self._weights = np.concatenate([first.weights, second.weights])
        self._moving = np.ones(len(self._weights), bool)
        self._same_views: list[Match] = []
        spare = np.subtract(first.detail.shape, second.detail.shape)[::-1]
        for offset in np.unique(spare * [[0, 0], [0, 1], [1, 0], [1, 1]], axis=0):
            box, _, inside, agree = _compared(*self._both, offset)
            self._moving &= ~agree
            if self._weights[inside & ~agree].sum() < MOVED * self._weights[inside].sum():
                self._same_views.append(Match(SAME_VIEW, offset / self._scale, box / self._scale))

    @cached_property
    def matches(self) -> list[Match]:
        """For each offset that landmarks suggest, the best first."""
        found = [*self._same_views, *map(self._scored, self._suggested())]
        return sorted(found, key=lambda match: -match.score)

    def at(self, offset: Floats) -> Match:
        """An offset that was reached by way of other pictures may be a little out."""
        near = (
            one for one in self.matches if abs(one.offset - offset).max() * self._scale < SPACING
        )
        return next(near, None) or self._scored(offset * self._scale)

    def _scored(self, exact: Floats) -> Match:
        offset = exact.round().astype(int)
        box, points, inside, agree = _compared(*self._both, offset)
        if not (counted := inside & self._moving).any():
            return Match(0, exact / self._scale, box / self._scale)
        size = box[1] - box[0]
        steps = points[counted] * STEPS // size
        values = np.where(agree, self._weights, -MISMATCH)[counted]
        # A bar at the overlap's top belongs to the picture whose own top that is.
        is_second = (np.arange(len(points)) >= len(self._both[0].points))[counted]
        bars = [
            np.bincount(along[is_second == owner], minlength=STEPS)
            * (UNDER_BAR if abs(shift) > SPACING else IN_BAR)
            for along, shift in zip(steps.T, offset, strict=True)
            for owner in (shift > 0, shift <= 0)
        ]
        table = np.bincount(steps @ [1, STEPS], values, STEPS**2).reshape(STEPS, STEPS)
        score, kept = _best_box(table.astype(float), bars)
        return Match(score, exact / self._scale, (box[0] + kept * size / STEPS) / self._scale)

    def _suggested(self) -> list[Floats]:
        """Landmarks that look alike vote. Both many votes and a high share of them are tried."""
        first, second = self._both
        ours, theirs = (
            (rare := np.flatnonzero(moving & (one.twins < COMMON)))[
                np.argsort(one.twins[rare], kind="stable")[:MOST_COMPARED]
            ]
            for one, moving in zip(
                self._both, np.split(self._moving, [len(first.points)]), strict=True
            )
        )
        i, j = np.nonzero(first.looks[ours] @ second.looks[theirs].T > ALIKE)
        if not len(i):
            return []
        shifts = first.points[ours[i]] - second.points[theirs[j]]
        votes = 1 / np.sqrt(np.bincount(i)[i] * np.bincount(j)[j])
        places = shifts - shifts.min(axis=0)
        tally = np.zeros(places.max(axis=0)[::-1] + 1, np.float32)
        np.add.at(tally, (places[:, 1], places[:, 0]), votes)
        tally = np.asarray(cv2.GaussianBlur(tally, (3, 3), 1.5, None, 1.5, cv2.BORDER_CONSTANT))
        tops = cv2.dilate(tally, np.ones((2 * SPACING + 1,) * 2, np.uint8))
        peaks = np.argwhere((tally == tops) & (tally > 0))[:, ::-1]
        totals, offsets = tally[peaks[:, 1], peaks[:, 0]], peaks + shifts.min(axis=0)
        voters = _count_within(first.points[ours], offsets, offsets + second.detail.shape[::-1])
        voters += _count_within(second.points[theirs], -offsets, first.detail.shape[::-1] - offsets)
        ranks = (np.argsort(-one)[:MOST_OFFSETS] for one in (totals, totals / (voters + COMMON)))
        nears = (abs(shifts - offsets[at]).max(axis=1) <= 1 for at in np.union1d(*ranks))
        return [np.average(shifts[near], axis=0, weights=votes[near]) for near in nears]


def _compared(first: Landmarks, second: Landmarks, offset: Ints) -> tuple[Ints, Ints, Mask, Mask]:
    """The overlap; the landmarks' places in it; which lie in it; and which agree."""
    start = np.maximum(offset, 0)
    end = np.minimum(first.detail.shape[::-1], offset + second.detail.shape[::-1])
    points = np.concatenate([first.points, second.points + offset]) - start
    inside = ((points >= REACH) & (points < end - start - REACH)).all(axis=1)
    agree, box = inside.copy(), np.array([start, end])
    if inside.any():
        ours, theirs = (np.s_[y:v, x:u] for (x, y), (u, v) in (box, box - offset))
        same = cv2.inRange(first.detail[ours], second.low[theirs], second.high[theirs])
        back = cv2.inRange(second.detail[theirs], first.low[ours], first.high[ours])
        same = cv2.erode(cv2.min(same, back), np.ones((2 * REACH - 3,) * 2, np.uint8))
        agree[inside] = same[points[inside, 1], points[inside, 0]] > 0
    return box, points, inside, agree


def _count_within(points: Ints, starts: Ints, ends: Ints) -> Ints:
    size = points.max(axis=0) // SPACING + 1
    table = np.bincount(points // SPACING @ [1, size[0]], minlength=size.prod())
    sums = np.pad(table.reshape(size[::-1]).cumsum(axis=0).cumsum(axis=1), (1, 0))
    (x, y), (u, v) = ((one // SPACING).clip(0, size).T for one in (starts, ends))
    counts: Ints = sums[v, u] - sums[v, x] - sums[y, u] + sums[y, x]
    return counts


def _best_box(table: Floats, bars: list[Floats]) -> tuple[float, Ints]:
    """The largest sum, less the cost of what is left out at the left, right, top and bottom."""
    tiny = 1e-4  # Of equal boxes, the largest.
    left, top = (np.cumsum([0, *one + tiny]) for one in bars[::2])
    right, bottom = (np.cumsum([0, *one[::-1] + tiny])[::-1] for one in bars[1::2])
    sums = np.pad(table.cumsum(axis=0).cumsum(axis=1), (1, 0))
    tops, bottoms = np.triu_indices(STEPS + 1)
    bands = sums[bottoms] - sums[tops]
    starts = -bands - left
    totals = bands - right + np.maximum.accumulate(starts, axis=1)
    totals -= (top[tops] + bottom[bottoms])[:, None]
    band, end = np.unravel_index(totals.argmax(), totals.shape)
    box = [[starts[band, : end + 1].argmax(), tops[band]], [end, bottoms[band]]]
    return float(totals.max()), np.array(box)
