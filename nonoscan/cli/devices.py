"""The flags that stand in for an input: ``--screen``, ``--adb`` and ``--clipboard``."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from nonoscan.api.options import Content, Options
from nonoscan.api.sources import Opened, naming, open_image, open_puzzle
from nonoscan.cli import values
from nonoscan.errors import InputError
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.live.devices import Device

_WHOLE_SCREEN = ()


class Capture(NamedTuple):
    """An input that is taken when it is read: from a device, or else from the clipboard."""

    name: Literal["screen", "phone", "clipboard"]
    device: "Device | None" = None

    def content(self, *, image_only: bool = False) -> Content:
        if self.device:
            return self.device.capture()
        from nonoscan.live.clipboard import paste

        return paste(image_only=image_only)

    def readings(self, options: Options, *, every: bool = False) -> list[Reading]:
        """``open_image``, with a device's geometry in the pointer's coordinates."""
        reader = partial(open_image, options=options, every=every)
        return self.device.read(reader) if self.device else reader(self.content(image_only=True))

    def open(self, options: Options) -> Opened:
        """``open_puzzle``, likewise."""
        if not self.device:
            return open_puzzle(self.content(), options, name=self.name)
        with naming(self.name):
            reading = self.readings(options)[0]
        return Opened(reading.puzzle, reading)


def add_captures(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--screen",
        nargs="?",
        const=_WHOLE_SCREEN,
        type=values.region,
        metavar="X,Y,W,H",
        help="read what is on the screen, or in this region of it",
    )
    parser.add_argument(
        "--adb",
        nargs="?",
        const="",
        metavar="SERIAL",
        help="read the screen of an Android phone; of several, the one with this serial",
    )
    parser.add_argument(
        "--clipboard", action="store_true", help="read the copied file, puzzle or image"
    )


def capture_of(args: Namespace, *, named: bool = False) -> Capture | None:
    """What ``add_captures`` was given, if anything. ``named`` says that files were given too."""
    screen, serial = getattr(args, "screen", None), getattr(args, "adb", None)
    captures = [Capture("clipboard")] if getattr(args, "clipboard", False) else []
    if screen is not None or serial is not None:
        from nonoscan.live.devices import Phone, Screen

        captures += [] if screen is None else [Capture("screen", Screen(screen or None))]
        captures += [] if serial is None else [Capture("phone", Phone(serial or None))]
    if len(captures) + named > 1:
        raise InputError(
            "--screen, --adb and --clipboard stand in for the input; give just one of them"
        )
    return next(iter(captures), None)
