"""The subject of a photo, parted from a ground that isn't plain."""

import cv2
import numpy as np
from skimage.morphology import reconstruction, remove_small_holes

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.color import APART, distance, perceived
from nonoscan.vision.pixelart.images import grown, pieces_with, rim
from nonoscan.vision.pixelart.thresholds import otsu

_SIDE, _LEAST_SIDE = 112, 24
"""The subject is sought with this many pixels along the longer side."""
_RIM_PARTS, _RIM_DEPTH = 8, 3
_SPREAD = 1.2
"""The subject is expected within about this share of the way from the middle to the edge."""
_CUTS = 2
_WIDER = 0.55
"""A second guess takes in all that has this share of the salience that the first asked for."""
_TEXTURE = 1.5
"""The blur, in pixels, that leaves the edges of things and removes their texture."""
_LEAST_TRUST, _AMPLE_TRUST = 0.65, 0.85
_LEAST_SHARE, _MOST_SHARE, _MOST_RIM = 0.03, 0.85, 0.4
_MINOR_PIECE, _SMALL_HOLE = 0.15, 0.02
"""Shares of the subject's area."""


def find_subject(rgb: Pixels) -> Mask | None:
    """None if nothing stands out, as in a landscape or a close-up."""
    scale = min(1, _SIDE / max(rgb.shape[:2]))
    size = round(rgb.shape[1] * scale), round(rgb.shape[0] * scale)
    if min(size) < _LEAST_SIDE:
        return None
    small = np.asarray(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA), np.uint8)
    lab = perceived(np.asarray(cv2.medianBlur(small, 3), np.uint8))
    salience, steps = _salience(lab), _steps(lab)
    level = otsu(salience)
    if not (salience > level).any() or salience[salience > level].mean() < APART / 2:
        return None
    subject = _tidied(_cut(small, salience, level))
    if _trust(subject, steps) < _AMPLE_TRUST:
        wider = _tidied(_cut(small, salience, _WIDER * level))
        subject = max(subject, wider, key=lambda each: _trust(each, steps))
    if _trust(subject, steps) < _LEAST_TRUST:
        return None
    smooth = cv2.GaussianBlur(subject.astype(np.float32), (0, 0), 0.7)
    return np.asarray(cv2.resize(smooth, rgb.shape[1::-1]) > 0.5)


def _tidied(subject: Mask) -> Mask:
    subject = pieces_with(subject, lambda area, _: area >= _MINOR_PIECE * area[1:].max(initial=0))
    return np.asarray(remove_small_holes(subject, max_size=round(_SMALL_HOLE * subject.sum())))


def _steps(lab: Floats) -> Floats:
    """How much the colour changes across each pixel, at a scale at which texture has gone."""
    smooth = cv2.GaussianBlur(lab, (0, 0), _TEXTURE)
    slopes = np.linalg.norm(np.gradient(smooth, axis=(0, 1)), axis=(0, 3))
    return np.asarray(slopes * np.sqrt(2 * np.pi) * _TEXTURE, np.float32)


def _trust(subject: Mask, steps: Floats) -> float:
    """A true subject holds the picture's strong edges, and its outline runs along edges.

    A wrong cut is worse than none: it would keep the eyes of a cat and drop the cat.
    """
    if not _LEAST_SHARE < subject.mean() < _MOST_SHARE:
        return 0
    if subject[rim(subject.shape, 1)].mean() > _MOST_RIM:
        return 0
    strong = np.square(np.maximum(steps - np.median(steps[~subject]), 0))
    held = strong[grown(subject, 2 * _TEXTURE)].sum() / (strong.sum() + 1e-3)
    along = np.minimum(steps[subject & grown(~subject, 1)] / APART, 1).mean()
    return float(held * along)


def _salience(lab: Floats) -> Floats:
    """A subject is walled in by edges, has colours that the rim lacks, and is near the middle."""
    y, x = np.ogrid[-1 : 1 : lab.shape[0] * 1j, -1 : 1 : lab.shape[1] * 1j]
    central = np.exp(-(x * x + y * y) / (2 * _SPREAD**2))
    return np.asarray((_enclosure(lab) + _strangeness(lab)) / 2 * central, np.float32)


def _enclosure(lab: Floats) -> Floats:
    """How far each pixel's colour rises above, or sinks below, its best way out to the rim."""
    edge = rim(lab.shape, 1)
    depths = []
    for plane in (*lab.transpose(2, 0, 1), *-lab.transpose(2, 0, 1)):
        depths.append(plane - reconstruction(np.where(edge, plane, plane.min()), plane))
    return np.asarray(np.linalg.norm(depths, axis=0), np.float32)


def _strangeness(lab: Floats) -> Floats:
    """How far each colour is from those round the rim, less its foot, where subjects stand."""
    turned = lab.swapaxes(0, 1)
    sides = lab[:_RIM_DEPTH], turned[:_RIM_DEPTH], turned[-_RIM_DEPTH:]
    parts = (part for side in sides for part in np.array_split(side, _RIM_PARTS, axis=1))
    away = np.sort([distance(lab, np.median(part, axis=(0, 1))) for part in parts], axis=0)
    return np.asarray(away[1 : _RIM_PARTS // 2 + 1].mean(axis=0), np.float32)


def _cut(rgb: Pixels, salience: Floats, level: float) -> Mask:
    """GrabCut learns the colours of both sides from a first guess, and cuts along edges."""
    guess = salience > level
    labels = np.where(guess, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    beyond = rim(guess.shape, 2) & ~grown(guess, 1)
    beyond[len(guess) // 2 :] = False
    labels[beyond] = cv2.GC_BGD
    labels[salience > np.quantile(salience[guess], 0.75)] = cv2.GC_FGD
    cv2.setRNGSeed(0)  # Its first colours come from k-means.
    cv2.grabCut(
        rgb,
        labels,
        (0, 0, 0, 0),
        np.zeros((1, 65)),
        np.zeros((1, 65)),
        _CUTS,
        cv2.GC_INIT_WITH_MASK,
    )
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))
