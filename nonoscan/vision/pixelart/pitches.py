"""Guesses at a sprite's pitch, from the rhythm of its edges and bends."""

import cv2
import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Mask

_LEAST_CELLS = 4
_PADDING = 32
"""The spectrum is sampled this many times for each cell more or fewer in the picture."""
_SCALES = (0.5, 1.2, 3.0)
"""Blurs in pixels. The larger ones lift the faint bends of a large, smooth picture out of noise."""
_LEAST_RHYTHM = 0.06
"""The share of a profile that repeats. A photo's best rhythm is mostly weaker than this."""
_PEAKS, _OVERTONES = 3, 5
_SAME = 0.25
"""Guesses that differ by less than this many cells over the whole picture are one."""


def likely_pitches(*sides: Floats) -> list[float]:
    """Those that the sides share, the strongest first. A side is lines of shape (length, any)."""
    longest = max(map(len, sides))
    samples = cv2.getOptimalDFTSize(_PADDING * longest)
    frequencies = np.fft.rfftfreq(samples)
    allowed = (frequencies * longest >= _LEAST_CELLS) & (frequencies * longest <= MAX_SIDE)
    peaks = []
    for scale in _SCALES:
        for order in (1, 2):
            rhythm = sum(
                np.abs(np.fft.rfft(_profile(lines, scale, order), samples)) / len(sides)
                for lines in sides
            )
            peaks += _peaks(np.asarray(rhythm), frequencies, allowed)
    found: list[float] = []
    for _, frequency in sorted(peaks, reverse=True):
        if all(abs(frequency - other) * longest > _SAME for other in found):
            found.append(frequency)
    return [1 / frequency for frequency in found]


def repeats(picture: Floats, least: float, most: float) -> list[float]:
    """The pitches in this range at which the picture's edges repeat, both across and down."""
    if most < least:
        return []
    slopes = [np.square(np.diff(picture, axis=axis)).sum(axis=(1 - axis, 2)) for axis in (0, 1)]
    samples = cv2.getOptimalDFTSize(_PADDING * max(picture.shape[:2]))
    frequencies = np.fft.rfftfreq(samples)
    down, across = (
        np.abs(np.fft.rfft(each - each.mean(), samples)) / (each.sum() or 1) for each in slopes
    )
    peaks = _peaks(np.sqrt(down * across), frequencies, frequencies >= 1 / most)
    # A ring or a cross has several edges in a cell, so the strongest rhythm may be an overtone.
    found: list[float] = []
    for pitch in (
        times / frequency for _, frequency in peaks for times in range(1, _OVERTONES + 1)
    ):
        if least <= pitch <= most and all(abs(pitch / other - 1) > 0.01 for other in found):
            found.append(pitch)
    return found


def _profile(lines: Floats, scale: float, order: int) -> Floats:
    """Slopes (order 1) gather at flat cells' boundaries, and bends (2) at smooth cells' centres."""
    smooth = cv2.GaussianBlur(lines, (1, 0), sigmaX=0, sigmaY=scale)
    profile = np.linalg.norm(np.diff(smooth, order, axis=0), axis=1)
    total = profile.sum()
    rhythm: Floats = (profile - profile.mean()) / (total or 1)
    return rhythm


def _peaks(rhythm: Floats, frequencies: Floats, allowed: Mask) -> list[tuple[float, float]]:
    after = np.append(rhythm[1:], rhythm[-2])
    is_peak = (rhythm >= np.roll(rhythm, 1)) & (rhythm > after) & (rhythm > _LEAST_RHYTHM) & allowed
    found = zip(rhythm[is_peak].tolist(), frequencies[is_peak].tolist(), strict=True)
    return sorted(found, reverse=True)[:_PEAKS]
