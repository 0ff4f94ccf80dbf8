"""What a screen and a phone both offer: frames, and a pointer. This loads no numpy."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from nonoscan.errors import NoPuzzleError
from nonoscan.puzzle import Cell
from nonoscan.vision.reader.records import Geometry, Reading

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[slice, slice]
"""The rows and the columns of a part of a frame."""
Reader: TypeAlias = "Callable[[Pixels], list[Reading]]"


class Frame(NamedTuple):
    """What a device shows, and where that lies in the pointer's coordinates."""

    pixels: "Pixels"
    left: int = 0
    top: int = 0
    scale: float = 1
    """The pointer's units in one pixel: a half on a Retina screen."""

    def placed(self, reading: Reading) -> Reading:
        """A reading of these pixels, with its geometry in the pointer's coordinates."""

        def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
            return tuple((self.left + x * self.scale, self.top + y * self.scale) for x, y in points)

        corners, cells = reading.geometry
        return replace(reading, geometry=Geometry(moved(corners), tuple(map(moved, cells))))


class Click(NamedTuple):
    """A cell, counted from 0; the mark that it is to get; and where the pointer must be."""

    row: int
    column: int
    value: str
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.column)


class Pointer(Protocol):
    """A mouse, or a finger."""

    def position(self) -> Point | None:
        """Where it rests; None for a finger."""

    def move(self, point: Point) -> None: ...

    def click(self, click: Click) -> None:
        """Press and release where ``move`` has just gone: the right button for a cross."""


class Link(Protocol):
    """An open connection to a device."""

    def frame(self) -> Frame: ...

    def part(self, box: Box) -> "Pixels":
        """That part of the last frame, as it looks now."""

    def pointer(self) -> AbstractContextManager[Pointer]: ...

    def blind_spot(self) -> str:
        """A reason why a puzzle that the user sees may be missing from the frames, if any."""


def read_frame(link: Link, frame: Frame, reader: Reader) -> list[Reading]:
    """The readings in the frame's own pixels."""
    try:
        return reader(frame.pixels)
    except NoPuzzleError as error:
        if reason := link.blind_spot():
            error.args = (f"no puzzle found: {reason}",)
        raise
