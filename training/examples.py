"""Draws batches from the shards, the hard examples more often than the easy ones.

A trained network has little to learn from most examples. Each is drawn by how hard it was the last
time, and weighs as much less as it is drawn more, so the network's chances stay true.
"""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from scenes.dice import Dice
from training import shards

RAREST = 0.1
"""How often the easiest example is drawn, as a share of how often a hard or a new one is."""
TURN = 2
"""Another shard comes in whenever so many times its examples have been drawn."""


class Batch(NamedTuple):
    parts: list[Tensor]
    weights: Tensor
    places: Tensor


class Examples:
    """The shards of one kind. All are held, or they take turns in ``room`` bytes.

    Shards that are rendered meanwhile are the next to come in.
    """

    def __init__(
        self, folder: Path, fonts: str, name: str, room: float | None = None, device: str = "cpu"
    ) -> None:
        self._kind = folder, fonts, name
        self._waiting = deque(path.name for path in shards.paths(*self._kind))
        first = shards.read(folder / self._waiting[0])
        if room:  # In the order of their names, a run would end on a few sources alone.
            Dice("turns").shuffle(self._waiting)
        self._size = len(first[0])
        fitting = room // sum(part.nbytes for part in first) if room else len(self._waiting)
        rows = max(int(fitting), 1) * self._size
        self._parts = [
            torch.empty(rows, *part.shape[1:], dtype=torch.from_numpy(part).dtype, device=device)
            for part in first
        ]
        self._rates = torch.zeros(rows, device=device)
        self._held: deque[tuple[str, int]] = deque()
        """Each shard in memory with its first row, in the order in which they came."""
        self._known_rates: dict[str, Tensor] = {}
        self._reader, self._drawn = ThreadPoolExecutor(1), 0
        self._ahead: dict[str, Future[list[np.ndarray]]] = {}
        self.generator = torch.Generator(device).manual_seed(0)
        while self._waiting and self._has_room:
            self._take_next()

    def batch(self, size: int) -> Batch:
        self._drawn += size
        if self._drawn > (1 if self._has_room else TURN) * self._size:
            self._drawn = 0
            self._take_next()
        sums = self._rates.cumsum(0, dtype=torch.float64)
        shares = 1 - sums.new_empty(size).uniform_(generator=self.generator)
        places = torch.searchsorted(sums, shares * sums[-1])
        return Batch([part[places] for part in self._parts], 1 / self._rates[places], places)

    def remember(self, batch: Batch, hardness: Tensor) -> None:
        """``hardness`` is 1 or more for an example that should be drawn as often as any."""
        self._rates[batch.places] = (RAREST + hardness).clamp(max=1)

    def state_dict(self) -> dict[str, Any]:
        for shard, row in self._held:
            self._known_rates[shard] = self._rates[row : row + self._size].clone()
        turns = {"held": [shard for shard, _ in self._held], "waiting": [*self._waiting]}
        draws = {"drawn": self._drawn, "generator": self.generator.get_state()}
        return turns | draws | {"rates": self._known_rates, "rows": [row for _, row in self._held]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._known_rates, self._drawn = state["rates"], state["drawn"]
        self._held, self._waiting = deque(), deque(state["waiting"])
        self.generator.set_state(state["generator"])
        self._rates.zero_()
        for shard, row in zip(state["held"], state["rows"], strict=True):
            self._hold(shard, row)

    @property
    def _has_room(self) -> bool:
        return len(self._held) * self._size < len(self._rates)

    def _take_next(self) -> None:
        if self._waiting:
            row = len(self._held) * self._size if self._has_room else self._let_go()
            self._hold(self._waiting.popleft(), row)
        known = {*self._waiting, *(shard for shard, _ in self._held)}
        self._waiting.extendleft(
            path.name for path in shards.paths(*self._kind) if path.name not in known
        )
        if self._waiting:
            self._read_ahead(self._waiting[0])

    def _let_go(self) -> int:
        shard, row = self._held.popleft()
        self._known_rates[shard] = self._rates[row : row + self._size].clone()
        self._waiting.append(shard)
        return row

    def _read_ahead(self, shard: str) -> None:
        if shard not in self._ahead:
            self._ahead[shard] = self._reader.submit(shards.read, self._kind[0] / shard)

    def _hold(self, shard: str, row: int) -> None:
        """Shards of strips differ a little in length, and are cut to that of the first."""
        self._read_ahead(shard)
        parts = [torch.from_numpy(one[: self._size]) for one in self._ahead.pop(shard).result()]
        for held, part in zip(self._parts, parts, strict=True):
            held[row : row + len(part)] = part
        fresh = torch.arange(self._size) < len(parts[0])
        self._rates[row : row + self._size] = self._known_rates.get(shard, fresh)
        self._held.append((shard, row))
