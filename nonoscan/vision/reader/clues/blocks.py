"""Reads the block of clues on one side of the field, at the scale that suits its digits."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.puzzle import Line
from nonoscan.vision.arrays import median, quantile
from nonoscan.vision.reader import budget
from nonoscan.vision.reader.clues import belonging, builtin, grouping
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import WHOLE_BREADTH, Strip, outlines
from nonoscan.vision.reader.layout.field import Layout

Kind = Literal["row", "column"]
KINDS: tuple[Kind, Kind] = ("row", "column")
OVERLAP, SPARE = 0.1, 0.9
"""In cells: how far a strip reaches into the field, and past the last clue cell."""
SMALL_DIGITS, GOOD_DIGITS = 0.32, 0.42
"""Digit height as a share of the strip's breadth: too small to read well, and what to zoom to."""
TINY_DIGITS = 0.25
GLIMPSED, WORTH_ZOOMING = 0.15, 0.85
"""The least chance of a number that guides the zoom, and the least zoom worth a second reading."""
OFF_CENTRE = 0.12
"""Strips are cut again when their digits stand this share of the breadth off the middle."""
CLOSE_BREADTH, CLOSE_MIDDLES = 0.36, (0.5, 0.35, 0.65, 0.18)
"""In cells: strips for digits that the layout network can't see, and where they lie in a line."""


class Look(NamedTuple):
    """A slightly different cut of the same strips. Its mistakes are not quite the same ones."""

    breadth: float
    shift: float
    stretch: float
    credulous: bool = False
    """Takes every number for a clue, so that the solver has a say on those that look astray."""


SECOND_LOOKS = (Look(0.84, 0.02, 0.04), Look(0.94, -0.04, 0.09, credulous=True))
MOST_READ_AGAIN = 40
"""Lines of a block."""


@dataclass(frozen=True, eq=False)
class Block:
    side: Side
    strips: list[Strip]
    sightings: list[list[Sighting]]
    """For each line."""
    owners: list[int] = field(default_factory=list)
    """Where column clues are lines of text, the column of each strip. Else a line has one strip."""
    turn: int = 0
    """Quarters anticlockwise by which a column's digits lie on their side."""

    @cached_property
    def numbers(self) -> list[Sighting]:
        return [sighting for line in self.sightings for sighting in line if sighting.likely]

    @property
    def spoken(self) -> int:
        """How many lines have a number."""
        return sum(any(sighting.likely for sighting in line) for line in self.sightings)

    @cached_property
    def symbols(self) -> list[int]:
        """For each line, how many of another game's symbols stand among its numbers."""
        return [sum(one.symbol > 0.5 for one in line) for line in self.sightings]

    @property
    def total(self) -> int:
        return sum(number.value for number in self.numbers)

    @property
    def digit_height(self) -> float:
        heights = [number.digit_height for number in self.numbers]
        return float(median(heights)) if heights else math.inf

    @property
    def is_small(self) -> bool:
        """Whether the digits are too small in their strips to tell which way up they are."""
        return self.digit_height < TINY_DIGITS * self.strips[0].breadth

    @cached_property
    def drift(self) -> float:
        """In cells, how much further off its line the last clue stands than the first."""
        seen = [(at, one) for at, line in enumerate(self.sightings) for one in line if one.likely]
        if self.owners or self.spoken < 3:
            return 0
        lines, offsets = np.array([(at, one.box.middle - at) for at, one in seen]).T
        slope = np.polyfit(lines, offsets, 1)[0]
        return abs(float(slope)) * (len(self.sightings) - 1)

    @property
    def leads(self) -> bool:
        return self.side in ("left", "top")

    def strip_of(self, position: int) -> Strip:
        """One strip round all of a line's clue."""
        if not self.owners:
            return self.strips[position]
        own = [one for one, at in zip(self.strips, self.owners, strict=True) if at == position]
        first, last = own[0].middle, own[-1].middle
        return replace(own[0], middle=(first + last) / 2, breadth=own[0].breadth + last - first)


class Blocks(NamedTuple):
    rows: Block
    columns: Block

    @property
    def zeros(self) -> set[Line]:
        """The lines that are marked empty by a 0 or a dash."""
        return {
            Line(kind, position)
            for kind, block in zip(KINDS, self, strict=True)
            for position, line in enumerate(block.sightings)
            if [one.zero > 0.5 for one in line if one.likely] == [True]
        }


