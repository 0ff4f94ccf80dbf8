"""A page as PNG: a picture of its PDF."""

import io
import math

from nonoscan.render.sheet.pdf import to_pdf
from nonoscan.render.sheet.shapes import Page

_POINTS_PER_INCH = 72
_LEAST_DPI = 200
_MOST_PIXELS = 35_000_000
"""A4 at 600 dpi."""
_LEGIBLE_PITCH = 32
"""Pixels across a cell. Large puzzles get a finer picture, to come as near to this as they can."""


def to_png(page: Page) -> bytes:
    return picture_of(to_pdf([page]).data, page)


def picture_of(pdf: bytes, page: Page) -> bytes:
    from nonoscan.vision.images.pdf import open_document

    wanted = math.ceil(_LEGIBLE_PITCH * _POINTS_PER_INCH / page.pitch)
    most = int(_POINTS_PER_INCH * math.sqrt(_MOST_PIXELS / (page.width * page.height)))
    dpi = min(max(wanted, _LEAST_DPI), most)
    output = io.BytesIO()
    with open_document(pdf) as document:
        image = document[0].render(scale=dpi / _POINTS_PER_INCH).to_pil()
        image.save(output, "PNG", dpi=(dpi, dpi))
    return output.getvalue()
