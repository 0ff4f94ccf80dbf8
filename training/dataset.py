"""Renders examples into shards: ``python -m training.dataset FOLDER FIRST LAST``."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from nonoscan.vision.reader.geometry.sampling import Sampler
from scenes import playing
from scenes.browser import boards
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.scene import Scene
from scenes.typeset import boards as typeset
from training import centre_lessons, digit_lessons, layout_lessons, lessons, shards

SCENES_A_SHARD = 500
WINDOWS = 3
"""Examples from each scene, for the layout and for the centres."""
DRAWN: dict[str, Callable[[int, str], Scene]] = {
    "drawn": lessons.lesson_scene,
    "rare": lessons.rare_scene,
    "large": lessons.large_scene,
    "padded": lessons.padded_scene,
    "parted": lessons.parted_scene,
    "struck": lessons.struck_scene,
    "questioned": lessons.questioned_scene,
    "patterned": lessons.patterned_scene,
    "habit": playing.by_habit,
    "usual": lessons.usual_scene,
} | {program: partial(typeset.sheet, program) for program in typeset.PROGRAMS}
IN_A_BROWSER = {
    "browser": boards.lesson_scene,
    "hidden": lessons.hidden_scene,
    "deep": lessons.deep_scene,
    "begun": lessons.begun_scene,
    "wide": lessons.wide_scene,
}


def render_shard(
    folder: Path, shard: int, fonts: str, source: Callable[[int, str], Scene], *, wide: bool
) -> None:
    """``wide`` adds wide windows, which only large boards fill."""
    tables: dict[str, list[tuple[np.ndarray, ...]]] = defaultdict(list)
    for seed in range(shard * SCENES_A_SHARD, (shard + 1) * SCENES_A_SHARD):
        scene, dice = source(seed, fonts), Dice(f"cuts {seed}")
        sampler = Sampler(scene.image)
        if wide:
            tables["wide"] += [
                layout_lessons.layout_lesson(scene, dice, layout_lessons.WIDE_WINDOW) for _ in "ab"
            ]
        tables["layout"] += [layout_lessons.layout_lesson(scene, dice) for _ in range(WINDOWS)]
        for lesson in digit_lessons.strip_lessons(scene, sampler, dice):
            tables["rows" if lesson.picture.shape[1] == digit_lessons.LENGTH else "columns"].append(
                lesson
            )
        tables["centres"] += [centre_lessons.centre_lesson(scene, dice) for _ in range(WINDOWS)]
    for name, table in tables.items():
        shards.write(folder, fonts, name, shard, [*map(np.stack, zip(*table, strict=True))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--fonts", choices=["train", "held-out"], default="train")
    parser.add_argument("--source", choices=[*DRAWN, *IN_A_BROWSER], default="drawn")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        source = DRAWN.get(args.source) or partial(
            IN_A_BROWSER[args.source], stack.enter_context(Chromium())
        )
        for shard in range(args.first, args.last + 1):
            render_shard(args.folder, shard, args.fonts, source, wide=args.source == "wide")
            print(f"shard {shard}", flush=True)


if __name__ == "__main__":
    main()
