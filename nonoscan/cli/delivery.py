"""Putting each result in its place: on stdout, in the one file, or in a file of its own."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from nonoscan.api.storing import PICTURES, SHEETS
from nonoscan.cli.console import printable, write_stdout
from nonoscan.cli.inputs import Input, unused_name
from nonoscan.cli.outputs import Output, Protected, Target, as_bytes, warnings_of
from nonoscan.errors import InputError
from nonoscan.files import make_folder, write_whole

if TYPE_CHECKING:
    from nonoscan.render.sheet.entries import Entry

_PACK_SEPARATOR = b"====\n"
_PACK = ".nonpack"


class Delivery:
    """Takes the outputs in order. It refuses a target that can't hold them before work begins."""

    def __init__(self, target: Target, inputs: Sequence[Input], also_read: Sequence[Input]) -> None:
        self._target = target
        self._protected = Protected([*inputs, *also_read])
        self._taken = {source.stem.casefold() for source in inputs if target.is_folder}
        self._stream: list[bytes] = []
        self._entries: list[Entry] = []
        self._streamed = 0
        path, is_picture = target.path, target.format in PICTURES | SHEETS
        if path is None:
            self._is_stream = not is_picture
        elif target.is_folder:
            self._is_stream = False
            make_folder(path)
        else:
            is_pack = target.format == "non" and path.suffix == _PACK
            self._is_stream = is_pack or target.format == "json" or str(path) == os.devnull
            self._protected.check(path)
        is_one_book = path and inputs[0].book and len({each.name for each in inputs}) == 1
        if inputs[1:] and not (
            self._is_stream or target.is_folder or target.booklet or is_one_book
        ):
            raise InputError("several inputs need a file each; name a folder, as in -o results/")

    def put(self, output: "Output | Entry", source: Input, part: int | None) -> list[str]:
        """Deliver puzzle ``part`` of an input. Returns what to say about its file."""
        if isinstance(output, Mapping):
            page = {"page": source.page} if source.book else {}
            numbering = {"puzzle": part} if part else {}
            output = _json_line({"file": source.name, **page, **numbering, **output})
        elif not isinstance(output, str | bytes):
            self._entries.append(output)
            return []
        elif self._is_stream and (part or not source.alone):
            output = self._introduced(output, source, part)
        if self._target.path is None:
            if self._streamed and not self._is_stream:
                raise InputError("several puzzles need a file each; name a folder, as in -o out/")
            write_stdout(output)
        elif self._is_stream:
            self._stream.append(as_bytes(output))
        else:
            path, as_expected = self._own_file(self._target.path, source, part)
            is_the_one_named = path == self._target.path and not part
            said = _write(path, as_bytes(output), quietly=is_the_one_named)
            return said or ([] if as_expected else [f"written to {path}"])
        self._streamed += 1
        return []

    def finish(self) -> list[str]:
        """Write the file that holds all the results. Returns what to say about it."""
        path = self._target.path
        if self._target.booklet and self._entries:
            from nonoscan.api.booklets import bound

            written = bound(self._entries, self._target.booklet)
            if path is None:
                write_stdout(written.data)
            return warnings_of(written) + (_write(path, written.data) if path else [])
        if path and self._stream:
            return _write(path, b"".join(self._stream), quietly=len(self._stream) == 1)
        return []

    def _introduced(self, output: str | bytes, source: Input, part: int | None) -> str | bytes:
        """One of several results in a stream. In ``.non`` they make a pack that reads back."""
        name = printable(source.label).replace("\n", " ") + (f", puzzle {part}" if part else "")
        if self._target.format == "non":
            source_line = as_bytes(f'catalogue "{name}"\n')
            return _PACK_SEPARATOR * bool(self._streamed) + source_line + as_bytes(output)
        heading = "\n" * bool(self._streamed) + f"==> {name} <==\n"
        return heading + output if isinstance(output, str) else as_bytes(heading) + output

    def _own_file(self, path: Path, source: Input, part: int | None) -> tuple[Path, bool]:
        """A file that is no input and no other output, and whether it has the expected name."""
        if self._target.is_folder:
            folder, stem, extension = path, source.stem, self._target.extension
            usual = source.usual_stem
        else:
            folder, extension = path.parent, path.suffix
            usual = stem = path.stem + ("" if source.alone else source.page_suffix)
        self._taken.add(stem.casefold())
        if source.book and part:
            name, usual = unused_name(stem, self._taken, first=part), f"{usual}-{part}"
        else:
            name = stem if part in (None, 1) else unused_name(stem, self._taken)
        while folder / f"{name}{extension}" in self._protected:
            name = unused_name(stem, self._taken)
        return folder / f"{name}{extension}", name == usual


def _write(path: Path, data: bytes, *, quietly: bool = False) -> list[str]:
    was_there = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for a name too long)
    write_whole(path, data)
    return [f"replaced {path}"] if was_there and not quietly else []


def _json_line(keys: dict[str, object]) -> str:
    import json

    return json.dumps(keys) + "\n"
