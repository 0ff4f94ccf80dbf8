"""Rendered boards in play, read on their true field, for the small models of a player's marks."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
import torch

from nonoscan.puzzle import CROSSED, EMPTY, Marks, Puzzle
from nonoscan.vision.arrays import Ints
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.cells import Cells, appearance, read_cells, states_of
from nonoscan.vision.reader.marks.meanings import Appearance
from scenes import playing
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.scene import Scene
from training import lessons
from training.layout_lessons import as_located
from training.lessons import MARGIN

ROOM = 4
"""Cells round the field that the layout network is shown."""
EXACT_LATTICE = 0.6
"""The share of boards whose lattice has no error, as on most screenshots."""
Model = TypeVar("Model")


class Played(NamedTuple):
    shown: Appearance
    puzzle: Puzzle
    marks: str
    """The true ones, row after row."""
    dice: Dice

    @property
    def solved(self) -> Marks:
        return tuple(row.replace(EMPTY, CROSSED) for row in self.puzzle.goal or ())

    @property
    def solution(self) -> Ints:
        return states_of(np.array([*"".join(self.solved)]))

    def read(self) -> Cells:
        return read_cells(self.shown, self.puzzle.colors, self.solved)

    @property
    def states(self) -> Ints:
        """The true ones."""
        return states_of(np.array([*self.marks]))


def boards(browser: Chromium | None, count: int, fonts: str) -> Iterator[Played]:
    """So many from ``with_mistakes``, and the other kinds in proportion."""
    kinds: list[tuple[Callable[[int, str], Scene], int]] = [
        (partial(playing.with_mistakes, browser), count),
        (playing.by_habit, count * 3 // 4),
        (playing.with_a_cursor, count // 3),
        (playing.first_move, count // 4),
        (playing.in_a_spotlight, count // 6),
        (lessons.patterned_scene, count // 4),
    ]
    if browser:
        kinds.append((partial(lessons.wide_scene, browser), count // 32))
    for at, scene in enumerate(draw(seed, fonts) for draw, many in kinds for seed in range(many)):
        dice = Dice(at)
        yield Played(_seen(scene, dice), scene.puzzle, "".join(scene.marks), dice)


def _seen(scene: Scene, dice: Dice) -> Appearance:
    lattice = scene.lattice(MARGIN) if dice.chance(EXACT_LATTICE) else as_located(scene, dice)
    spare, puzzle = MARGIN - ROOM, scene.puzzle
    near = lattice.part(spare, spare, lattice.rows - spare, lattice.columns - spare)
    field = Extent(ROOM, ROOM, ROOM + puzzle.height, ROOM + puzzle.width)
    return appearance(Layout(map_cells(Rectified(Sampler(scene.image), near)), field))


def fit_and_report(
    description: str,
    fitted: Callable[[Iterable[Played]], Model],
    write: Callable[[Model, Path], None],
    outcomes: Callable[[Model, Iterable[Played]], str],
) -> None:
    """The command that fits a model, writes it to a folder, and tries it in held-out fonts."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--boards", type=int, default=6000)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with Chromium() as browser:
        write(model := fitted(boards(browser, args.boards, "train")), args.output)
        print(outcomes(model, boards(browser, args.boards // 8, "held-out")))
