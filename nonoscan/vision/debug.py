"""Numbered pictures of each stage, for ``--debug``."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVarTuple

import cv2

from nonoscan.errors import OutputError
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
        self._count += 1
        _, png = cv2.imencode(".png", cv2.cvtColor(draw(*parts), cv2.COLOR_RGB2BGR))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / f"{self._count:02}-{name}.png").write_bytes(png.tobytes())
        except OSError as error:
            raise OutputError(
                f"can't write pictures to {self._folder}: {error.strerror}; choose another folder"
            ) from error
