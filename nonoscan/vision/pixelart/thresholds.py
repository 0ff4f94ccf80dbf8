"""Splitting tones in two."""

import numpy as np
from skimage.filters import threshold_otsu, threshold_sauvola

from nonoscan.vision.arrays import Floats, Mask

_SAUVOLA_RANGE = 128
"""The usual figure for greys from 0 to 255."""


def otsu(tones: Floats) -> float:
    """Midway between the means of Otsu's two classes. His own level hugs the lower of two tones."""
    if np.ptp(tones) < 1e-2:
        return float(tones.max())
    upper = tones > threshold_otsu(tones.ravel())
    return float(tones[upper].mean() + tones[~upper].mean()) / 2


def sauvola(grey: Floats, window: int) -> Mask:
    """What is darker than its surroundings."""
    return np.asarray(grey <= threshold_sauvola(grey, window | 1, r=_SAUVOLA_RANGE))


def main_axis(colors: Floats) -> Floats:
    """Where each colour of shape (count, 3) lies along the direction in which they differ most."""
    centred = colors - colors.mean(axis=0)
    return np.asarray(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1])
