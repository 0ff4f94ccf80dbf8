"""Finds the palette of a colour puzzle, in the clues' backgrounds or in their ink.

Greyed clues and shadows have colours too. What marks a palette is that each of its colours adds
up to the same total in the rows as in the columns, and that it changes sharply within a clue.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nonoscan.puzzle import COLOR_LETTERS
from nonoscan.vision.arrays import Floats, Ints, median, quantile
from nonoscan.vision.colors import hex_of
from nonoscan.vision.reader.clues import clusters
from nonoscan.vision.reader.clues.blocks import Blocks
from nonoscan.vision.reader.clues.ranking import WIDEST
from nonoscan.vision.reader.clues.swatches import Swatches, sample_swatches
from nonoscan.vision.reader.layout.field import Layout

SAME_COLOR = 14.0
"""Colours nearer than this, in RGB, are one."""
LEAST_SPREAD = SAME_COLOR / 6
MOST_COLORS = 16
APART = 2.2
"""Two colours of a palette lie at least this many times their spread from each other."""
UNEVEN, EVEN = 0.15, 0.04
"""Shares of the totals that go unmatched: the most that misreadings explain, and hardly any."""
DISTINCT_INKS, ATTESTED = 60, 6
"""Inks this far apart are plainly two, and so are colours that balance over this many numbers."""
BLEED = 30
"""Grounds that differ by less, in each channel, may only be tinged by their digits' ink."""
WORTH_A_COLOR = 0.008
"""The extra imbalance for which a palette with one more colour is still tried first."""
STRIPED = 0.3
"""Where fewer of the neighbours in a clue differ, the colours may be stripes or a cursor."""
SHARP = 0.6
"""Neighbours of two colours differ by at least this share of the colours' distance."""
HUE_SCALE, STRENGTH_SCALE = 150, 60
"""Thin strokes look paler than thick ones, so an ink's strength counts for less than its hue."""


class Gauge(NamedTuple):
    """One way to measure a number's colour."""

    part: str
    """A field of ``Swatches``."""
    relit: bool
    """Corrected for the light that falls on the paper nearby."""
    ground: Floats
    full_strength: bool = False
    """Takes inks as they are, which parts two shades of a hue where strokes are thick and crisp."""

    @property
    def in_ink(self) -> bool:
        return self.part == "inks"

    def colors(self, swatches: Swatches) -> Floats:
        colors: Floats = getattr(swatches, self.part)
        return colors / swatches.light if self.relit else colors

    def features(self, swatches: Swatches) -> Floats:
        if not self.in_ink or self.full_strength:
            return self.colors(swatches)
        ground = swatches.grounds / swatches.light if self.relit else self.ground
        strokes = self.colors(swatches) - ground
        strength = np.linalg.norm(strokes, axis=1, keepdims=True) + 1
        return np.hstack([strokes / strength * HUE_SCALE, np.log(strength) * STRENGTH_SCALE])


@dataclass(frozen=True, eq=False)
class Palette:
    """``centres`` are features of the gauge, in the order of ``colors``."""

    colors: Mapping[str, str]
    gauge: Gauge
    centres: Floats
    spread: float
    imbalance: float
    uses: Ints
    """How many numbers have each colour."""
    changes: float
    """The share of neighbours in a clue whose colours differ."""

    @property
    def evident(self) -> bool:
        """Whether the puzzle is in colour even if no reading of it can be solved."""
        balanced = self.imbalance < EVEN * (len(self.colors) - 1)
        return self.distinct > 1 and balanced and self.changes > STRIPED

    @property
    def flat(self) -> bool:
        """Whether each colour is the same all over. Correcting for light could only split one."""
        return not self.imbalance and self.spread == LEAST_SPREAD

    @property
    def distinct(self) -> int:
        """How many of the colours differ from each other beyond an error of measurement."""
        least = max(2 * APART * self.spread, DISTINCT_INKS * self.gauge.in_ink)
        rarer = np.minimum.outer(self.uses, self.uses)
        plain = (clusters.gaps(self.centres) > least) & (rarer > 2)
        attested = (rarer >= ATTESTED) & (not self.imbalance)
        commonest = np.argsort(-self.uses, kind="stable")
        alike = (~plain & ~attested)[np.ix_(commonest, commonest)]
        return int(np.sum(~np.triu(alike, 1).any(axis=0)))

    def costs(self, swatches: Swatches) -> list[list[tuple[float, str]]]:
        """The colours that each number may have, and what each costs."""
        distances = clusters.distances(self.gauge.features(swatches), self.centres) / self.spread
        # Heavy tails: a highlight or a neighbour's spill can throw one measurement far off.
        costs = 2.5 * np.log1p(distances**2 / 2)
        costs -= costs.min(axis=1, keepdims=True)
        return [
            [pair for pair in zip(row, self.colors, strict=True) if pair[0] < WIDEST]
            for row in costs.tolist()
        ]


class Numbers(NamedTuple):
    swatches: Swatches
    lengths: Ints
    """Positive in the rows, negative in the columns."""
    followed: Ints
    """The numbers that have another after them in the same clue."""


