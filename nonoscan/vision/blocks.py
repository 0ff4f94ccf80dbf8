"""Reads the block of clues on one side of the field, at the scale that suits its digits."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nonoscan.vision import network
from nonoscan.vision.arrays import Floats
from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.readers import Reader, Sighting, builtin
from nonoscan.vision.rectify import Sampler
from nonoscan.vision.strays import without_neighbours, without_strays
from nonoscan.vision.strips import WHOLE_BREADTH, Strip

OVERLAP, SPARE = 0.1, 0.9
"""In cells: how far a strip reaches into the field, and past the last clue cell."""
SMALL_DIGITS, GOOD_DIGITS = 0.32, 0.42
"""Digit height as a share of the strip's breadth: too small to read well, and what to zoom to."""
OFF_CENTRE = 0.1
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

    @property
    def numbers(self) -> list[Sighting]:
        return [sighting for line in self.sightings for sighting in line if sighting.likely]

    @property
    def across(self) -> bool:
        """Whether column clues were read as lines of text."""
        return self.strips[0].horizontal and self.side in ("top", "bottom")

    @property
    def turn_votes(self) -> Floats:
        votes = [number.turns for number in self.numbers if number.turns is not None]
        return np.asarray(np.array(votes).reshape(-1, network.ACROSS + 1).sum(axis=0), float)


class Blocks(NamedTuple):
    rows: Block
    columns: Block


def survey_upright(
    sampler: Sampler, layout: Layout, *, second_choice: bool = False
) -> tuple[Layout, Blocks] | None:
    """Surveys both blocks of clues, turning the layout if its digits don't stand upright.

    ``second_choice`` takes the other side where clues stand on both. None if there are no clues.
    """
    for may_turn in (True, False):
        sides = layout.sides("left", "right"), layout.sides("top", "bottom")
        if not all(sides) or (second_choice and max(map(len, sides)) == 1):
            return None
        blocks = Blocks(*(_survey(sampler, layout, side[-second_choice]) for side in sides))
        quarters = int(
            (blocks.rows.turn_votes + blocks.columns.turn_votes)[: network.ACROSS].argmax()
        )
        if not (quarters and may_turn):
            break
        layout = layout.turned(4 - quarters)
    return layout, blocks


def _survey(sampler: Sampler, layout: Layout, side: Side) -> Block:
    """A first reading of whole strips. It finds the digits' size and which way up they are."""
    horizontal, (width, height) = side in ("left", "right"), layout.extent.size
    reach = max(layout.depth(side), 1) + SPARE
    far_edge = width if horizontal else height
    span = (-reach, OVERLAP) if side in ("left", "top") else (far_edge - OVERLAP, far_edge + reach)
    count = height if horizontal else width
    strips = [Strip(horizontal, line + 0.5, WHOLE_BREADTH, *span) for line in range(count)]
    return read_strips(sampler, layout, side, strips)


def focus(sampler: Sampler, layout: Layout, block: Block, reader: Reader) -> Block:
    """Reads again where the survey's strips don't suit the digits."""
    for _ in range(2):  # The height of tiny digits is only a guess until they are enlarged.
        if closer := _closer_strips(block):
            block = read_strips(sampler, layout, block.side, closer)
    if reader is not builtin.read:
        block = read_strips(sampler, layout, block.side, block.strips, reader)
    return block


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
    placed = [
        (number, number.box.middle - strip.middle)
        for strip, line in zip(block.strips, block.sightings, strict=True)
        for number in line
        if number.chance > 0.3
    ]
    breadth = block.strips[0].breadth
    if not placed:
        return None
    digit = float(np.median([number.digit_height for number, _ in placed]))
    if digit > SMALL_DIGITS * breadth:
        drift = float(np.median([offset for _, offset in placed]))
        centred = [replace(strip, middle=strip.middle + drift) for strip in block.strips]
        return centred if abs(drift) > OFF_CENTRE * breadth else None
    low = float(np.quantile([offset - number.box.breadth / 2 for number, offset in placed], 0.03))
    high = float(np.quantile([offset + number.box.breadth / 2 for number, offset in placed], 0.97))
    closer = max(digit / GOOD_DIGITS, high - low + digit / 2)
    if closer > 0.85 * breadth:
        return None
    shift = (low + high) / 2
    return [replace(strip, middle=strip.middle + shift, breadth=closer) for strip in block.strips]
