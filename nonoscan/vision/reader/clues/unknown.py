"""Tells the numbers that a publisher has left unknown from those that something hides."""

from collections.abc import Collection, Iterator

import numpy as np

from nonoscan.puzzle import Line
from nonoscan.vision.reader.clues.blocks import KINDS, Blocks
from nonoscan.vision.reader.clues.sight import TOUCHING, Sight
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.geometry.strips import Strip

SAMPLES = 8
SOLID = 12
"""Of 255: the middle of a blot varies less than this."""


def _numbers(blocks: Blocks) -> Iterator[tuple[Line, Sighting]]:
    for kind, block in zip(KINDS, blocks, strict=True):
        for position, sightings in enumerate(block.sightings):
            yield from ((Line(kind, position), one) for one in sightings if one.likely)


def printed(sight: Sight) -> frozenset[Line]:
    """The lines in which a ``?`` or a blot belongs to the puzzle: all of them, or none.

    Publishers blot several numbers, on lines that lie apart. A sticker hides one, or neighbours.
    What the picture's edge leaves of a digit may look like either, and so may a few of many
    numbers that are crossed out.
    """
    whole = ((at, one) for at, one in _numbers(sight.blocks) if sight.room[at] > TOUCHING)
    unknown = [(line, one) for line, one in whole if one.is_unknown]
    lines = sorted({line for line, _ in unknown})
    crossed = sum(one.crossed > 0.5 for _, one in _numbers(sight.blocks) if not one.is_unknown)
    if len(unknown) <= crossed:
        return frozenset()
    first, last = lines[0], lines[-1]
    together = first.kind == last.kind and last.position - first.position < len(lines)
    covered = any(sight.hidden[line] > 0.5 or _is_blot(sight, one) for line, one in unknown)
    return frozenset() if together and covered else frozenset(sight.hidden)


def _is_blot(sight: Sight, one: Sighting) -> bool:
    middle = one.box.cut(sight.layout.view, SAMPLES, SAMPLES)[2:-2, 2:-2]
    return bool(np.std(middle, axis=(0, 1)).max() < SOLID)


def struck(blocks: Blocks, kept: Collection[Line]) -> dict[Line, list[Strip]]:
    """The numbers that are crossed out or hidden, for each line that has any."""
    boxes: dict[Line, list[Strip]] = {}
    for line, one in _numbers(blocks):
        if line not in kept if one.is_unknown else one.crossed > 0.5 and one.value:
            boxes.setdefault(line, []).append(one.box)
    return boxes
