"""Whatever a caller hands in, opened: a path, bytes, an array, or what an earlier call gave."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from numbers import Real
from typing import IO, Any, TypeAlias, cast

from nonoscan import formats
from nonoscan.api.options import Content, Options, Parts
from nonoscan.errors import InputError, NonoscanError, NonoscanWarning, NoPuzzleError
from nonoscan.files import AnyPath, check_length, read_file, read_stream
from nonoscan.live.devices import Device
from nonoscan.puzzle import Marks, Puzzle
from nonoscan.vision.reader.records import Reading
from nonoscan.vision.signatures import image_kind, is_bitmap_of_cells, is_svg

ImageSource: TypeAlias = "AnyPath | IO[Any] | Content | Device"
"""A path, a stream, a file's bytes, an array of grey, RGB or RGBA pixels, or a screen."""
PuzzleSource: TypeAlias = "ImageSource | Puzzle | Reading"


@dataclass(frozen=True)
class Opened:
    """A puzzle, with its reading if it came from an image, or its file's warnings if not."""

    puzzle: Puzzle
    reading: Reading | None = None
    warnings: tuple[str, ...] = ()
    marks: Marks | None = None
    """The player's board, if the puzzle file is a saved game. An image's is in its reading."""
    pages: int = 1
    """How many puzzles the puzzle file holds."""

    def __iter__(self) -> Iterator[Any]:
        return iter((self.puzzle, self.reading, self.warnings))

    @property
    def cautions(self) -> tuple[str, ...]:
        """What a caller who gets no reading back must still be told."""
        if self.reading is None or self.reading.status != "doubtful":
            return self.warnings
        lines = ", ".join(dict.fromkeys(str(doubt.line) for doubt in self.reading.doubts))
        return (f"the reading is doubtful{lines and f' in {lines}'}; extract() gives the details",)


def name_of(source: object) -> str:
    """The path as it was given, or nothing for a source that has none."""
    is_path = isinstance(source, str | os.PathLike) and not _is_text(source)
    return os.fspath(cast("AnyPath", source)) if is_path else ""


def _is_text(source: object) -> bool:
    """Whether a string is a file's content, given by mistake for its name."""
    return isinstance(source, str) and "\n" in source and not os.path.lexists(source)


def content_of(source: ImageSource) -> Content:
    """A file's bytes, or the array as it is."""
    if isinstance(source, Device):
        return source.capture()
    if _is_text(source):
        raise InputError("a string is taken for a path; give a puzzle's text as text.encode()")
    if isinstance(source, str | os.PathLike):
        source = read_file(source)
    elif hasattr(source, "read"):
        source = read_stream(cast("IO[Any]", source))
    if isinstance(source, bytes | bytearray | memoryview):
        check_length(len(source))
        if not source:
            raise InputError("the input is empty; give an image or a puzzle file")
        return bytes(source)
    if not hasattr(source, "__array_interface__"):
        is_clues = isinstance(source, list | tuple | dict)
        raise InputError(
            f"can't read a value of type {type(source).__name__}; give a path, bytes or an array"
            + ", or make clues a Puzzle(rows, columns)" * is_clues
        )
    return cast("Content", source)


def is_image(content: Content) -> bool:
    if not isinstance(content, bytes):
        return True
    return is_svg(content) or (image_kind(content) is not None and not is_bitmap_of_cells(content))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any error with the file's name, unless it is there already."""
    try:
        yield
    except NonoscanError as error:
        error.args = (named(name, str(error)),)
        raise


def named(name: str, message: str) -> str:
    if not name or message.startswith((f"{name}:", f"{name},")):
        return message
    return f"{name}: {message}"


def open_puzzle(source: PuzzleSource, options: Options, *, name: str = "") -> Opened:
    """The puzzle in an image or a puzzle file. The content decides which it is, not the name."""
    if isinstance(source, Device):
        source = open_image(source, options)[0]
    if isinstance(source, Puzzle):
        return Opened(source)
    if isinstance(source, Reading):
        return Opened(source.puzzle, source)
    name = name or name_of(source)
    with naming(name):
        content = content_of(source)
        if isinstance(content, bytes) and not is_image(content):
            parsed = formats.parse(content, name=name, format=options.format, page=options.page)
            return Opened(parsed.puzzle, None, parsed.warnings, parsed.marks, parsed.pages)
        reading = open_image(content, options)[0]
    return Opened(reading.puzzle, reading)


def open_in_time(source: PuzzleSource, timeout: float | None) -> Opened:
    """``open_puzzle`` for a function whose only option for it is a caller's time limit."""
    check_timeout(timeout)
    return open_puzzle(source, Options(timeout=timeout))


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, Real) and timeout >= 0):
        raise InputError(f"the time limit can't be {timeout!r}; give seconds, or None for no limit")


def open_image(
    source: "ImageSource | Parts", options: Options, *, every: bool = False
) -> list[Reading]:
    """The largest whole puzzle in an image, and with ``every`` the others after it."""
    import_module("nonoscan.vision.images")  # It gives the cure if OpenCV is broken.
    from nonoscan.api.fixes import parse_fixes
    from nonoscan.api.review import reviewed

    if isinstance(source, Device):
        return source.read(lambda pixels: open_image(pixels, options, every=every))
    with naming(name_of(source)):
        content = source if isinstance(source, Parts) else content_of(source)
        first, *others = _read(content, options, every=every)

        def untyped() -> Reading:
            return _read(content, options._replace(fixes=(), debug=None), every=every)[0]

        first = reviewed(first, parse_fixes(options.fixes), untyped)
        return [first, *(reviewed(other, {}, untyped) for other in others)]


def _read(content: "Content | Parts", options: Options, *, every: bool) -> list[Reading]:
    from nonoscan.api.images import read_image
    from nonoscan.api.joined import read_parts

    if isinstance(content, Parts):
        return [read_parts(content, options)]
    return read_image(content, options, every=every)


def shows_a_puzzle(refusal: NoPuzzleError) -> bool:
    """Whether the image does hold one, which is cut off, covered or illegible."""
    return any(cause not in ("unclear", "other-puzzle") for cause, _ in refusal.causes)


def warn(messages: Iterable[str]) -> None:
    """Pass messages on to whoever called the public function that calls this."""
    for message in messages:
        warnings.warn(message, NonoscanWarning, stacklevel=3)
