"""The numbers across the field from a block of clues.

A nonogram may print its clues on both sides. Other games, such as Towers, have other numbers there.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nonoscan.vision.reader.clues.blocks import BlockReader, Blocks
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.layout.cells import facing
from nonoscan.vision.reader.layout.field import Layout

WORTH_READING = 0.3
"""The least share of a side's lines in which the layout network sees a clue."""
MOST_CELLS = 400
"""A larger board is borne out by its solution alone."""


class Opposite(NamedTuple):
    """Shares of all the lines."""

    same: float = 0
    different: float = 0


def compare(reader: BlockReader, layout: Layout, blocks: Blocks) -> Opposite:
    width, height = layout.extent.size
    pairs = [
        (_digits(own), _digits(other))
        for block in blocks
        if width * height <= MOST_CELLS and layout.coverage(facing(block.side)) > WORTH_READING
        for own, other in zip(
            block.sightings, reader.whole(layout, facing(block.side)).sightings, strict=True
        )
    ]
    alike = [own == other for own, other in pairs if own and other]
    return Opposite(alike.count(True) / (width + height), alike.count(False) / (width + height))


def _digits(line: Sequence[Sighting]) -> list[str]:
    """In any order and grouping, since a repeated clue may run the other way."""
    return sorted("".join(str(one.value) for one in line if one.likely))
