"""The built-in reader: a small network marks the centre of each number and says what it is."""

import math
from collections.abc import Sequence

import numpy as np

from nonoscan.vision import network
from nonoscan.vision.arrays import Floats
from nonoscan.vision.geometry.lattice import Lattice
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip, cell_aspect
from nonoscan.vision.readers.sighting import Sighting

FAINTEST = -6.5
"""Log-odds under which a peak is no sighting."""
LEGIBLE, SUREST = 1.5, 20
"""Log-odds added to a peak whose value is clear, and their cap. Such a peak is weak when the
network is unsure how digits group, or just where their centre is: the ink is there all the same."""
BATCH_PIXELS = 3000
"""Strip length read in one call. Small batches keep the network's memory small."""
STRIDE = 4


def read(sampler: Sampler, field: Lattice, strips: Sequence[Strip]) -> list[list[Sighting]]:
    first, breadth = strips[0], network.STRIP_PIXELS
    aspect = cell_aspect(field, horizontal=first.horizontal)
    natural = (first.end - first.start) * aspect * breadth / first.breadth
    length = STRIDE * max(4, round(natural / STRIDE))
    size = math.ceil(len(strips) / math.ceil(len(strips) * length / BATCH_PIXELS))
    sightings = []
    for start in range(0, len(strips), size):
        batch = strips[start : start + size]
        pictures = np.stack([strip.cut(sampler, field, length, breadth) for strip in batch])
        logits = network.run("rows" if first.horizontal else "columns", pictures)
        # Each place holds the answers for two steps.
        steps = logits.reshape(len(batch), 2, -1, length // STRIDE).transpose(0, 3, 1, 2)
        answers = steps.reshape(len(batch), length // network.STEP_PIXELS, -1)
        sightings += _sightings(batch, answers)
    return sightings


def _sightings(strips: Sequence[Strip], answers: Floats) -> list[list[Sighting]]:
    """``answers`` has the shape (strips, steps, channels)."""
    centres = np.pad(answers[..., network.CENTRE], ((0, 0), (1, 1)), constant_values=-np.inf)
    before, here, after = centres[:, :-2], centres[:, 1:-1], centres[:, 2:]
    lines, steps = np.nonzero((here > before) & (here >= after) & (here > FAINTEST))
    peaks = answers[lines, steps].astype(float)
    chances = 1 / (1 + np.exp(-np.stack([before, here, after])[:, lines, steps].astype(float)))
    places = steps + 0.5 + (chances[2] - chances[0]) / chances.sum(axis=0)
    tens, units = (network.softmax(peaks[:, part], 1) for part in (network.TENS, network.UNITS))
    turns = network.softmax(peaks[:, network.TURN], 1)
    shapes = peaks[:, network.SHAPE]
    shapes[:, 1:] = np.exp(shapes[:, 1:].clip(-3, 2))

    sightings: list[list[Sighting]] = [[] for _ in strips]
    for index, line in enumerate(lines.tolist()):
        strip = strips[line]
        offset, length, breadth, height = (shapes[index] * network.SHAPE_PIXELS).tolist()
        across = strip.breadth / network.STRIP_PIXELS
        step = (strip.end - strip.start) / answers.shape[1]
        centre, half = strip.start + places[index] * step, length / network.STEP_PIXELS * step / 2
        middle = strip.middle + offset * across
        box = Strip(strip.horizontal, middle, breadth * across, centre - half, centre + half)
        values = np.outer(tens[index], units[index]).ravel()
        odds = math.exp(min(peaks[index, network.CENTRE] + LEGIBLE * values.max() ** 4, SUREST))
        sightings[line].append(
            Sighting(box, odds / (1 + odds), values, height * across, turns[index])
        )
    return sightings
