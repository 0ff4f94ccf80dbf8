"""What can be seen round one side of a field, as named features.

An empty line adds to no total, so the solver can't tell whether it belongs. Lines are counted
outwards: 0 is the field's outermost, 1 the first beyond it, and -1 the one further in.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, takewhile

import numpy as np

from nonoscan.errors import Side
from nonoscan.vision.reader import network
from nonoscan.vision.reader.clues.blocks import KINDS, Block, BlockReader, Blocks
from nonoscan.vision.reader.clues.sight import NEXT_NUMBER, Sight
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.field.resemblance import resemblance, rules
from nonoscan.vision.reader.fitted import Features, Named
from nonoscan.vision.reader.layout.field import Layout

LINES = (-1, 0, 1, 2)
MOST_GAP, MOST_ROOM = 4, 4
"""In cells and in digit heights: beyond these, more says nothing new."""
ROUND = 5
"""Most puzzles have a multiple of so many lines."""


def drawn(layout: Layout, side: Side) -> Features:
    """The signs in the pixels round the edge. They are the same however the picture is turned."""
    twins = zip((f"twins {line}" for line in LINES), resemblance(layout, side), strict=True)
    weights = zip(("rule usual", "rule -1", "rule 0", "rule 1"), rules(layout, side), strict=True)
    return dict(chain(twins, weights))


def seen(reader: BlockReader, sight: Sight, side: Side) -> Features:
    """The other signs that don't depend on which reading of the clues is chosen."""
    layout, blocks = sight.layout, sight.blocks
    parts = _cells(layout, side), _numbers(reader, layout, blocks, side), _size(layout, side)
    return {name: float(value) for name, value in chain(*parts, _crossing_clues(sight, side))}


def totals(signs: Features, side: Side, sums: tuple[list[int], list[int]]) -> Features:
    """Whether row and column totals agree as the field is, and with this edge moved."""
    own, crossing = sums[:: 1 if side in ("top", "bottom") else -1]
    lack, outermost = sum(crossing) - sum(own), own[0 if side in ("top", "left") else -1]
    return {
        "balanced": lack == 0,
        "balanced with one more": lack == signs["next sum"] > 0,
        "balanced with one less": -lack == outermost > 0,
        "lacking": math.asinh(lack),
        "lacking in lines": math.asinh(lack * len(own) / max(sum(own), len(own))),
        "crossing clues too long": sum(total > len(own) for total in crossing) / len(crossing),
        "outermost has a clue": outermost > 0,
    }


def combined(signs: Features) -> Features:
    """Signs that mean more together than apart, which a small model would be slow to find."""
    balanced, zeros = signs["balanced"], signs["prints zeros"]
    unmarked = [max(0, 1 - signs[f"number {line}"] - signs[f"zero {line}"]) for line in (0, 1)]
    pattern = max(signs["twins -1"], signs["twins 0"])
    return {
        "next spoils the balance": balanced and signs["next sum"] > 0,
        "outermost is needed": balanced and signs["outermost has a clue"],
        "unmarked 0": unmarked[0],
        "unmarked 1": unmarked[1],
        "lacks its zero 0": unmarked[0] * zeros,
        "lacks its zero 1": unmarked[1] * zeros,
        "unmarked and unlike 0": unmarked[0] * (1 - signs["twins 0"]),
        "unmarked and alike 1": unmarked[1] * signs["twins 1"],
        "pattern ends": pattern - signs["twins 1"],
        "no pattern": 1 - pattern,
    }


def _cells(layout: Layout, side: Side) -> Named:
    cells = layout.cells
    for line in LINES:
        odds = layout.outer_line(cells.foreseen_odds, side, line)
        yield f"field {line}", odds.mean() if len(odds) else 0
    for line in (0, 1):
        maps = {"hidden": cells.hidden, "filled": cells.marks[1], "crossed": cells.marks[2]}
        maps["clue cells"] = cells.regions[[network.ROW_CLUE, network.COLUMN_CLUE]].sum(axis=0)
        for name, values in maps.items():
            along = layout.outer_line(values, side, line)
            yield f"{name} {line}", along.mean() if len(along) else 0
    yield "room", layout.room(side)


