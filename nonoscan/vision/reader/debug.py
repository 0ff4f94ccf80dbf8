"""Numbered pictures of each stage, for ``--debug``."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVarTuple

import cv2

from nonoscan.files import make_folder, write_whole
from nonoscan.vision.arrays import Pixels

Parts = TypeVarTuple("Parts")


class DebugPictures:
    """Writes ``01-input.png``, ``02-lattice.png`` and so on. With no folder it draws nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._count = 0

    def show(self, name: str, draw: Callable[[*Parts], Pixels], *parts: *Parts) -> None:
        if self._folder is None:
            return
        _, png = cv2.imencode(".png", cv2.cvtColor(draw(*parts), cv2.COLOR_RGB2BGR))
        self._save(self._folder, f"{name}.png", png.tobytes())

    def write(self, name: str, describe: Callable[[*Parts], str], *parts: *Parts) -> None:
        if self._folder is not None:
            self._save(self._folder, f"{name}.txt", describe(*parts).encode())

    def _save(self, folder: Path, name: str, content: bytes) -> None:
        self._count += 1
        make_folder(folder)
        write_whole(folder / f"{self._count:02}-{name}", content)
