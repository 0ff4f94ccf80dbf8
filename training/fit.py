"""Fits the field's models and the verdict to runs of the reader.

``python -m training.fit RUNS --output FOLDER``. It reports on the runs in held-out fonts.
"""

import argparse
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np
import torch

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import network
from nonoscan.vision.reader.field.sides import STEPS, Edge
from nonoscan.vision.reader.fitted import Features, Model, model
from nonoscan.vision.reader.verdict.features import edge_features
from nonoscan.vision.reader.verdict.judging import ALL_CHECKS, CAUSES, CHECKS, for_review
from training import runs
from training.lessons import IGNORE
from training.runs import Row
from training.small_models import Recipe, chances, fit, save

SIDE_MODELS = {
    "edge": Recipe(3, 64, 3000, 1.5e-4, 0.25),
    "mishap": Recipe(3, 32, 1500, 2e-4, 0.2),
}
NEARNESS, CAUSE = Recipe(2, 48, 2500, 2e-4, 0.2), Recipe(len(CAUSES), 32, 1500, 7e-4, 0.25)
CHECK = Recipe(2, 16, 1500, 2e-4, 0.1)
REVIEW = Recipe(2, 32, 1500, 1e-3, 0.5, adds_to=ALL_CHECKS)
NOT_REVIEWED = {
    "mean entropy", "greatest entropy", "unclear lines", "close rival", "blur", "digit size",
    "cell size", "cut", "field cut", "field covered", "edges wrong or lost",
}  # fmt: skip
"""With these, the review doubts real handwriting, and boards that are flush with the window."""
AGAINST = {
    "no-fluke": [
        "luck", "great luck", "repairs", "repair cost", "wrong way up", "close turn", "edges wrong",
        "unlike a field", "unusual sides", "mirrored", "bands", "text", "stacked", "close up",
        "one number each", "one number each, unusual side", "counts up", "facing coverage",
        "lines from the board", "empty lines", "lengths deduced", "unknown numbers", "drift",
        "mean entropy", "several solutions", "colour unexplained", "clues cut or covered",
        "one number each, others opposite", "one number each, sparse", "other numbers opposite",
        "fills disagree", "uneven lines", "uneven empty line", "clues off their lines",
        "pieces among counts",
    ],
    "right-edges": [
        "edges wrong", "edges wrong or lost", "luck", "empty lines", "repaired",
        "uneven empty line",
    ],
    "right-numbers": [
        "luck", "repaired", "repair cost", "dearest repair of plain print", "repairs by luck",
        "repairs in both directions", "close rival", "several solutions", "greatest entropy",
        "clues cut or covered", "lengths deduced", "unknown kept", "lone unknown kept",
        "rows and columns from the board", "bands", "fills disagree",
    ],
    "right-colours": [
        "in colour", "near shades", "palette imbalance", "in ink", "rarest colour",
        "colours seldom change", "colours spread", "repairs in colour", "luck in colour",
        "one colour finished", "one colour mostly finished", "more colours solve",
        "more shades solve", "colour unexplained", "shade unexplained", "fewer colours solve",
        "a finished colour solves", "finer palette", "finer even palette", "finer evident palette",
        "fills differ",
    ],
}  # fmt: skip
"""What can only speak against each check. A weight of the other sign would be an accident."""
FOR = {
    "no-fluke": ["proof", "proof as read", "fills agree", "crosses agree", "clues repeated"],
    "right-numbers": ["fills agree", "clues repeated", "proof of the repairs"],
    "right-colours": ["distinct colours", "fills wear a second colour"],
}
RARER_IN_LIFE = 0.3
"""Spoilt pictures are over-represented, so that there are enough to learn from."""
FEWER_MISPRINTS = 0.25
"""Rarer still. At the mixture's rate, most costly repairs would be misprints."""
MISPRINT_AS_CAUSE = 0.5
"""Their weight among the causes. A clue that lacks a number near the picture's edge was cut."""
WRONG_AS_SURE = 1.25
"""The weight of a wrong reading in the review. With 1, it trusts more of them than the checks."""
FAINT = 0.25
"""A sign of less than this shows nothing."""
NOT_LEADING = 0.15
"""The weight, for the cause, of a reading that would not be the one reported."""
BANDS = (0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 1)
Starts = Mapping[str, Model]
"""Models to go on from, by name."""


def _steps_as_seen(row: Row) -> list[int]:
    """Leaves out each line of the true field that has no clue, 0, rule or pattern to show it.

    Nobody could play such a board, so only our renderer draws it.
    """
    seen = []
    for signs, truth in zip(row["signs"], row["steps"], strict=True):
        line = STEPS[truth]
        if truth != IGNORE and line >= 0 and signs[f"unmarked {line}"] > 1 - FAINT:
            shown = signs[f"twins {line}"], signs[f"crossed {line}"], signs["rule usual"]
            truth = STEPS.index(line - 1) if max(shown) < FAINT else truth
        seen.append(truth)
    return seen


def _side_models(rows: Sequence[Row], starts: Starts) -> dict[str, Model]:
    models = {}
    for name, answers in (("edge", _steps_as_seen), ("mishap", itemgetter("mishaps"))):
        recipe = SIDE_MODELS[name]
        known = [
            (signs, truth, RARER_IN_LIFE if row["cause"] else 1)
            for row in rows
            for signs, truth in zip(row["signs"], answers(row), strict=True)
            if truth != IGNORE
        ]
        signs, truths, weights = zip(*known, strict=True)
        wanted = np.eye(recipe.answers)[[*truths]]
        models[name] = fit(recipe, signs, wanted, np.array(weights), starts.get(name))
    return models