class BlockReader:
    """Reads round the fields of one lattice in one pose, and each strip just once."""

    def __init__(self, work: budget.Budget) -> None:
        self._work = work
        self._known: dict[tuple[Strip, int], tuple[tuple[int, int], list[Sighting]]] = {}

    def sightings(self, layout: Layout, block: Block) -> list[list[Sighting]]:
        """The numbers in each of a block's strips."""
        cells = layout.extent.size[block.side in ("top", "bottom")]
        lines = grouping.numbers(layout, self._glyphs(layout, block.strips, block.turn), cells)
        if block.turn == builtin.ANTICLOCKWISE:
            lines = list(map(_from_the_top, block.strips, lines))
        return _in_the_picture(layout, lines)

    def _glyphs(self, layout: Layout, strips: list[Strip], turn: int) -> list[list[Sighting]]:
        corner = layout.extent.top, layout.extent.left
        keys = [(strip.moved(*corner), turn) for strip in strips]
        new = {key: one for key, one in zip(keys, strips, strict=True) if key not in self._known}
        if new:
            view, unread = layout.view, list(new.values())
            self._work.spend(budget.STRIP_PIXEL * len(new) * builtin.length_of(view, unread[0]))
            for key, line in zip(new, builtin.read(view, unread, turn), strict=True):
                self._known[key] = corner, line
        return [_seen_from(corner, *self._known[key]) for key in keys]

    def read(self, layout: Layout, block: Block, *, credulous: bool = False) -> Block:
        """The block, with what its strips hold."""
        lines = self.sightings(layout, block)
        if not block.owners:
            if not credulous:
                lines = belonging.weighed(layout, block.side, block.strips, lines)
            return replace(block, sightings=lines)
        columns: list[list[Sighting]] = [[] for _ in range(layout.field.columns)]
        lines = grouping.without_neighbours(block.owners, lines)
        for owner, line in zip(block.owners, lines, strict=True):
            columns[owner] += line
        return replace(block, sightings=columns)

    def whole(
        self, layout: Layout, side: Side, breadth: float = WHOLE_BREADTH, middle: float = 0.5
    ) -> Block:
        """A first reading. It finds the digits' size and which way up they are."""
        horizontal, (width, height) = side in ("left", "right"), layout.extent.size
        reach, overlap = max(layout.depth(side), 1) + SPARE, OVERLAP * breadth / WHOLE_BREADTH
        far = width if horizontal else height
        span = (-reach, overlap) if side in ("left", "top") else (far - overlap, far + reach)
        lines = range(height if horizontal else width)
        strips = [Strip(horizontal, line + middle, breadth, *span) for line in lines]
        return self.read(layout, Block(side, strips, []))

    def close_up(self, layout: Layout, side: Side) -> Block:
        blocks = (self.whole(layout, side, CLOSE_BREADTH, middle) for middle in CLOSE_MIDDLES)
        return max(blocks, key=lambda block: block.spoken)

    def focused(self, layout: Layout, block: Block, tallest: float = math.inf) -> Block:
        """Reads again where the strips don't suit the digits, which are ``tallest`` at most."""
        for most in (tallest, math.inf):  # Their height is only a guess until they are enlarged.
            if closer := _closer_strips(block, most):
                block = self.read(layout, replace(block, strips=closer))
        return block

    def again(self, layout: Layout, block: Block, look: Look) -> Block:
        strips = list(block.strips)
        for at in range(len(strips)) if block.owners else _least_clear(block)[:MOST_READ_AGAIN]:
            strips[at] = replace(
                strips[at],
                middle=strips[at].middle + look.shift * strips[at].breadth,
                breadth=strips[at].breadth * look.breadth,
                start=strips[at].start - look.stretch,
            )
        return self.read(layout, replace(block, strips=strips), credulous=look.credulous)


def _least_clear(block: Block) -> list[int]:
    """Its lines, in that order."""

    def clearness(at: int) -> float:
        line = block.sightings[at]
        return math.prod(max(one.chance * one.values.max(), 1 - one.chance) for one in line)

    return sorted(range(len(block.sightings)), key=clearness)


def _in_the_picture(layout: Layout, lines: list[list[Sighting]]) -> list[list[Sighting]]:
    """Past the picture's edge its last pixels are smeared, and a glimpse there is of nothing."""
    faint = [one for line in lines for one in line if not one.likely]
    centres = outlines(layout.field, [one.box for one in faint]).mean(axis=1)
    outside = set(compress(faint, layout.view.room(centres) < 0))
    return [[one for one in line if one not in outside] for line in lines]


def _seen_from(
    corner: tuple[int, int], old: tuple[int, int], line: list[Sighting]
) -> list[Sighting]:
    if corner == old:
        return line
    return [replace(one, box=one.box.moved(old[0] - corner[0], old[1] - corner[1])) for one in line]


def _from_the_top(strip: Strip, line: list[Sighting]) -> list[Sighting]:
    """Numbers that were read upwards, in their true places and order."""
    ends = strip.start + strip.end
    boxes = [replace(one.box, start=ends - one.box.end, end=ends - one.box.start) for one in line]
    return [
        replace(one, box=box, joins=-math.inf, parts=())
        for one, box in zip(line[::-1], boxes[::-1], strict=True)
    ]


def _closer_strips(block: Block, tallest: float) -> list[Strip] | None:
    """Strips centred on their own digits, and narrower where those are small. None if no better."""
    lines = [[one for one in line if one.chance > GLIMPSED] for line in block.sightings]
    seen = [position for position, line in enumerate(lines) if line]
    if not seen:
        return None
    middles = [median([one.box.middle for one in lines[position]]) for position in seen]
    offsets = np.subtract(middles, [block.strips[position].middle for position in seen])
    # A straight line through the offsets follows clues that drift, and ignores a stray number.
    slope, start = np.polyfit(seen, offsets, 1) if len(seen) > 2 else (0, offsets.mean())
    shifts = start + slope * np.arange(len(lines))
    # Rounded, so that the strips of a field with one more line are mostly the same ones.
    strips = [
        replace(strip, middle=strip.middle + round(float(shift) * 50) / 50)
        for strip, shift in zip(block.strips, shifts, strict=True)
    ]
    breadth = strips[0].breadth
    digit = min(float(median([one.digit_height for line in lines for one in line])), tallest)
    reaches = [
        abs(one.box.middle - strip.middle) + one.box.breadth / 2
        for strip, line in zip(strips, lines, strict=True)
        for one in line
    ]
    if digit < SMALL_DIGITS * breadth:
        closer = max(digit / GOOD_DIGITS, 2 * quantile(reaches, 0.95) + digit / 2)
        if closer < WORTH_ZOOMING * breadth:
            return [replace(strip, breadth=math.ceil(closer * 50) / 50) for strip in strips]
    return strips if abs(shifts).max() > OFF_CENTRE * breadth else None
