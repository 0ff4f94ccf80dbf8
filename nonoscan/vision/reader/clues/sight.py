"""What keeps clues from being seen: a cover, the picture's edge, their size, or blur."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nonoscan.puzzle import Line
from nonoscan.vision.arrays import median
from nonoscan.vision.reader.clues.blocks import KINDS, Block, Blocks
from nonoscan.vision.reader.geometry.strips import Strip, outlines
from nonoscan.vision.reader.layout.field import Layout

TOUCHING, NEXT_NUMBER = 0.1, 1.8
"""Room at the picture's edge, in digit heights: a number may be cut, or a whole one missing."""
SMALL_DIGIT, SMALL_CELL = 7, 9.5
"""Pixels. Under either, a failed reading is put down to size."""
SAMPLES, MOST_SAMPLED = 24, 8
GRAINY = 0.4
"""In a photo, fewer than this share of pixels equal their neighbour."""


@dataclass(frozen=True, eq=False)
class Sight:
    layout: Layout
    blocks: Blocks
    hidden: Mapping[Line, float]
    """The chance that something lies on each line's clue."""
    room: Mapping[Line, float]
    """From each clue's outer end to the picture's edge, in digit heights."""
    digit_pixels: float

    @property
    def unseen(self) -> list[Line]:
        return [line for line in self.room if self.hidden[line] > 0.5 or self.room[line] < TOUCHING]

    @property
    def too_small(self) -> bool:
        return self.digit_pixels < SMALL_DIGIT or min(self.layout.field.pitch) < SMALL_CELL

    @cached_property
    def blur(self) -> float:
        """The width of a stroke's edge, as a share of the digit's height."""
        widths = []
        for number in self.blocks.rows.numbers[:MOST_SAMPLED]:
            box = replace(number.box, breadth=1.5 * number.box.breadth)
            grey = box.cut(self.layout.view, SAMPLES, SAMPLES).mean(axis=2)
            widths.append(1.5 * np.ptp(grey) / (abs(np.diff(grey, axis=0)).max() + 1) / SAMPLES)
        return float(median(widths)) if widths else 0

    @cached_property
    def is_photo(self) -> bool:
        return is_photo(self.layout)


def is_photo(layout: Layout) -> bool:
    """Whether the field is askew, or grainy as from a sensor."""
    sides = abs(np.roll(layout.outline, 1, axis=0) - layout.outline)
    if (sides.min(axis=1) > 0.012 * sides.max(axis=1) + 1.5).any():
        return True
    return layout.view.sampler.flatness < GRAINY


def look_round(layout: Layout, blocks: Blocks, typed: Collection[Line]) -> Sight:
    """Nothing keeps the clue of a ``typed`` line from being seen."""
    width, height = layout.field.pitch
    sizes = [
        one.digit_height * (height if one.box.horizontal else width)
        for block in blocks
        for one in block.numbers
    ]
    digit = float(median(sizes)) if sizes else min(width, height) / 2
    hidden: dict[Line, float] = {}
    room: dict[Line, float] = {}
    for kind, block in zip(KINDS, blocks, strict=True):
        lines = [Line(kind, position) for position in range(len(block.sightings))]
        hidden |= zip(lines, layout.hidden_clues(block.side).tolist(), strict=True)
        corners = outlines(layout.field, [_outermost(block, line.position) for line in lines])
        room |= zip(lines, (layout.view.room(corners).min(axis=1) / digit).tolist(), strict=True)
    for line in hidden.keys() & typed:
        hidden[line], room[line] = 0, np.inf
    return Sight(layout, blocks, hidden, room, digit)


def _outermost(block: Block, position: int) -> Strip:
    """The far end of a line's clue, as a strip with no breadth."""
    numbers = [one.box for one in block.sightings[position] if one.likely]
    strip = block.strip_of(position)
    if block.owners:
        return replace(strip, breadth=strip.breadth / 3, start=strip.centre, end=strip.centre)
    if block.leads:
        end = numbers[0].start if numbers else strip.end
    else:
        end = numbers[-1].end if numbers else strip.start
    return replace(strip, breadth=0, start=end, end=end)
