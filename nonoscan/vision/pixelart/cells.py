"""Whether a picture is pixel art, and if so its cells."""

import math

import cv2
import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.pixelart.axis import Axis, Cells, between_rules
from nonoscan.vision.pixelart.captions import Pieces, find_pieces
from nonoscan.vision.pixelart.charts import find_chart
from nonoscan.vision.pixelart.chequer import Chequer, find_chequer
from nonoscan.vision.pixelart.crisp import crisp_axes
from nonoscan.vision.pixelart.images import (
    VISIBLE,
    busy,
    commonest,
    difference,
    extent,
    on_white,
    rim,
    shrunk,
)
from nonoscan.vision.pixelart.lookalikes import gives_back, is_ruled, is_smooth
from nonoscan.vision.pixelart.soft import Fit, soft_fit

_SMALL = 32
"""A picture with no longer side than this is more likely a sprite as it is than an enlarged one."""
_LEAST_SMALL_CELLS = 8
_NATIVE = 48
"""Up to this size each pixel may be a cell, however many colours there are."""
_LARGE = 100
"""A picture of more cells than this is more likely a logo or a photo than a sprite."""
_FEW_COLORS = 64
_CALM, _NOISE = 0.5, 5
"""In pixel art, this share of the cells is within this many greys of the next."""
_LONGEST_SIDE = 1280
"""Larger pictures are scaled down before their cells are sought."""
_CHROMA_WEIGHT = 0.3
"""JPEG keeps colour at half the resolution of brightness, and with more noise."""
_LEAST_EDGES = 4
"""Boundaries each way at which something changes. Any lattice suits a picture with fewer."""
_LEAST_LONG_EDGES, _MINOR = 7, 0.25
"""Boundaries that show a pixel to be several cells long; and how much of a step JPEG leaks."""
_LUMA = np.array([[0.3], [0.59], [0.11]], np.float32)
_SYMBOL_PITCH, _SYMBOL_REACH = 9, 0.36
"""The pixels that a cell needs to hold a symbol; and how far from its centre it is sampled."""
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
    return cells_on(picture, find_chequer(picture))


def cells_on(picture: Pixels, chequer: Chequer | None) -> Pixels | None:
    cells = find_cells(chequer.flat if chequer else plain_where_clear(picture))
    if cells is None:
        return None
    return chequer.cut_cells(cells) if chequer else cells.pixels


def plain_where_clear(picture: Pixels) -> Pixels:
    clear = picture[..., 3:] == 0
    return np.where(clear, np.uint8(0), picture) if clear.any() else picture


def is_native(picture: Pixels) -> bool:
    """Whether a picture that isn't enlarged has a cell in each pixel."""
    is_small = max(picture.shape[:2]) <= MAX_SIDE and _is_sprite(picture, _LARGE)
    return is_small and not is_smooth(picture)


def crisp_cells(picture: Pixels, most: int = MAX_SIDE) -> Cells | None:
    """Of a picture that was enlarged with no smoothing."""
    axes = crisp_axes(picture, most)
    if axes is None:
        return None
    across, down = (np.clip(axis.centres(0.5), 0, axis.length - 1) for axis in axes)
    pixels = picture[np.ix_(down.astype(np.intp), across.astype(np.intp))]
    return _placed(pixels, *axes)._replace(is_crisp=True)


def _placed(pixels: Pixels, across: Axis, down: Axis) -> Cells:
    first = float(across.centres(0.5)[0]), float(down.centres(0.5)[0])
    return Cells(pixels, first, (across.pitch, down.pitch))


def find_cells(picture: Pixels) -> Cells | None:
    """The cells and where they lie, in a picture with no chequerboard."""
    exact = crisp_cells(picture)
    side = max(picture.shape[:2])
    if side <= _NATIVE and not _is_enlarged(exact) and is_smooth(picture):
        return None
    if side <= _SMALL:
        count = max(exact.pixels.shape[:2]) if exact else 0
        return exact if count >= _LEAST_SMALL_CELLS and not side % count else Cells(picture)
    if _is_enlarged(exact) or side <= _NATIVE:
        return _cells_of(picture, exact)
    pieces = find_pieces(picture)
    # A chart's key and numbers stand outside its frame.
    framed = pieces.within_frame() if pieces else picture
    if chart := find_chart(shrunk(framed, _LONGEST_SIDE)):
        cells = _if_sprite(chart.moved(0, 0, math.ceil(side / _LONGEST_SIDE)))
    else:
        cells = _without_lettering(picture, pieces, exact)
    if cells is None or cells.is_crisp:
        return cells
    return cells if gives_back(cells, pieces.without(pieces.small) if pieces else picture) else None


