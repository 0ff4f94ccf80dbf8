"""Ways to draw a picture in black and white, and how much of the picture each one holds."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask
from nonoscan.vision.pixelart.color import distance
from nonoscan.vision.pixelart.images import coverage, grown, pieces_touching, pieces_with
from nonoscan.vision.pixelart.recipe import STYLES, Style
from nonoscan.vision.pixelart.reduction import thin_lines
from nonoscan.vision.pixelart.study import Study, usual_near
from nonoscan.vision.pixelart.thresholds import otsu

_SOFTNESS = 15.0
"""A pixel this much darker than the level counts in full towards filling its cell."""
_TILT = 0.1
"""A cell that is nearly half dark is filled, since dark lines are what a picture is read by."""
_PHOTO_SPECK = 0.7
_RELIEF, _PHOTO_RELIEF, _LEAST_MARKING = 1.0, 0.5, 6.0
_LINE_STEP, _LINE_ROOM, _LINE_LENGTH = 0.45, 1.0, 2.5
"""An edge gets a line if it is this plain, this many cells from the next one, and this long."""
_SPOT_STEP, _SPOT_SHARE, _SPOT_SURROUNDINGS = 22.0, 0.3, 3
"""An eye differs this much from the cells round it, in this share of a cell."""
_NEAR = 0.6
"""A boundary within this many cells of an edge stands for it."""
_INVENTED, _TONE, _WEIGHT, _CLUTTER = 0.5, 0.25, 0.15, 1.0
"""What counts in a rendering's score, beside the share of the picture's edges that it keeps."""
_BLOB, _FEATURELESS = 0.75, 0.97
"""A rendering that fills these shares of the grid and of its shape shows nothing."""
_SLENDER, _SLENDER_GAIN = 0.25, 12
"""Where more than this share of a shape is outline, as in an animal with legs, hollow parts look
like tangles, and a silhouette is worth more."""


class Rendering(NamedTuple):
    """``firmness`` runs from 0, for a cell that could have gone either way, to 1."""

    style: Style
    cells: Mask
    firmness: Floats
    score: float


def renderings(study: Study) -> dict[Style, Rendering]:
    """The best of each style."""
    tried = []
    for style, lean in _leanings(study):
        cells = (study.shape & (lean > 0)) | study.outline
        cells = _with_spots(_with_lines(_despeckled(cells, lean, study), study), study)
        if study.is_symmetrical:
            half = cells.shape[1] // 2
            cells[:, cells.shape[1] - half :] = cells[:, :half][:, ::-1]
        is_as_leant = study.shape & ~study.outline & (cells == (lean > 0))
        firmness = np.where(is_as_leant, np.minimum(np.abs(lean), 1), study.shape | cells)
        tried.append(Rendering(style, cells, firmness.astype(np.float32), _score(cells, study)))
    return {
        style: max((each for each in tried if each.style == style), key=lambda each: each.score)
        for style in STYLES
    }


def _leanings(study: Study) -> Iterator[tuple[Style, Floats]]:
    """How far each cell leans towards being filled, from -1 to 1."""

    def darker(tones: Floats) -> Floats:
        return study.by_cell(np.clip(tones / _SOFTNESS, -1, 1)) + np.float32(_TILT)

    darkness, relief = study.darkness, study.relief
    middle = otsu(darkness[study.core])
    lightest, darkest = np.quantile(darkness[study.core], (0.03, 0.97)).tolist()
    gain = _PHOTO_RELIEF if study.is_photo else _RELIEF
    for level in ((lightest + middle) / 2, middle, (middle + darkest) / 2):
        yield "tones", darker(darkness - level + gain * relief)
    yield "outline", darker(2 * (relief - _LEAST_MARKING))
    # A solid shape has its markings blank, be they the darker parts, as eyes are, or the lighter.
    usual = float(np.median(darkness[study.core]))
    if darkest - usual > usual - lightest:
        yield "solid", -darker(2 * (relief - 1.5 * _LEAST_MARKING))
    else:
        yield "solid", darker(2 * (relief + 2 * _LEAST_MARKING))


def _despeckled(cells: Mask, lean: Floats, study: Study) -> Mask:
    """A cell that is alone, and only just came out so, is texture. A photo has more of that."""
    filled, blank = (pieces_with(each, lambda area, _: area == 1) for each in (cells, ~cells))
    is_faint = np.abs(lean) < (_PHOTO_SPECK if study.is_photo else 2 * _TILT)
    return np.asarray(cells ^ ((filled | blank) & is_faint & study.shape & ~study.outline))


def _with_lines(cells: Mask, study: Study) -> Mask:
    """Where two colours came out alike, the edge between them is drawn in the opposite."""
    cell, filled, drawn = study.cell, study.enlarged(cells), cells.copy()
    for value in (True, False):
        room = ~grown(filled != value, _LINE_ROOM * cell, beyond=value)
        edges = (study.edges >= _LINE_STEP) & (filled == value)
        lost = pieces_with(edges & room, lambda _, side: side >= _LINE_LENGTH * cell)
        if lost.any():
            whole = pieces_touching(edges & grown(lost, _LINE_ROOM * cell), lost)
            drawn[thin_lines(whole, np.zeros_like(cells)) & ~study.outline] = not value
    return drawn


def _with_spots(cells: Mask, study: Study) -> Mask:
    """An eye or a seed that came out like all round it is drawn in the opposite."""
    size = cells.shape[1], cells.shape[0]
    around = usual_near(study.lab, _SPOT_SURROUNDINGS * study.cell)
    spots = study.core & (distance(study.lab, around) > _SPOT_STEP)
    spots = pieces_with(spots, lambda _, side: side <= _LINE_LENGTH * study.cell)
    shares = coverage(spots, size)
    brush = np.ones((3, 3), np.uint8)
    is_peak = (shares >= _SPOT_SHARE / 2) & (shares >= 0.9 * cv2.dilate(shares, brush))
    is_enough = cv2.boxFilter(shares, -1, (3, 3), normalize=False) >= _SPOT_SHARE
    alike = cv2.boxFilter(cells.astype(np.float32), -1, (3, 3), normalize=False)
    is_lost = np.where(cells, alike >= 8, alike == 0)
    return np.asarray(cells ^ (is_peak & is_enough & is_lost & study.shape & ~study.outline))


def _score(cells: Mask, study: Study) -> float:
    """The edges that are kept, less those that are made up; and whether dark came out filled."""
    cell, filled = study.cell, study.enlarged(cells)
    boundaries = np.zeros_like(filled)
    boundaries[1:] = filled[1:] != filled[:-1]
    boundaries[:, 1:] |= filled[:, 1:] != filled[:, :-1]
    inside = study.shape & ~study.outline
    if not inside.any():
        return 0.0
    # The inner side of the outline is there whatever the picture holds.
    deep = ~grown(~study.enlarged(inside), 1, beyond=True)
    whole = study.edges[deep].sum() + cell * np.sqrt(inside.sum())
    kept = study.edges[deep & grown(boundaries, _NEAR * cell)].sum() / whole
    support = cv2.dilate(study.edges, np.ones((2 * round(_NEAR * cell) + 1,) * 2, np.uint8))
    invented = np.maximum(1 - 2 * support[boundaries & deep], 0).sum() / whole
    tones, signs = study.by_cell(study.darkness)[inside], np.where(cells[inside], 1, -1)
    tone = np.mean((tones - tones.mean()) * signs) / max(tones.std(), _SOFTNESS)
    tone *= 1 + study.is_photo  # Its edges say less than a drawing's do.
    weight = np.mean((2 * study.by_cell(study.weight)[inside] - 1) * signs)
    weight *= 1 + _SLENDER_GAIN * max(0, study.outline.sum() / study.shape.sum() - _SLENDER)
    crossings = (cells[1:, 1:] == cells[:-1, :-1]) & (cells[1:, :-1] == cells[:-1, 1:])
    clutter = np.sum(crossings & (cells[1:, 1:] != cells[1:, :-1]) & inside[1:, 1:]) / inside.sum()
    is_blob = cells.mean() > _BLOB and cells[inside].mean() > _FEATURELESS
    faults = _INVENTED * invented + _CLUTTER * clutter + is_blob
    return float(kept + _TONE * tone + _WEIGHT * weight - faults)
