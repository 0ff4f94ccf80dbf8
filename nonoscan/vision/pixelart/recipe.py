"""What can be chosen about the way a picture becomes cells, and what comes of it."""

import math
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Literal, NamedTuple

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import COLOR_LETTERS, Grid

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

Threshold = Literal["otsu", "sauvola"] | int
Style = Literal["tones", "outline", "solid"]
STYLES: tuple[Style, ...] = ("tones", "outline", "solid")

_LONGEST = 5 / 3
"""However narrow a picture is, its length is at most this many usual sides."""


@dataclass(frozen=True)
class Recipe:
    """The keywords of ``nonoscan.make`` that have these names, checked."""

    size: int | tuple[int, int] | None = None
    colors: int | None = None
    threshold: Threshold = "otsu"
    invert: bool = False
    trim: bool = True
    fit: tuple[int, int] | None = None
    style: Style | None = None
    pad: int | None = None
    usual_side: int = 30
    """With no ``size``, a picture gets as many cells as a square of this side."""

    def __post_init__(self) -> None:
        if not (self.size is None or is_size(self.size) or _is_within(self.size, 1, MAX_SIDE)):
            raise InputError(
                f"the size must be one side, or a width and a height, each from 1 to {MAX_SIDE}"
            )
        if self.fit is not None and not is_size(self.fit):
            raise InputError(f"the box must be a width and a height, each from 1 to {MAX_SIDE}")
        if self.pad is not None and not _is_within(self.pad, 1, MAX_SIDE):
            raise InputError(f"can't pad to a multiple of {self.pad!r}; ask for 1 to {MAX_SIDE}")
        if self.size is not None and self.fit is not None:
            raise InputError("--size and --fit both choose the size; give one of them")
        if self.style not in (None, *STYLES):
            raise InputError(f"{self.style!r} is not a style; use: {', '.join(STYLES)}")
        if self.style and (self.in_color or self.threshold != "otsu"):
            other = "--colors" if self.in_color else "--threshold"
            raise InputError(f"--style and {other} both choose what is filled; give one of them")
        if self.colors is not None and not _is_within(self.colors, 1, len(COLOR_LETTERS)):
            raise InputError(
                f"can't keep {self.colors!r} colours; ask for 1 to {len(COLOR_LETTERS)}"
            )
        if self.threshold not in ("otsu", "sauvola") and not _is_within(self.threshold, 0, 255):
            raise InputError(
                f"{self.threshold!r} is not a threshold; use otsu, sauvola, or a grey from 0 to 255"
            )
        if self.in_color and (self.invert or self.threshold != "otsu"):
            raise InputError(
                "--threshold and --invert are for black and white; leave them out, or --colors"
            )

    @property
    def in_color(self) -> bool:
        return self.colors is not None and self.colors > 1

    @property
    def exact(self) -> tuple[int, int] | None:
        """The width and height, if the picture is to be stretched to them."""
        return (self.size[0], self.size[1]) if isinstance(self.size, tuple | list) else None

    @property
    def box(self) -> tuple[int, int] | None:
        """The most cells each way, if any size was chosen."""
        if self.size is None or isinstance(self.size, tuple | list):
            return self.exact or self.fit
        return self.size, self.size

    def size_for(self, width: int, height: int) -> tuple[int, int]:
        """The cells for a picture of this many pixels."""
        if self.exact:
            return self.exact
        if self.box:
            scale = min(self.box[0] / width, self.box[1] / height)
        else:
            longest = self.usual_side * _LONGEST / max(width, height)
            scale = min(self.usual_side / math.sqrt(width * height), longest, 1)
        return max(1, round(width * scale)), max(1, round(height * scale))


class Sprite(NamedTuple):
    """RGBA at one pixel a cell, and the ground of the sheet that it was cut from."""

    pixels: "Pixels"
    ground: "Pixels"


class Tracing(NamedTuple):
    """``firmness`` runs from 0, for a cell that was half covered, to 1."""

    grid: Grid
    colors: dict[str, str]
    background: str
    firmness: list[list[float]] | None = None
    notes: tuple[str, ...] = ()
    style: Style | None = None
    styles: "tuple[Tracing, ...]" = ()
    """The picture in each style, where there was a choice."""
    score: float = 0
    """How much of the picture this style holds."""
    is_exact: bool = False
    """Whether these are the very cells that someone drew."""


def is_size(size: object) -> bool:
    return (
        isinstance(size, tuple | list)
        and len(size) == 2
        and all(_is_within(side, 1, MAX_SIDE) for side in size)
    )


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, Integral) and least <= int(value) <= most
