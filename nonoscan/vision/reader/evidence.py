"""What the networks and the solver say about a hypothesis. Neighbours share what they can."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from nonoscan.errors import Side
from nonoscan.puzzle import Clue, Line
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.budget import HYPOTHESIS, SIGHTING, Budget
from nonoscan.vision.reader.check import overrides
from nonoscan.vision.reader.check.candidates import Candidates, Choice
from nonoscan.vision.reader.check.repair import Repairs
from nonoscan.vision.reader.clues import conventions, edges, poses, ranking
from nonoscan.vision.reader.clues.blocks import (
    KINDS,
    SECOND_LOOKS,
    Block,
    BlockReader,
    Blocks,
    Look,
)
from nonoscan.vision.reader.clues.edges import Edge
from nonoscan.vision.reader.clues.palette import Palette, find_palettes
from nonoscan.vision.reader.clues.sight import Sight, look_round
from nonoscan.vision.reader.geometry.strips import cell_aspect
from nonoscan.vision.reader.hypothesis import Hypothesis
from nonoscan.vision.reader.layout.cells import SIDES, CellMap
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.board import read_marks

MARGIN = 4.5
"""The one threshold, in nats: a reading is trusted when it leads every rival by this much."""
PLAUSIBLE = 0.6
"""The least ``likeness`` at which clues are a puzzle read badly, rather than no puzzle."""
MOST_CULPRITS = 8
TALLER = 1.3
"""The rows' digits are seldom taller than the columns' by more than this factor."""
GIVEN_EDGE = Edge(20, -20)

SecondReader = Callable[[Layout, Blocks], Blocks]
Part = TypeVar("Part")


@dataclass(frozen=True, eq=False)
class Findings:
    hypothesis: Hypothesis
    layout: Layout
    """Upright, as are all sides here."""
    blocks: Blocks
    poses: Floats
    """The cost of each further pose."""
    edges: Mapping[Side, Edge]
    palettes: list[Palette]
    sight: Sight
    printed: Candidates
    """From the first look alone."""
    candidates: Candidates
    repairs: Repairs
    fixes: Mapping[Line, Clue]
    from_board: frozenset[Line]
    """Lines whose clue may be taken from the player's finished line."""

    @property
    def palette(self) -> Palette | None:
        return self.palettes[self.hypothesis.palette - 1] if self.hypothesis.palette else None

    def outermost(self, side: Side, choice: Choice) -> float:
        """Log-odds that the outermost line on a side is field, with these clues."""
        return self.edges[side].outermost(choice[edges.edge_line(self.layout, side)].clue)

    @cached_property
    def unseen(self) -> list[Line]:
        """Lines whose clue is hidden, or touches the picture's edge."""
        lines = self.sight.unseen
        return [line for line in lines if line not in self.fixes and line not in self.from_board]


