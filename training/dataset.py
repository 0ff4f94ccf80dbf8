"""Renders examples into shards: ``python -m training.dataset FOLDER FIRST LAST``."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from nonoscan.vision.reader.geometry.sampling import Sampler
from scenes.dice import Dice
from training import lessons

SCENES_A_SHARD = 500
WINDOWS = 3
"""Layout examples from each scene."""


def render_shard(folder: Path, shard: int, fonts: str) -> None:
    tables: dict[str, list[tuple[np.ndarray, ...]]] = {"layout": [], "rows": [], "columns": []}
    for seed in range(shard * SCENES_A_SHARD, (shard + 1) * SCENES_A_SHARD):
        scene, dice = lessons.lesson_scene(seed, fonts), Dice(f"cuts {seed}")
        sampler = Sampler(scene.image)
        tables["layout"] += [lessons.layout_lesson(scene, dice) for _ in range(WINDOWS)]
        for lesson in lessons.strip_lessons(scene, sampler, dice):
            tables["rows" if lesson.picture.shape[1] == lessons.LENGTH else "columns"].append(
                lesson
            )
    for name, table in tables.items():
        for part, arrays in enumerate(zip(*table, strict=True)):
            np.save(folder / f"{fonts}-{name}-{shard:03}-{part}.npy", np.stack(arrays))


class Examples:
    """Every shard of one kind, mapped rather than loaded."""

    def __init__(self, folder: Path, fonts: str, name: str) -> None:
        self.shards = [
            [np.load(path, mmap_mode="r") for path in sorted(folder.glob(f"{first.stem[:-1]}*"))]
            for first in sorted(folder.glob(f"{fonts}-{name}-*-0.npy"))
        ]

    def batch(self, dice: Dice, size: int) -> list[np.ndarray]:
        picks = [
            (shard, dice.randrange(len(shard[0]))) for shard in dice.choices(self.shards, k=size)
        ]
        parts = range(len(self.shards[0]))
        return [np.stack([shard[part][index] for shard, index in picks]) for part in parts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--fonts", choices=["train", "held-out"], default="train")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(args.first, args.last + 1):
        render_shard(args.folder, shard, args.fonts)
        print(f"shard {shard}", flush=True)


if __name__ == "__main__":
    main()
