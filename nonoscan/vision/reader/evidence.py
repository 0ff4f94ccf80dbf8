"""What the networks and the solver say about a hypothesis. Alternatives share what they can."""

import math
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, TypeVar

from nonoscan.errors import Side
from nonoscan.puzzle import Clue, Line
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.budget import HYPOTHESIS, SIGHTING, Budget
from nonoscan.vision.reader.check.candidates import Candidates, Choice
from nonoscan.vision.reader.check.fixes import with_fixes
from nonoscan.vision.reader.check.hidden import with_board
from nonoscan.vision.reader.check.repair import Repairs, Solvable
from nonoscan.vision.reader.check.solving import BEYOND_LUCK
from nonoscan.vision.reader.clues import conventions, poses, ranking, unknown
from nonoscan.vision.reader.clues.blocks import (
    KINDS,
    SECOND_LOOKS,
    Block,
    BlockReader,
    Blocks,
    Look,
)
from nonoscan.vision.reader.clues.opposite import Opposite, compare
from nonoscan.vision.reader.clues.palette import Palette, find_palettes
from nonoscan.vision.reader.clues.sight import Sight, look_round
from nonoscan.vision.reader.clues.swatches import sample_swatches
from nonoscan.vision.reader.field import signs
from nonoscan.vision.reader.field.sides import Edge, weigh
from nonoscan.vision.reader.fitted import Features
from nonoscan.vision.reader.geometry.strips import Strip, cell_aspect
from nonoscan.vision.reader.hypothesis import TURNS, Hypothesis
from nonoscan.vision.reader.layout.cells import SIDES, CellMap
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.marks.board import read_marks

MARGIN = 4.5
"""In nats: a reading or a pose that is this much less likely than the best is not tried."""
PLAUSIBLE = 0.6
"""The least ``likeness`` at which clues are a puzzle read badly, rather than no puzzle."""
MOST_CULPRITS = 8
TALLER = 1.3
"""The rows' digits are seldom taller than the columns' by more than this factor."""
POSE_COSTS, UNUSUAL_SIDE = (0, 1.5, 1.5, 1.5, 2, 5, 5, 5), 3.5
"""In nats: how rare each pose is, and clues at the right or below. Digits such as 1, 0 and 8 look
the same on their heads."""

SecondReader = Callable[[Layout, Blocks], Blocks]
Part = TypeVar("Part")


@dataclass(frozen=True, eq=False)
class Findings:
    hypothesis: Hypothesis
    layout: Layout
    """Upright, as are all sides here."""
    blocks: Blocks
    poses: Floats
    """What the digits say against each further pose."""
    signs: Mapping[Side, Features]
    opposite: Opposite
    given: bool
    """Whether the user set the field's edges."""
    palettes: list[Palette]
    sight: Sight
    struck: Mapping[Line, list[Strip]]
    """Where the numbers are that the player has crossed out."""
    printed: Candidates
    """From the first look alone."""
    candidates: Candidates
    repairs: Repairs
    fixes: Mapping[Line, Clue | None]

    @property
    def palette(self) -> Palette | None:
        return self.palettes[self.hypothesis.palette - 1] if self.hypothesis.palette else None

    @cached_property
    def solvable(self) -> Solvable | None:
        """The likeliest reading that has a solution; failing that, one with lines left out."""
        return next(iter(self.repairs.whole or self.repairs.found), None)

    @property
    def choice(self) -> Choice:
        return self.solvable.settled if self.solvable else self.repairs.likeliest

    @cached_property
    def turns(self) -> Floats:
        """The cost of each further pose, with how rare it is."""
        one = self.hypothesis
        turned = (replace(one, pose=poses.combined(one.pose, by)) for by in poses.POSES)
        rarity = [POSE_COSTS[each.pose] + UNUSUAL_SIDE * each.unusual_sides for each in turned]
        costs: Floats = self.poses + rarity
        costs -= costs.min()
        return costs

    @cached_property
    def edges(self) -> Mapping[Side, Edge]:
        sums = self.candidates.sums
        if self.repairs.whole:
            totals = [sum(run.length or 0 for run in one.clue) for one in self.choice.values()]
            sums = totals[: len(sums[0])], totals[len(sums[0]) :]
        return {
            side: weigh({**seen, **signs.totals(seen, side, sums)}, given=self.given)
            for side, seen in self.signs.items()
        }