def _weigh_sides(rows: Sequence[Row], models: dict[str, Model]) -> None:
    """Puts these models' answers into the verdict's features."""
    signs = [one for row in rows for one in row["signs"]]
    answers = zip(
        signs, *(chances(models[name], signs).tolist() for name in SIDE_MODELS), strict=True
    )
    edges = [Edge(own, dict(zip(STEPS, steps, strict=True)), rest) for own, steps, rest in answers]
    for index, row in enumerate(rows):
        row["features"] |= edge_features(edges[4 * index : 4 * index + 4])


def _both(chance: Floats) -> Floats:
    return np.column_stack([1 - chance, chance])


def _verdict_models(rows: Sequence[Row], starts: Starts) -> dict[str, Model]:
    features = [row["features"] for row in rows]
    weights = np.array([RARER_IN_LIFE if row["cause"] else 1 for row in rows])
    solved, passed = (np.array([one["solved"] for one in features]), _column(rows, "passed"))
    weights *= [_steps_as_seen(row) == row["steps"] for row in rows]
    nearness = _both(_column(rows, "nearness"))
    models = {"nearness": fit(NEARNESS, features, nearness, weights, starts.get("nearness"))}
    misprinted = _column(rows, "cause") == CAUSES.index("misprint")
    judged = weights * solved * np.where(misprinted, FEWER_MISPRINTS, 1)
    for index, name in enumerate(CHECKS):
        signs = dict.fromkeys(AGAINST[name], -1) | dict.fromkeys(FOR.get(name, []), 1)
        asked, passes = judged * (passed >= index), _both(1.0 * (passed > index))
        models[name] = fit(CHECK._replace(signs=signs), features, passes, asked, starts.get(name))
    right = passed == len(CHECKS)
    checked = [
        {key: one[key] for key in one.keys() - NOT_REVIEWED} for one in _checked(rows, models)
    ]
    judged *= np.where(right, 1, WRONG_AS_SURE)
    models["review"] = fit(REVIEW, checked, _both(1.0 * right), judged, starts.get("review"))
    doubtful = 1 - _chance(rows, models)
    weights *= doubtful * np.where(_column(rows, "leads"), 1, NOT_LEADING)
    weights *= np.where(misprinted, MISPRINT_AS_CAUSE, 1)
    causes = np.eye(len(CAUSES))[[row["cause"] for row in rows]]
    return models | {"cause": fit(CAUSE, features, causes, weights, starts.get("cause"))}


def _column(rows: Sequence[Row], key: str) -> Floats:
    return np.array([row[key] for row in rows], float)


def _checked(rows: Sequence[Row], models: dict[str, Model]) -> list[Features]:
    features = [row["features"] for row in rows]
    each = np.column_stack([chances(models[name], features)[:, 1] for name in CHECKS])
    return [
        for_review(own, dict(zip(CHECKS, checks, strict=True)))
        for own, checks in zip(features, each.tolist(), strict=True)
    ]


def _chance(rows: Sequence[Row], models: dict[str, Model]) -> Floats:
    checked = _checked(rows, models)
    right = chances(models["review"], checked, REVIEW.adds_to)[:, 1]
    right = np.minimum(right, chances(models["no-fluke"], checked)[:, 1])
    chance: Floats = right * [one["solved"] for one in checked]
    return chance


def fit_all(all_runs: list[list[Row]], starts: Starts) -> dict[str, Model]:
    """The verdict learns from the sides' answers on runs that those were not fitted to."""
    halves = [[row for run in all_runs[start::2] for row in run] for start in (0, 1)]
    for own, other in (halves, halves[::-1]):
        _weigh_sides(own, _side_models(other, starts))
    rows = [*halves[0], *halves[1]]
    return _side_models(rows, starts) | _verdict_models(rows, starts)


def calibration(all_runs: list[list[Row]], models: dict[str, Model]) -> str:
    """How often the likeliest reading of a run is right, at each chance."""
    rows = [row for run in all_runs for row in run]
    _weigh_sides(rows, models)
    judged = iter(zip(_chance(rows, models), _column(rows, "passed") == len(CHECKS), strict=True))
    best = np.array([max(next(judged) for _ in run) for run in all_runs if run])
    lines = [f"{len(all_runs)} runs"]
    for low, high in pairwise(BANDS):
        right = best[(best[:, 0] > low) & (best[:, 0] <= high), 1]
        lines.append(f"chance {low} to {high}: {right.sum():.0f} of {len(right)} right")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the runs")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--go-on", action="store_true", help="from the shipped models")
    args = parser.parse_args()
    torch.set_num_threads(1)
    shipped = {path.stem: model(path.stem) for path in network.MODELS.glob("*.json") if args.go_on}
    models = fit_all(runs.load(args.folder, "train"), shipped)
    for name, fitted in models.items():
        save(fitted, args.output / f"{name}.json")
    if held_out := runs.load(args.folder, "held-out"):
        print(calibration(held_out, models))


if __name__ == "__main__":
    main()
