"""Hints for a game as it is played."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from nonoscan.api.hinting import Lesson, check_level
from nonoscan.api.options import Options
from nonoscan.api.sources import Opened, check_timeout, open_image, warn
from nonoscan.errors import InputError, NonoscanError, NoPuzzleError
from nonoscan.live.devices import Device
from nonoscan.render.hint import WHY, Hint
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.live.following import Sight
    from nonoscan.vision.arrays import Pixels

__all__ = ["watch"]


def watch(
    device: Device, *, level: int = WHY, fix: Sequence[str] = (), timeout: float | None = 60
) -> Generator[Hint]:
    """A hint for the board on a ``Screen`` or a ``Phone``, and a new one whenever it changes.

    It never ends by itself: while no puzzle is in sight, it waits. A board that gets no hint
    gives a ``NonoscanWarning``. ``timeout`` is for each hint, and ``fix`` as in ``extract``.
    """
    check_level(level)
    check_timeout(timeout)
    if not isinstance(device, Device):
        raise InputError(f"can't watch a {type(device).__name__}; give a Screen or a Phone")
    return _hints(device, level, Options(timeout=timeout, fixes=fix))


def _hints(device: Device, level: int, options: Options) -> Generator[Hint]:
    with closing(sights(device, options)) as seen:
        for reading in filter(None, (sight.reading for sight in seen)):
            try:
                hint = Lesson(Opened(reading.puzzle, reading), None, options.timeout).first_hint(
                    level
                )
            except NonoscanError as error:
                warn([str(error)])
            else:
                yield hint


def sights(device: Device, options: Options) -> Generator["Sight"]:
    from nonoscan.api.images import read_marks_again
    from nonoscan.live.following import follow

    plain = options._replace(size=None, corners=None, fixes=())
    is_first = True

    def read(pixels: "Pixels") -> list[Reading]:
        """Corners and typed lines describe the first puzzle, and may not suit a later one."""
        nonlocal is_first
        if not is_first and plain != options:
            with suppress(NoPuzzleError):
                if (readings := open_image(pixels, plain))[0].status != "doubtful":
                    return readings
        try:
            readings = open_image(pixels, options)
        except InputError as error:
            if is_first:
                raise
            raise NoPuzzleError(str(error)) from error
        is_first = False
        return readings

    with device.connect() as link:
        yield from follow(link, read, read_marks_again)
