"""The cells of a sprite that was smoothed, saved as JPEG, or ruled with grid lines.

Each guess at the pitch is put to a test: enlarged cells must explain the picture far better than
the same cells shifted by a fraction. Any smooth picture is explained by small enough cells, but
only pixel art minds where they lie.
"""

import math
from operator import attrgetter
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats
from nonoscan.vision.pixelart.axis import SMOOTHINGS, Axis, Kernel, between_rules, flat, linear
from nonoscan.vision.pixelart.pitches import likely_pitches

_BANDS = 40
"""The picture is averaged into this many bands each way, which also quietens JPEG's noise."""
_LINES = 24
"""Mixtures of the bands that are kept."""
_LEAST_CELLS = 3
_PHASES = 4
_REFINED = 2
"""The best guesses of each kind, smooth and ruled, that are refined."""
_PROMISING, _CONVINCING = 0.7, 0.35
"""The most doubt that a fit may have: before refining, and after."""
_AMPLE_CELLS = 18 * 18
"""With fewer cells a good fit is more often luck, and so less doubt is allowed."""
_ROUNDING = 0.1
"""The variance that 8-bit pixels have anyway."""
_AS_GOOD, _NEGLIGIBLE = 2.0, 0.015
"""Doubts that differ by no more than this factor and this amount count as equal."""
_COARSER = 1.75
"""In area."""
_LEAST_OBLONG, _MOST_OBLONG, _OBLONG_DOUBT = 1.04, 2.6, 0.5
"""A cell's longer side over its shorter; and the most doubt that each side alone may have."""
_OBLONG_GUESSES = 4
_RULED = 0.3
"""Ignoring the boundaries always helps a little. It must cut the misfit to this share."""
_LEAST_RULED_PITCH = 4.5
_STEPS = (0.12, 0.06, 0.03, 0.015)
"""The moves tried on each end of an axis, in cells."""
_MOST_MOVES = 4
_DOUBT = attrgetter("doubt")


class Fit(NamedTuple):
    """``misfit`` and ``shifted`` are the variances left by these cells, and half a cell away."""

    across: Axis
    down: Axis
    kernel: Kernel
    misfit: float
    shifted: float

    @property
    def pitches(self) -> tuple[float, float]:
        return self.across.pitch, self.down.pitch

    @property
    def doubt(self) -> float:
        return (self.misfit + _ROUNDING) / (self.shifted + _ROUNDING)

    @property
    def is_convincing(self) -> bool:
        cells = len(self.across.centres()) * len(self.down.centres())
        return self.doubt < _CONVINCING * min(1, math.sqrt(cells / _AMPLE_CELLS))


class _Lines(NamedTuple):
    across: Floats
    down: Floats

    def fit(self, across: Axis, down: Axis, kernel: Kernel) -> Fit:
        moved = (axis._replace(phase=axis.phase + axis.pitch / 2) for axis in (across, down))
        return Fit(
            across, down, kernel, self.misfit(kernel, across, down), self.misfit(kernel, *moved)
        )

    def misfit(self, kernel: Kernel, *axes: Axis) -> float:
        return sum(axis.misfit(kernel, lines) for axis, lines in zip(axes, self, strict=True))


def soft_fit(planes: Floats) -> Fit | None:
    """The cells of a picture of shape (height, width, channels), if it is pixel art."""
    lines = _Lines(_averaged(planes), _averaged(planes.swapaxes(0, 1)))
    largest = min(planes.shape[:2]) / _LEAST_CELLS
    pitches = [pitch for pitch in likely_pitches(*lines) if pitch <= largest]
    wide = [pitch for pitch in pitches if pitch >= _LEAST_RULED_PITCH]
    starts: dict[tuple[float, float], Fit] = {}
    for kernel, guesses in ((linear, pitches), (between_rules, wide)):
        rough = sorted((_rough(lines, pitch, kernel) for pitch in guesses), key=_DOUBT)
        rough = rough[:_REFINED] + (_oblong(lines) if kernel is linear else [])
        starts |= {fit.pitches: fit for fit in rough if fit.doubt < _PROMISING}
    refined = (_refined(lines, fit) for fit in starts.values())
    fits = [fit for fit in refined if fit is not None and fit.is_convincing]
    return _coarsest(fits) if fits else None


