"""Finds the palette of a colour puzzle, in the clues' backgrounds or in their ink.

Greyed and tinted clues have colours too. What marks a palette is that each of its colours adds up
to the same total in the rows as in the columns.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nonoscan.puzzle import COLOR_LETTERS
from nonoscan.vision.arrays import Floats, Ints, Pixels
from nonoscan.vision.lattice import Lattice
from nonoscan.vision.ranking import WIDEST
from nonoscan.vision.readers import Sighting
from nonoscan.vision.swatches import sample_swatches

SEEDS = 40
"""Groups to begin merging from: enough that no two true colours share one."""
SAME_COLOR = 16.0
"""Colours nearer than this, in RGB, are one."""
MOST_COLORS = 16
APART = 2.5
"""Two colours of a palette lie at least this many times their spread from each other."""
UNEVEN = 0.12
"""The share of the totals that may be unmatched, through misread numbers and colours."""
STROKE_NOISE = 0.4
"""Thin strokes look paler than thick ones, so an ink's strength counts for less than its hue."""


@dataclass(frozen=True, eq=False)
class Palette:
    """``centres`` are in the space of ``_features``, and ``colors`` has their letters in order."""

    colors: Mapping[str, str]
    centres: Floats
    spread: float
    in_ink: bool
    imbalance: float
    ground: Floats

    @property
    def may_be_tinting(self) -> bool:
        """Whether these might be the two looks of an open clue and a finished one."""
        return len(self.colors) == 2

    def costs(
        self, image: Pixels, field: Lattice, sightings: Sequence[Sighting]
    ) -> dict[Sighting, list[tuple[float, str]]]:
        """The colours that each number may have, and what each costs."""
        swatches = sample_swatches(image, field, [sighting.box for sighting in sightings])
        features = _features(swatches.inks, self.ground) if self.in_ink else swatches.grounds
        distances = np.linalg.norm(features[:, None] - self.centres, axis=2) / self.spread
        # Heavy tails: a highlight or a neighbour's spill can throw one measurement far off.
        costs = 3 * np.log1p(distances**2 / 2)
        costs -= costs.min(axis=1, keepdims=True)
        return {
            sighting: [pair for pair in zip(row, self.colors, strict=True) if pair[0] < WIDEST]
            for sighting, row in zip(sightings, costs.tolist(), strict=True)
        }


def find_palettes(
    image: Pixels, field: Lattice, rows: Sequence[Sighting], columns: Sequence[Sighting]
) -> list[Palette]:
    """The palettes whose totals nearly agree, the most telling first."""
    signed = [(number, 1) for number in rows] + [(number, -1) for number in columns]
    signed = [(number, sign) for number, sign in signed if number.values.argmax()]
    if not signed:
        return []
    lengths = np.array([sign * int(number.values.argmax()) for number, sign in signed])
    swatches = sample_swatches(image, field, [number.box for number, _ in signed])
    ground = np.median(swatches.grounds, axis=0)
    palettes = []
    for in_ink, colors in ((False, swatches.grounds), (True, swatches.inks)):
        features = _features(colors, ground) if in_ink else colors
        found = {}
        for labels in _groupings(features):
            if palette := _palette(features, colors, labels, lengths, ground, in_ink=in_ink):
                found[len(palette.colors), palette.imbalance] = palette
        palettes += found.values()
    # Merging two true colours keeps the totals equal, so of balanced palettes the finest is right.
    return sorted(palettes, key=lambda palette: (-len(palette.colors), palette.imbalance))


def _features(inks: Floats, ground: Floats) -> Floats:
    strokes = inks - ground
    strength = np.linalg.norm(strokes, axis=1, keepdims=True) + 1
    return np.hstack([strokes / strength * 150, np.log(strength) * 150 * STROKE_NOISE])


def _groupings(features: Floats) -> Iterator[Ints]:
    """Labels at each level of a merging that starts from many small groups."""
    labels = np.zeros(len(features), int)
    nearest = np.linalg.norm(features - features[0], axis=1)
    while labels.max() + 1 < SEEDS and nearest.max() > SAME_COLOR / 2:
        distances = np.linalg.norm(features - features[nearest.argmax()], axis=1)
        labels[distances < nearest] = labels.max() + 1
        nearest = np.minimum(nearest, distances)
    while labels.max() > 0:
        centres = _centres(features, labels)
        gaps = _gaps(centres)
        if gaps.min() >= SAME_COLOR and len(centres) <= MOST_COLORS + 4:
            yield labels
        kept, merged = sorted(np.unravel_index(gaps.argmin(), gaps.shape))
        labels = np.where(labels == merged, kept, labels - (labels > merged))


def _centres(features: Floats, labels: Ints) -> Floats:
    members = np.eye(labels.max() + 1)[labels].T
    centres: Floats = members @ features / members.sum(axis=1, keepdims=True).clip(1)
    return centres


def _gaps(centres: Floats) -> Floats:
    gaps: Floats = np.linalg.norm(centres[:, None] - centres, axis=2)
    np.fill_diagonal(gaps, np.inf)
    return gaps


def _palette(
    features: Floats, colors: Floats, labels: Ints, lengths: Ints, ground: Floats, *, in_ink: bool
) -> Palette | None:
    """``lengths`` are positive for the rows' numbers, and negative for the columns'."""
    unmatched, totals = abs(np.bincount(labels, lengths)), np.bincount(labels, abs(lengths))
    centres = _centres(features, labels)[unmatched < totals / 2]  # The rest are stray measurements.
    if not 2 <= len(centres) <= MOST_COLORS:
        return None
    distances = np.linalg.norm(features[:, None] - centres, axis=2)
    labels = distances.argmin(axis=1)
    unmatched, totals = abs(np.bincount(labels, lengths)), np.bincount(labels, abs(lengths))
    spread = max(float(np.sqrt(np.mean(distances.min(axis=1) ** 2))), SAME_COLOR / 8)
    imbalance = float(unmatched.sum() / totals.sum())
    if len(totals) < len(centres) or (unmatched >= totals / 2).any():
        return None
    if imbalance > UNEVEN or _gaps(centres).min() < APART * spread:
        return None
    typical = [np.median(colors[labels == label], axis=0) for label in range(len(centres))]
    order = np.argsort([color.sum() for color in typical], kind="stable")
    named = {
        letter: hex_color(typical[label])
        for letter, label in zip(COLOR_LETTERS, order, strict=False)
    }
    return Palette(named, centres[order], spread, in_ink, imbalance, ground)


def hex_color(rgb: Floats) -> str:
    return "#" + np.round(rgb).clip(0, 255).astype(np.uint8).tobytes().hex()
