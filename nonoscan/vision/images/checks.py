"""What every decoder checks."""

from nonoscan.errors import InputError
from nonoscan.limits import MAX_IMAGE_SIDE, MAX_PIXELS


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
