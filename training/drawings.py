"""Fits the model that tells a drawn cross or fill from a counter, a star or a pointer.

``python -m training.drawings --output FOLDER``. It reports on boards in held-out fonts.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from nonoscan.vision.reader.fitted import Features, Model
from nonoscan.vision.reader.marks.looks import FLAT
from nonoscan.vision.reader.marks.shapes import Shapes
from training.played import Played, fit_and_report
from training.small_models import Recipe, chances, fit, rows_of

RECIPE = Recipe(3, 64, 8000, 5e-5, 0.1)
MOST_LOOKS = 14
"""Of one board."""
Lesson = tuple[Features, int]


def lessons_of(board: Played) -> list[Lesson]:
    """One cell of each look that isn't plain, so that a stray thing counts as much as a mark."""
    looks, dice = board.shown.looks, board.dice
    cells = [group[dice.randrange(len(group))] for group in looks.groups]
    drawn = [cell for cell in cells if looks.spreads[cell] > FLAT / 2]
    if not (drawn := dice.sample(drawn, min(len(drawn), MOST_LOOKS))):
        return []
    states = board.states[drawn].tolist()
    return list(zip(rows_of(Shapes(looks.close_ups[drawn]).drawing), states, strict=True))


def fitted(boards: Iterable[Played]) -> Model:
    rows, states = zip(*chain.from_iterable(map(lessons_of, boards)), strict=True)
    return fit(RECIPE, rows, np.eye(RECIPE.answers)[[*states]], np.ones(len(rows)))


def outcomes(model: Model, boards: Iterable[Played]) -> str:
    rows, states = zip(*chain.from_iterable(map(lessons_of, boards)), strict=True)
    return f"{(chances(model, rows).argmax(axis=1) == states).sum()} of {len(rows)} cells right"


if __name__ == "__main__":
    fit_and_report(__doc__, "drawing", fitted, outcomes)
