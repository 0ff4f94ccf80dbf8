"""What every decoder checks, and how each is kept quiet."""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from nonoscan.errors import InputError
from nonoscan.limits import MAX_IMAGE_SIDE, MAX_PIXELS

_STDERR = 2
_one_at_a_time = threading.Lock()


def too_large(size: str) -> InputError:
    limit = f"{MAX_PIXELS // 10**6} megapixels"
    return InputError(f"the image is {size}, and the limit is {limit}; scale it down")


def damaged(kind: str) -> InputError:
    return InputError(f"the {kind} file is damaged or cut short; save or download it again")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_large(f"{width}x{height}")
    if max(width, height) > MAX_IMAGE_SIDE:
        raise InputError(
            f"the image is {width}x{height}, and the limit is {MAX_IMAGE_SIDE} pixels a side; "
            "crop it to the puzzle"
        )
    if width < 1 or height < 1:
        raise InputError("the image has no pixels; use another one")


def check_page(page: int, pages: int) -> None:
    if page > pages:
        choice = "leave the page out" if pages == 1 else f"choose from 1 to {pages}"
        raise InputError(f"there is no page {page}; {choice}")


@contextmanager
def quiet_decoders() -> Iterator[None]:
    """Discard what libpng, libjpeg and libtiff write to stderr, which no setting turns off.

    The lock keeps two threads from restoring each other's stderr, and PDFium needs one anyway.
    """
    with _one_at_a_time, ExitStack() as undo:
        with suppress(OSError):  # A process may have no stderr.
            saved = os.dup(_STDERR)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, _STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, _STDERR)
        yield
