"""The flags that say where results go and in what format, and the writing of them."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from nonoscan import formats
from nonoscan.cli import console
from nonoscan.cli.inputs import Input, completes_files
from nonoscan.errors import InputError, OutputError
from nonoscan.files import write_whole

Formats = Mapping[str, tuple[str, ...]]
"""The formats that a command writes, each with its extensions. Of two that share an extension,
the first has it."""

Output = str | bytes | Mapping[str, object]
"""Text for people, a file's bytes, or the keys of a JSON object other than ``file``."""

PICTURES: Formats = {"png": (".png",), "jpeg": (".jpg", ".jpeg"), "webp": (".webp",)}
SHEETS: Formats = {"pdf": (".pdf",), "svg": (".svg",), "png": (".png",)}
_BINARY = {*PICTURES, "pdf", "gif"}


def puzzle_formats() -> Formats:
    """Every puzzle format, with the extensions that choose it."""
    owner = formats.for_extension
    return {
        name: tuple(sorted(record.extensions, key=lambda suffix: owner(suffix) != name))
        for name, record in sorted(
            formats.FORMATS.items(),
            key=lambda item: any(owner(suffix) != item[0] for suffix in item[1].extensions),
        )
    }


class Target(NamedTuple):
    """Where results go: a file, a folder, or stdout when ``path`` is None."""

    format: str
    extension: str
    path: Path | None
    is_folder: bool

    @property
    def color(self) -> bool:
        return self.path is None and console.stdout_takes_color()

    @property
    def unicode(self) -> bool:
        return self.path is not None or console.stdout_takes_unicode()


def add_output(parser: ArgumentParser, known: Formats, *, default: str) -> None:
    """``-o`` and ``--format``."""
    group = parser.add_argument_group("output")
    completes_files(
        group.add_argument(
            "-o",
            "--output",
            metavar="FILE",
            help="write to this file, in the format of its extension, or into a folder: DIR/",
        )
    )
    group.add_argument(
        "--format",
        choices=list(known),
        metavar="FORMAT",
        help=f"override the extension (default: {default}): {', '.join(known)}",
    )
    parser.set_defaults(output_formats=known, default_format=default)


def target_of(args: Namespace) -> Target:
    """What ``add_output`` was given, checked before any work is spent."""
    known: Formats = args.output_formats
    path = None if args.output in (None, "-") else Path(args.output)
    is_folder = path is not None and (args.output.endswith(("/", os.sep)) or os.path.isdir(path))  # noqa: PTH112
    name = args.format
    if name is None and path is not None and path.suffix and not is_folder:
        name = _format_for(path.suffix.lower(), known)
    name = name or args.default_format
    if path is None and name in _BINARY and console.is_terminal(sys.stdout):
        raise InputError(f"a terminal can't show {name.upper()}; add -o FILE")
    if path is not None and not is_folder and not os.path.isdir(path.parent):  # noqa: PTH112
        raise OutputError(f"can't write {path}: there is no folder {path.parent}; make it first")
    return Target(name, next(iter(known[name]), ".txt"), path, is_folder)


def _format_for(suffix: str, known: Formats) -> str:
    for name, extensions in known.items():
        if suffix in extensions:
            return name
    extensions = tuple(dict.fromkeys(each for listed in known.values() for each in listed))
    raise InputError(f"can't write {suffix} files; use {', '.join(extensions)}, or add --format")


class Protected:
    """The files that are being read, under whatever name or link they may be reached."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        places = (
            0 if each.kind == "stdin" else each.name
            for each in inputs
            if each.kind in ("file", "stdin")
        )
        self._identities = {_identity(place) for place in places} - {None}

    def __contains__(self, path: Path) -> bool:
        return _identity(path) in self._identities

    def check(self, path: Path) -> None:
        if path in self:
            raise OutputError(f"{path} is an input, and would be lost; choose another name")


def _identity(place: int | str | Path) -> tuple[int, int] | None:
    import stat

    try:
        details = os.stat(place)  # noqa: PTH116 (it may be a file descriptor)
    except (OSError, ValueError):
        return None
    return (details.st_dev, details.st_ino) if stat.S_ISREG(details.st_mode) else None


def write_file(path: str | Path, output: str | bytes, inputs: Iterable[Input]) -> None:
    """Write an extra file, such as a preview: whole or not at all, and never over an input."""
    Protected(inputs).check(Path(path))
    write_whole(path, as_bytes(output))


def as_bytes(output: str | bytes) -> bytes:
    return output if isinstance(output, bytes) else output.encode(errors="backslashreplace")
