"""Reads the block of clues on one side of the field, at the scale that suits its digits."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip
from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.readers import Reader, Sighting, builtin
from nonoscan.vision.strays import without_neighbours, without_strays

SMALL_DIGITS, GOOD_DIGITS = 0.32, 0.42
"""Digit height as a share of the strip's breadth: too small to read well, and what to zoom to."""
GLIMPSED, WORTH_ZOOMING = 0.15, 0.85
"""The least chance of a number that guides the zoom, and the least zoom worth a second reading."""
OFF_CENTRE = 0.12
"""Strips are cut again when their digits stand this share of the breadth off the middle."""


class Look(NamedTuple):
    """A slightly different cut of the same strips. Its mistakes are not quite the same ones."""

    breadth: float
    shift: float
    stretch: float


@dataclass(frozen=True, eq=False)
class Block:
    side: Side
    strips: list[Strip]
    sightings: list[list[Sighting]]
    trimmed: bool = False
    """Whether numbers at one end of the strips were left out."""

    @property
    def numbers(self) -> list[Sighting]:
        return [sighting for line in self.sightings for sighting in line if sighting.likely]

    @property
    def spoken(self) -> int:
        """How many lines have a number."""
        return sum(any(sighting.likely for sighting in line) for line in self.sightings)

    @property
    def across(self) -> bool:
        """Whether column clues were read as lines of text."""
        return self.strips[0].horizontal and self.side in ("top", "bottom")


class Blocks(NamedTuple):
    rows: Block
    columns: Block

    @property
    def trimmed(self) -> bool:
        return self.rows.trimmed or self.columns.trimmed

    @property
    def print_zeros(self) -> bool:
        lines = [*self.rows.sightings, *self.columns.sightings]
        return any([one.value for one in line if one.likely] == [0] for line in lines)


def focus(sampler: Sampler, layout: Layout, survey: Block, reader: Reader) -> Block:
    """Reads again where the survey's strips don't suit the digits."""
    block = survey
    for _ in range(2):  # The height of tiny digits is only a guess until they are enlarged.
        if closer := _closer_strips(block):
            block = read_strips(sampler, layout, block.side, closer)
    if reader is not builtin.read:
        block = read_strips(sampler, layout, block.side, block.strips, reader)
    return replace(block, trimmed=survey.trimmed)


def look_again(sampler: Sampler, layout: Layout, block: Block, reader: Reader, look: Look) -> Block:
    strips = [
        replace(
            strip,
            middle=strip.middle + look.shift * strip.breadth,
            breadth=strip.breadth * look.breadth,
            start=strip.start - look.stretch,
        )
        for strip in block.strips
    ]
    return read_strips(sampler, layout, block.side, strips, reader)


def read_strips(
    sampler: Sampler, layout: Layout, side: Side, strips: list[Strip], reader: Reader = builtin.read
) -> Block:
    block = Block(side, strips, reader(sampler, layout.field, strips))
    if block.across:
        return replace(block, sightings=without_neighbours(block.sightings))
    return replace(block, sightings=without_strays(layout, side, strips, block.sightings))


def _closer_strips(block: Block) -> list[Strip] | None:
    """Strips centred on their own digits, and narrower where those are small. None if no better."""
    lines = [[one for one in line if one.chance > GLIMPSED] for line in block.sightings]
    seen = [position for position, line in enumerate(lines) if line]
    if not seen:
        return None
    middles = [np.median([one.box.middle for one in lines[position]]) for position in seen]
    offsets = np.subtract(middles, [block.strips[position].middle for position in seen])
    # A straight line through the offsets follows clues that drift, and ignores a stray number.
    slope, start = np.polyfit(seen, offsets, 1) if len(seen) > 2 else (0, offsets.mean())
    shifts = start + slope * np.arange(len(lines))
    strips = [
        replace(strip, middle=strip.middle + float(shift))
        for strip, shift in zip(block.strips, shifts, strict=True)
    ]
    breadth = strips[0].breadth
    digit = float(np.median([one.digit_height for line in lines for one in line]))
    reaches = [
        abs(one.box.middle - strip.middle) + one.box.breadth / 2
        for strip, line in zip(strips, lines, strict=True)
        for one in line
    ]
    closer = max(digit / GOOD_DIGITS, 2 * float(np.quantile(reaches, 0.95)) + digit / 2)
    if digit < SMALL_DIGITS * breadth and closer < WORTH_ZOOMING * breadth:
        return [replace(strip, breadth=closer) for strip in strips]
    return strips if abs(shifts).max() > OFF_CENTRE * breadth else None