def find_palettes(layout: Layout, blocks: Blocks) -> list[Palette]:
    """The palettes whose totals nearly agree, the most telling first."""
    found = [
        (sighting, sign * int(sighting.values[: cells + 1].argmax()), sign * line)
        for sign, block, cells in zip((1, -1), blocks, layout.extent.size, strict=True)
        for line, sightings in enumerate(block.sightings, 1)
        for sighting in sightings
        if sighting.likely and sighting.value
    ]
    if not found:
        return []
    sightings, lengths, lines = zip(*found, strict=True)
    swatches = sample_swatches(layout, [sighting.box for sighting in sightings])
    numbers = Numbers(swatches, np.array(lengths), np.flatnonzero(np.diff(lines) == 0))
    ground = median(swatches.grounds, axis=0)
    palettes: dict[tuple[bool, int, float], Palette] = {}
    for relit in (False, True) if swatches.unevenly_lit else (False,):
        parts = "grounds", "inks", *_other_grounds(swatches)
        gauges = [Gauge(part, relit, ground) for part in parts]
        for gauge in (*gauges, Gauge("inks", relit, ground, full_strength=True)):
            features = gauge.features(swatches)
            for labels in clusters.groupings(features, SAME_COLOR, MOST_COLORS + 4):
                if palette := _palette(numbers, gauge, features, labels):
                    key = gauge.in_ink, len(palette.colors), palette.imbalance
                    palettes.setdefault(key, palette)
        if any(one.flat for one in palettes.values()):
            break
    kept = _without_echoes(list(palettes.values()))
    # Merging two true colours keeps the totals equal, so of balanced palettes the finest is right.
    return sorted(kept, key=lambda one: one.imbalance / WORTH_A_COLOR - len(one.colors))


def _without_echoes(palettes: list[Palette]) -> list[Palette]:
    """Digits on coloured boxes are black or white to suit, and JPEG bleeds ink into the ground."""
    inks = [one for one in palettes if one.gauge.in_ink]
    grounds = [one for one in palettes if not one.gauge.in_ink]
    ranges = [np.ptp(one.centres, axis=0).max() for one in grounds if one.imbalance < EVEN]
    if not ranges:
        return palettes
    bled = max(ranges) < BLEED and any(one.imbalance < EVEN for one in inks)
    return inks if bled else grounds


def _other_grounds(swatches: Swatches) -> list[str]:
    """The other measures of the ground that are worth a try: where it varies, and they differ."""
    if np.ptp(swatches.grounds, axis=0).max() < DISTINCT_INKS:
        return []
    parts = "rims", "cores", "tints"
    apart = {part: abs(getattr(swatches, part) - swatches.grounds) for part in parts}
    return [part for part, differences in apart.items() if differences.max() > SAME_COLOR]


def _palette(numbers: Numbers, gauge: Gauge, features: Floats, labels: Ints) -> Palette | None:
    lengths = numbers.lengths
    unmatched, totals = abs(np.bincount(labels, lengths)), np.bincount(labels, abs(lengths))
    centres = clusters.centres(features, labels)[unmatched < totals / 2]  # The rest are strays.
    if not 2 <= len(centres) <= MOST_COLORS:
        return None
    distances = clusters.distances(features, centres)
    labels = distances.argmin(axis=1)
    unmatched, totals = abs(np.bincount(labels, lengths)), np.bincount(labels, abs(lengths))
    if len(totals) < len(centres) or (unmatched >= totals / 2).any():
        return None
    spread = max(quantile(distances.min(axis=1), 0.7), LEAST_SPREAD)
    imbalance = float(unmatched.sum() / totals.sum())
    gaps = clusters.gaps(centres)
    if imbalance > UNEVEN or gaps.min() < APART * spread:
        return None
    # Thin strokes look pale, and apps give large numbers an ink of their own. Neither balances.
    large = abs(lengths) > 9
    by_size = large.any() and set(labels[large]).isdisjoint(labels[~large])
    if imbalance and (gauge.full_strength or (by_size and len(centres) == 2)):
        return None
    changes = numbers.followed[labels[numbers.followed] != labels[numbers.followed + 1]]
    steps = np.linalg.norm(features[changes] - features[changes + 1], axis=1)
    if not changes.size or median(steps / gaps[labels[changes], labels[changes + 1]]) < SHARP:
        return None
    typical = _telling_colors(numbers.swatches, gauge, labels)
    if clusters.gaps(typical).min() < SAME_COLOR or (gauge.in_ink and _one_grey(typical)):
        return None
    order = np.argsort([color.sum() for color in typical], kind="stable")
    named = dict(zip(COLOR_LETTERS, (hex_of(typical[label]) for label in order), strict=False))
    uses, share = np.bincount(labels)[order], len(changes) / len(numbers.followed)
    return Palette(named, gauge, centres[order], spread, imbalance, uses, share)


def _one_grey(inks: Floats) -> bool:
    """A thin 1 is paler than a 5 in the same ink. On a small board they may balance by luck."""
    hueless = np.ptp(inks, axis=1).max() < SAME_COLOR
    return bool(hueless and np.linalg.norm(np.ptp(inks, axis=0)) < DISTINCT_INKS)


def _telling_colors(swatches: Swatches, gauge: Gauge, labels: Ints) -> Floats:
    """Each group's colour. White digits are grouped by their ground, though ink was measured."""
    gauges = [gauge, gauge._replace(part="grounds")] if gauge.in_ink else [gauge]
    choices = [
        np.array([median(colors[labels == at], axis=0) for at in range(labels.max() + 1)])
        for colors in (one.colors(swatches).clip(0, 255) for one in gauges)
    ]
    return max(choices, key=lambda colors: float(clusters.gaps(colors).min()))
