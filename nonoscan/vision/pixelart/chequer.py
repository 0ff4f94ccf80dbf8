"""The chequerboard that an editor draws where a picture is transparent."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.pixelart.axis import Cells
from nonoscan.vision.pixelart.images import VISIBLE, busy, commonest, difference, extent, rim

_LEAST_CONTRAST, _MOST_CONTRAST, _MOST_TINT = 6, 110, 30
"""Between the two colours, and between a colour's channels, out of 255. Black and white is art."""
_NOISE = 14
_RIM = 0.03
_LEAST_SHOWN, _LEAST_AGREEMENT = 0.35, 0.85
"""The share of the rim that has the two colours, and how much of that keeps to the pattern."""
_LEAST_SQUARES, _REGULAR = 4, 0.7
_LARGE_SQUARE, _FRAME, _LEAST_DRAWN = 16, 3, 0.03
"""Fewer squares will do if they have this many pixels a side, start within this many of the
corner, and have this share drawn over. A sprite of 32 cells may lie on just four."""
_DESKS, _LEAST_DESK, _LEAST_CANVAS, _SQUARED = 3, 0.05, 0.04, 0.9
"""So many colours may be an editor's desk, if they cover this share of the window. Its canvas
covers this share, and has this much of the rim of its box."""
_WRONG = 0.25
"""A cell is the subject's if this much of it has the wrong one of the board's colours."""


class Chequer(NamedTuple):
    """``flat`` is the picture with both colours made ``color``, so that only the subject has edges.

    The subject may have those colours too. ``either`` marks all such pixels, and ``agrees`` those
    that have the colour that the board would have there.
    """

    picture: Pixels
    flat: Pixels
    color: Pixels
    either: Mask
    agrees: Mask
    square: float

    def cut_out(self) -> Pixels:
        """For a picture with no cells. Where it has a board's colour, half the squares differ."""
        wrong = cv2.medianBlur((self.either & ~self.agrees).astype(np.uint8), 3)
        solid = cv2.morphologyEx(wrong, cv2.MORPH_CLOSE, np.ones((round(self.square) + 2,) * 2))
        return np.where((self.either & (solid == 0))[..., None], np.uint8(0), self.picture)

    def cut_cells(self, cells: Cells) -> Pixels:
        """For the cells of ``flat``: each with its true colour, or else transparent."""
        either = difference(cells.pixels, self.color) <= _NOISE
        is_wrong = cells.shares(self.either & ~self.agrees) > _WRONG
        clear = either & ~(is_wrong & (cells.shares(self.either) > 1 - _WRONG))
        own = cells.sample(self.picture)
        grey = own[..., 1].astype(int)
        # A cell within one square shows no pattern, so it goes with the cells beside it.
        seen = cv2.morphologyEx(self.picture[..., 1], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        is_plain = cells.shares(self.agrees & (seen >= _LEAST_CONTRAST)) == 0
        votes = np.zeros(clear.shape, int)
        for shift, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
            alike = np.abs(np.roll(grey, shift, axis) - grey) < _LEAST_CONTRAST
            votes += alike & np.roll(either & ~clear, shift, axis)
            votes -= 2 * (~alike & np.roll(clear, shift, axis))
        clear &= ~(is_plain & (votes > 0))
        pixels = np.where(either[..., None], own, cells.pixels)
        return np.where(clear[..., None], np.uint8(0), pixels)


def find_chequer(picture: Pixels) -> Chequer | None:
    """A plain margin round the board is cut off, and so are an editor's desk and tools."""
    if picture[..., 3].min() < 255:
        return None
    return next(filter(None, map(_filling, _canvases(picture))), None)


def _canvases(picture: Pixels) -> Iterator[Pixels]:
    """All of it; all but a margin; and the largest rectangle that lies on each broad colour."""
    yield picture
    on_margin = busy(picture)
    inside = picture[_largest_rectangle(on_margin) or extent(on_margin)]
    if inside.shape != picture.shape:
        yield inside
    unexplained = np.ones(picture.shape[:2], bool)
    for _ in range(_DESKS):
        if unexplained.mean() < _LEAST_DESK:
            return
        on_desk = difference(picture, commonest(_some(picture, unexplained))) > VISIBLE
        unexplained &= on_desk
        if 1 - on_desk.mean() >= _LEAST_DESK and (box := _largest_rectangle(on_desk)):
            yield picture[box]


def _largest_rectangle(mask: Mask) -> tuple[slice, slice] | None:
    """The box of the largest piece that is clear of the picture's edge, if it is a rectangle."""
    figures = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2][1:].astype(int)
    corners, sizes = figures[:, :2], figures[:, 2:4]
    is_clear = ((corners > 0) & (corners + sizes < mask.shape[::-1])).all(axis=1)
    areas = sizes.prod(axis=1) * is_clear
    if areas.max(initial=0) < _LEAST_CANVAS * mask.size:
        return None
    left, top, width, height = figures[areas.argmax(), :4].tolist()
    box = np.s_[top : top + height, left : left + width]
    return box if mask[box][rim((height, width), 1)].mean() >= _SQUARED else None


