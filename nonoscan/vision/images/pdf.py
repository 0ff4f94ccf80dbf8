"""Pages of a PDF, rendered by PDFium."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock

import numpy as np
import pypdfium2 as pdfium

from nonoscan.errors import InputError
from nonoscan.limits import MAX_PDF_PAGES
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images.checks import check_page, check_pixels, damaged

# A 70×70 puzzle with its clues fills A4 at about 2 mm a cell, which is 24 pixels at 300 dpi.
_PIXELS_PER_POINT = 300 / 72
# Bounds on the longer side: a figure cropped to a few centimetres needs more than 300 dpi, and
# a page beyond A3 is most often an image wrapped at one point for each pixel.
_FEWEST_PIXELS, _MOST_PIXELS = 1200, 5000
_one_at_a_time = RLock()
"""PDFium must never run in two threads at once, even on two documents."""


def count_pages(data: bytes | Path) -> int:
    with open_document(data) as document:
        return len(document)


def render_page(data: bytes | Path, number: int) -> Pixels:
    """The page as RGB, on white."""
    with open_document(data) as document:
        check_page(number, len(document))
        page = document[number - 1]
        for picture in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            check_pixels(*picture.get_px_size())
        longer = max(*page.get_size(), 1)
        pixels = min(max(longer * _PIXELS_PER_POINT, _FEWEST_PIXELS), _MOST_PIXELS)
        with closing(page.render(scale=pixels / longer, rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy()[..., :3], np.uint8, order="C")


@contextmanager
def open_document(data: bytes | Path) -> Iterator[pdfium.PdfDocument]:
    """From a path, PDFium reads only the parts that it needs."""
    try:
        with _one_at_a_time, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise InputError(
                    f"the PDF has {len(document)} pages, and the limit is {MAX_PDF_PAGES}; "
                    "save the page that you need as a file of its own"
                )
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("the PDF needs a password; save a copy without one") from None
        if error.err_code == pdfium.raw.FPDF_ERR_SECURITY:
            raise InputError(
                "the PDF is locked by a certificate or by copy protection; "
                "open it in its own reader, and take a screenshot of the puzzle"
            ) from None
        raise damaged("PDF") from None