def _number(line: Sequence[Sighting]) -> float:
    return max((one.chance * (1 - one.zero) for one in line), default=0)


def _zero(line: Sequence[Sighting]) -> float:
    return max((one.chance * one.zero for one in line), default=0)


def _is_silent(line: Sequence[Sighting]) -> bool:
    return not any(one.likely for one in line)


def _numbers(reader: BlockReader, layout: Layout, blocks: Blocks, side: Side) -> Named:
    """What is printed beside the lines that run along this edge."""
    block, leads = blocks[side in ("left", "right")], side in ("top", "left")
    position, step = (0, -1) if leads else (len(block.sightings) - 1, 1)
    strip = block.strip_of(position)
    beside = strip.moved(step * (side in ("top", "bottom")), step * (side in ("left", "right")))
    beyond = reader.sightings(layout, replace(block, strips=[beside]))[0]
    if block.owners:
        beyond = [one for one in beyond if 0 < one.box.centre - position - step < 1]
    inwards = block.sightings[::-step]
    for line, sightings in ((-1, inwards[1]), (0, inwards[0]), (1, beyond)):
        yield f"number {line}", _number(sightings)
        yield f"zero {line}", _zero(sightings)
    yield "next sum", sum(one.value for one in beyond if one.likely)
    yield "prints zeros", bool(blocks.zeros)
    yield "spoken", block.spoken / len(inwards)
    silent = len([*takewhile(_is_silent, inwards)])
    yield "silent lines", min(silent, MOST_GAP)
    # Where the field's pattern ends with the clues, the silent lines are bare paper.
    first, lost = replace(layout, extent=layout.extent.grown(side, 1 - silent)), 0.0
    if silent and layout.cells.holds(first.extent):
        before, twins, *_ = resemblance(first, side)
        lost = before - twins
    yield "twins lost with the clues", lost


def _gap(layout: Layout, block: Block) -> float:
    """In cells, from the field to the middle of a block's nearest number. Dashes may be cells."""
    edge = 0 if block.leads else layout.extent.size[block.side == "bottom"]
    boxes = (number.box for number in block.numbers if number.zero < 0.5)
    gaps = [abs((box.middle if block.owners else box.centre) - edge) for box in boxes]
    return min([*gaps, MOST_GAP])


def _crossing_clues(sight: Sight, side: Side) -> Named:
    """About the clues that stand on this side, if any do."""
    index = side in ("top", "bottom")
    block, other = sight.blocks[index], sight.blocks[not index]
    here = block.side == side
    lines = [line for line in sight.room if line.kind == KINDS[index] and here]
    rooms = [sight.room[line] for line in lines] or [MOST_ROOM]
    hidden = [sight.hidden[line] for line in lines] or [0]
    gap = _gap(sight.layout, block)
    yield "has clues", here
    yield "gap", here * gap
    yield "wider gap than the other clues", here * (gap - _gap(sight.layout, other))
    yield "its clues spoken", here * block.spoken / len(block.sightings)
    yield "clue room", np.clip(min(rooms), -1, MOST_ROOM)
    yield "clues near the border", np.mean(np.less(rooms, NEXT_NUMBER))
    yield "most hidden clue", max(hidden)
    yield "hidden clues", np.mean(hidden)
    yield "photo", sight.is_photo


def _size(layout: Layout, side: Side) -> Named:
    lines, cells = layout.extent.size[:: -1 if side in ("top", "bottom") else 1]
    for step in (-1, 0, 1):
        yield f"round {step}", (lines + step) % ROUND == 0
        yield f"square {step}", lines + step == cells
    yield "round across", cells % ROUND == 0
    yield "length", math.log(cells)
