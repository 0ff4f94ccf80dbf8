"""Fits the model that tells a drawn cross or fill from a counter, a star or a pointer.

``python -m training.drawings --output FOLDER``. It reports on boards in held-out fonts.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from nonoscan.puzzle import CROSSED, UNTOUCHED
from nonoscan.vision.reader.fitted import Features, Model
from nonoscan.vision.reader.marks.looks import FLAT, Looks
from nonoscan.vision.reader.marks.meanings import CROSSED_CELL, FILLED_CELL, UNTOUCHED_CELL
from nonoscan.vision.reader.marks.shapes import Shapes
from scenes.browser.chromium import Chromium
from scenes.dice import Dice
from training.mistakes import in_play, read_on_its_field
from training.small_models import Recipe, chances, fit, rows_of, save

RECIPE = Recipe(3, 64, 8000, 5e-5, 0.1)
MOST_LOOKS = 14
"""Of one board."""
STATES = {UNTOUCHED: UNTOUCHED_CELL, CROSSED: CROSSED_CELL}
Lesson = tuple[Features, int]


def lessons_of(looks: Looks, marks: str, dice: Dice) -> list[Lesson]:
    """One cell of each look that isn't plain, so that a stray thing counts as much as a mark."""
    cells = [group[dice.randrange(len(group))] for group in looks.groups]
    drawn = [cell for cell in cells if looks.spreads[cell] > FLAT / 2]
    if not (drawn := dice.sample(drawn, min(len(drawn), MOST_LOOKS))):
        return []
    states = [STATES.get(marks[cell], FILLED_CELL) for cell in drawn]
    return list(zip(rows_of(Shapes(looks.close_ups[drawn]).drawing), states, strict=True))


def gathered(browser: Chromium | None, boards: int, fonts: str) -> Iterator[Lesson]:
    for at, scene in enumerate(in_play(browser, boards, fonts)):
        looks = read_on_its_field(scene, dice := Dice(at)).looks
        yield from lessons_of(looks, "".join(scene.marks), dice)


def fitted(lessons: Iterable[Lesson]) -> Model:
    rows, states = zip(*lessons, strict=True)
    return fit(RECIPE, rows, np.eye(RECIPE.answers)[[*states]], np.ones(len(rows)))


def outcomes(model: Model, lessons: Iterable[Lesson]) -> str:
    rows, states = zip(*lessons, strict=True)
    return f"{(chances(model, rows).argmax(axis=1) == states).sum()} of {len(rows)} cells right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=8000)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    with Chromium() as browser:
        save(model := fitted(gathered(browser, args.boards, "train")), args.output / "drawing.json")
        print(outcomes(model, gathered(browser, args.boards // 8, "held-out")))


if __name__ == "__main__":
    main()
