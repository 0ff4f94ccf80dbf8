"""Which parts of a sprite or a drawing in one ink are filled, or of any picture by a threshold.

``cell`` is the width of a puzzle's cell in the picture's pixels: 1 for a sprite.
"""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.pixelart.color import APART, distance, perceived
from nonoscan.vision.pixelart.ground import Scene
from nonoscan.vision.pixelart.images import extent, grown, pieces_with
from nonoscan.vision.pixelart.recipe import Threshold
from nonoscan.vision.pixelart.thresholds import main_axis, otsu, sauvola

_WINDOW = 15
"""Cells across Sauvola's window."""
_BLOB = 0.9
"""A shape with this much of its inside filled has lost its detail."""
_HOLLOW = 0.85
"""So has one with this much of its inside blank."""
_TWO_COLORS = 0.7
"""The share of the variance that a split must explain. In mere texture it explains 0.64."""
_OUTLINE = 0.6
"""Of a cell: thin enough to become one cell wide, and no more."""
_MOSTLY_PALE = 0.6
"""With this much of its edge too pale to fill, a subject has no outline of its own."""
_LEAST_PALE_CELLS = 3
"""A pale part is outlined only if it is larger than a fleck of noise."""
_LEAST_PHOTO_PIECE = 1.5
"""In cells. Anything shorter in a photo is grain or texture."""


def shade(scene: Scene, threshold: Threshold, cell: float) -> Mask:
    if not isinstance(threshold, str):
        return np.asarray(cv2.cvtColor(scene.rgb, cv2.COLOR_RGB2GRAY) < threshold)
    if scene.subject is None:
        filled = _darker_nearby(100 - scene.lab[..., 0], cell)
        return pieces_with(filled, lambda _, side: side >= _LEAST_PHOTO_PIECE * cell)
    return (
        _shade_subject(scene, scene.subject, threshold, cell)
        if scene.subject.any()
        else scene.subject
    )


def _shade_subject(scene: Scene, subject: Mask, threshold: Threshold, cell: float) -> Mask:
    tones = _tones_from_ground(scene, subject)
    filled = tones > otsu(tones[extent(subject)])
    if threshold == "sauvola":
        # Sauvola's rule alone would hollow out every shape that is wider than its window.
        stands_out = cv2.blur(tones, (round(_WINDOW * cell) | 1,) * 2) - tones > APART / 2
        filled = _darker_nearby(tones, cell) | (filled & ~stands_out)
    filled &= subject
    body = _body(subject)
    pale = pieces_with(subject & ~filled, lambda area, _: area >= _LEAST_PALE_CELLS * cell)
    edge = body & ~_inside(body, _OUTLINE * cell)
    if np.mean(pale[edge]) > _MOSTLY_PALE and np.count_nonzero(pale) > np.count_nonzero(filled):
        filled = subject  # A yellow sun with black eyes is a filled sun with blank eyes.
    else:
        filled |= pale & edge
        filled |= _lost_markings(filled, scene, subject, _inside(body, cell))
    return _with_detail(filled, body, scene.lab, cell)


def _darker_nearby(tones: Floats, cell: float) -> Mask:
    """``tones`` run from 0, for the most blank, to at most 100."""
    return sauvola(255 - tones * np.float32(2.55), round(_WINDOW * cell))


def _tones_from_ground(scene: Scene, subject: Mask) -> Floats:
    """How much darker than the ground each pixel is; or lighter, if the subject mostly is."""
    darker = perceived(scene.ground)[0] - scene.lab[..., 0]
    tones: Floats = np.maximum(darker if darker[subject].sum() >= 0 else -darker, 0)
    # A subject that differs in hue alone has no tones to speak of, and is filled whole.
    return tones if np.quantile(tones[subject], 0.98) > APART else subject * np.float32(100)


def _body(subject: Mask) -> Mask:
    """The subject with its holes filled."""
    padded = np.pad(subject, 1).astype(np.uint8)
    cv2.floodFill(padded, None, (0, 0), (2,))
    return np.asarray(padded[1:-1, 1:-1] != 2)


def _inside(body: Mask, depth: float) -> Mask:
    return ~grown(~body, depth, beyond=True)


def _lost_markings(filled: Mask, scene: Scene, subject: Mask, inside: Mask) -> Mask:
    """Where only a hollow outline is filled, the darker of the colours that it holds."""
    nothing, blank = np.zeros_like(filled), inside & ~filled
    if not blank.any() or np.count_nonzero(blank) < _HOLLOW * np.count_nonzero(inside):
        return nothing
    darker = _darker_part(scene.lab, subject, blank)
    if (
        np.mean(darker[blank]) > 0.5
        and (darkest := _darker_part(scene.lab, darker, blank & darker)).any()
    ):
        return darkest
    return darker


def _darker_part(lab: Floats, whole: Mask, sample: Mask) -> Mask:
    """The darker of the sample's two colours, anywhere in the whole. Nothing if it has only one."""
    darker = whole & (lab[..., 0] < otsu(lab[sample][:, 0]))
    sides = lab[sample & darker], lab[sample & ~darker]
    is_two = min(map(len, sides)) and distance(*(side.mean(axis=0) for side in sides)) >= APART
    return darker & bool(is_two)


def _with_detail(filled: Mask, body: Mask, lab: Floats, cell: float) -> Mask:
    """Where a shape is a solid blob, blank the rarer of the colours inside it, but not its edge."""
    inside = _inside(body, cell)
    solid = inside & filled
    if not solid.any() or np.count_nonzero(solid) < _BLOB * np.count_nonzero(inside):
        return filled
    places = main_axis(lab[solid])
    rare = places > otsu(places)
    if not rare.any():
        return filled
    gap = places[rare].mean() - places[~rare].mean()
    if gap < APART or gap**2 * rare.var() < _TWO_COLORS * places.var():
        return filled
    carved = filled.copy()
    carved[solid] = rare if rare.mean() > 0.5 else ~rare
    return carved
