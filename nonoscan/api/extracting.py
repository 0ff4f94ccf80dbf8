"""Reading the clues from an image."""

from collections.abc import Sequence
from typing import Literal

from nonoscan.api.options import Options
from nonoscan.api.sources import ImageSource, check_timeout, open_image
from nonoscan.files import AnyPath
from nonoscan.vision.reader.records import Reading


def extract(
    image: ImageSource,
    *,
    page: int | None = None,
    givens: bool = False,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    ocr: Literal["builtin", "tesseract"] = "builtin",
    debug: AnyPath | None = None,
    fix: Sequence[str] = (),
    timeout: float | None = None,
) -> Reading:
    """Read the largest whole puzzle in a path, a file's bytes, or an array of RGB pixels.

    ``page`` is the page of a PDF, from 1. ``givens`` takes the marks as part of the puzzle.
    ``size`` is ``(width, height)`` in cells, and ``corners`` are the field's four ``(x, y)``,
    clockwise from its top left; both are for a field that isn't found without them. ``debug`` is a
    folder for a picture of each stage. ``fix`` has lines to take as typed, like ``"row 13: 11"``.
    ``timeout`` is in seconds; a reading that it cuts short is doubtful, with the cause ``time``.

    A doubtful reading is returned like any other, so look at its ``status``. An image with no
    puzzle raises ``NoPuzzleError``.
    """
    check_timeout(timeout)
    options = Options(None, page, size, corners, ocr, debug, givens, fixes=fix, timeout=timeout)
    return open_image(image, options)[0]


def extract_all(
    image: ImageSource,
    *,
    page: int | None = None,
    givens: bool = False,
    ocr: Literal["builtin", "tesseract"] = "builtin",
    debug: AnyPath | None = None,
    timeout: float | None = None,
) -> list[Reading]:
    """Read every puzzle on the page, the largest first. The options are those of ``extract``."""
    check_timeout(timeout)
    options = Options(page=page, ocr=ocr, debug=debug, givens=givens)
    return open_image(image, options._replace(timeout=timeout), every=True)
