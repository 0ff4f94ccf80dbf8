"""The quick route, through OpenCV, for the PNG and JPEG files that screens and cameras give."""

import re
import struct

import cv2
import numpy as np

from nonoscan.vision.arrays import Pixels
from nonoscan.vision.load.checks import check_pixels, damaged

_PNG_HEADER = struct.Struct(">12x4sIIBB")
_PNG_CHUNK = struct.Struct(">I4s")
_PNG_SIGNATURE_BYTES, _PNG_CHECKSUM_BYTES = 8, 4
_PNG_GREY_ALPHA, _PNG_RGBA = 4, 6
# EXIF's orientation tag, in either byte order, with any value but "upright".
_TURNED = (
    rb"\x01\x12\x00\x03\x00\x00\x00\x01\x00[\x02-\x08]|\x12\x01\x03\x00\x01\x00\x00\x00[\x02-\x08]"
)

_JPEG_SEGMENT = struct.Struct(">BBHBHHB")
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_JPEG_SCAN = 0xDA
_JPEG_END = b"\xff\xd9"


def decode_plain(data: bytes, kind: str) -> Pixels | None:
    """RGB or RGBA, or None for a file that needs the general route."""
    try:
        if kind == "PNG":
            return _png(data)
        if kind == "JPEG":
            return _jpeg(data)
    except struct.error:
        raise damaged(kind) from None
    return None


def _png(data: bytes) -> Pixels | None:
    chunk, width, height, bits, color_type = _PNG_HEADER.unpack_from(data)
    if chunk != b"IHDR":
        return None
    check_pixels(width, height)
    head = data[: max(data.find(b"IDAT"), 0)]
    if bits > 8 or b"tRNS" in head or b"acTL" in head or re.search(_TURNED, head):
        return None
    if not _chunks_are_whole(data):
        return None
    if color_type not in (_PNG_GREY_ALPHA, _PNG_RGBA):
        return _decode(data, cv2.IMREAD_COLOR_RGB)
    pixels = _decode(data, cv2.IMREAD_UNCHANGED)
    if pixels is None or pixels.shape[2:] != (4,):
        return None
    cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA, pixels)
    return pixels


def _chunks_are_whole(data: bytes) -> bool:
    """OpenCV sets aside the length that a chunk declares, up to 4 GB, before it reads any."""
    offset = _PNG_SIGNATURE_BYTES
    while offset + _PNG_CHUNK.size <= len(data):
        length, name = _PNG_CHUNK.unpack_from(data, offset)
        offset += _PNG_CHUNK.size + length + _PNG_CHECKSUM_BYTES
        if name == b"IEND":
            break
    return offset <= len(data)


def _jpeg(data: bytes) -> Pixels | None:
    """Walk the segments up to the first scan, which skips the thumbnail's own frame and end."""
    offset, channels = 2, 0
    while True:
        prefix, marker, length, bits, height, width, count = _JPEG_SEGMENT.unpack_from(data, offset)
        if prefix != 0xFF or marker == 0xFF or length < 2:
            return None
        if marker == _JPEG_SCAN:
            break
        if marker in _JPEG_FRAMES and bits == 8:
            check_pixels(width, height)
            channels = count
        offset += 2 + length
    # OpenCV would paint the missing part of a cut file grey, and gets CMYK wrong.
    if channels not in (1, 3) or data.rfind(_JPEG_END) < offset:
        return None
    return _decode(data, cv2.IMREAD_COLOR_RGB)


def _decode(data: bytes, flags: int) -> Pixels | None:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    return None if pixels is None else np.asarray(pixels, np.uint8)