class Examiner:
    """``given`` says that the user set the field's edges."""

    def __init__(
        self, work: Budget, fixes: Mapping[Line, Clue], second: SecondReader | None, *, given: bool
    ) -> None:
        self.work, self.given, self._fixes, self._second = work, given, fixes, second
        self._maps: list[CellMap] = []
        self._known: dict[Hashable, Any] = {}

    def number_of(self, cells: CellMap) -> int:
        """What a hypothesis calls this map's lattice."""
        if cells not in self._maps:
            self._maps.append(cells)
        return self._maps.index(cells)

    def layout_of(self, one: Hypothesis) -> Layout:
        """As its lattice was found."""
        return Layout(self._maps[one.lattice], one.extent)

    def examine(self, one: Hypothesis) -> Findings:
        layout, blocks = self._layout(one), self._blocks(one)
        key = replace(one, palette=0, thorough=False)
        against = poses.costs(blocks)
        upright = bool(against[0] < MARGIN)
        palettes = self._once(
            ("palettes", key), lambda: find_palettes(layout, blocks) if upright else []
        )
        palette = palettes[one.palette - 1] if 0 < one.palette <= len(palettes) else None
        one = one if palette else replace(one, palette=0)
        looks = [self._blocks(one, look) for look in SECOND_LOOKS if one.thorough]
        seen = sum(len(line) for block in blocks for line in block.sightings)
        self.work.spend(HYPOTHESIS + SIGHTING * seen * (1 + len(looks)))
        printed, *others = (_candidates(layout, look, palette) for look in [blocks, *looks])
        candidates, sight = printed.pooled(others), look_round(layout, blocks)
        from_board: frozenset[Line] = frozenset()
        if one.convention == "erased":
            marks = read_marks(layout, candidates.colors).marks
            candidates, from_board = overrides.with_finished_lines(candidates, marks, sight.hidden)
        candidates = overrides.with_fixes(candidates, self._fixes)
        findings = Findings(
            one, layout, blocks, against, self._once(("edges", key), lambda: self._edges(one)),
            palettes, sight, printed, candidates, Repairs(candidates, self.work), self._fixes,
            from_board,
        )  # fmt: skip
        _solve(findings)
        return findings

    def _once(self, key: Hashable, make: Callable[[], Part]) -> Part:
        if key not in self._known:
            self._known[key] = make()
        part: Part = self._known[key]
        return part

    def _reader(self, one: Hypothesis) -> BlockReader:
        return self._once(("reader", one.lattice, one.pose), lambda: BlockReader(self.work))

    def _layout(self, one: Hypothesis) -> Layout:
        layout = poses.upright(self.layout_of(one), one.pose)
        for side in one.upright_sides if one.close_up else ():
            layout = layout.presuming_clues(side)
        return layout

    def _edges(self, one: Hypothesis) -> dict[Side, Edge]:
        if self.given:
            return dict.fromkeys(SIDES, GIVEN_EDGE)
        seen = self._reader(one), self._layout(one), self._blocks(one)
        return {side: edges.weigh(*seen, side) for side in SIDES}

    def _blocks(self, one: Hypothesis, look: Look | None = None) -> Blocks:
        key = replace(one, palette=0, thorough=False)
        return self._once(("blocks", key, look), lambda: self._taken(one, look))

    def _taken(self, one: Hypothesis, look: Look | None) -> Blocks:
        """The ink, as the hypothesis's bands and convention take it."""
        key = "ink", one.lattice, one.extent, one.pose, one.sides, one.close_up
        ink = self._once((key, one.convention == "text"), lambda: self._ink(one))
        if look:
            ink = Blocks(*(self._reader(one).again(self._layout(one), part, look) for part in ink))
        if self._second and not poses.costs(ink)[0]:
            ink = self._second(self._layout(one), ink)
        rows, columns = (
            conventions.within(block, band) if band else block
            for block, band in zip(ink, one.bands, strict=True)
        )
        return Blocks(
            rows, conventions.as_stacked(columns) if one.convention == "stacked" else columns
        )

    def _ink(self, one: Hypothesis) -> Blocks:
        layout, reader = self._layout(one), self._reader(one)
        read: Callable[[Layout, Side], Block] = reader.close_up if one.close_up else reader.whole
        rows, columns = first = Blocks(*(read(layout, side) for side in one.upright_sides))
        # With the picture on its side too, rows and columns would be told apart by nothing.
        if not one.pose and (turn := poses.column_turn(first, MARGIN)):
            columns = reader.read(layout, replace(columns, turn=turn))
        elif poses.costs(first)[0] > 2 * MARGIN and not rows.is_small:
            return first
        columns = reader.focused(layout, columns)
        tallest = TALLER * columns.digit_height * cell_aspect(layout.field, horizontal=True)
        if one.convention == "text" and (text := conventions.as_text(layout, columns)):
            columns = reader.read(layout, text)
        return Blocks(reader.focused(layout, rows, tallest), columns)


def _candidates(layout: Layout, blocks: Blocks, palette: Palette | None) -> Candidates:
    inks: ranking.Inks = ranking.black
    if palette:
        sightings = list(chain(*blocks.rows.sightings, *blocks.columns.sightings))
        inks = palette.costs(layout, sightings).__getitem__
    options = {
        Line(kind, position): ranking.rank(seen, inks)
        for kind, block in zip(KINDS, blocks, strict=True)
        for position, seen in enumerate(block.sightings)
    }
    return Candidates(options, palette.colors if palette else {})


def _solve(findings: Findings) -> None:
    repairs, candidates, unseen = findings.repairs, findings.candidates, findings.unseen
    thorough = findings.hypothesis.thorough
    if candidates.likeness < PLAUSIBLE / 2:
        return
    if not repairs.first() and thorough:
        repairs.mend()
    repairs.challenge(MARGIN)
    if not repairs.found and 0 < len(unseen) <= len(candidates.options) / 4:
        repairs.attempt(candidates.first, unseen)
        if thorough and not repairs.found:
            repairs.mend(unseen)
    if thorough and not repairs.found:
        lines = [line for line in candidates.options if line not in findings.fixes]
        weak = {line: candidates.entropies[line] + findings.sight.hidden[line] for line in lines}
        lines.sort(key=lambda line: (bool(candidates.first[line].clue), -weak[line]))
        repairs.leave_out(lines, MOST_CULPRITS)
