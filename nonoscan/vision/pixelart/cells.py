"""Whether a picture is pixel art, and if so its cells."""

from functools import reduce

import cv2
import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.axis import Axis, between_rules
from nonoscan.vision.pixelart.crisp import crisp_axes
from nonoscan.vision.pixelart.images import extent, on_white, shrunk
from nonoscan.vision.pixelart.soft import Fit, soft_fit

_SMALL = 32
"""A picture with no longer side than this is more likely a sprite as it is than an enlarged one."""
_LEAST_SMALL_CELLS = 8
_NATIVE = 48
"""Up to this size each pixel is a cell, even in a photo."""
_LARGE = 100
"""A picture of more cells than this is more likely a logo or a photo than a sprite."""
_FEW_COLORS = 64
_CALM, _NOISE = 0.5, 5
"""In pixel art, this share of the cells is within this many greys of the next."""
_LONGEST_SIDE = 1280
"""Larger pictures are scaled down before their cells are sought."""
_CHROMA_WEIGHT = 0.3
"""JPEG keeps colour at half the resolution of brightness, and with more noise."""
_VISIBLE = 20
"""A difference in any channel, out of 255, that isn't noise."""
_LEAST_EDGES = 4
"""Boundaries each way at which something changes. Any lattice suits a picture with fewer."""
_CUT, _MOST_CUT = 35, 0.06
"""The error in grey levels of a cell that a curve cuts, and the share of edge cells allowed it."""
_FADE = 0.1
"""The share of a picture's side over which a smoothed sprite may fade into its margin."""
_RINGING = 60
"""The most that JPEG disturbs a margin beside a sharp edge."""
_SHARP = 0.45
"""An edge is sharp if it has this share of its rise in one pixel."""


def recover_cells(picture: Pixels) -> Pixels | None:
    """The sprite at one pixel a cell, margins included, or None if the picture is no pixel art."""
    picture = _plain_where_clear(picture)
    side = max(picture.shape[:2])
    axes = crisp_axes(picture)
    exact = None if axes is None else _sample(picture, *axes)
    if side <= _SMALL:
        if exact is None or (count := max(exact.shape[:2])) < _LEAST_SMALL_CELLS:
            return picture
        return picture if side % count else exact
    # Grid lines one pixel wide can pass for the cells of a picture enlarged less than twice.
    cells = exact if axes is not None and axes[0].pitch >= 2 else _fitted(picture)
    if cells is None:
        cells = exact
    if cells is None:
        return picture if side <= MAX_SIDE and _is_sprite(picture, _LARGE) else None
    is_calm = max(cells.shape[:2]) <= _LARGE and _calm_share(cells) >= _CALM
    return cells if is_calm or _is_sprite(cells, MAX_SIDE) else None


def _plain_where_clear(picture: Pixels) -> Pixels:
    clear = picture[..., 3:] == 0
    return np.where(clear, np.uint8(0), picture) if clear.any() else picture


def _sample(picture: Pixels, across: Axis, down: Axis) -> Pixels:
    rows, columns = (
        np.clip(axis.centres(0.5).astype(np.intp), 0, axis.length - 1) for axis in (down, across)
    )
    return picture[np.ix_(rows, columns)]


def busy(picture: Pixels) -> Mask:
    """Where the picture differs from its first pixel, which is all but a plain margin."""
    first = picture[0, 0].astype(np.float64)
    return np.asarray(cv2.inRange(picture, first - _VISIBLE, first + _VISIBLE) == 0)


def _is_sprite(cells: Pixels, flat_up_to: int) -> bool:
    """Whether it is small enough, or else not too large and drawn in few colours."""
    content = np.ascontiguousarray(cells[extent(busy(cells))])
    side = max(content.shape[:2])
    return side <= _NATIVE or (
        side <= flat_up_to and len(np.unique(content.view(np.uint32))) <= _FEW_COLORS
    )


def _calm_share(cells: Pixels) -> float:
    """How many cells are like the next. An enlarged thumbnail of a photo has cells too, but few."""
    grey = cv2.cvtColor(cells, cv2.COLOR_RGBA2GRAY).astype(int)
    return float(np.mean(np.abs(np.diff(grey)) <= _NOISE))


