"""Telling an image from a puzzle file by its first bytes. This loads no image library."""

import re

from nonoscan.limits import MAX_SIDE

_HEAD_BYTES = 1024
_PILLOW_NAMES = {
    "png": "PNG",
    "apng": "PNG",
    "jpg": "JPEG",
    "gif": "GIF",
    "webp": "WEBP",
    "tif": "TIFF",
    "bmp": "BMP",
    "avif": "AVIF",
    "heic": "HEIF",
}
_UNKNOWN_TO_FILETYPE = {
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
    b"ftypavis": "AVIF",
    **dict.fromkeys((b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1"), "HEIF"),
}
"""BigTIFF, sequences, and the 10-bit HEIF of cameras. A brand follows four bytes of length."""
_NETPBM = re.compile(rb"P([1-6])(?:\s|#.*+)++(\d{1,9}+)(?:\s|#.*+)++(\d{1,9}+)")
# Readers of PDF allow rubbish before the header. A title that mentions one has no object after it.
_PDF = re.compile(rb"%PDF-\d|.{1,1000}?%PDF-\d.{0,2000}?[\r\n]\s*+\d++\s++\d++\s++obj", re.DOTALL)
_SVG = re.compile(
    rb"(?:\xef\xbb\xbf|\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<(?:\w+:)?svg\b",
    re.DOTALL,
)


def is_svg(data: bytes) -> bool:
    return _SVG.match(data) is not None


def image_kind(data: bytes) -> str | None:
    """Pillow's name for the file's format, or ``PDF``, or None if it is no image."""
    head = data[:_HEAD_BYTES]
    if _NETPBM.match(head):
        return "PPM"
    # filetype would take a title such as "BMW" or "GIFT" for a signature. No text has a zero.
    if b"\0" in head:
        import filetype

        if (found := filetype.image_match(data)) is not None:
            return _PILLOW_NAMES.get(found.extension)
        if kind := _UNKNOWN_TO_FILETYPE.get(head[:4]) or _UNKNOWN_TO_FILETYPE.get(head[4:12]):
            return kind
    return "PDF" if b"%PDF-" in head and _PDF.match(data) else None


def is_bitmap_of_cells(data: bytes) -> bool:
    """Whether this is a PBM that could be a puzzle's picture. A larger one is a scanned page."""
    header = _NETPBM.match(data[:_HEAD_BYTES])
    return bool(header and header[1] in b"14" and max(map(int, header.group(2, 3))) <= MAX_SIDE)
