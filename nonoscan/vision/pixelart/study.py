"""A picture measured for black and white: its outline, its tones and its edges."""

from typing import NamedTuple

import cv2
import numpy as np
from skimage.morphology import dilation, erosion, opening, remove_small_holes

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.pixelart.color import APART, distance, perceived
from nonoscan.vision.pixelart.ground import Scene
from nonoscan.vision.pixelart.images import coverage, grown, pieces_with
from nonoscan.vision.pixelart.reduction import reduce_mask
from nonoscan.vision.pixelart.thresholds import otsu

_MOST_PIXELS_PER_CELL, _LEAST_PIXELS_PER_CELL, _AMPLE_PIXELS = 6, 3, 300
_SMALL_HOLE, _SPECK = 4.0, 0.7
"""Areas, in cells."""
_SURROUNDINGS, _EDGE_BLUR = 1.6, 0.25
"""Blurs, in cells."""
_FAINT, _PLAIN = 9.0, 40.0
"""A step in colour below the first is shading, and one above the second is plainly an edge."""
_MOST_GAIN, _SOBEL_GAIN = 3, 8
_BLEND, _LEAST_CORE, _STRAY = 2, 0.25, 0.004
"""The pixels that blend along an edge. A subject with little more than those is lines, and one in
which so little has another colour is plain."""
_VIVID = 50.0
"""A colour this far from the ground's looks filled."""
_FEATURE, _MOST_TEXTURE, _TEXTURE_TIMES = 5, 4.0, 3.5
"""Cells across a feature's surroundings; the strongest texture; and how much more a feature has."""
_BROAD = 9
"""Cells across a part that has room for a heavier outline."""
_NIGHT = 0.25
"""Where less than this share of a photo is light, the light parts are what it shows."""
_MIRRORED = 0.04
"""A picture is symmetrical if no more than this share of it differs from its mirror image."""


class Study(NamedTuple):
    """``shape`` and ``outline`` are cells. The other arrays have ``cell`` pixels to a cell."""

    cell: int
    lab: Floats
    core: Mask
    """The subject, less the blend along its edge."""
    darkness: Floats
    """From 0 to 100. On a dark ground it is the lightness."""
    relief: Floats
    """How much darker each pixel is than its surroundings."""
    weight: Floats
    """How much each pixel stands out from the ground, from 0 to 1."""
    edges: Floats
    """Lines a pixel wide where the colour changes inside the subject, each from 0 to 1."""
    shape: Mask
    outline: Mask
    is_symmetrical: bool
    is_photo: bool

    def by_cell(self, values: Floats) -> Floats:
        """Each cell's mean over the subject."""
        size = self.shape.shape[1], self.shape.shape[0]
        sums = cv2.resize(
            np.asarray(values * self.core, np.float32), size, interpolation=cv2.INTER_AREA
        )
        return np.asarray(sums / np.maximum(coverage(self.core, size), 1e-3), np.float32)

    def enlarged(self, cells: Mask) -> Mask:
        return cells.repeat(self.cell, axis=0).repeat(self.cell, axis=1)


def is_one_ink(scene: Scene) -> bool:
    """Whether the subject has one colour, but for its blends with the ground along edges."""
    assert scene.subject is not None
    core = scene.subject & ~grown(~scene.subject, _BLEND)
    if np.count_nonzero(core) < _LEAST_CORE * np.count_nonzero(scene.subject):
        return True
    colors = scene.lab[core]
    away = distance(colors, np.median(colors, axis=0))
    return bool(np.mean(away > APART) < _STRAY and np.mean(away > APART / 2) < 10 * _STRAY)


