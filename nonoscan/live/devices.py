"""The places where a game is played. Loading this module touches none, and loads no numpy."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nonoscan.errors import InputError
from nonoscan.live.link import Link, Reader, read_frame
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels


class Device(ABC):
    """A source whose picture is taken when it is read."""

    @abstractmethod
    def connect(self) -> AbstractContextManager[Link]: ...

    def capture(self) -> "Pixels":
        with self.connect() as link:
            return link.frame().pixels

    def read(self, reader: Reader) -> list[Reading]:
        """The puzzles that it shows now, with their geometry in the pointer's coordinates."""
        with self.connect() as link:
            frame = link.frame()
            return [frame.placed(reading) for reading in read_frame(link, frame, reader)]


@dataclass(frozen=True)
class Screen(Device):
    """All monitors, or the region ``(left, top, width, height)`` in the pointer's coordinates."""

    region: tuple[int, int, int, int] | None = None

    def __post_init__(self) -> None:
        match self.region:
            case None:
                return
            case (int(), int(), int(width), int(height)) if width > 0 and height > 0:
                return
        raise InputError(f"{self.region!r} is not a region; give (left, top, width, height)")

    def connect(self) -> AbstractContextManager[Link]:
        from nonoscan.live.screen import connect

        return connect(self.region)


@dataclass(frozen=True)
class Phone(Device):
    """An Android device, through the ``adb`` program. Of several, ``serial`` picks one."""

    serial: str | None = None

    def connect(self) -> AbstractContextManager[Link]:
        from nonoscan.live.adb import connect

        return connect(self.serial)
