"""Checks where the field ends.

An empty line at the edge adds to no total, so the solver can't tell whether it belongs to the
puzzle. Only the pixels can: the look of its cells, and whether a 0 is printed beside it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nonoscan.puzzle import Line
from nonoscan.vision.blocks import GLIMPSED, Block, Blocks
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import EDGE_DOUBT, SIDES, Layout, Side
from nonoscan.vision.readers import Sighting, builtin
from nonoscan.vision.reconcile.ballot import Choice
from nonoscan.vision.records import Doubt
from nonoscan.vision.resemblance import Resemblance, resemblance
from nonoscan.vision.ruling import is_featureless, rules_go_on

OUTSIDE = "it is empty, and may lie outside the field"
BEYOND = "the field may go on beyond it"
ASTRAY = "the clues are out of step with the cells"
EDGE_SURE = 2.0
"""Log-odds that the layout network must give against one more line. Beside a line that is empty
already, it must give ``EDGE_DOUBT``."""
TWIN, AKIN, UNLIKE, FOREIGN = 0.8, 0.7, 0.35, 0.15
"""Degrees of ``Resemblance``."""
ADJOINING = 0.8
"""In cells: a number this near the field leaves no room for another line."""
DRIFT = 0.1
"""In cells: how far each clue may stand off its line, beyond the clue before it."""


def loose_edges(
    sampler: Sampler, layout: Layout, blocks: Blocks, choice: Choice
) -> tuple[Doubt, ...]:
    doubts = []
    for side in () if layout.given else SIDES:
        edge = _Edge(sampler, layout, blocks, choice, side)
        if edge.may_be_outside():
            doubts.append(Doubt(edge.line, OUTSIDE))
        elif edge.may_go_on() or (blocks.trimmed and edge.more_clues_follow()):
            doubts.append(Doubt(edge.line, BEYOND))
        elif edge.is_out_of_step():
            doubts.append(Doubt(edge.line, ASTRAY))
    return tuple(doubts)


@dataclass(frozen=True, eq=False)
class _Edge:
    sampler: Sampler
    layout: Layout
    blocks: Blocks
    choice: Choice
    side: Side

    @property
    def block(self) -> Block:
        """The block that holds the outermost line's own clue."""
        return self.blocks[self.side in ("left", "right")]

    @property
    def line(self) -> Line:
        position = 0 if self.side in ("top", "left") else len(self.block.strips) - 1
        return Line("row" if self.block is self.blocks.rows else "column", position)

    @property
    def faces_clues(self) -> bool:
        return any(block.side == self.side for block in self.blocks)

    @cached_property
    def looks(self) -> Resemblance:
        return resemblance(self.sampler, self.layout, self.side)

    def may_be_outside(self) -> bool:
        if self.choice[self.line].clue:
            return False
        seen, inwards = self.block.sightings[self.line.position], self.layout.cost_of(self.side, -1)
        blank, zeros = not _shows_zero(seen), self.blocks.print_zeros
        if zeros and not any(one.chance > GLIMPSED for one in seen):
            return True
        if blank and is_featureless(self.sampler, self.layout, self.side):
            return True
        # A 0 that is only glimpsed may be faint print or a stray blot, so it needs a sure field.
        if (inwards < EDGE_DOUBT and _values(seen) != [0]) or (blank and zeros):
            return not self._is_drawn(UNLIKE)
        return self.faces_clues and inwards < EDGE_SURE and self.looks.outermost < TWIN

    def may_go_on(self) -> bool:
        sampler, layout, side = self.sampler, self.layout, self.side
        if _lattice_ends(sampler, layout, side):
            return True
        if self.faces_clues and self._clues_adjoin():
            return False
        outwards, zeros = layout.cost_of(side, 1), self.blocks.print_zeros
        if outwards < 0:
            return True
        if self._is_drawn(FOREIGN):
            return False
        one_more = self.looks.next > AKIN and self.looks.after_next < UNLIKE
        if not zeros and one_more:
            return True
        if not zeros and not _clues_seen_next(layout, side) and rules_go_on(sampler, layout, side):
            return True
        empty = not self.choice[self.line].clue
        if not (outwards < EDGE_DOUBT or empty or _clue_beyond(layout, side, self.block)):
            return False
        beyond, unclear = self._printed_beyond(1), outwards < (EDGE_DOUBT if empty else EDGE_SURE)
        # Where empty lines show a 0, a line with nothing beside it is none of the puzzle's,
        # unless a run of empty lines may go on with zeros that are too faint to read.
        return beyond == [0] or (unclear and (bool(beyond) or empty or not zeros))

    def more_clues_follow(self) -> bool:
        """On the clues' own side that would be the corner, which may hold anything."""
        return not self.faces_clues and any(self._printed_beyond(lines) for lines in (1, 2))

    def is_out_of_step(self) -> bool:
        """Whether the clues drift off their lines towards this edge, as at a wrong pitch."""
        if self.side in ("top", "left") or self.block.across:
            return False
        middles = {
            line.position: float(np.median([box.middle for box in option.boxes]))
            for line, option in self.choice.items()
            if line.kind == self.line.kind and option.boxes
        }
        steps = np.diff([*middles.values()]) / np.diff([*middles])
        return len(steps) > 1 and abs(float(np.median(steps)) - 1) > DRIFT

    def _is_drawn(self, most: float) -> bool:
        """Whether the field's pattern takes in the outermost line, and stops there."""
        stops = self.looks.outermost >= TWIN and self.looks.next < most
        return stops and not is_featureless(self.sampler, self.layout, self.side)

    def _clues_adjoin(self) -> bool:
        """Whether the very next line holds the crossing lines' clues, and so can't be field."""
        leads = self.side in ("top", "left")
        if self.blocks.columns.across and self.block is self.blocks.rows:
            return _clues_seen_next(self.layout, self.side)
        gaps = [
            -option.boxes[-1].end if leads else option.boxes[0].start - len(self.block.strips)
            for line, option in self.choice.items()
            if line.kind != self.line.kind and option.boxes
        ]
        return bool(gaps) and float(np.median(gaps)) < ADJOINING

    def _printed_beyond(self, lines: int) -> list[int]:
        """The numbers where the clue would be, so many lines further out."""
        last = self.block.strips[self.line.position]
        step = -lines if self.side in ("top", "left") else lines
        strip = replace(last, middle=last.middle + step)
        if self.block.across:
            strip = replace(last, start=last.start + step, end=last.end + step)
        return _values(builtin.read(self.sampler, self.layout.field, [strip])[0])


def _lattice_ends(sampler: Sampler, layout: Layout, side: Side) -> bool:
    """Whether the field runs to the end of the cells that were looked at, and the image goes on."""
    grown = layout.extent.grown(side, 1)
    if layout.cells.holds(grown):
        return False
    points, size = layout.cells.lattice.part(*grown).crossings, sampler.image.shape[1::-1]
    return bool(((points >= 0) & (points < size)).all())


def _clues_seen_next(layout: Layout, side: Side) -> bool:
    """Whether the layout network takes the very next line for the crossing lines' clues."""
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