def _fitted(picture: Pixels) -> Pixels | None:
    picture = shrunk(picture, _LONGEST_SIDE)
    layers = np.dstack([on_white(picture), picture[..., 3]])
    contrast = reduce(np.maximum, cv2.split(cv2.absdiff(layers, layers[0, 0].astype(np.float64))))
    margins = [(_margin(side), _margin(side[::-1])) for side in (contrast.max(1), contrast.max(0))]
    (top, bottom), (left, right) = margins
    inside = np.ascontiguousarray(layers[top : -bottom or None, left : -right or None])
    if min(inside.shape[:2]) < 2 * _LEAST_EDGES:
        return None
    fit = soft_fit(_planes(inside))
    if fit is None or _has_curves(inside, fit):
        return None
    cells = _reduced(inside.astype(np.float32), fit)
    changes = (np.abs(np.diff(cells, axis=axis)).max(axis=(1 - axis, 2)) for axis in (0, 1))
    if min(np.count_nonzero(change > _VISIBLE) for change in changes) < _LEAST_EDGES:
        return None
    # The page round a ruled chart is no part of it, and the chart's ground may be another colour.
    if fit.kernel is between_rules:
        return _off_white(cells)
    blank = [round(pixels / fit.across.pitch) for pixels in (top, bottom, left, right)]
    page = np.tile(picture[0, 0], (len(cells) + sum(blank[:2]), cells.shape[1] + sum(blank[2:]), 1))
    page[blank[0] :, blank[2] :][: len(cells), : cells.shape[1]] = _off_white(cells)
    return page


def _margin(contrast: Pixels) -> int:
    """The pixels to cut off before the sprite. A smoothed sprite may still end in a sharp edge."""
    start = int(np.argmax(contrast > _VISIBLE))
    reach = round(_FADE * len(contrast))
    rise = contrast[: start + reach + 1].astype(np.float32)
    rise /= max(1, rise.max())
    edge = int(np.argmax(np.diff(rise, prepend=rise[0]) > _SHARP))
    return edge if edge and contrast[:edge].max() < _RINGING else max(0, start - reach)


def _planes(layers: Pixels) -> Floats:
    """Brightness, two faint planes of colour, and opacity if it varies."""
    planes = cv2.cvtColor(np.ascontiguousarray(layers[..., :3]), cv2.COLOR_RGB2YCrCb)
    weighed: Floats = planes.astype(np.float32) * np.array(
        [1, _CHROMA_WEIGHT, _CHROMA_WEIGHT], np.float32
    )
    return weighed if layers[..., 3].min() == 255 else np.dstack([weighed, layers[..., 3]])


def _has_curves(layers: Pixels, fit: Fit) -> bool:
    """A drawing's straight lines may well keep to a lattice. Its curves cut through the cells."""
    grey = cv2.cvtColor(layers, cv2.COLOR_RGBA2GRAY).astype(np.float32)
    across, down = (axis.enlargement(fit.kernel) for axis in (fit.across, fit.down))
    cells = fit.down.reduction(fit.kernel) @ grey @ fit.across.reduction(fit.kernel).T
    errors = np.square(np.clip(down @ cells @ across.T, 0, 255) - grey)
    across, down = np.abs(across), np.abs(down)
    pixels = np.outer(down.sum(axis=0), across.sum(axis=0))
    cut = down.T @ errors @ across > _CUT**2 * pixels
    at_edges = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((2, 2))) > _CUT
    return bool(np.count_nonzero(cut) > _MOST_CUT * np.count_nonzero(at_edges))


def _reduced(layers: Floats, fit: Fit) -> Floats:
    across, down = (
        axis.reduction(fit.kernel)[np.isin(axis.centres(), axis.centres(0.5))]
        for axis in (fit.across, fit.down)
    )
    cells: Floats = across @ np.tensordot(down, layers, 1)
    return cells


def _off_white(cells: Floats) -> Pixels:
    """The reverse of ``on_white``."""
    alpha = np.clip(cells[..., 3:], 1, 255)
    rgba = np.dstack([255 - (255 - cells[..., :3]) * 255 / alpha, alpha])
    return np.asarray(np.clip(np.rint(rgba), 0, 255), np.uint8)
