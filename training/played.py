"""Rendered boards in play, read on their true field, for the small models of a player's marks."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import cv2
import torch

from nonoscan.puzzle import CROSSED, EMPTY
from nonoscan.vision.reader.fitted import Model
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.cells import Cells, read_cells
from scenes import playing
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.scene import Scene
from training.layout_lessons import as_located
from training.lessons import MARGIN
from training.small_models import save

ROOM = 4
"""Cells round the field that the layout network is shown."""
EXACT_LATTICE = 0.6
"""The share of boards whose lattice has no error, as on most screenshots."""


class Played(NamedTuple):
    cells: Cells
    marks: str
    """The true ones, row after row."""
    dice: Dice


def boards(browser: Chromium | None, count: int, fonts: str) -> Iterator[Played]:
    scenes = chain(
        (playing.with_mistakes(browser, seed, fonts) for seed in range(count)),
        (playing.first_move(seed, fonts) for seed in range(count // 4)),
    )
    for at, scene in enumerate(scenes):
        dice = Dice(at)
        yield Played(_read(scene, dice), "".join(scene.marks), dice)


def _read(scene: Scene, dice: Dice) -> Cells:
    lattice = scene.lattice(MARGIN) if dice.chance(EXACT_LATTICE) else as_located(scene, dice)
    spare, puzzle = MARGIN - ROOM, scene.puzzle
    near = lattice.part(spare, spare, lattice.rows - spare, lattice.columns - spare)
    field = Extent(ROOM, ROOM, ROOM + puzzle.height, ROOM + puzzle.width)
    layout = Layout(map_cells(Rectified(Sampler(scene.image), near)), field)
    solved = tuple(row.replace(EMPTY, CROSSED) for row in puzzle.goal or ())
    return read_cells(layout, puzzle.colors, solved)


def fit_and_report(
    description: str,
    name: str,
    fitted: Callable[[Iterable[Played]], Model],
    outcomes: Callable[[Model, Iterable[Played]], str],
) -> None:
    """The command that fits the named model, and tries it on boards in held-out fonts."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--boards", type=int, default=8000)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with Chromium() as browser:
        save(model := fitted(boards(browser, args.boards, "train")), args.output / f"{name}.json")
        print(outcomes(model, boards(browser, args.boards // 8, "held-out")))
