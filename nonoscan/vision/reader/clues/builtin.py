"""The built-in reader: a small network marks the centre of each glyph and says what it is."""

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
network is unsure just where the centre is: the ink is there all the same."""
SUREST_JOIN = 6.0
"""The most log-odds for or against a join in a line of text, so that the other reading is kept."""
BATCH_PIXELS = 3000
"""Strip length read in one call. Small batches keep the network's memory small."""
STRIDE = 4
ANTICLOCKWISE, CLOCKWISE = 1, 3


def length_of(field: Rectified, strip: Strip) -> int:
    """Pixels along the strip, as the network sees it."""
    aspect = cell_aspect(field.lattice, horizontal=strip.horizontal)
    natural = (strip.end - strip.start) * aspect * network.STRIP_PIXELS / strip.breadth
    return STRIDE * max(4, round(natural / STRIDE))


def read(field: Rectified, strips: Sequence[Strip], turn: int = 0) -> list[list[Sighting]]:
    """Reads strips of one direction and size. Each strip's glyphs come in reading order.

    Columns whose digits are turned by ``turn`` quarters anticlockwise are read as rows. Places are
    then counted from the end at which the text begins.
    """
    first, breadth, length = strips[0], network.STRIP_PIXELS, length_of(field, strips[0])
    size = math.ceil(len(strips) / math.ceil(len(strips) * length / BATCH_PIXELS))
    sightings = []
    for start in range(0, len(strips), size):
        batch = strips[start : start + size]
        pictures = np.stack([strip.cut(field, length, breadth) for strip in batch])
        as_row = first.horizontal or bool(turn)
        logits = network.run("rows" if as_row else "columns", np.rot90(pictures, -turn, (1, 2)))
        # Each place holds the answers for two steps.
        steps = logits.reshape(len(batch), 2, -1, length // STRIDE).transpose(0, 3, 1, 2)
        answers = steps.reshape(len(batch), length // network.STEP_PIXELS, -1)
        answers[..., network.SHAPE.start] *= -1 if turn == CLOCKWISE else 1
        least = -SUREST_JOIN if as_row else None
        answers[..., network.JOINS] = answers[..., network.JOINS].clip(least, SUREST_JOIN)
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
    parts = network.HUNDREDS, network.TENS, network.UNITS, network.POSE, network.KINDS
    *digits, poses, kinds = (network.softmax(peaks[:, part], 1) for part in parts)
    numbers = np.einsum("nh,nt,nu->nhtu", *digits).reshape(len(peaks), 300)[:, : MAX_SIDE + 1]
    legible = kinds[:, network.DIGITS] + kinds[:, network.DASH] + 1e-9
    numbers *= (kinds[:, network.DIGITS] / legible)[:, None]
    numbers[:, 0] += kinds[:, network.DASH] / legible  # A dash marks an empty line.
    crossed = 1 / (1 + np.exp(-peaks[:, network.CROSSED].clip(-SUREST, SUREST)))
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
        clear = max(values.max(), kinds[index, network.UNKNOWN])
        odds = math.exp(min(peaks[index, network.CENTRE] + LEGIBLE * clear**4, SUREST))
        chance = odds / (1 + odds)
        unknown, symbol = kinds[index, [network.UNKNOWN, network.SYMBOL]].tolist()
        unknown /= unknown + legible[index]
        joins = peaks[index, network.JOINS] if unknown < 0.5 else -math.inf
        sightings[line].append(
            Sighting(
                box, chance * (1 - symbol) + 1e-12, values + 1e-12, height * across, poses[index],
                joins, (), unknown, chance * symbol, crossed[index],
            )
        )  # fmt: skip
    return sightings
