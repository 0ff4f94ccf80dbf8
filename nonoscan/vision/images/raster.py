"""Image files, through Pillow: every format, bit depth and colour model."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from nonoscan.errors import InputError
from nonoscan.limits import MAX_PDF_PAGES
from nonoscan.quiet import without_warnings_from
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images.checks import check_page, check_pixels, damaged, too_large
from nonoscan.vision.images.pixels import bands, eight_bit
from nonoscan.vision.images.profiles import srgb_converter

_DEEP_MODES = ("I", "F", "I;16", "I;16B", "I;16L", "I;16N")
_PNG_HEADER_BYTES, _NO_PIXELS = 33, b"\0\0\0\0IDAT"
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"
_JPEG_FILLER = b"\xaa" * 64
_WHITE_IS_ZERO = 0

# Editors write megabytes of history into one chunk. The limit on all of them together stays.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY)


def decode(data: bytes, kind: str, page: int) -> Pixels:
    """Grey, RGB or RGBA. ``page`` picks a page of a TIFF, or a frame of an animation."""
    if kind != "JPEG" or data.rfind(_JPEG_END) > data.rfind(_JPEG_SCAN):
        return _decode(data, kind, page)
    # Given an end marker, libjpeg makes up whatever is missing. Nothing is, if bytes put before the
    # marker change no pixel.
    data = data.rstrip(b"\xff")
    pixels = _decode(data + _JPEG_END, kind, page)
    if not np.array_equal(pixels, _decode(data + _JPEG_FILLER + _JPEG_END, kind, page)):
        raise damaged(kind)
    return pixels


def count_frames(data: bytes, kind: str) -> int:
    with _opened(data, kind) as image:
        return _frames(image)


def pixels_of(image: Image.Image) -> Pixels:
    """In sRGB. It is converted band by band, so that a large photo is not held three times over."""
    if image.mode in _DEEP_MODES:
        grey = eight_bit(np.asarray(image))
        # Pillow heeds this tag only up to 8 bits.
        meaning = getattr(image, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation)
        return ~grey if meaning == _WHITE_IS_ZERO else grey
    mode = "RGBA" if image.has_transparency_data else "RGB"
    convert = srgb_converter(image, mode)
    pixels = np.empty((image.height, image.width, len(mode)), np.uint8)
    for band in bands(image.height, image.width):
        pixels[band] = np.asarray(convert(image.crop((0, band.start, image.width, band.stop))))
    return pixels


def _decode(data: bytes, kind: str, page: int) -> Pixels:
    with _opened(data, kind) as image:
        if page > 1:
            check_page(page, _frames(image))
            image.seek(page - 1)
        check_pixels(*image.size)
        image.load()
        try:
            ImageOps.exif_transpose(image, in_place=True)
        except MemoryError:
            raise
        except Exception:  # It turns the pixels first, and then trips over writing an odd tag back.
            pass
        return pixels_of(image)


def _frames(image: Image.Image) -> int:
    # A phone's JPEG may hold a depth or brightness map as a second picture.
    return 1 if image.format == "MPO" else min(getattr(image, "n_frames", 1), MAX_PDF_PAGES)


@contextmanager
def _opened(data: bytes, kind: str) -> Iterator[Image.Image]:
    if kind == "HEIF":
        _enable_heif()
    if kind == "TIFF":
        _prepare_tiff()
    try:
        with without_warnings_from("PIL"), Image.open(BytesIO(data), formats=[kind]) as image:
            yield image
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise too_large("too large") from None
    except Exception as error:  # Pillow's many decoders raise all kinds of error for a broken file.
        if "MAX_TEXT" in str(error):
            raise InputError(
                f"the PNG holds over {PngImagePlugin.MAX_TEXT_MEMORY >> 20} MB of text or profile; "
                "save it again without metadata"
            ) from None
        if kind == "PNG" and not data.endswith(_NO_PIXELS):
            # Pillow tells the size only when it meets pixel data, and too large is the worse fault.
            with _opened(data[:_PNG_HEADER_BYTES] + _NO_PIXELS, kind) as image:
                check_pixels(*image.size)
        raise damaged("Netpbm" if kind == "PPM" else kind) from None


@cache
def _prepare_tiff() -> None:
    import ctypes

    from PIL.TiffImagePlugin import MM, OPEN_INFO

    # Pillow knows 16-bit white-is-zero in only one byte order.
    OPEN_INFO.setdefault((MM, _WHITE_IS_ZERO, (1,), 1, (16,), ()), ("I;16B", "I;16B"))
    # Pillow turns libtiff's warnings off, but leaves it to print errors that it also raises.
    # On Windows, libtiff is part of Pillow's module and can't be reached.
    with suppress(OSError, AttributeError):
        ctypes.CDLL(import_module("PIL._imaging").__file__).TIFFSetErrorHandler(None)


def _enable_heif() -> None:
    try:
        import pillow_heif
    except ModuleNotFoundError:
        raise InputError(
            "reading HEIC needs the extra 'heic'; run: pip install pillow-heif"
        ) from None
    pillow_heif.register_heif_opener()