def study_of(scene: Scene, size: tuple[int, int]) -> Study:
    """``scene`` is cut to what the cells are to show."""
    cell = int(np.clip(_AMPLE_PIXELS // max(size), _LEAST_PIXELS_PER_CELL, _MOST_PIXELS_PER_CELL))
    pixels = size[0] * cell, size[1] * cell
    whole = np.ones(scene.rgb.shape[:2], bool) if scene.subject is None else scene.subject
    area = whole.size / (size[0] * size[1])
    whole = remove_small_holes(np.pad(whole, 1), max_size=round(_SMALL_HOLE * area))[1:-1, 1:-1]
    whole = pieces_with(
        whole, lambda pixels, _: pixels >= min(_SPECK * area, pixels[1:].max(initial=0))
    )
    if area < cell**2:
        whole = coverage(whole, pixels) >= 0.5
    subject = coverage(whole, pixels) >= 0.5
    lab = perceived(
        np.asarray(cv2.resize(scene.rgb, pixels, interpolation=cv2.INTER_AREA), np.uint8)
    )
    core = subject & ~grown(~subject, 1)
    core = core if core.any() else coverage(whole, pixels) >= 0
    ground = perceived(scene.ground)
    weight = np.clip(distance(lab, ground) / _VIVID, 0, 1)
    if scene.subject is None:
        weight[:] = 0.5
        is_lit = float(np.mean(lab[..., 0] > otsu(lab[..., 0]))) < _NIGHT
    else:
        lab = _without_texture(lab, core, cell) if scene.is_photo else _with_contrast(lab, core)
        is_lit = not scene.is_photo and lab[core][:, 0].mean() > ground[0] + APART
    darkness = lab[..., 0] if is_lit else 100 - lab[..., 0]
    shape = reduce_mask(whole, size)
    return Study(
        cell,
        lab,
        core,
        darkness,
        darkness - _blurred(darkness, core, _SURROUNDINGS * cell),
        weight,
        _edges(lab, core, cell),
        shape,
        _outline(shape, is_closed=scene.subject is not None),
        bool(np.mean(distance(lab, lab[:, ::-1])[core] > 1.5 * APART) <= _MIRRORED),
        scene.is_photo,
    )


def _outline(shape: Mask, *, is_closed: bool) -> Mask:
    """Cells that touch only at their corners give the solver no hold, and would need many edits.

    So the outline of a broad part steps along its curves. A slender part has no room for that.
    """
    square = np.ones((3, 3), bool)
    padded = np.pad(shape, _BROAD, constant_values=not is_closed)
    broad = opening(padded, np.ones((_BROAD, _BROAD), bool))
    inner = np.where(dilation(broad, square), erosion(padded, square), erosion(padded))
    return np.asarray(shape & ~inner[_BROAD:-_BROAD, _BROAD:-_BROAD])


def usual_near(lab: Floats, window: int) -> Floats:
    """The median colour round each pixel. OpenCV has wide medians only for bytes."""
    shift = np.array([0, 100, 100], np.float32)
    median = cv2.medianBlur(np.clip(np.rint(lab + shift), 0, 255).astype(np.uint8), window | 1)
    return np.asarray(median - shift, np.float32)


def _without_texture(lab: Floats, core: Mask, cell: int) -> Floats:
    """Only what stands out from its surroundings more than most of it does is a feature."""
    usual = usual_near(lab, _FEATURE * cell)
    away = distance(lab, usual)
    texture = min(float(np.median(away[core])), _MOST_TEXTURE) + 1e-3
    kept = np.clip(away / texture - _TEXTURE_TIMES + 1, 0, 1)
    return np.asarray(usual + (lab - usual) * kept[..., None], np.float32)


def _with_contrast(lab: Floats, core: Mask) -> Floats:
    """The lines between the fingers of a hand are faint, and yet are all that it has."""
    usual = np.median(lab[core], axis=0)
    spread = float(np.quantile(distance(lab[core], usual), 0.98))
    return np.asarray(
        usual + (lab - usual) * np.clip(_PLAIN / (spread + 1e-3), 1, _MOST_GAIN), np.float32
    )


def _blurred(values: Floats, within: Mask, sigma: float) -> Floats:
    """What lies outside the mask doesn't bleed in."""
    weights = within.astype(np.float32)
    spread = np.maximum(cv2.GaussianBlur(weights, (0, 0), sigma), 1e-3)
    return np.asarray(cv2.GaussianBlur(values * weights, (0, 0), sigma) / spread, np.float32)


def _edges(lab: Floats, core: Mask, cell: int) -> Floats:
    sigma = _EDGE_BLUR * cell
    smooth = np.dstack([_blurred(lab[..., channel], core, sigma) for channel in range(3)])
    # A step's steepest slope after the blur is its height over this.
    scale = np.sqrt(2 * np.pi * (sigma**2 + 0.5)) / _SOBEL_GAIN
    across, down = (scale * cv2.Sobel(smooth, -1, *order) for order in ((1, 0), (0, 1)))
    steps = np.sqrt(np.square(across).sum(axis=2) + np.square(down).sum(axis=2))
    fine = 16
    dx, dy = (np.asarray(fine * slope, np.int16) for slope in (across, down))
    ridges = cv2.Canny(dx, dy, fine * _FAINT, fine * APART, L2gradient=True) > 0
    return np.asarray(np.clip(steps / _PLAIN, 0, 1) * (ridges & core), np.float32)