class Examiner:
    """``given`` says that the user set the field's edges."""

    def __init__(
        self,
        work: Budget,
        fixes: Mapping[Line, Clue | None],
        second: SecondReader | None,
        *,
        given: bool,
    ) -> None:
        self.work, self.given, self._fixes, self._second = work, given, fixes, second
        self._maps: list[CellMap] = []
        self._known: dict[Hashable, Any] = {}

    def number_of(self, cells: CellMap) -> int:
        """What a hypothesis calls this map's lattice."""
        if cells not in self._maps:
            self._maps.append(cells)
        return self._maps.index(cells)

    def examine(self, one: Hypothesis) -> Findings:
        usual = replace(one, deeper=one.deeper[:-1])
        if one.deeper and self._count(one) <= self._count(usual):
            one = usual
        return self._once(("findings", one), lambda: self._findings(one))

    def _findings(self, one: Hypothesis) -> Findings:
        layout, blocks = self._layout(one), self._blocks(one)
        key, against = _ink_of(one), poses.costs(blocks)
        upright = bool(against[0] < MARGIN)
        palettes = self._once(
            ("palettes", key), lambda: find_palettes(layout, blocks) if upright else []
        )
        palette = palettes[one.palette - 1] if 0 < one.palette <= len(palettes) else None
        one = one if palette else replace(one, palette=0)
        looks = [self._blocks(one, look) for look in SECOND_LOOKS if one.thorough]
        seen = sum(len(line) for block in blocks for line in block.sightings)
        self.work.spend(HYPOTHESIS + SIGHTING * seen * (1 + len(looks)))
        sight = self._once(("sight", key), lambda: look_round(layout, blocks, self._fixes))
        rank = partial(self._candidates, layout, palette, upwards=one.convention == "upwards")
        printed, *others = (
            self._once(("ranked", key, look, palette), partial(rank, look))
            for look in [blocks, *looks]
        )
        kept = unknown.printed(sight)
        candidates = replace(printed.pooled(others), printed_unknown=kept)
        struck = unknown.struck(blocks, kept)
        if one.with_board:
            covered = [line for line, chance in sight.hidden.items() if chance > 0.5]
            marks = read_marks(layout, candidates.colors).marks
            candidates = with_board(candidates, marks, struck, covered, blocks.zeros)
        candidates, reader = with_fixes(candidates, self._fixes), self._reader(one)
        round_it = self._once(
            ("signs", key), lambda: {side: self._signs(one, sight, side) for side in SIDES}
        )
        across = Opposite()
        if candidates.likeness >= PLAUSIBLE:
            across = self._once(("opposite", key), lambda: compare(reader, layout, blocks))
        findings = Findings(
            one, layout, blocks, against, round_it, across, self.given, palettes, sight, struck,
            printed, candidates, Repairs(candidates, self.work), self._fixes,
        )  # fmt: skip
        _solve(findings)
        return findings

    def _signs(self, one: Hypothesis, sight: Sight, side: Side) -> Features:
        edge = "drawn", one.lattice, one.extent, poses.lattice_side(side, one.pose)
        drawn = self._once(edge, lambda: signs.drawn(sight.layout, side))
        return {**drawn, **signs.seen(self._reader(one), sight, side)}

    def _candidates(
        self, layout: Layout, palette: Palette | None, blocks: Blocks, *, upwards: bool
    ) -> Candidates:
        inks: ranking.Inks = ranking.black
        if palette:
            sightings = list(chain(*blocks.rows.sightings, *blocks.columns.sightings))
            boxes = [one.box for one in sightings]
            swatches = self._once(("swatches", blocks), lambda: sample_swatches(layout, boxes))
            inks = dict(zip(sightings, palette.costs(swatches), strict=True)).__getitem__
        options = {
            Line(kind, position): ranking.rank(seen, inks)
            for kind, block in zip(KINDS, blocks, strict=True)
            for position, seen in enumerate(block.sightings)
        }
        for line in (line for line in options if upwards and line.kind == "column"):
            options[line] = [
                one._replace(clue=one.clue[::-1], boxes=one.boxes[::-1]) for one in options[line]
            ]
        return Candidates(options, palette.colors if palette else {})

    def _count(self, one: Hypothesis) -> int:
        return sum(len(block.numbers) for block in self._blocks(one))

    def _once(self, key: Hashable, make: Callable[[], Part]) -> Part:
        if key not in self._known:
            self._known[key] = make()
        part: Part = self._known[key]
        return part

    def _reader(self, one: Hypothesis) -> BlockReader:
        return self._once(("reader", one.lattice, one.pose), lambda: BlockReader(self.work))

    def _layout(self, one: Hypothesis) -> Layout:
        layout = self._once(
            ("layout", one.lattice, one.extent, one.pose),
            lambda: poses.upright(Layout(self._maps[one.lattice], one.extent), one.pose),
        )
        for side in one.upright_sides if one.close_up else ():
            layout = layout.presuming_clues(side)
        for side in one.deeper:
            layout = layout.presuming_clues(side, 2 * layout.depth(side))
        return layout

    def _blocks(self, one: Hypothesis, look: Look | None = None) -> Blocks:
        return self._once(("blocks", _ink_of(one), look), lambda: self._taken(one, look))

    def _taken(self, one: Hypothesis, look: Look | None) -> Blocks:
        """The ink, as the hypothesis's bands and convention take it."""
        key = "ink", one.lattice, one.extent, one.pose, one.sides, one.close_up, one.deeper
        ink = self._once(
            (key, one.convention == "text", TURNS.get(one.convention)), lambda: self._ink(one)
        )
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
        turn = TURNS.get(one.convention) or poses.column_turn(first, MARGIN)
        if turn and not one.pose:
            columns = reader.read(layout, replace(columns, turn=turn))
        elif poses.costs(first)[0] > 2 * MARGIN and not rows.is_small:
            return first
        columns = reader.focused(layout, columns)
        tallest = TALLER * columns.digit_height * cell_aspect(layout.field, horizontal=True)
        if one.convention == "text" and (text := conventions.as_text(layout, columns)):
            columns = reader.read(layout, text)
        return Blocks(reader.focused(layout, rows, tallest), columns)


def _ink_of(one: Hypothesis) -> Hypothesis:
    """Less the choices that leave the blocks as they are."""
    return replace(one, palette=0, with_board=False, thorough=False)


def _solve(findings: Findings) -> None:
    repairs, candidates, unseen = findings.repairs, findings.candidates, findings.sight.unseen
    thorough = findings.hypothesis.thorough
    if candidates.likeness < PLAUSIBLE / 2:
        return
    # The player may not have finished a line whose clue was taken from the board. No other line
    # is changed to suit it.
    taken = [line for line, one in candidates.first.items() if one.clue and not one.boxes]
    taken = [line for line in taken if line not in findings.fixes]
    stands = repairs.first() or (bool(taken) and repairs.attempt(candidates.first, taken))
    fully = thorough or (findings.hypothesis.with_board and findings.struck)
    # On a large board, a cheap repair is proof enough, and saves a closer look.
    if not stands and (fully or math.prod(findings.layout.extent.size) >= BEYOND_LUCK):
        repairs.mend(briefly=not fully)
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
        blank = [line for line in lines if not candidates.first[line].clue]
        if not repairs.found and 1 < len(blank) <= len(candidates.options) / 4:
            repairs.attempt(candidates.first, blank)
