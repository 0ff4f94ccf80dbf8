"""The cells of a sprite that was enlarged with no smoothing and saved without loss.

Every change of colour then lies on a boundary between cells, to the nearest pixel.
"""

import math
from typing import NamedTuple

import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Ints, Pixels
from nonoscan.vision.pixelart.axis import Axis

_LEAST_PITCH = 1.2
_MOST_CELLS_IN_GAP = 4
"""The nearest two edges are taken to be at most this many cells apart."""
_EVIDENCE_BITS = 9
"""A fit must be this unlikely to arise by chance. Each fractional pitch is one more try."""
_TRIES_PER_PIXEL = 8
"""Pitches are tried so finely that the far edge moves by this fraction of a pixel."""


class _Fit(NamedTuple):
    pitch: float
    phase: float


def crisp_axes(picture: Pixels) -> tuple[Axis, Axis] | None:
    """The cells across and down. The pixels under a transparent area must all be alike."""
    packed = np.ascontiguousarray(picture).view(np.uint32)[..., 0]
    across = np.flatnonzero((packed[:, 1:] != packed[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((packed[1:] != packed[:-1]).any(axis=1)) + 1
    gaps = np.concatenate([np.diff(across), np.diff(down)])
    if not (len(gaps) and 0 < len(across) <= MAX_SIDE + 1 and 0 < len(down) <= MAX_SIDE + 1):
        return None
    fits = _fractional(across, down, gaps) or _whole(across, down, gaps)
    if fits is None:
        return None
    height, width = packed.shape
    return Axis(*fits[0], width), Axis(*fits[1], height)


def _whole(across: Ints, down: Ints, gaps: Ints) -> tuple[_Fit, _Fit] | None:
    pitch = math.gcd(*gaps.tolist())
    if len(gaps) * math.log2(pitch) < _EVIDENCE_BITS:
        return None
    return _Fit(pitch, int(across[0])), _Fit(pitch, int(down[0]))


def _fractional(across: Ints, down: Ints, gaps: Ints) -> tuple[_Fit, _Fit] | None:
    """The largest pitch that suits both ways, unless a whole one explains the edges as well."""
    least, whole = int(gaps.min()), math.gcd(*gaps.tolist())
    if whole == least > 1:
        return None
    span = int(max(np.ptp(across), np.ptp(down)))
    smallest = max(
        _LEAST_PITCH, whole + 0.5 * (whole > 1), least / _MOST_CELLS_IN_GAP, span / MAX_SIDE
    )
    step = 1 / (_TRIES_PER_PIXEL * span)
    pitches = np.exp(np.arange(math.log(least + 1), math.log(smallest), -step))
    suits = [_spread(edges, pitches) < 1 for edges in (across, down)]
    # An enlarged picture has a whole number of pixels each way, so the two pitches differ a little.
    slack = np.ones(2 * _TRIES_PER_PIXEL + 1)
    if len(pitches) < len(slack):
        return None
    both = np.flatnonzero(suits[0] & (np.convolve(suits[1], slack, "same") > 0))
    if not len(both):
        return None
    pitch = pitches[both[0]]
    if len(gaps) * math.log2(pitch) < _EVIDENCE_BITS + math.log2(span):
        return None
    near = np.abs(np.log(pitches / pitch)) < 4 * _TRIES_PER_PIXEL * step
    return _tightest(across, pitches[near]), _tightest(down, pitches[near])


def _offsets(edges: Ints, pitches: Floats) -> Floats:
    """How far each edge is from a lattice through the first, for each pitch. Sorted by row."""
    offsets: Floats = np.sort((edges - edges[0]) % pitches[:, None], axis=1)
    return offsets


def _spread(edges: Ints, pitches: Floats) -> Floats:
    """The width in pixels of the narrowest band round the lattice that holds every edge."""
    voids = np.diff(_offsets(edges, pitches), axis=1, append=pitches[:, None])
    spread: Floats = pitches - voids.max(axis=1)
    return spread


def _tightest(edges: Ints, pitches: Floats) -> _Fit:
    spreads = _spread(edges, pitches)
    pitch = pitches[np.argmin(spreads)]
    offsets = _offsets(edges, pitch[None])[0]
    band_end = offsets[np.argmax(np.diff(offsets, append=pitch))]
    return _Fit(float(pitch), float(edges[0] + band_end - spreads.min() / 2))
