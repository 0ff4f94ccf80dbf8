"""Tables of examples on disk, compressed. A table is a few arrays, each with a row an example."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import zstandard
from numpy.lib import format as npy


def paths(folder: Path, fonts: str, name: str) -> list[Path]:
    return sorted(folder.glob(f"{fonts}-{name}-*.zst"))


def write(folder: Path, fonts: str, name: str, shard: int, parts: Sequence[np.ndarray]) -> None:
    unfinished = folder / f"{fonts}-{name}-{shard:04}.part"
    with zstandard.open(unfinished, "wb", zstandard.ZstdCompressor(level=1)) as file:
        for part in (np.array(len(parts)), *parts):
            npy.write_array(file, part)
    unfinished.replace(unfinished.with_suffix(".zst"))


def read(path: Path) -> list[np.ndarray]:
    with zstandard.open(path) as file:
        return [npy.read_array(file) for _ in range(npy.read_array(file))]
