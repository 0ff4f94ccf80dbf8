"""The named features of cells that look alike, from which their meaning is fitted."""

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.reader import network
from nonoscan.vision.reader.marks.looks import Looks
from nonoscan.vision.reader.marks.states import CROSSED_CELL, FILLED_CELL, STATES, agreement

LEAST_CHANCE = 0.001
DRAWN = 1.25
"""A cross has this many times the spread of a blank cell, at least."""
Table = dict[str, Floats]


def views(seen: Floats) -> Table:
    return {f"seen {name}": np.log(seen[:, at] + LEAST_CHANCE) for at, name in enumerate(STATES)}


class Groups:
    """``labels`` has each cell's group. The other arrays have an entry for each group."""

    def __init__(self, looks: Looks, groups: list[Ints], seen: Floats, hidden: Mask) -> None:
        self.labels = _parted(looks, groups, seen[:, CROSSED_CELL] > 0.5, hidden)
        self.sizes, self._looks = np.bincount(self.labels), looks
        self._seen, self._colors = (
            np.column_stack([*map(self.means, values.T)]) for values in (seen, looks.colors)
        )
        self._spreads, self._shown = np.log1p(self.means(looks.spreads)), self.means(~hidden)

    def means(self, values: Floats | Mask) -> Floats:
        means: Floats = np.bincount(self.labels, values) / self.sizes
        return means

    def features(self, solution: Ints, ground: Floats) -> Table:
        filled, empty = (self.means(solution == one) for one in (FILLED_CELL, CROSSED_CELL))
        fits = _fits(filled * self.sizes, empty * self.sizes)
        own = {
            "cells": np.log(self.sizes),
            "share": self.sizes / len(self.labels),
            "on filled": np.log1p(filled * self.sizes),
            "on empty": np.log1p(empty * self.sizes),
            "share on filled": filled,
            "share on empty": empty,
            "fits a fill": fits[:, FILLED_CELL],
            "fits a cross": fits[:, CROSSED_CELL],
            "spread": self._spreads,
            "brightness": self._colors.mean(axis=1) / 255,
            "colour": np.ptp(self._colors, axis=1) / 255,
            "unlike the ground": np.log1p(np.linalg.norm(self._colors - ground, axis=1)),
            "step": self._steps(),
        }
        return views(self._seen) | own | self._pattern() | self._others(fits)

    def _pattern(self) -> Table:
        """Shading comes in chequers and stripes, and a cursor tints one row and one column."""
        rows, columns = np.divmod(np.arange(len(self.labels)), self._looks.columns)
        most = np.zeros((2, len(self.sizes)))
        for longest, lines in zip(most, (rows, columns), strict=True):
            pairs, counts = np.unique(lines * len(longest) + self.labels, return_counts=True)
            np.maximum.at(longest, pairs % len(longest), counts)
        return {
            "chequered": abs(self.means((rows + columns) % 2 == 0) - 0.5),
            "striped": abs(self.means(rows % 2 == 0) - 0.5),
            "in a line": np.minimum(most.sum(axis=0) / self.sizes, 1),
        }

    def _steps(self) -> Floats:
        """How sharply cells differ from their neighbours in other groups. A shadow is smooth."""
        pairs, steps = self._looks.steps
        sides = self.labels[pairs]
        apart = np.tile(sides[0] != sides[1], 2)
        sums, counts = (
            np.bincount(sides.ravel(), one) for one in (apart * np.tile(np.log1p(steps), 2), apart)
        )
        means: Floats = sums / counts.clip(1)
        return means

    def _others(self, fits: Floats) -> Table:
        """For each state, how a group compares with the other that has most claim to it."""
        guesses = network.softmax(np.log(self._seen + LEAST_CHANCE) + 2 * fits, 1)
        each = np.arange(len(self.sizes))
        table: Table = {}
        for state, name in enumerate(STATES):
            claims = self.sizes * self._shown * guesses[:, state]
            best, second = np.resize(np.argsort(-claims, kind="stable"), 2)
            other = np.where(each == best, second, best)
            apart = self._colors - self._colors[other]
            beside = {
                "there": np.ones(len(each)),
                "apart": np.log1p(np.linalg.norm(apart, axis=1)),
                "lighter": np.arcsinh(apart.mean(axis=1) / 8),
                "more drawn": self._spreads - self._spreads[other],
                "spread": self._spreads[other],
                "seen": self._seen[other, state],
                "fits a fill": fits[other, FILLED_CELL],
                "fits a cross": fits[other, CROSSED_CELL],
            }
            there = np.minimum(claims[other], 1) * (other != each)
            table |= {f"{key}, beside the {name}": there * one for key, one in beside.items()}
            table[f"others {name}"] = np.log1p(claims.sum() - claims)
            table[f"others' share {name}"] = (claims.sum() - claims) / len(self.labels)
        return table


def _parted(looks: Looks, groups: list[Ints], crossed: Mask, hidden: Mask) -> Ints:
    """Faint crosses look much like blank cells, and the network can tell them apart."""
    labels = np.empty(len(hidden), int)
    labels[np.concatenate(groups)] = np.repeat(np.arange(len(groups)), [*map(len, groups)])
    drawn, blank = (
        np.bincount(labels, looks.spreads * some) / np.bincount(labels, some).clip(1)
        for some in (crossed & ~hidden, ~crossed & ~hidden)
    )
    parts = np.where(hidden, 2, crossed & (drawn >= DRAWN * blank + 0.5)[labels])
    return np.unique(3 * labels + parts, return_inverse=True)[1]


def _fits(filled: Floats, empty: Floats) -> Floats:
    """For each state, the damped log-odds that so many such cells are its marks, and no chance."""
    share = (filled.sum() + 1) / (filled.sum() + empty.sum() + 2)
    odds = agreement(filled, empty, share), agreement(empty, filled, 1 - share)
    return np.arcsinh(np.column_stack([np.zeros(len(filled)), *odds]))
