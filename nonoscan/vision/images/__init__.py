"""Image files and arrays to upright 8-bit pixels in sRGB.

Pillow opens images, and PDFium renders PDF pages. The size in the header is checked before
anything is decoded.
"""

from nonoscan.vision.images import opencv  # noqa: F401 (it must come before cv2)

# isort: split

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from nonoscan.errors import InputError
from nonoscan.files import check_length
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import raster
from nonoscan.vision.images.checks import check_page, check_pixels
from nonoscan.vision.images.pixels import eight_bit, on_legible_ground
from nonoscan.vision.signatures import image_kind, is_svg

__all__ = ["load_image", "load_rgba", "page_count"]


def load_image(data: bytes | NDArray[Any], *, page: int | None = None) -> Pixels:
    """The image as RGB, of shape (height, width, 3). ``page`` counts from 1.

    Transparent parts become white, unless the ink beside them would vanish on white.
    """
    pixels = _load(data, page or 1)
    if pixels.ndim == 2:
        return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB), np.uint8)
    return pixels if pixels.shape[2] == 3 else on_legible_ground(pixels)


def load_rgba(data: bytes | NDArray[Any], *, page: int | None = None) -> Pixels:
    """The image with its transparency, as RGBA of shape (height, width, 4)."""
    pixels = _load(data, page or 1)
    if pixels.shape[2:] == (4,):
        return pixels
    conversion = cv2.COLOR_GRAY2RGBA if pixels.ndim == 2 else cv2.COLOR_RGB2RGBA
    return np.asarray(cv2.cvtColor(pixels, conversion), np.uint8)


def page_count(data: bytes | NDArray[Any]) -> int:
    """How many pages a PDF or a TIFF has, or frames an animation. Any other image has one."""
    if not isinstance(data, bytes) or (kind := image_kind(data)) is None:
        return 1
    if kind == "PDF":
        from nonoscan.vision.images.pdf import count_pages

        return count_pages(data)
    return raster.count_frames(data, kind)


def _load(data: bytes | NDArray[Any], page: int) -> Pixels:
    """Grey, RGB or RGBA, whichever the source holds."""
    if isinstance(page, bool) or not isinstance(page, int) or page < 1:
        raise InputError(f"there is no page {page!r}; pages count from 1")
    if isinstance(data, bytes):
        check_length(len(data))
        return _decode(data, page)
    check_page(page, 1)
    return _from_array(data)


def _decode(data: bytes, page: int) -> Pixels:
    kind = image_kind(data)
    if kind is None and is_svg(data):
        from nonoscan.vision.images.svg import render_page as render_drawing

        check_page(page, 1)
        return render_drawing(data)
    if kind is None:
        raise InputError("this is not an image; use PNG, JPEG, WebP, HEIC, TIFF, BMP, GIF or PDF")
    if kind == "PDF":
        from nonoscan.vision.images.pdf import render_page

        return render_page(data, page)
    return raster.decode(data, kind, page)


def _from_array(source: Any) -> Pixels:
    if hasattr(source, "getpalette"):  # A Pillow image, whose array may be indices or CMYK.
        check_pixels(*source.size)
        return raster.pixels_of(source)
    array = np.asarray(source)
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or not 1 <= channels <= 4 or array.dtype.kind not in "buif":
        raise InputError(
            f"an array of {array.dtype} with shape {array.shape} is not an image; "
            "give numbers of shape (height, width), (height, width, 3) or (height, width, 4)"
        )
    check_pixels(array.shape[1], array.shape[0])
    if channels == 1:
        array = array.reshape(array.shape[:2])
    elif channels == 2:
        array = array[..., [0, 0, 0, 1]]
    # A copy, since a reading keeps its image and the caller may reuse the buffer.
    return np.array(eight_bit(array), order="C")
