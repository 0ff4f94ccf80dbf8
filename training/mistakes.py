"""Fits the model that tells a player's mistake from a misread mark.

``python -m training.mistakes --output FOLDER``. It reports on boards in held-out fonts.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from nonoscan.vision.reader.fitted import Features, Model
from nonoscan.vision.reader.fitted import model as shipped
from nonoscan.vision.reader.marks.board import SURE_MISTAKE
from nonoscan.vision.reader.marks.mistakes import features_of
from training.played import Played, fit_and_report
from training.small_models import Recipe, chances, fit, rows_of, save

RECIPE = Recipe(2, 32, 4000, 2e-4, 0.2)


class Accused(NamedTuple):
    """The marks of one board that go against its solution, as they are read."""

    features: Sequence[Features]
    true: list[bool]


def accused(board: Played) -> Accused:
    cells = board.read()
    rows = rows_of(features_of(cells)) if cells.wrong.any() else []
    return Accused(rows, (cells.letters == list(board.marks))[cells.wrong].tolist())


def fitted(boards: Iterable[Played]) -> Model:
    """A board counts the same however many of its marks are wrong, as one accusation spoils it.

    Few marks are misread, too few for one run to learn from, so it goes on from the shipped model.
    """
    rows = [
        (features, true, 1 / len(board.true))
        for board in map(accused, boards)
        for features, true in zip(*board, strict=True)
    ]
    features, truths, weights = zip(*rows, strict=True)
    answers = np.eye(2)[np.array(truths, int)]
    return fit(RECIPE, features, answers, np.array(weights), shipped("mistake"))


def outcomes(model: Model, boards: Iterable[Played]) -> str:
    pairs = [
        (chances(model, one.features)[:, 1] >= SURE_MISTAKE, np.array(one.true))
        for one in map(accused, boards)
        if one.true
    ]
    found, seen = (
        sum((sure & true).any() for sure, true in pairs),
        sum(any(one[1]) for one in pairs),
    )
    blamed = sum((sure & ~true).any() for sure, true in pairs)
    misread = sum(not all(true) for _, true in pairs)
    return f"named in {found} of {seen} boards; blamed in {blamed} of {misread} with a false one"


if __name__ == "__main__":
    fit_and_report(__doc__, fitted, lambda one, to: save(one, to / "mistake.json"), outcomes)
