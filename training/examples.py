"""Draws batches from the shards, the hard examples more often than the easy ones.

A trained network has little to learn from most examples. Each is drawn by how hard it was the last
time, and weighs as much less as it is drawn more, so the network's chances stay true.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from nonoscan.vision.arrays import Floats
from scenes.dice import Dice

RAREST = 0.1
"""How often the easiest example is drawn, as a share of how often a hard or a new one is."""


class Batch(NamedTuple):
    parts: list[np.ndarray]
    weights: Floats
    places: list[tuple[str, int]]
    """The shard of each example, and its index there."""


class Examples:
    """Every shard of one kind, mapped rather than loaded."""

    def __init__(self, folder: Path, fonts: str, name: str) -> None:
        self._shards = {
            first.stem: [
                np.load(path, mmap_mode="r") for path in sorted(folder.glob(f"{first.stem[:-1]}*"))
            ]
            for first in sorted(folder.glob(f"{fonts}-{name}-*-0.npy"))
        }
        self.rates = {shard: [1.0] * len(parts[0]) for shard, parts in self._shards.items()}

    def batch(self, dice: Dice, size: int) -> Batch:
        shards = list(self._shards)
        places: list[tuple[str, int]] = []
        while len(places) < size:
            index = dice.randrange(len(self.rates[shard := dice.choice(shards)]))
            if dice.chance(self.rates[shard][index]):
                places.append((shard, index))
        parts = [
            np.stack([self._shards[shard][part][index] for shard, index in places])
            for part in range(len(self._shards[shards[0]]))
        ]
        weights = np.array([1 / self.rates[shard][index] for shard, index in places], np.float32)
        return Batch(parts, weights, places)

    def remember(self, batch: Batch, hardness: Floats) -> None:
        """``hardness`` is 1 or more for an example that should be drawn as often as any."""
        for (shard, index), own in zip(batch.places, hardness.tolist(), strict=True):
            self.rates[shard][index] = min(1, RAREST + own)
