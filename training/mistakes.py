"""Fits the model that tells a player's mistake from a misread mark.

``python -m training.mistakes --output FOLDER``. It reports on boards in held-out fonts.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch

from nonoscan.puzzle import CROSSED, EMPTY
from nonoscan.vision.reader.fitted import Features, Model
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.board import SURE_MISTAKE
from nonoscan.vision.reader.marks.cells import Cells, read_cells
from nonoscan.vision.reader.marks.mistakes import features_of
from scenes import playing
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from scenes.scene import Scene
from training.layout_lessons import as_located
from training.lessons import MARGIN
from training.small_models import Recipe, chances, fit, rows_of, save

RECIPE = Recipe(2, 32, 2000, 6e-4, 0.3)
ROOM = 4
"""Cells round the field that the layout network is shown."""
EXACT_LATTICE = 0.6
"""The share of boards whose lattice has no error, as on most screenshots."""


class Accused(NamedTuple):
    """The marks of one board that go against its solution, as they are read."""

    features: Sequence[Features]
    true: list[bool]


def read_on_its_field(scene: Scene, dice: Dice) -> Cells:
    lattice = scene.lattice(MARGIN) if dice.chance(EXACT_LATTICE) else as_located(scene, dice)
    spare, puzzle = MARGIN - ROOM, scene.puzzle
    near = lattice.part(spare, spare, lattice.rows - spare, lattice.columns - spare)
    field = Extent(ROOM, ROOM, ROOM + puzzle.height, ROOM + puzzle.width)
    layout = Layout(map_cells(Rectified(Sampler(scene.image), near)), field)
    solved = tuple(row.replace(EMPTY, CROSSED) for row in puzzle.goal or ())
    return read_cells(layout, puzzle.colors, solved)


def accused(cells: Cells, marks: str) -> Accused:
    rows = rows_of(features_of(cells)) if cells.wrong.any() else []
    return Accused(rows, (cells.letters == list(marks))[cells.wrong].tolist())


def gathered(browser: Chromium | None, boards: int, fonts: str) -> Iterator[Accused]:
    for at, scene in enumerate(in_play(browser, boards, fonts)):
        yield accused(read_on_its_field(scene, Dice(at)), "".join(scene.marks))


def fitted(boards: Iterable[Accused]) -> Model:
    """A board counts the same however many of its marks are wrong, as one accusation spoils it."""
    rows = [
        (features, true, 1 / len(board.true))
        for board in boards
        for features, true in zip(*board, strict=True)
    ]
    features, truths, weights = zip(*rows, strict=True)
    return fit(RECIPE, features, np.eye(2)[np.array(truths, int)], np.array(weights))


def outcomes(model: Model, boards: Iterable[Accused]) -> str:
    pairs = [
        (chances(model, one.features)[:, 1] >= SURE_MISTAKE, np.array(one.true))
        for one in boards
        if one.true
    ]
    found, seen = (
        sum((sure & true).any() for sure, true in pairs),
        sum(any(one[1]) for one in pairs),
    )
    blamed = sum((sure & ~true).any() for sure, true in pairs)
    misread = sum(not all(true) for _, true in pairs)
    return f"named in {found} of {seen} boards; blamed in {blamed} of {misread} with a false one"


def in_play(browser: Chromium | None, count: int, fonts: str) -> Iterator[Scene]:
    yield from (playing.with_mistakes(browser, seed, fonts) for seed in range(count))
    yield from (playing.first_move(seed, fonts) for seed in range(count // 4))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=8000)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with Chromium() as browser:
        save(model := fitted(gathered(browser, args.boards, "train")), args.output / "mistake.json")
        print(outcomes(model, gathered(browser, args.boards // 8, "held-out")))


if __name__ == "__main__":
    main()
