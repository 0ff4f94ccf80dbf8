"""Random pictures of blobs. All sums are of whole numbers, so every machine draws the same."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nonoscan.puzzle import EMPTY, Grid

Heights = NDArray[np.int64]

_PEAK, _REACH = 64, 2.5
"""The blur's greatest weight, and how many of its radii it reaches."""
_LEAST_TIDIED_SIDE = 6
"""A smaller picture has no room for blobs, and needs its lone cells."""
_WOBBLE = 0.8
"""How far the border between two colours strays, in radii of the blur."""


class Blobs(NamedTuple):
    """``inks`` has the ink that each cell takes if it is filled. Higher cells are filled first."""

    grid: Grid
    inks: Grid
    heights: list[list[int]]


def draw_blobs(dice: Random, size: tuple[int, int], inks: str, blur: float, share: float) -> Blobs:
    """``blur`` is about a blob's radius in cells, and ``share`` that of the cells to fill."""
    heights = _hills(dice, size, blur)
    if min(size) >= _LEAST_TIDIED_SIDE:  # Levelling each line keeps it from being empty or full.
        heights -= heights.sum(axis=0) // len(heights)
        heights -= heights.sum(axis=1, keepdims=True) // size[0]
    filled = heights >= np.sort(heights, axis=None)[int((1 - share) * heights.size)]
    if min(size) >= _LEAST_TIDIED_SIDE:
        filled = _without_lone_cells(filled)
    letters = np.frombuffer(inks.encode(), np.uint8)[_regions(dice, filled, len(inks), blur)]
    return Blobs(_rows(np.where(filled, letters, ord(EMPTY))), _rows(letters), heights.tolist())


def _hills(dice: Random, size: tuple[int, int], blur: float) -> Heights:
    across, down = (_blurring(side, round(blur, 2)) for side in size)
    noise = np.frombuffer(dice.randbytes(down.shape[1] * across.shape[1]), np.int8)
    return np.asarray(down @ noise.reshape(down.shape[1], -1) @ across.T, np.int64)


@lru_cache(maxsize=256)
def _blurring(side: int, blur: float) -> NDArray[np.float64]:
    """The matrix that blurs a line, which is longer by the blur's reach at each end."""
    reach = math.ceil(_REACH * blur)
    away = np.arange(side + 2 * reach) - reach - np.arange(side)[:, None]
    return np.asarray(np.rint(_PEAK * np.exp(-0.5 * np.square(away / blur))))


def _without_lone_cells(filled: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A cell that is unlike all its neighbours at the sides becomes like them."""
    has_kin = np.zeros_like(filled)
    for cells, kin in ((filled, has_kin), (filled.T, has_kin.T)):
        alike = cells[1:] == cells[:-1]
        kin[1:] |= alike
        kin[:-1] |= alike
    return np.asarray(filled == has_kin)


def _regions(dice: Random, filled: NDArray[np.bool_], count: int, blur: float) -> Heights:
    """Some filled cells are given the colours in turn, and each cell takes that of the nearest."""
    if count == 1:
        return np.zeros(filled.shape, np.int64)
    places = np.argwhere(filled).tolist()
    patches = max(count, round(len(places) / (4 * blur) ** 2))
    centres = np.array(dice.sample(places, min(patches, len(places))))
    rows, columns = (np.array(axis) for axis in np.indices(filled.shape))
    for axis in (rows, columns):
        hills = _hills(dice, filled.shape[::-1], 2 * blur)
        axis += np.rint(2 * _WOBBLE * blur * hills / max(1, np.abs(hills).max())).astype(np.int64)
    away = np.square(rows[..., None] - centres[:, 0]) + np.square(
        columns[..., None] - centres[:, 1]
    )
    return np.asarray(away.argmin(axis=2) % count, np.int64)


def _rows(letters: NDArray[np.uint8]) -> Grid:
    text, width = letters.astype(np.uint8).tobytes().decode(), letters.shape[1]
    return tuple(text[start : start + width] for start in range(0, len(text), width))
