"""Which parts of a picture are filled in black and white.

``cell`` is the width of a puzzle's cell in the picture's pixels: 1 for a sprite.
"""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.pixelart.color import APART, distance, perceived
from nonoscan.vision.pixelart.ground import Scene, rim
from nonoscan.vision.pixelart.images import extent, grown, pieces_with
from nonoscan.vision.pixelart.recipe import Threshold
from nonoscan.vision.pixelart.thresholds import main_axis, otsu, sauvola

_WINDOW = 15
"""Cells across Sauvola's window."""
_BLOB = 0.9
"""A shape with this much of its inside filled has lost its detail."""
_OUTLINE = 0.6
"""Of a cell: thin enough to become one cell wide, and no more."""
_LEAST_PALE_CELLS = 3
"""A pale part is outlined only if it is larger than a fleck of noise."""
_COLOR_HANDICAP = 0.75
"""A photo is split by colour only where that is clearly better than by brightness."""


def shade(scene: Scene, threshold: Threshold, cell: float) -> Mask:
    if not isinstance(threshold, str):
        return np.asarray(cv2.cvtColor(scene.rgb, cv2.COLOR_RGB2GRAY) < threshold)
    if scene.subject is None:
        tones = _subject_tones(scene.lab, cell)
        filled = _split(tones, tones, threshold, cell)
        return _with_detail(filled, filled, scene.lab, cell)
    if not scene.subject.any():
        return scene.subject
    tones = _tones_from_ground(scene, scene.subject)
    filled = scene.subject & _split(tones, tones[extent(scene.subject)], threshold, cell)
    body = _body(scene.subject)
    filled |= _pale_outline(scene.subject & ~filled, body, cell)
    return _with_detail(filled, body, scene.lab, cell)


def _split(tones: Floats, sample: Floats, threshold: Threshold, cell: float) -> Mask:
    """``tones`` run from 0, for the most blank, to at most 100."""
    if threshold == "sauvola":
        return sauvola(255 - tones * np.float32(2.55), round(_WINDOW * cell))
    return tones > otsu(sample)


def _tones_from_ground(scene: Scene, subject: Mask) -> Floats:
    """How much darker than the ground each pixel is; or lighter, if the subject mostly is."""
    darker = perceived(scene.ground)[0] - scene.lab[..., 0]
    tones: Floats = np.maximum(darker if darker[subject].sum() >= 0 else -darker, 0)
    # A subject that differs in hue alone has no tones to speak of, and is filled whole.
    return tones if np.quantile(tones[subject], 0.98) > APART else subject * np.float32(100)


def _subject_tones(lab: Floats, cell: float) -> Floats:
    """Of the ways to grade a photo, the one that best parts its middle from its rim."""
    lab = cv2.GaussianBlur(lab, (0, 0), cell / 8)
    step = max(1, round(cell / 2))
    edge = rim(lab[::step, ::step].shape, 3)
    usual = np.median(lab[::step, ::step][edge], axis=0)
    ways = [(-lab[..., 0], 1.0), (lab[..., 0], 0.9), (distance(lab, usual), _COLOR_HANDICAP)]
    ways += [(sign * lab[..., axis], _COLOR_HANDICAP) for axis in (1, 2) for sign in (1, -1)]
    best, _ = max(ways, key=lambda way: way[1] * _prominence(way[0][::step, ::step], edge))
    return np.asarray((best - best.min()) * (100 / max(float(np.ptp(best)), APART)), np.float32)


def _prominence(tones: Floats, edge: Mask) -> float:
    """How much more of the middle than of the rim is filled, times how clear the split is."""
    filled = tones > otsu(tones)
    if filled.all() or not filled.any() or np.ptp(tones) < APART:
        return -1.0
    height, width = tones.shape
    middle = filled[height // 4 : height - height // 4, width // 4 : width - width // 4]
    gap = tones[filled].mean() - tones[~filled].mean()
    clarity = gap**2 * filled.var() / tones.var()
    lead = middle.mean() - filled[edge].mean() + (0.5 - filled[edge].mean()) / 2
    return float(lead * clarity * min(1, gap / (2 * APART)))


def _body(subject: Mask) -> Mask:
    """The subject with its holes filled."""
    padded = np.pad(subject, 1).astype(np.uint8)
    cv2.floodFill(padded, None, (0, 0), (2,))
    return np.asarray(padded[1:-1, 1:-1] != 2)


def _inside(body: Mask, depth: float) -> Mask:
    return ~grown(~body, depth, beyond=True)


def _pale_outline(pale: Mask, body: Mask, cell: float) -> Mask:
    """A yellow sun with black eyes would be only its eyes. This draws round the sun."""
    parts = pieces_with(pale, lambda area, _: area >= _LEAST_PALE_CELLS * cell)
    return parts & ~_inside(body, _OUTLINE * cell)


def _with_detail(filled: Mask, body: Mask, lab: Floats, cell: float) -> Mask:
    """Where a shape is a solid blob, blank the rarer of the colours inside it, but not its edge."""
    inside = _inside(body, cell)
    solid = inside & filled
    if not solid.any() or np.count_nonzero(solid) < _BLOB * np.count_nonzero(inside):
        return filled
    places = main_axis(lab[solid])
    rare = places > otsu(places)
    if not rare.any() or places[rare].mean() - places[~rare].mean() < APART:
        return filled
    carved = filled.copy()
    carved[solid] = rare if rare.mean() > 0.5 else ~rare
    return carved