def _without_lettering(picture: Pixels, pieces: Pieces | None, exact: Cells | None) -> Cells | None:
    if pieces:
        bare = pieces.without(pieces.small)
        cells = _cells_of(bare, crisp_cells(bare))
        if cells and min(cells.pitch) >= 2 and (lettering := pieces.lettering(cells)).any():
            if np.array_equal(lettering, pieces.small):
                return cells
            picture = pieces.without(lettering)
            exact = crisp_cells(picture)
    return _cells_of(picture, exact)


def _is_enlarged(exact: Cells | None) -> bool:
    """Grid lines one pixel wide can pass for the cells of a picture enlarged less than twice."""
    return exact is not None and min(exact.pitch) >= 2


def _cells_of(picture: Pixels, exact: Cells | None) -> Cells | None:
    if cells := exact if _is_enlarged(exact) else _fitted(picture) or exact:
        return _if_sprite(cells)
    return Cells(picture) if is_native(picture) else None


def _if_sprite(cells: Cells) -> Cells | None:
    is_calm = max(cells.pixels.shape[:2]) <= _LARGE and _calm_share(cells.pixels) >= _CALM
    return cells if is_calm or _is_sprite(cells.pixels, MAX_SIDE) else None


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


def _fitted(original: Pixels) -> Cells | None:
    factor = math.ceil(max(original.shape[:2]) / _LONGEST_SIDE)
    picture = shrunk(original, _LONGEST_SIDE)
    layers = np.dstack([on_white(picture), picture[..., 3]])
    contrast = difference(layers, layers[0, 0])
    margins = [(_margin(side), _margin(side[::-1])) for side in (contrast.max(1), contrast.max(0))]
    (top, bottom), (left, right) = margins
    inside = np.ascontiguousarray(layers[top : -bottom or None, left : -right or None])
    if min(inside.shape[:2]) < 2 * _LEAST_EDGES:
        return None
    fit = soft_fit(_planes(inside))
    if fit is None or _has_curves(inside, fit):
        return None
    cells = _reduced(inside.astype(np.float32), fit)
    if min(np.count_nonzero(_changes(cells, axis) > VISIBLE) for axis in (0, 1)) < _LEAST_EDGES:
        return None
    if (longer := _lengthened(fit, cells)) != fit:
        fit, cells = longer, _reduced(inside.astype(np.float32), longer)
    found = _placed(_off_white(cells), fit.across, fit.down).moved(left, top, factor)
    # The page round a ruled chart is no part of it, and the chart's ground may be another colour.
    if fit.kernel is between_rules and is_ruled(found, original):
        return _without_symbols(found, original)
    rows = (round(pixels / fit.down.pitch) for pixels in (top, bottom))
    columns = (round(pixels / fit.across.pitch) for pixels in (left, right))
    return found.padded(picture[0, 0], *rows, *columns)


def _without_symbols(cells: Cells, picture: Pixels) -> Cells:
    """A symbol tints its cell's mean, and not its median. On bare ground only the tint shows it."""
    if min(cells.pitch) < _SYMBOL_PITCH:
        return cells
    shifts = np.linspace(-_SYMBOL_REACH, _SYMBOL_REACH, 7).tolist()
    samples = [cells.sample(picture, x, y) for x in shifts for y in shifts]
    medians = np.median(samples, axis=0).astype(np.uint8)
    is_bare = difference(medians, commonest(medians[rim(medians.shape, 1)])) <= VISIBLE
    return cells._replace(pixels=np.where(is_bare[..., None], cells.pixels, medians))


def _changes(cells: Floats, axis: int) -> Floats:
    """The largest step at each boundary between rows (axis 0) or between columns."""
    return np.asarray(np.abs(np.diff(cells, axis=axis)).max(axis=(1 - axis, 2)))


def _lengthened(fit: Fit, cells: Floats) -> Fit:
    """Square cells fit pixels that are twice as long, too. Then only every other boundary shows."""
    axes = [fit.down, fit.across]
    for place, axis in enumerate(axes):
        changes = _changes(cells[..., :3] @ _LUMA, place)
        edges = np.flatnonzero(changes > max(VISIBLE, _MINOR * changes.max()))
        if len(edges) >= _LEAST_LONG_EDGES and (times := int(np.gcd.reduce(np.diff(edges)))) > 1:
            boundary = axis.centres(0.5)[edges[0]] + axis.pitch / 2
            axes[place] = Axis(axis.pitch * times, float(boundary), axis.length)
    return fit._replace(across=axes[1], down=axes[0])


def _margin(contrast: Pixels) -> int:
    """The pixels to cut off before the sprite. A smoothed sprite may still end in a sharp edge."""
    start = int(np.argmax(contrast > VISIBLE))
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
