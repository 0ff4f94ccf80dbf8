"""The built-in reader: a small network marks the centre of each number and says what it is."""

import math
from collections.abc import Sequence

import numpy as np

from nonoscan.limits import MAX_SIDE
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import network
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.strips import Strip, cell_aspect

FAINTEST = -6.5
"""Log-odds under which a peak is no sighting."""
LEGIBLE, SUREST = 1.5, 20
"""Log-odds added to a peak whose value is clear, and their cap. Such a peak is weak when the
network is unsure how digits group, or just where their centre is: the ink is there all the same."""
BATCH_PIXELS = 3000
"""Strip length read in one call. Small batches keep the network's memory small."""
STRIDE = 4


def length_of(field: Rectified, strip: Strip) -> int:
    """Pixels along the strip, as the network sees it."""
    aspect = cell_aspect(field.lattice, horizontal=strip.horizontal)
    natural = (strip.end - strip.start) * aspect * network.STRIP_PIXELS / strip.breadth
    return STRIDE * max(4, round(natural / STRIDE))


def read(field: Rectified, strips: Sequence[Strip]) -> list[list[Sighting]]:
    """Reads strips of one direction and size. Each strip's sightings come in reading order."""
    first, breadth, length = strips[0], network.STRIP_PIXELS, length_of(field, strips[0])
    size = math.ceil(len(strips) / math.ceil(len(strips) * length / BATCH_PIXELS))
    sightings = []
    for start in range(0, len(strips), size):
        batch = strips[start : start + size]
        pictures = np.stack([strip.cut(field, length, breadth) for strip in batch])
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
    parts = network.HUNDREDS, network.TENS, network.UNITS, network.POSE
    *digits, poses = (network.softmax(peaks[:, part], 1) for part in parts)
    numbers = np.einsum("nh,nt,nu->nhtu", *digits).reshape(len(peaks), 300)[:, : MAX_SIDE + 1]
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
        values = numbers[index]
        odds = math.exp(min(peaks[index, network.CENTRE] + LEGIBLE * values.max() ** 4, SUREST))
        sightings[line].append(
            Sighting(box, odds / (1 + odds), values, height * across, poses[index])
        )
    return sightings
