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
_LEAST_OBLONG_EDGES, _OBLONG_BITS = 5, 6
_LEAST_OBLONG, _MOST_OBLONG = 1.02, 4.2
"""The longer side of a pixel over the shorter. The Atari 2600 had about the widest."""
_TRIES_PER_PIXEL = 8
"""Pitches are tried so finely that the far edge moves by this fraction of a pixel."""


class _Fit(NamedTuple):
    pitch: float
    phase: float


def crisp_axes(picture: Pixels, most: int = MAX_SIDE) -> tuple[Axis, Axis] | None:
    """The cells across and down, up to ``most`` each way.

    The pixels under a transparent area must all be alike.
    """
    packed = np.ascontiguousarray(picture).view(np.uint32)[..., 0]
    across = np.flatnonzero((packed[:, 1:] != packed[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((packed[1:] != packed[:-1]).any(axis=1)) + 1
    if not (
        0 < len(across) <= most + 1 and 0 < len(down) <= most + 1 and len(across) + len(down) > 2
    ):
        return None
    square = _fit([across, down], most, _EVIDENCE_BITS)
    fits = _oblong(across, down, square[0].pitch if square else 1, most) or square
    if fits is None:
        return None
    height, width = packed.shape
    return Axis(*fits[0], width), Axis(*fits[1], height)


def _oblong(across: Ints, down: Ints, square: float, most: int) -> list[_Fit] | None:
    """A pitch for each way, where that explains the edges far better than square cells do."""
    if min(len(across), len(down)) < _LEAST_OBLONG_EDGES:
        return None
    fits = [(_fit([edges], most, 0) or [_Fit(1, 0)])[0] for edges in (across, down)]
    bits = sum(
        (len(edges) - 1) * math.log2(fit.pitch / square)
        for edges, fit in zip((across, down), fits, strict=True)
    )
    shorter, longer = sorted(fit.pitch for fit in fits)
    is_oblong = _LEAST_OBLONG < longer / shorter <= _MOST_OBLONG
    return fits if is_oblong and shorter >= _LEAST_PITCH and bits >= _OBLONG_BITS else None


def _fit(sides: list[Ints], most: int, bits: float) -> list[_Fit] | None:
    """One pitch for the edges of all these sides."""
    gaps = np.concatenate([np.diff(edges) for edges in sides])
    if fractional := _fractional(sides, gaps, most, bits):
        return fractional
    pitch = math.gcd(*gaps.tolist())
    is_proved = len(gaps) * math.log2(pitch) >= bits
    return [_Fit(pitch, int(edges[0])) for edges in sides] if is_proved else None


def _fractional(sides: list[Ints], gaps: Ints, most: int, bits: float) -> list[_Fit] | None:
    """The largest pitch that suits each side, unless a whole one explains the edges as well."""
    least, whole = int(gaps.min()), math.gcd(*gaps.tolist())
    if whole == least > 1:
        return None
    span = max(int(np.ptp(edges)) for edges in sides)
    smallest = max(_LEAST_PITCH, whole + 0.5 * (whole > 1), least / _MOST_CELLS_IN_GAP, span / most)
    step = 1 / (_TRIES_PER_PIXEL * span)
    pitches = np.exp(np.arange(math.log(least + 1), math.log(smallest), -step))
    suits = [_spread(edges, pitches) < 1 for edges in sides]
    # An enlarged picture has a whole number of pixels each way, so the two pitches differ a little.
    slack = np.ones(2 * _TRIES_PER_PIXEL + 1)
    if len(pitches) < len(slack):
        return None
    both = np.flatnonzero(suits[0] & (np.convolve(suits[-1], slack, "same") > 0))
    if not len(both):
        return None
    pitch = pitches[both[0]]
    if len(gaps) * math.log2(pitch) < bits + math.log2(span):
        return None
    near = np.abs(np.log(pitches / pitch)) < 4 * _TRIES_PER_PIXEL * step
    return [_tightest(edges, pitches[near]) for edges in sides]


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
