"""Fits logistic models and small networks to named features."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from nonoscan.files import write_whole
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.fitted import Features, Model

BATCH, RATE, GENTLE_RATE = 1024, 0.01, 0.001
OUTLYING = 0.0005
"""The share of a feature's values that lie beyond each of its bounds."""
DIGITS = 4


class Recipe(NamedTuple):
    answers: int
    hidden: int
    """Units in the inner layer; 0 for a logistic model."""
    steps: int
    decay: float
    noise: float = 0
    """Added to each feature, in its standard deviations: real pictures are less tidy than ours."""
    signs: Mapping[str, int] | None = None
    """For two answers: its features, each with the one direction in which it may move the odds."""
    adds_to: str | None = None
    """For two answers: a feature with their log-odds so far. The model learns what to add."""


def table(rows: Sequence[Features], names: Sequence[str]) -> Floats:
    return np.array([[row[name] for name in names] for row in rows], float)


def rows_of(columns: Mapping[str, Floats]) -> list[Features]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def fit(
    recipe: Recipe, rows: Sequence[Features], truths: Floats, weights: Floats,
    start: Model | None = None,
) -> Model:  # fmt: skip
    names = list(recipe.signs or sorted(rows[0]))
    columns = dict(zip(names, table(rows, names).T, strict=True))
    return fit_table(recipe, columns, truths, weights, start)


def fit_table(
    recipe: Recipe, columns: Mapping[str, Floats], truths: Floats, weights: Floats,
    start: Model | None = None,
) -> Model:  # fmt: skip
    """``truths`` has a chance for each row and answer.

    From a ``start``, it goes on gently, and ends half way back, so that what that knew is kept.
    """
    names, values = [*columns], np.column_stack([*columns.values()])
    recipe = recipe._replace(hidden=len(start.layers[0][1])) if start and recipe.hidden else recipe
    bounds = np.quantile(values, [OUTLYING, 1 - OUTLYING], axis=0)
    if start:
        start = with_features(start, names, bounds)
        bounds = start.bounds
    values = values.clip(*bounds)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.05
    inputs, wanted = (torch.tensor(one).float() for one in ((values - mean) / spread, truths))
    torch.manual_seed(0)
    sizes = [len(names), *[recipe.hidden] * bool(recipe.hidden), recipe.answers - 1]
    layers = [nn.Linear(*sizes[at : at + 2]) for at in range(len(sizes) - 1)]
    shares = np.average(truths, axis=0, weights=weights) + 1e-3
    so_far = torch.tensor(columns[recipe.adds_to] if recipe.adds_to else 0 * weights).float()
    layers[-1].bias.data = torch.tensor(np.log(shares[1:] / shares[0])).float()
    layers[-1].bias.data *= not recipe.adds_to
    network = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    optimiser = torch.optim.Adam(network.parameters(), RATE)
    signs = _signs_of_weights(recipe)
    for layer, sign in zip(layers, signs, strict=False):
        layer.weight.data = layer.weight.data.abs() * sign / 2
    if start:
        (first, bias), *later = start.layers
        known = (first * spread[:, None], bias + mean @ first), *later
        for layer, (weight, biases) in zip(layers, known, strict=True):
            layer.weight.data, layer.bias.data = (
                torch.tensor(one).float() for one in (weight.T, biases)
            )
    rate = GENTLE_RATE if start else RATE
    picks = np.random.default_rng(0).choice(
        len(values), (recipe.steps, BATCH), p=weights / weights.sum()
    )
    for step, batch in enumerate(torch.tensor(picks)):
        optimiser.param_groups[0]["lr"] = rate * min(1, 2 * (1 - step / recipe.steps))
        noisy = inputs[batch] + recipe.noise * torch.randn(BATCH, len(names))
        logits = nn.functional.pad(network(noisy) + so_far[batch, None], (1, 0))
        loss = nn.functional.cross_entropy(logits, wanted[batch])
        optimiser.zero_grad()
        (loss + recipe.decay * sum(layer.weight.square().sum() for layer in layers)).backward()
        optimiser.step()
        for layer, sign in zip(layers, signs, strict=False):
            layer.weight.data *= layer.weight.data * sign >= 0
    fitted = [(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in layers]
    first, bias = fitted[0]
    fitted[0] = first / spread[:, None], bias - (mean / spread) @ first
    if start:
        fitted = [
            ((weight + old[0]) / 2, (biases + old[1]) / 2)
            for (weight, biases), old in zip(fitted, start.layers, strict=True)
        ]
    return Model(names, bounds, fitted)


def with_features(model: Model, names: list[str], bounds: Floats) -> Model:
    """A feature that is new to it has no weight yet, and these ``bounds``."""
    (first, bias), *later = model.layers
    weights, bounds = np.zeros((len(names), len(bias))), bounds.copy()
    for old, name in enumerate(model.features):
        if name in names:
            weights[names.index(name)] = first[old]
            bounds[:, names.index(name)] = model.bounds[:, old]
    return Model(names, bounds, [(weights, bias), *later])


def _signs_of_weights(recipe: Recipe) -> list[torch.Tensor]:
    """For each layer. One unit in four adds to the odds, and the others take away."""
    if not recipe.signs:
        return []
    features = torch.tensor([[*recipe.signs.values()]])
    units = torch.tensor([[-1 if unit % 4 else 1 for unit in range(recipe.hidden)]])
    return [units.T * features, units] if recipe.hidden else [features]


def chances(model: Model, rows: Sequence[Features], adds_to: str | None = None) -> Floats:
    so_far = table(rows, [adds_to]) if adds_to else 0
    logits = torch.tensor(model.logits(table(rows, model.features)) + so_far)
    answers: Floats = nn.functional.pad(logits, (1, 0)).softmax(1).numpy()
    return answers


def save(model: Model, path: Path) -> None:
    def listed(values: Floats) -> object:
        return values.astype(float).round(DIGITS).tolist()

    layers = [[listed(weights), listed(biases)] for weights, biases in model.layers]
    stored = {"features": model.features, "bounds": listed(model.bounds), "layers": layers}
    write_whole(path, json.dumps(stored, separators=(",", ":")).encode() + b"\n")
