"""Putting each result in its place: on stdout, in the one file, or in a file of its own."""

import os
from collections.abc import Sequence
from pathlib import Path

from nonoscan.api.storing import PICTURES, SHEETS
from nonoscan.cli.console import printable, write_stdout
from nonoscan.cli.inputs import Input, unused_name
from nonoscan.cli.outputs import Output, Protected, Target, as_bytes
from nonoscan.errors import InputError
from nonoscan.files import make_folder, write_whole

_PACK_SEPARATOR = b"====\n"
_PACK = ".nonpack"


class Delivery:
    """Takes the outputs in order. It refuses a target that can't hold them before work begins."""

    def __init__(self, target: Target, inputs: Sequence[Input], also_read: Sequence[Input]) -> None:
        self._target = target
        self._protected = Protected([*inputs, *also_read])
        self._taken = {source.stem.casefold() for source in inputs if target.is_folder}
        self._stream: list[bytes] = []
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
        if len(inputs) > 1 and not (self._is_stream or target.is_folder):
            raise InputError("several inputs need a file each; name a folder, as in -o results/")

    def put(self, output: Output, source: Input, part: int | None) -> Path | None:
        """Deliver puzzle ``part`` of an input. Returns its file, if the name had to be made up."""
        if not isinstance(output, str | bytes):
            numbering = {"puzzle": part} if part else {}
            output = _json_line({"file": source.name, **numbering, **output})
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
            write_whole(path, as_bytes(output))
            return None if as_expected else path
        self._streamed += 1
        return None

    def finish(self) -> None:
        if self._target.path and self._stream:
            write_whole(self._target.path, b"".join(self._stream))

    def _introduced(self, output: str | bytes, source: Input, part: int | None) -> str | bytes:
        """One of several results in a stream. In ``.non`` they make a pack that reads back."""
        name = printable(source.name).replace("\n", " ") + (f", puzzle {part}" if part else "")
        if self._target.format == "non":
            source_line = as_bytes(f'catalogue "{name}"\n')
            return _PACK_SEPARATOR * bool(self._streamed) + source_line + as_bytes(output)
        heading = "\n" * bool(self._streamed) + f"==> {name} <==\n"
        return heading + output if isinstance(output, str) else as_bytes(heading) + output

    def _own_file(self, path: Path, source: Input, part: int | None) -> tuple[Path, bool]:
        """A name that no other output has and that is no input, and whether it is the plain one."""
        if self._target.is_folder:
            folder, stem, extension = path, source.stem, self._target.extension
        else:
            folder, stem, extension = path.parent, path.stem, path.suffix
        self._taken.add(stem.casefold())
        name = stem if part in (None, 1) else unused_name(stem, self._taken)
        while folder / f"{name}{extension}" in self._protected:
            name = unused_name(stem, self._taken)
        usual = source.usual_stem if self._target.is_folder else stem
        return folder / f"{name}{extension}", name == usual


def _json_line(keys: dict[str, object]) -> str:
    import json

    return json.dumps(keys) + "\n"