def _some(picture: Pixels, mask: Mask) -> Pixels:
    """Enough of the masked pixels to tell their commonest colour."""
    return picture.reshape(-1, 4)[np.flatnonzero(mask)[::7]]


def _filling(picture: Pixels) -> Chequer | None:
    edge = rim(picture.shape, 1 + round(_RIM * min(picture.shape[:2])))
    if (colors := _two_colors(picture[edge])) is None:
        return None
    first, second = (difference(picture, color).astype(np.int16) for color in colors)
    contrast = int(difference(colors[0][None, None], colors[1])[0, 0])
    either = first + second <= contrast + 2 * _NOISE
    if np.mean(either[edge]) < _LEAST_SHOWN:
        return None
    # Brightness survives JPEG better than colour does.
    middle = cv2.cvtColor(np.array([colors]), cv2.COLOR_RGBA2GRAY).mean()
    signs = np.sign(cv2.cvtColor(picture, cv2.COLOR_RGBA2GRAY) - np.float32(middle)) * either
    # The board is the product of one pattern across and one down. The busiest row starts them off.
    across = signs[np.argmax((signs[:, 1:] * signs[:, :-1] < 0).sum(axis=1))]
    for _ in range(3):
        down = np.sign(signs @ across)
        across = np.sign(down @ signs)
    agrees = signs * np.outer(down, across) > 0
    wide, high = _square(across), _square(down)
    if not (wide and high) and np.mean(~either) >= _LEAST_DRAWN:
        wide, high = _large_square(across), _large_square(down)
    if not wide or abs(wide - high) > 1 or np.mean(agrees[edge & either]) < _LEAST_AGREEMENT:
        return None
    flat = np.where(either[..., None], colors[0], picture)
    return Chequer(picture, flat, colors[0], either, agrees, wide)


def _two_colors(pixels: Pixels) -> tuple[Pixels, Pixels] | None:
    greys = pixels[np.ptp(pixels[:, :3], axis=1) <= _MOST_TINT]
    if len(greys) < _LEAST_SHOWN * len(pixels):
        return None
    first = commonest(greys)
    away = difference(greys[None], first)[0]
    others = greys[(away >= _LEAST_CONTRAST) & (away <= _MOST_CONTRAST)]
    return (first, commonest(others)) if 4 * len(others) > np.sum(away < _LEAST_CONTRAST) else None


def _square(signs: Floats) -> float:
    """The usual length of a run, or 0 if the runs are few or uneven."""
    runs = np.diff(np.flatnonzero(np.diff(signs > 0)))
    if len(runs) < _LEAST_SQUARES - 1:
        return 0
    usual = float(np.median(runs))
    return usual if np.mean(np.abs(runs - usual) <= min(1, usual / 3)) >= _REGULAR else 0


def _large_square(signs: Floats) -> float:
    """The length of the first run, if the others are as long, but for a shorter last one."""
    shown = np.flatnonzero(signs)
    turns = shown[1:][np.diff(signs[shown]) != 0]
    if not len(turns) or shown[0] > _FRAME:
        return 0
    *runs, last = np.diff([shown[0], *turns, shown[-1] + 1]).tolist()
    is_even = max(*runs, last) <= min(runs) + 1
    return float(runs[0]) if is_even and runs[0] >= _LARGE_SQUARE else 0
