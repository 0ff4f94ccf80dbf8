"""What can be chosen about the way a picture becomes cells, and what comes of it."""

from dataclasses import dataclass
from numbers import Integral
from typing import Literal, NamedTuple

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import COLOR_LETTERS, Grid

Threshold = Literal["otsu", "sauvola"] | int


@dataclass(frozen=True)
class Recipe:
    """The keywords of ``nonoscan.make`` that have these names, checked."""

    size: tuple[int, int] | None = None
    colors: int | None = None
    threshold: Threshold = "otsu"
    invert: bool = False
    trim: bool = True
    usual_side: int = 30
    """With no ``size``, a picture gets as many cells as a square of this side."""

    def __post_init__(self) -> None:
        if self.size is not None and not _is_size(self.size):
            raise InputError(f"the size must be a width and a height, each from 1 to {MAX_SIDE}")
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


class Tracing(NamedTuple):
    """``firmness`` runs from 0, for a cell that was half covered, to 1."""

    grid: Grid
    colors: dict[str, str]
    background: str
    firmness: list[list[float]] | None = None
    notes: tuple[str, ...] = ()


def _is_size(size: object) -> bool:
    return (
        isinstance(size, tuple | list)
        and len(size) == 2
        and all(_is_within(side, 1, MAX_SIDE) for side in size)
    )


def _is_within(value: object, least: int, most: int) -> bool:
    return isinstance(value, Integral) and least <= int(value) <= most
