"""Fits the model that says which cells are untouched, filled and crossed.

``python -m training.meanings --output FOLDER``. It reports on boards in held-out fonts.
"""

from collections.abc import Iterable

import numpy as np

from nonoscan.vision.arrays import Floats, Ints
from nonoscan.vision.reader.fitted import Model
from nonoscan.vision.reader.fitted import model as shipped
from nonoscan.vision.reader.marks.cells import SURE
from nonoscan.vision.reader.marks.meanings import features_of
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FILLED_CELL
from training.played import Played, fit_and_report
from training.small_models import Recipe, chances, fit_table, rows_of, save

RECIPE = Recipe(3, 64, 12_000, 5e-5, 0.15)
CELLS = 32
"""Of each board."""
SUSPECT = 10
"""How much more often a cell comes whose mark, to the layout network, goes against the solution."""


def lessons_of(board: Played) -> tuple[dict[str, Floats], Ints]:
    """Cells of rare looks come more often. Some solutions are unknown, or known in part."""
    shown, noise = board.shown, board.dice.arrays()
    share = noise.choice([0, noise.random(), 1], p=[0.12, 0.08, 0.8])
    solution = board.solution * (noise.random(len(board.marks)) < share)
    weights = np.empty(len(solution))
    for group in shown.looks.groups:
        weights[group] = len(group) ** -0.5
    weights *= 1 + SUSPECT * np.choose(solution, [0, *shown.seen.T[[CROSSED_CELL, FILLED_CELL]]])
    cells = noise.choice(len(weights), CELLS, p=weights / weights.sum())
    cells = cells[~shown.hidden[cells]]
    features = features_of(shown, solution)
    return {name: values[cells] for name, values in features.items()}, board.states[cells]


def fitted(boards: Iterable[Played]) -> Model:
    """It goes on from the shipped model, since fits from nothing differ on real boards."""
    tables, states = zip(*map(lessons_of, boards), strict=True)
    columns = {name: np.concatenate([one[name] for one in tables]) for name in sorted(tables[0])}
    truths = np.eye(RECIPE.answers)[np.concatenate(states)]
    return fit_table(RECIPE, columns, truths, np.ones(len(truths)), shipped("meaning"))


def outcomes(model: Model, boards: Iterable[Played]) -> str:
    counts = []
    for board in boards:
        visible = ~board.shown.hidden
        answers = chances(model, rows_of(features_of(board.shown, board.solution)))[visible]
        sure, wrong = answers.max(axis=1) >= SURE, answers.argmax(axis=1) != board.states[visible]
        counts.append([1, (sure & wrong).any(), len(sure), (sure & wrong).sum(), (~sure).sum()])
    seen, spoilt, cells, misread, unsure = np.sum(counts, axis=0)
    return f"misread on {spoilt} of {seen} boards; of {cells} cells {misread}, and {unsure} unsure"


if __name__ == "__main__":
    fit_and_report(__doc__, fitted, lambda one, to: save(one, to / "meaning.json"), outcomes)
