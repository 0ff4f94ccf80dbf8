"""Splitting tones in two."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask

_BINS = 256
_SAUVOLA_K, _SAUVOLA_RANGE = 0.2, 128
"""The usual figures for greys from 0 to 255."""


def otsu(tones: Floats) -> float:
    """The level that leaves the least variance on its two sides, midway between their means."""
    low, high = float(tones.min()), float(tones.max())
    if high - low < 1e-3:
        return high
    counts, edges = np.histogram(tones, _BINS, (low, high))
    below, sums = np.cumsum(counts)[:-1], np.cumsum(counts * (edges[1:] + edges[:-1]) / 2)
    above = tones.size - below
    lower, upper = sums[:-1] / below, (sums[-1] - sums[:-1]) / above
    best = np.argmax((upper - lower) ** 2 * below * above)
    return float(lower[best] + upper[best]) / 2


def sauvola(grey: Floats, window: int) -> Mask:
    """What is darker than its surroundings."""
    size = (window | 1, window | 1)
    mean = cv2.blur(grey, size)
    deviation = np.sqrt(np.maximum(cv2.blur(grey * grey, size) - mean * mean, 0))
    return np.asarray(grey <= mean * (1 + _SAUVOLA_K * (deviation / _SAUVOLA_RANGE - 1)))


def main_axis(colors: Floats) -> Floats:
    """Where each colour of shape (count, 3) lies along the direction in which they differ most."""
    centred = colors - colors.mean(axis=0)
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1])
