"""Telling an image from a puzzle file by its first bytes. Plain text loads no image library."""

from contextlib import suppress
from importlib import import_module
from io import BytesIO

from nonoscan.limits import MAX_SIDE

_HEAD_BYTES = 1024
_PLUGINS = ("Png", "Jpeg", "Gif", "Bmp", "WebP", "Tiff", "Avif")
"""The formats that Pillow may open. Some of its others start outside programs."""


def image_kind(data: bytes) -> str | None:
    """Pillow's name for the file's format, or ``PDF``, or None if it is no image."""
    head = data[:_HEAD_BYTES]
    if _netpbm_header(head):
        return "PPM"
    # A title such as "BMW" would pass for a signature. No text has a zero.
    if b"\0" in head and (kind := _raster_kind(head)):
        return kind
    # Readers of PDF allow rubbish before the header. A title that names one has no << after it.
    if head.startswith(b"%PDF-") or (b"%PDF-" in head and b"<<" in data):
        return "PDF"
    return None


def is_svg(data: bytes) -> bool:
    if b"<" not in data[:_HEAD_BYTES] or b"svg" not in data:
        return False
    from xml.etree.ElementTree import ParseError, iterparse

    with suppress(ParseError, LookupError, ValueError):
        for _, root in iterparse(BytesIO(data.lstrip()), ["start"]):
            return bool(root.tag.rpartition("}")[2] == "svg")
    return False


def is_bitmap_of_cells(data: bytes) -> bool:
    """Whether this is a PBM that could be a puzzle's picture. A larger one is a scanned page."""
    header = _netpbm_header(data[:_HEAD_BYTES])
    return header is not None and header[0] == "1" and header[1] <= MAX_SIDE


def _raster_kind(head: bytes) -> str | None:
    from PIL import Image

    if head[4:8] == b"ftyp" and b"hei" in head[8:40]:  # Only the extra teaches Pillow this one.
        return "HEIF"
    for name in _PLUGINS:
        import_module(f"PIL.{name}ImagePlugin")
        _, accepts = Image.OPEN[name.upper()]
        if accepts and accepts(head):
            return name.upper()
    return None


def _netpbm_header(head: bytes) -> tuple[str, int] | None:
    """Pillow's mode, and the longer side."""
    if not (head.startswith(b"P") and head[1:2].isdigit()):
        return None
    from PIL.PpmImagePlugin import PpmImageFile

    with suppress(SyntaxError, ValueError), PpmImageFile(BytesIO(head)) as image:
        return image.mode, max(image.size)
    return None
