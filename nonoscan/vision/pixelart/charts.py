"""The cells of a bead or cross-stitch chart, which has a mark in each cell and not a flat colour.

No shape is assumed. Lay all the cells on one another: grid lines, pegs and gaps are the same in
each, so the places where the cells differ are the mark.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.axis import Cells
from nonoscan.vision.pixelart.images import VISIBLE, busy, difference, extent, on_white, rim
from nonoscan.vision.pixelart.pitches import repeats

_LEAST_PITCH, _LEAST_CELLS = 5, 5
_SAMPLES = 10
"""Along a cell's side."""
_GAIN, _LEFT = 0.6, 0.35
"""The most variance that marks may leave: of what flat cells leave, and of the picture's."""
_AS_GOOD, _NEGLIGIBLE = 1.3, 0.015
"""Cells of half the size fit too, so larger ones win if within this factor and this amount."""
_RULE_PIXELS, _BARE = 4, 0.1
"""A margin is wider than a grid line; and this share of the outermost cells shows the page."""
_UNLIKE = 0.65
_AS_WIDE_AS_LONG = 0.65
_CORE, _BROAD = 0.85, 0.55
"""A thin mark has its own colour only where the cells differ by this share of the most. One that
covers this much of its cell is taken whole, since a symbol may stand in its middle."""


class _Fit(NamedTuple):
    """``mark`` is how much the cells differ at each of a cell's samples, up to 1."""

    pitch: float
    left: float
    top: float
    mark: Floats
    misfit: float
    flat_misfit: float


def find_chart(picture: Pixels) -> Cells | None:
    rows, columns = extent(busy(picture))
    rgb = on_white(picture)
    inside, page = rgb[rows, columns], rgb[0, 0]
    pitches = repeats(inside.astype(np.float32), _LEAST_PITCH, min(inside.shape[:2]) / _LEAST_CELLS)
    fits = [_fit(inside, page, pitch) for pitch in pitches]
    fits = [fit for fit in fits if fit.misfit < min(_LEFT, _GAIN * fit.flat_misfit)]
    fits = [fit for fit in fits if not _is_a_line(fit.mark)]
    if not fits:
        return None
    allowed = _AS_GOOD * min(fit.misfit for fit in fits) + _NEGLIGIBLE
    fit = max((fit for fit in fits if fit.misfit <= allowed), key=lambda fit: fit.pitch)
    samples = _by_cell(_sampled(inside, page, fit.pitch, fit.left, fit.top))
    body = fit.mark >= 0.5
    core = body if body.mean() > _BROAD else fit.mark >= _CORE
    colors = np.median(samples[:, :, core], axis=2).astype(np.uint8)
    xs = fit.left + fit.pitch * (np.arange(colors.shape[1]) + 0.5)
    ys = fit.top + fit.pitch * (np.arange(len(colors)) + 0.5)
    across, down = (xs > 0) & (xs < inside.shape[1]), (ys > 0) & (ys < len(inside))
    pixels = cv2.cvtColor(np.ascontiguousarray(colors[down][:, across]), cv2.COLOR_RGB2RGBA)
    cells = Cells(
        np.asarray(pixels, np.uint8),
        (xs[across][0] + (columns.start or 0), ys[down][0] + (rows.start or 0)),
        (fit.pitch, fit.pitch),
    )
    paper = np.append(page, np.uint8(255))
    outermost = difference(cells.pixels, paper)[rim(pixels.shape, 1)]
    has_margin = (columns.start or 0) + (rows.start or 0) > _RULE_PIXELS
    if has_margin and np.mean(outermost <= VISIBLE) > _BARE:  # The marks stand on the page itself.
        cells.pixels[_lettering(samples[down][:, across] - page, fit.mark)] = paper
        return cells.padded(paper, 1, 1, 1, 1)
    return cells


def _is_a_line(mark: Floats) -> bool:
    """The straight lines of a drawing may well come at even steps, but are no row of beads."""
    shorter, longer = sorted(np.count_nonzero((mark >= 0.5).any(axis=way)) for way in (0, 1))
    return bool(shorter < _AS_WIDE_AS_LONG * longer)


