"""Checks where the field ends.

An empty line at the edge adds to no total, so the solver can't tell whether it belongs to the
puzzle. Only the pixels can: the look of its cells, and whether a 0 is printed beside it.
"""

from collections.abc import Sequence
from dataclasses import replace

from nonoscan.puzzle import Line
from nonoscan.vision.blocks import GLIMPSED, Block, Blocks
from nonoscan.vision.layout import EDGE_DOUBT, SIDES, Layout, Side
from nonoscan.vision.readers import Sighting, builtin
from nonoscan.vision.reading import Doubt
from nonoscan.vision.reconcile.ballot import Choice
from nonoscan.vision.rectify import Sampler
from nonoscan.vision.ruling import is_featureless, rules_go_on

BEYOND = "the field may go on beyond it"
EDGE_SURE = 2.0
"""Log-odds that the layout network must give against one more line. Beside a line that is empty
already, it must give ``EDGE_DOUBT``."""


def loose_edges(
    sampler: Sampler, layout: Layout, blocks: Blocks, choice: Choice
) -> tuple[Doubt, ...]:
    rows, columns = blocks
    zeros = blocks.print_zeros
    doubts = []
    for side in () if layout.given else SIDES:
        block = rows if side in ("top", "bottom") else columns
        position, step = (0, -1) if side in ("top", "left") else (len(block.strips) - 1, 1)
        line = Line("row" if block is rows else "column", position)
        inwards, outwards = layout.cost_of(side, -1), layout.cost_of(side, 1)
        empty = not choice[line].clue
        seen = block.sightings[position]
        # A 0 that is only glimpsed may be faint print or a stray blot, so it needs a sure field.
        unsure = empty and inwards < EDGE_DOUBT and _values(seen) != [0]
        blank = empty and not _shows_zero(seen)
        if unsure or (blank and (zeros or is_featureless(sampler, layout, side))):
            doubts.append(Doubt(line, "it is empty, and may lie outside the field"))
        elif _lattice_ends(sampler, layout, side):
            doubts.append(Doubt(line, BEYOND))
        elif side in (rows.side, columns.side) and _clues_adjoin(layout, side):
            continue
        elif not zeros and not _clues_adjoin(layout, side) and rules_go_on(sampler, layout, side):
            doubts.append(Doubt(line, BEYOND))
        elif outwards < EDGE_DOUBT or empty or _clue_beyond(layout, side, block):
            beyond = _beyond(sampler, layout, block, position, step)
            unclear = outwards < (EDGE_DOUBT if empty else EDGE_SURE)
            # Where empty lines show a 0, a line with nothing beside it is none of the puzzle's,
            # unless a run of empty lines may go on with zeros that are too faint to read.
            if beyond == [0] or (unclear and (beyond or empty or not zeros)):
                doubts.append(Doubt(line, BEYOND))
    return tuple(doubts)


def _lattice_ends(sampler: Sampler, layout: Layout, side: Side) -> bool:
    """Whether the field runs to the end of the cells that were looked at, and the image goes on."""
    grown = layout.extent.grown(side, 1)
    if layout.cells.holds(grown):
        return False
    points, size = layout.cells.lattice.part(*grown).crossings, sampler.image.shape[1::-1]
    return bool(((points >= 0) & (points < size)).all())


def _clues_adjoin(layout: Layout, side: Side) -> bool:
    """Whether the very next line holds the crossing lines' clues, and so can't be field."""
    return bool(layout.clue_cells(side)[:, :1].sum(axis=1).mean() > 0.5)


def _clue_beyond(layout: Layout, side: Side, block: Block) -> bool:
    """Whether the layout network sees a clue beside the next line."""
    grown = replace(layout, extent=layout.extent.grown(side, 1))
    if not layout.cells.holds(grown.extent):
        return False
    line = grown.clue_cells(block.side)[0 if side in ("top", "left") else -1]
    return bool(line[: layout.depth(block.side)].max(initial=0) > 0.5)


def _shows_zero(sightings: Sequence[Sighting]) -> bool:
    glimpsed = any(one.chance > GLIMPSED and not one.value for one in sightings)
    return glimpsed and not any(_values(sightings))


def _values(sightings: Sequence[Sighting]) -> list[int]:
    return [sighting.value for sighting in sightings if sighting.likely]


def _beyond(sampler: Sampler, layout: Layout, block: Block, position: int, step: int) -> list[int]:
    """The numbers printed where one more line's clue would be."""
    last = block.strips[position]
    strip = replace(last, middle=last.middle + step)
    if block.across:
        strip = replace(last, start=last.start + step, end=last.end + step)
    return _values(builtin.read(sampler, layout.field, [strip])[0])
