"""The long straight edges in an upright view, onto which a lattice's lines are moved."""

from functools import reduce
from typing import cast

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Pixels, median

ALONG = 9
"""Pixels over which an edge is averaged along itself: this joins dots and lifts it out of noise."""
SHORTEST = 25
"""Pixels. Most strokes of digits are shorter."""
FAINTEST = 1.5
"""Grey levels, after averaging."""
WEAKEST = 0.08
"""Share of the longest line's length below which a peak is a stroke of some letter."""
SNAP_REACH = 0.25
"""Cells by which a line may move to reach an edge."""
LINE_WIDTH = 0.08
"""The blur, in cells, that merges a line's two edges."""
MOST_OF = 0.6


class Rules:
    """Where a view has upright and level edges of some length."""

    def __init__(self, pixels: Pixels) -> None:
        self._maps = _long_edges(pixels), _long_edges(cv2.transpose(pixels))

    def profile(self, axis: int, span: Floats | None = None) -> Floats:
        """The length of edge at each x (axis 0) or y (axis 1), within a span of the other axis."""
        edges = self._maps[axis]
        if span is not None:
            start = int(np.clip(span[0], 0, len(edges) - 1))
            edges = edges[start : max(int(span[-1]), start) + 1]
        return np.asarray(cv2.reduce(edges, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F)[0], float)

    def snapped(self, axis: int, lines: Floats, span: Floats) -> Floats:
        """The lines, moved onto the edges that run most of the span; the rest move with those."""
        pitch = float(median(np.diff(lines)))
        places, lengths = _peaks(self.profile(axis, span), max(pitch * LINE_WIDTH, 1))
        places = places[lengths > MOST_OF * (span[-1] - span[0])]
        if not len(places):
            return lines
        moves = places[abs(places - lines[:, None]).argmin(axis=1)] - lines
        held = abs(moves) < SNAP_REACH * pitch
        if not held.any():
            return lines
        # The side of a whole column of crosses is a long edge too, but out of step with the rules.
        usual = np.sort(moves[held])[held.sum() // 2]
        held &= abs(moves - usual) < SNAP_REACH / 2 * pitch
        return np.asarray(lines + np.interp(lines, lines[held], moves[held]))


def _long_edges(pixels: cv2.typing.MatLike) -> Pixels:
    """1 where an upright edge of some length lies between a pixel and the one to its left."""
    gain = 4  # Keeps fractions of a grey level through the integer arithmetic.
    sums = cv2.boxFilter(pixels, cv2.CV_16S, (1, ALONG), normalize=False)
    steps = cv2.absdiff(sums, np.concatenate([sums[:, :1], sums[:, :-1]], axis=1))
    strength = reduce(cv2.max, cv2.split(cv2.convertScaleAbs(steps, alpha=gain / ALONG)))
    limit = gain * FAINTEST + 2 * float(median(strength[::7, ::7]))
    # Of a blurred edge, and of the ripples that JPEG puts beside a sharp one, keep the crest.
    crest = cv2.compare(strength, cv2.dilate(strength, np.ones((1, 5), np.uint8)) // 2, cv2.CMP_GT)
    edges = cv2.bitwise_and(cv2.threshold(strength, limit, 1, cv2.THRESH_BINARY)[1], crest)
    long = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((SHORTEST, 1), np.uint8))
    return cast(Pixels, long)


def _peaks(profile: Floats, blur: float) -> tuple[Floats, Floats]:
    """The places of the lines in a profile, and the length of each."""
    smooth = cv2.GaussianBlur(profile[None], (0, 0), blur, sigmaY=0.1)[0]
    before, here, after = smooth[:-2], smooth[1:-1], smooth[2:]
    tops = np.flatnonzero((here > before) & (here >= after) & (here > WEAKEST * smooth.max()))
    before, here, after = before[tops], here[tops], after[tops]
    places = tops + 0.5 + (after - before) / (2 * (2 * here - before - after))
    longest = cv2.dilate(profile[None], np.ones((1, 2 * round(blur) + 1), np.uint8))[0]
    return places, longest[tops + 1]
