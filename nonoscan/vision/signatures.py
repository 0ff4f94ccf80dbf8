"""Telling an image file by its first bytes. This loads no image library."""

import re

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    # "BM" alone could start a puzzle's title, so the length of the second header counts too.
    "BMP": rb"BM.{12}[\x0c-\x7c]\x00\x00\x00",
    "AVIF": rb"....ftyp(?:.{0,24})avi[fs]",
    "HEIF": rb"....ftyp(?:hei[cxms]|hev[cxms]|m[is]f1)",
    "PPM": rb"P[2356]\s+[#\d]",
    # Readers of PDF allow some rubbish before the header.
    "PDF": rb".{0,1000}?%PDF-\d",
}
_ANY = re.compile(
    b"|".join(b"(?P<%s>%s)" % (kind.encode(), start) for kind, start in _SIGNATURES.items()),
    re.DOTALL,
)


def image_kind(data: bytes) -> str | None:
    """Pillow's name for the file's format, or ``PDF``, or None if it is no image.

    PBM counts as no image: it is a text picture, with one pixel for each cell.
    """
    match = _ANY.match(data)
    return match.lastgroup if match else None
