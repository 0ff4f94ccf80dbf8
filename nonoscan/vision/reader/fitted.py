"""Runs the small models that were fitted to named features, which ship as ``models/*.json``."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import network

Features = Mapping[str, float]
Named = Iterator[tuple[str, SupportsFloat]]


class Model(NamedTuple):
    """With one layer it is a logistic model."""

    features: list[str]
    bounds: Floats
    """The least and the greatest value of each feature that it was fitted to."""
    layers: list[tuple[Floats, Floats]]
    """Weights and biases, with a ReLU between each two layers."""

    def logits(self, values: Floats) -> Floats:
        values = values.clip(*self.bounds)
        for weights, biases in self.layers[:-1]:
            values = np.maximum(values @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return values @ weights + biases


@cache
def model(name: str) -> Model:
    stored = json.loads((network.MODELS / f"{name}.json").read_bytes())
    layers = [(np.array(weights), np.array(biases)) for weights, biases in stored["layers"]]
    return Model(stored["features"], np.array(stored["bounds"]), layers)


def log_odds(chance: ArrayLike) -> Floats:
    """Never infinite."""
    odds: Floats = np.log(np.add(chance, 1e-4) / (1 + 1e-4 - np.minimum(chance, 1)))
    return odds


def chances_of_each(name: str, table: Mapping[str, Floats]) -> Floats:
    """For many cases at once, in shape (answers, cases)."""
    fitted = model(name)
    logits = fitted.logits(np.column_stack([table[one] for one in fitted.features]))
    return network.softmax(np.pad(logits.T, ((1, 0), (0, 0))), 0)


def chances(name: str, features: Features) -> list[float]:
    """Of each answer that the named model can give. Where there are two, the first is "no"."""
    fitted = model(name)
    logits = fitted.logits(np.array([features[one] for one in fitted.features], float))
    answers: list[float] = network.softmax(np.append(0, logits), 0).tolist()
    return answers
