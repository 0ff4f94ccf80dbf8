"""Values as people type them. Each function is a ``type`` for argparse."""

import math
import re
from argparse import ArgumentTypeError

from nonoscan.api.pages import Pages
from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE


def size(text: str) -> tuple[int, int]:
    """``WIDTHxHEIGHT`` in cells."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size; write WIDTHxHEIGHT, such as 20x15")
    width, height = int(match[1]), int(match[2])
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ArgumentTypeError(f"each side must have 1 to {MAX_SIDE} cells")
    return width, height


def side_or_size(text: str) -> int | tuple[int, int]:
    """The longer side, or ``WIDTHxHEIGHT``."""
    if text.strip().isdecimal():
        return size(f"{text}x1")[0]
    return size(text)


def corners(text: str) -> tuple[tuple[float, float], ...]:
    """Four points, with commas or spaces between the numbers."""
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,;()]+", text)]
    except ValueError:
        numbers = []
    if len(numbers) != 8:
        raise ArgumentTypeError("give four points, such as 80,60 480,60 480,460 80,460")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def region(text: str) -> tuple[int, int, int, int]:
    """Left, top, width and height, from ``X,Y,W,H`` or from X11's ``WxH+X+Y``."""
    match = re.fullmatch(r"(?P<x>-?\d+),(?P<y>-?\d+),(?P<w>\d+)[,x](?P<h>\d+)", text) or (
        re.fullmatch(r"(?P<w>\d+)x(?P<h>\d+)(?P<x>[-+]\d+)(?P<y>[-+]\d+)", text)
    )
    if not match or not int(match["w"]) or not int(match["h"]):
        raise ArgumentTypeError(f"{text!r} is not a region; write X,Y,WIDTH,HEIGHT in pixels")
    return int(match["x"]), int(match["y"]), int(match["w"]), int(match["h"])


def count(text: str) -> int:
    """A whole number from 1 up."""
    if not re.fullmatch(r"\d{1,9}", text) or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def pages(text: str) -> int | Pages:
    """One page's number, or ranges of pages."""
    if text.strip().isdecimal():
        return count(text.strip())
    try:
        return Pages.parse(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def text(typed: str) -> str:
    """Bytes that the locale couldn't decode are most likely UTF-8."""
    return typed.encode(errors="surrogateescape").decode(errors="replace")


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return value