def _lettering(ink: Floats, mark: Floats) -> Mask:
    """Groups of cells that stand apart, and look far less like the mark than the chart's do."""
    is_used = np.abs(ink).max(axis=(2, 3, 4)) > 2 * VISIBLE
    groups = np.asarray(cv2.connectedComponents(is_used.astype(np.uint8))[1], np.intp)
    alike = np.square(np.einsum("rcyxk,yx->rck", ink, mark)).sum(axis=2) / np.square(mark).sum()
    explained, whole = (
        np.bincount(groups.ravel(), (each * is_used).ravel())
        for each in (alike, np.square(ink).sum(axis=(2, 3, 4)))
    )
    likeness = explained / np.maximum(whole, 1)
    return np.asarray(is_used & (likeness < _UNLIKE * likeness[explained.argmax()])[groups])


def _sampled(rgb: Pixels, page: Pixels, pitch: float, left: float, top: float) -> Floats:
    """Whole cells from this corner on, each ``_SAMPLES`` a side."""
    step = pitch / _SAMPLES
    size = math.ceil((rgb.shape[1] - left) / pitch), math.ceil((len(rgb) - top) / pitch)
    to_picture = np.array([[step, 0, left + step / 2 - 0.5], [0, step, top + step / 2 - 0.5]])
    samples = cv2.warpAffine(
        rgb,
        to_picture,
        (_SAMPLES * size[0], _SAMPLES * size[1]),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=page.tolist(),
    )
    return np.asarray(samples, np.float32)


def _by_cell(samples: Floats) -> Floats:
    """In the shape (rows, columns, samples, samples, channels)."""
    return samples.reshape(len(samples) // _SAMPLES, _SAMPLES, -1, _SAMPLES, 3).swapaxes(1, 2)


def _fit(rgb: Pixels, page: Pixels, pitch: float) -> _Fit:
    samples = _sampled(rgb, page, pitch, 0, 0)
    cells = _by_cell(samples)
    own = (cells - cells.mean(axis=(0, 1))).swapaxes(1, 2).reshape(samples.shape)
    left, top = ((_start(side) / _SAMPLES - 1) * pitch for side in (own.swapaxes(0, 1), own))
    # The outermost cells lie partly beyond the chart, and would blur its grid lines.
    cells = _by_cell(_sampled(rgb, page, pitch, left, top))[1:-1, 1:-1]
    # numpy sums far faster along the last axis, so the channels come first.
    planes = np.ascontiguousarray(np.moveaxis(cells, -1, 0)).reshape(3, -1, _SAMPLES**2)
    lines = (planes - planes.mean(axis=1, keepdims=True)).reshape(-1, _SAMPLES**2)
    strengths, shapes = np.linalg.eigh(lines.T @ lines)
    mark = shapes[:, -1] / shapes[np.argmax(np.abs(shapes[:, -1])), -1]
    whole = float(planes.var(axis=(1, 2)).sum() * planes[0].size) or 1.0
    flat_misfit = float(planes.var(axis=2).sum()) * _SAMPLES**2 / whole
    misfit = float(strengths[:-1].sum()) / whole
    return _Fit(pitch, left, top, mark.reshape(_SAMPLES, _SAMPLES), misfit, flat_misfit)


def _start(own: Floats) -> int:
    """The sample along the first axis at which cells begin: where they are most of one colour."""
    padded = np.pad(own.reshape(len(own), -1), ((_SAMPLES, _SAMPLES), (0, 0)))
    sums = cv2.boxFilter(padded, -1, (1, _SAMPLES), anchor=(0, 0), normalize=False)[: 1 - _SAMPLES]
    energy = np.einsum("ij,ij->i", sums, sums)
    by_start = np.bincount(np.arange(len(energy)) % _SAMPLES, energy)
    # A small mark fits from several starts, and the middle one of them centres it.
    return int(np.argmax(by_start + (np.roll(by_start, 1) + np.roll(by_start, -1)) / 4))
