"""The flags that say where results go and in what format, and the writing of them."""

import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nonoscan.api.storing import PICTURES, format_for
from nonoscan.cli import console
from nonoscan.cli.inputs import Input, completes_files, may_give_several
from nonoscan.errors import InputError, OutputError
from nonoscan.files import is_directory
from nonoscan.formats import Written
from nonoscan.render.ascii import Terminal

if TYPE_CHECKING:
    from nonoscan.render.sheet.plan import Plan

Formats = Mapping[str, tuple[str, ...]]
"""The formats that a command writes, each with its extensions. Of two that share an extension,
the first has it."""

Output = str | bytes | Mapping[str, object]
"""Text for people, a file's bytes, or the keys of a JSON object other than ``file``."""

_BINARY = {*PICTURES, "pdf", "gif", "xlsx"}
# As a file, /dev/stdout would replace the log that stdout is being added to.
_STDOUT = (None, "-", "/dev/stdout")


class Target(NamedTuple):
    """Where results go: a file, a folder, or stdout when ``path`` is None."""

    format: str
    extension: str
    path: Path | None
    is_folder: bool
    booklet: "Plan | None" = None
    """Set where all the results make one PDF."""

    @property
    def terminal(self) -> Terminal:
        """What text for this target may use. A file gets UTF-8 with no colour."""
        if self.path is not None:
            return Terminal()
        return Terminal(console.stdout_takes_unicode(), console.stdout_color_bits())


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


def target_of(args: Namespace, *, several: bool = False) -> Target:
    """What ``add_output`` was given, checked before any work is spent.

    ``several`` says that there will be many results, where the inputs don't show that.
    """
    known: Formats = args.output_formats
    name = args.format or args.default_format
    path = None if args.output in _STDOUT else Path(args.output)
    is_folder = path is not None and _means_folder(args, several)
    if path is None:
        if name in _BINARY and console.is_terminal(sys.stdout):
            raise InputError(f"a terminal can't show {name.upper()}; add -o FILE")
    elif not is_folder:
        if path.suffix and not args.format:
            name = format_for(path.suffix, known)
        if not is_directory(path.parent):
            raise OutputError(
                f"can't write {path}: there is no folder {path.parent}; make it first"
            )
    return Target(name, next(iter(known[name]), ".txt"), path, is_folder)


def _means_folder(args: Namespace, several: bool) -> bool:
    if not (output := args.output):
        raise InputError("the output's name is empty; give a file or a folder after -o")
    bare = not Path(output).suffix and not os.path.lexists(output)
    return (
        output.endswith(("/", os.sep))
        or is_directory(output)
        or (bare and (several or may_give_several(args)))
    )


def warnings_of(written: Written) -> list[str]:
    return [f"warning: {warning}" for warning in written.warnings]


class Protected:
    """The files that are being read, under whatever name or link they may be reached."""

    def __init__(self, inputs: Iterable[Input]) -> None:
        places = (
            0 if each.kind == "stdin" else each.name
            for source in inputs
            for each in source.parts or [source]
            if each.kind in ("file", "stdin")
        )
        self._identities = {_identity(place) for place in places} - {None}

    def __contains__(self, path: Path) -> bool:
        return _identity(path) in self._identities

    def check(self, path: Path) -> None:
        if path in self:
            raise OutputError(f"{path} is an input, and would be lost; choose another name")


def _identity(place: int | str | Path) -> tuple[int, int] | None:
    try:
        details = os.stat(place)  # noqa: PTH116 (it may be a file descriptor)
    except (OSError, ValueError):
        return None
    return (details.st_dev, details.st_ino) if stat.S_ISREG(details.st_mode) else None


def as_bytes(output: str | bytes) -> bytes:
    return output if isinstance(output, bytes) else output.encode(errors="backslashreplace")
