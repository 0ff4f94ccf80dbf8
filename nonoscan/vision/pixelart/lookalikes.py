"""Signs that a picture is no pixel art, though cells were found in it."""

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.axis import Cells
from nonoscan.vision.pixelart.images import (
    VISIBLE,
    busy,
    commonest,
    difference,
    extent,
    on_white,
    pieces_with,
    rim,
    shrunk,
)

_SAMPLES = 12
"""Along a cell's side."""
_WORKING_SIDE = 640
_FEWEST_STEPS, _TRACE = 12, 0.2
"""A sprite has this many steps between its cells with this share of the picture's contrast."""
_LOST = 40
"""Greys by which ink stands out in a cell that came out blank."""
_FAINTEST_RULE, _RULE_DEPTH = 3, 3
"""In greys; and the samples by which a heavy rule reaches into a cell."""
_RULED = 0.85
_STROKE_CELLS, _STROKE_SHARE = 2.0, 0.08
"""A stroke is longer than lettering is: this many cells, and this share of the picture."""
_LEAST_SMOOTH_SIDE = 24
_STEP, _BETWEEN = 3 * VISIBLE, 0.12
"""An edge is a step of this many greys. A blend is this share of the step away from both sides."""
_BLENDED_EDGES, _MOST_HAND_PICKED = 0.2, 16
"""A drawing program blends this share of the edges, in more shades than anyone would pick."""


def gives_back(cells: Cells, picture: Pixels) -> bool:
    """Whether the cells, enlarged again under any even ruling, show all that the picture does."""
    return _holds_the_ink(cells, picture) and not _loses_strokes(cells, picture)


def is_ruled(cells: Cells, picture: Pixels) -> bool:
    """Whether a line shows between nearly every two blank cells, the page's margin aside."""
    drawn = np.zeros(picture.shape[:2], bool)
    drawn[extent(busy(picture))] = True
    blank = _blank(cells, picture) & cells.sample(np.pad(drawn[1:-1, 1:-1], 1))
    samples = _sampled(picture, cells)
    return all(map(_is_ruled_across, (samples, samples.transpose(1, 0, 3, 2)), (blank, blank.T)))


def is_smooth(picture: Pixels) -> bool:
    """Whether a small picture was drawn with soft edges, as an icon is, and not cell by cell."""
    if max(picture.shape[:2]) < _LEAST_SMOOTH_SIDE:
        return False
    grey = _grey(picture)
    edges, shades = 0, []
    for side in (grey, grey.T):
        before, middle, after = side[:-2], side[1:-1], side[2:]
        is_edge = np.abs(after - before) >= _STEP
        place = (middle - before)[is_edge] / (after - before)[is_edge]
        edges += len(place)
        shades += middle[is_edge][np.abs(place - 0.5) < 0.5 - _BETWEEN].tolist()
    return len(shades) > _BLENDED_EDGES * edges and len(set(shades)) > _MOST_HAND_PICKED


def _holds_the_ink(cells: Cells, picture: Pixels) -> bool:
    """Squared paper has cells too, but a drawing on it leaves hardly a trace in their colours."""
    colors = on_white(cells.pixels).astype(np.float32)
    steps = np.concatenate(
        [np.abs(np.diff(colors, axis=way)).max(axis=2).ravel() for way in (0, 1)]
    )
    ink = on_white(shrunk(picture, _WORKING_SIDE))[..., 1].astype(np.float32)
    for way in (0, 1):  # This takes out the rules.
        ink -= np.median(ink, axis=way, keepdims=True)
    strongest = np.sort(steps)[-_FEWEST_STEPS:]
    return bool(strongest.min(initial=255) >= _TRACE * np.quantile(np.abs(ink), 0.998))


def _loses_strokes(cells: Cells, picture: Pixels) -> bool:
    """Cells that came out blank must look alike. Straight lines pass for rules, but not in all."""
    is_blank = _blank(cells, picture)
    if min(cells.pitch) < _SAMPLES / 3 or not is_blank.any():
        return False
    samples = _sampled(picture, cells)
    usual = np.median(samples[is_blank], axis=0)
    differs = (np.abs(samples - usual) > _LOST) & is_blank[..., None, None]
    if is_ruled(cells, picture):
        differs &= ~rim(usual.shape, _RULE_DEPTH)
    # A smoothed cell fades half way into the next, and so may what lies beyond the cells.
    filled = _laid_out(np.broadcast_to(~is_blank[..., None, None], differs.shape))
    brush = np.ones((_SAMPLES + 1,) * 2, np.uint8)
    near = cv2.dilate(filled.astype(np.uint8), brush, borderValue=(1,)) > 0
    longest = _SAMPLES * max(_STROKE_CELLS, _STROKE_SHARE * min(is_blank.shape))
    return bool(pieces_with(_laid_out(differs) & ~near, lambda _, side: side >= longest).any())


def _blank(cells: Cells, picture: Pixels) -> Mask:
    return difference(cells.pixels, commonest(picture.reshape(-1, 4))) <= VISIBLE


def _is_ruled_across(samples: Floats, is_blank: Mask) -> bool:
    across = samples[:, :, _SAMPLES // 2]
    marks = np.abs(across - np.median(across, axis=2, keepdims=True))
    between = np.maximum(marks[:, :-1, -_RULE_DEPTH:], marks[:, 1:, :_RULE_DEPTH]).max(axis=2)
    pairs = between[is_blank[:, :-1] & is_blank[:, 1:]]
    return bool(np.count_nonzero(pairs >= _FAINTEST_RULE) >= _RULED * len(pairs))


def _sampled(picture: Pixels, cells: Cells) -> Floats:
    """How far the picture is from its ground, in the shape (rows, columns, samples, samples)."""
    rgb = on_white(picture)
    ground = on_white(commonest(picture.reshape(-1, 4))[None, None])[0, 0]
    grey = difference(rgb, ground).astype(np.float32)
    rows, columns = cells.pixels.shape[:2]
    (x, y), (wide, high) = cells.first, np.divide(cells.pitch, _SAMPLES)
    blurred = cv2.blur(grey, (int(wide) | 1, int(high) | 1))
    reach = (_SAMPLES - 1) / 2
    to_picture = np.array([[wide, 0, x - reach * wide - 0.5], [0, high, y - reach * high - 0.5]])
    samples = cv2.warpAffine(
        blurred,
        to_picture,
        (_SAMPLES * columns, _SAMPLES * rows),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(samples, np.float32).reshape(rows, _SAMPLES, columns, _SAMPLES).swapaxes(1, 2)


def _laid_out(by_cell: Mask) -> Mask:
    return by_cell.swapaxes(1, 2).reshape(_SAMPLES * len(by_cell), -1)


def _grey(picture: Pixels) -> Floats:
    return np.asarray(cv2.cvtColor(on_white(picture), cv2.COLOR_RGB2GRAY), np.float32)