def _coarsest(fits: list[Fit]) -> Fit:
    """Cells of half the size fit too, so larger ones win if they are nearly as good."""
    best, *others = sorted(fits, key=_DOUBT)
    allowed = _AS_GOOD * best.doubt + _NEGLIGIBLE
    for fit in others:
        if math.prod(fit.pitches) > _COARSER * math.prod(best.pitches) and fit.doubt < allowed:
            best = fit
    return best


def _averaged(planes: Floats) -> Floats:
    """Lines of shape (width, any), each the mean of a band of rows in one channel."""
    height, width = planes.shape[:2]
    bands = cv2.resize(planes, (width, min(height, _BANDS)), interpolation=cv2.INTER_AREA)
    lines = np.ascontiguousarray(bands.swapaxes(0, 1), np.float32).reshape(width, -1)
    lines = lines - lines.mean(axis=0)
    # The mixtures of lines that hold most of the edges say nearly as much as all of them.
    slopes = np.diff(lines, axis=0)
    mixed: Floats = lines @ np.linalg.eigh(slopes.T @ slopes)[1][:, -_LINES:]
    return mixed


class _Side(NamedTuple):
    axis: Axis
    misfit: float
    shifted: float

    @property
    def doubt(self) -> float:
        return (self.misfit + _ROUNDING) / (self.shifted + _ROUNDING)


def _rough_side(side: Floats, pitch: float, kernel: Kernel) -> _Side:
    tries = [Axis(pitch, pitch * step / _PHASES, len(side)) for step in range(_PHASES)]
    misfits = [axis.misfit(kernel, side) for axis in tries]
    return _Side(tries[int(np.argmin(misfits))], min(misfits), max(misfits))


def _joined(across: _Side, down: _Side, kernel: Kernel) -> Fit:
    return Fit(
        across.axis, down.axis, kernel, across.misfit + down.misfit, across.shifted + down.shifted
    )


def _rough(lines: _Lines, pitch: float, kernel: Kernel) -> Fit:
    across, down = (_rough_side(side, pitch, kernel) for side in lines)
    return _joined(across, down, kernel)


def _oblong(lines: _Lines) -> list[Fit]:
    """Cells with the best pitch of each side alone, if the two differ."""
    best = []
    for side in lines:
        guesses = [pitch for pitch in likely_pitches(side) if pitch <= len(side) / _LEAST_CELLS]
        tries = (
            _rough_side(side, pitch, kernel)
            for pitch in guesses[:_OBLONG_GUESSES]
            for kernel in (linear, flat)
        )
        if not (found := min(tries, key=_DOUBT, default=None)) or found.doubt > _OBLONG_DOUBT:
            return []
        best.append(found)
    shorter, longer = sorted(side.axis.pitch for side in best)
    is_oblong = _LEAST_OBLONG < longer / shorter < _MOST_OBLONG
    return [_joined(best[0], best[1], linear)] if is_oblong else []


def _refined(lines: _Lines, fit: Fit) -> Fit | None:
    axes = [
        _slide(axis, fit.kernel, side, _STEPS[:1])
        for axis, side in zip(fit[:2], lines, strict=True)
    ]
    misfits = {kernel: lines.misfit(kernel, *axes) for kernel in SMOOTHINGS}
    kernel = min(misfits, key=misfits.__getitem__)
    if (
        fit.kernel is between_rules
        and lines.misfit(between_rules, *axes) < _RULED * misfits[kernel]
    ):
        kernel = between_rules
    if lines.fit(axes[0], axes[1], kernel).doubt > _PROMISING:
        return None
    across, down = (
        _slide(axis, kernel, side, _STEPS) for axis, side in zip(axes, lines, strict=True)
    )
    return lines.fit(across, down, kernel)


def _slide(axis: Axis, kernel: Kernel, lines: Floats, steps: tuple[float, ...]) -> Axis:
    """Shift the cells, and stretch them about the middle, for as long as that helps."""
    best = axis.misfit(kernel, lines)
    for step in steps:
        for shift, stretch in ((step, 0), (-step, 0), (0, step), (0, -step)):
            for _ in range(_MOST_MOVES):
                scale, middle = 1 + 2 * stretch * axis.pitch / axis.length, axis.length / 2
                phase = middle + (axis.phase - middle) * scale + shift * axis.pitch
                moved = Axis(axis.pitch * scale, phase, axis.length)
                if (misfit := moved.misfit(kernel, lines)) >= best:
                    break
                axis, best = moved, misfit
    return axis
