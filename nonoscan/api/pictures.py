"""The picture that a puzzle is to be made from: opened, cropped, and cut into its sprites."""

from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, TypeAlias, cast

from nonoscan import formats
from nonoscan.api.sources import ImageSource, content_of, is_image
from nonoscan.errors import InputError
from nonoscan.formats.decoding import unpack
from nonoscan.formats.registry import CREDITS
from nonoscan.limits import MAX_SIDE
from nonoscan.maker.making import colors_in
from nonoscan.puzzle import EMPTY, FILLED, GridLike, Puzzle, is_grid
from nonoscan.vision.pixelart.recipe import Sprite, is_size
from nonoscan.vision.signatures import is_svg

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

PictureSource: TypeAlias = "ImageSource | Puzzle | GridLike"
Picture: TypeAlias = "Pixels | Sprite | Puzzle"
"""RGBA pixels, a sprite from a sheet, or cells as a puzzle's goal."""
Crop: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height."""


def open_picture(
    source: PictureSource,
    *,
    name: str,
    format: str | None,
    page: int | None,
    crop: Crop | None = None,
) -> "Pixels | Puzzle":
    picture, scale = _opened(source, name, format, page)
    return picture if crop is None else _cropped(picture, crop, scale)


def tiles_of(sheet: "Pixels | Puzzle", size: tuple[int, int]) -> list[Picture]:
    """Row by row, without the empty ones."""
    if not is_size(size):
        raise InputError(f"a tile must have a width and a height, each from 1 to {MAX_SIDE}")
    import numpy as np

    from nonoscan.vision.pixelart.tiles import cut_tiles, places_in

    if not isinstance(sheet, Puzzle):
        return [*cut_tiles(sheet, size)]
    # To find the tiles, any colours do that are plainly different.
    inks = [EMPTY, *(sheet.colors or FILLED)]
    codes = np.array([[inks.index(cell) for cell in row] for row in sheet.goal or ()])
    cells = (codes[..., None] // 3 ** np.arange(4) % 3 * 127).astype(np.uint8)
    return [_part(sheet, *place) for place in places_in(cells, size)]


def _opened(
    source: PictureSource, name: str, format: str | None, page: int | None
) -> "tuple[Pixels | Puzzle, float]":
    """The picture, and how much larger it is than the user sees it."""
    if isinstance(source, Puzzle):
        if source.goal is None:
            raise InputError("the puzzle has no goal; give a picture, or solve the puzzle first")
        return source, 1
    if is_grid(source):
        return Puzzle.from_grid(cast("GridLike", source)), 1
    content = content_of(cast("ImageSource", source))
    if not isinstance(content, bytes) or (is_image(content) and not is_svg(content)):
        from nonoscan.vision.images import load_rgba

        return load_rgba(content, page=page), 1
    if not format and is_svg(text := unpack(content)):
        from nonoscan.vision.images.checks import check_page
        from nonoscan.vision.images.svg import render_svg

        check_page(page or 1, 1)
        return render_svg(text)
    return formats.parse_picture(content, name=name, format=format, page=page, characters=True), 1


def _cropped(picture: "Pixels | Puzzle", crop: Crop, scale: float) -> "Pixels | Puzzle":
    is_four = isinstance(crop, tuple | list) and len(crop) == 4
    if not (is_four and all(isinstance(each, Integral) for each in crop) and min(crop[2:]) > 0):
        raise InputError("a crop is four whole numbers: left, top, width and height")
    left, top, width, height = crop
    shape = (picture.height, picture.width) if isinstance(picture, Puzzle) else picture.shape
    high, wide = (round(side / scale) for side in shape[:2])
    if min(left, top) < 0 or left + width > wide or top + height > high:
        raise InputError(
            f"the crop {left},{top},{width},{height} reaches outside the picture, which is "
            f"{wide}x{high}; give X,Y,WIDTH,HEIGHT within it, from 0,0 at its top left"
        )
    rows, columns = (
        slice(int(start * scale), int(start * scale) + max(1, round(length * scale)))
        for start, length in ((top, height), (left, width))
    )
    if isinstance(picture, Puzzle):
        return _part(picture, rows, columns)
    return picture[rows, columns].copy()


def _part(picture: Puzzle, rows: slice, columns: slice) -> Puzzle:
    grid = tuple(row[columns] for row in (picture.goal or ())[rows])
    part = Puzzle.from_grid(
        grid, colors=colors_in(grid, picture.colors), background=picture.background
    )
    return replace(part, **{name: getattr(picture, name) for name in CREDITS})
