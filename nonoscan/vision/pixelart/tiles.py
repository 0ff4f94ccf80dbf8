"""The sprites of a sheet, which may be enlarged, and may have a margin and gaps between them."""

import numpy as np

from nonoscan.errors import InputError
from nonoscan.limits import MAX_TILES
from nonoscan.vision.arrays import Mask, Pixels
from nonoscan.vision.pixelart.cells import (
    crisp_cells,
    find_cells,
    is_native,
    plain_where_clear,
    recover_cells,
)
from nonoscan.vision.pixelart.chequer import find_chequer
from nonoscan.vision.pixelart.images import VISIBLE, busy, commonest, difference, rim
from nonoscan.vision.pixelart.recipe import Sprite

_MOST_CELLS = 2048
"""Along the side of an enlarged sheet."""
_WIDEST_GAP = 16
_AGREED = 0.9


def cut_tiles(sheet: Pixels, size: tuple[int, int]) -> list[Sprite | Pixels]:
    """Row by row, without the empty ones. A large, shaded tile is a picture and no sprite."""
    cells = _art_pixels(sheet)
    cells = np.where(cells[..., 3:] <= VISIBLE, np.uint8(0), cells)
    tiles = [cells[place] for place in places_in(cells, size)]
    ground = _ground(cells, tiles)
    return [Sprite(tile, ground) if is_native(tile) else tile for tile in tiles]


def places_in(cells: Pixels, size: tuple[int, int]) -> list[tuple[slice, slice]]:
    """The rows and columns of each tile that holds anything."""
    width, height = size
    drawn = difference(cells, commonest(cells.reshape(-1, 4))) > VISIBLE
    lefts = _starts(cells.swapaxes(0, 1), drawn.T, width)
    tops = _starts(cells, drawn, height)
    if not (lefts and tops):
        raise InputError(
            f"tiles of {width}x{height} don't fit this sheet of {cells.shape[1]}x{len(cells)} art "
            "pixels; give the size of one sprite, or --crop the sheet"
        )
    every = (np.s_[top : top + height, left : left + width] for top in tops for left in lefts)
    places = []
    for place in every:
        if busy(np.ascontiguousarray(cells[place])).any():
            places.append(place)
        if len(places) > MAX_TILES:
            raise InputError(
                f"the sheet has over {MAX_TILES} sprites of {width}x{height}; "
                "check their size, or --crop a part"
            )
    if not places:
        raise InputError(f"every tile of {width}x{height} is one colour; give a sprite's size")
    return places


def _art_pixels(sheet: Pixels) -> Pixels:
    sheet = plain_where_clear(sheet)
    if find_chequer(sheet) and (seen := recover_cells(sheet)) is not None:
        return seen
    exact = crisp_cells(sheet, _MOST_CELLS)
    if exact and min(exact.pitch) >= 2:
        return exact.pixels
    if (cells := find_cells(sheet)) is None:
        return sheet
    # A sprite may lose its margin, but the tiles are counted from the sheet's edge.
    left, top = (
        max(0, round(at / pitch - 0.5)) for at, pitch in zip(cells.first, cells.pitch, strict=True)
    )
    right = max(0, round(sheet.shape[1] / cells.pitch[0]) - left - cells.pixels.shape[1])
    bottom = max(0, round(len(sheet) / cells.pitch[1]) - top - len(cells.pixels))
    return cells.padded(sheet[0, 0], top, bottom, left, right).pixels


def _ground(cells: Pixels, tiles: list[Pixels]) -> Pixels:
    """The tiles' corners decide if they agree. Else the sheet's rim does, unless it is a frame."""
    corners = np.concatenate([tile[[0, 0, -1, -1], [0, -1, 0, -1]] for tile in tiles])
    inner, outer = commonest(corners), commonest(cells[rim(cells.shape, 1)])
    if np.mean(difference(corners[None], inner) <= VISIBLE) >= _AGREED:
        return inner
    is_used = np.mean([difference(tile, outer).min() <= VISIBLE for tile in tiles]) > 0.5
    return outer if is_used else inner


def _starts(cells: Pixels, drawn: Mask, side: int) -> range:
    """The first row of each tile. Margins and gaps are rows of one colour.

    Of the layouts that leave nothing else out, this takes the one that cuts through the fewest
    sprites, and then the plainest. One that cuts must at least come out even.
    """
    length = len(cells)
    used = np.flatnonzero(np.ptp(cells, axis=1).max(axis=1) > VISIBLE)
    joined = np.pad((drawn[1:] & drawn[:-1]).sum(axis=1), (1, 0))
    first = int(used[0]) if len(used) else 0
    layouts = []
    for gap in range(_WIDEST_GAP + 1):
        for margin in range(min(first, side + _WIDEST_GAP) + 1):
            starts = range(margin, length - side + 1, side + gap)
            if not starts or ((used - margin) % starts.step >= side).any():
                continue
            spare = length - starts[-1] - side
            is_even = spare in (0, margin, gap)
            cuts = 0 if gap else int(joined[starts[1:]].sum())
            if (used < length - spare).all() and (is_even or not cuts):
                layouts.append(((not is_even, cuts, gap, margin), starts))
    return min(layouts, key=lambda layout: layout[0])[1] if layouts else range(0)
