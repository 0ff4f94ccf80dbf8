"""One line as a player sees it: what is finished, the blocks and gaps, and whose they may be."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cached_property

from nonoscan.puzzle import CROSSED, UNTOUCHED, Clue
from nonoscan.solver.hints.places import offsets, possible_ends
from nonoscan.solver.hints.steps import Basis, Block, Part, Pushed

_BLOCK = re.compile(r"([^.x])\1*")
_GAP = re.compile(r"(?<![^x])\.+(?![^x])")


class LineView:
    """A clue with marks that fit it. Rules settle only the ``wanted`` offsets, if there are any."""

    def __init__(self, clue: Clue, cells: str, wanted: Container[int] = ()) -> None:
        self.wanted = wanted or range(len(cells))
        self.clue = clue
        self.cells = cells
        self.shortest = [length or 1 for length, _ in clue]
        self.longest = [length or len(cells) for length, _ in clue]
        start, first = _finished(clue, cells)
        tail, last = _finished(clue[first:][::-1], cells[start:][::-1])
        self.part = Part(range(start, len(cells) - tail), range(first, len(clue) - last))

    @cached_property
    def _ends(self) -> tuple[list[int], list[int]]:
        return possible_ends(self.clue, self.cells)

    @cached_property
    def pushed(self) -> Pushed:
        ends = list(zip(*self._ends, strict=True))
        return Pushed(
            tuple([range((a & -a).bit_length() - 1, (b & -b).bit_length() - 1) for a, b in ends]),
            tuple([range(a.bit_length() - 1, b.bit_length() - 1) for a, b in ends]),
        )

    def places(self, run: int) -> list[range]:
        """The cells that the run has in each arrangement."""
        starts, stops = (offsets(ends[run]) for ends in self._ends)
        if self.clue[run].length:
            return list(map(range, starts, stops))
        open_to_it = UNTOUCHED + self.clue[run].color
        limits = (len(self.cells) - len(self.cells[start:].lstrip(open_to_it)) for start in starts)
        return [
            range(start, stop)
            for start, limit in zip(starts, limits, strict=True)
            for stop in stops
            if start < stop <= limit
        ]

    @cached_property
    def gaps(self) -> list[range]:
        """The untouched stretches that have a cross, or the end of the line, on both sides."""
        return [range(*found.span()) for found in _GAP.finditer(self.cells)]

    @cached_property
    def blocks(self) -> list[Block]:
        """The part's blocks, with the runs that they may be by a look at the clue."""
        found = _BLOCK.finditer(self.cells, self.part.cells.start, self.part.cells.stop)
        return [self._at_a_glance(range(*block.span())) for block in found]

    @cached_property
    def blocks_by_reach(self) -> list[Block]:
        """The part's blocks, with the runs that they may be by how far each can be pushed."""
        return [self._by_reach(block) for block in self.blocks]

    def reach(self, run: int) -> range:
        """The cells from the run's earliest start to its latest end."""
        return range(self.pushed.earliest[run].start, self.pushed.latest[run].stop)

    def room(self, block: range) -> range:
        """The cells that a block could grow into."""
        open_to_it = UNTOUCHED + self.cells[block.start]
        start = len(self.cells[: block.start].rstrip(open_to_it))
        stop = len(self.cells) - len(self.cells[block.stop :].lstrip(open_to_it))
        return range(start, stop)

    def least(self, runs: Iterable[int]) -> int:
        """The fewest cells that any of these runs can have."""
        return min(map(self.shortest.__getitem__, runs))

    def most(self, runs: Iterable[int]) -> int:
        """The most cells that any of these runs can have."""
        return max(map(self.longest.__getitem__, runs))

    def needs_cross(self, runs: Iterable[int], direction: int) -> bool:
        """Whether the cell beside each of these runs is empty: no other colour comes next."""
        return all(
            not 0 <= run + direction < len(self.clue)
            or self.clue[run + direction].color == self.clue[run].color
            for run in runs
        )

    def marking(self, start: int, stop: int, value: str) -> dict[int, str]:
        """What changes when the cells from ``start`` up to ``stop`` get this value."""
        if stop <= start or UNTOUCHED not in self.cells[max(start, 0) : max(stop, 0)]:
            return {}
        offsets = range(max(start, 0), min(stop, len(self.cells)))
        return {at: value for at in offsets if self.cells[at] == UNTOUCHED and at in self.wanted}

    def _at_a_glance(self, block: range) -> Block:
        color = self.cells[block.start]
        runs = self.part.runs
        possible = tuple(
            run for run in runs if self.clue[run].color == color and self.longest[run] >= len(block)
        )
        if len(runs) > 1:
            before = self.cells[self.part.cells.start : max(block.start - 1, 0)]
            after = self.cells[block.stop + 1 : self.part.cells.stop]
            for run, beside, basis in (runs[0], before, Basis.FIRST), (runs[-1], after, Basis.LAST):
                room = UNTOUCHED * self.shortest[run]
                if run in possible and room not in beside.replace(color, UNTOUCHED):
                    return Block(block, (run,), basis)
        return Block(block, possible, Basis.REMAINING)

    def _by_reach(self, block: Block) -> Block:
        if len(block.runs) == 1:
            return block
        room = len(self.room(block.cells))
        runs = tuple(
            run
            for run in block.runs
            if self.shortest[run] <= room
            and block.cells[0] in (reach := self.reach(run))
            and block.cells[-1] in reach
        )
        return block if runs == block.runs else Block(block.cells, runs, Basis.REACH)


def count_filled(cells: str) -> int:
    return len(cells) - cells.count(UNTOUCHED) - cells.count(CROSSED)


def with_changes(cells: str, changes: Mapping[int, str]) -> str:
    marks = list(cells)
    for offset, value in changes.items():
        marks[offset] = value
    return "".join(marks)


def _finished(clue: Clue, cells: str) -> tuple[int, int]:
    """How many cells, and how many runs, are done with at the start of a line."""
    offset = len(cells) - len(cells.lstrip(CROSSED))
    for position, (length, color) in enumerate(clue):
        stop = offset + (length or max(len(cells[offset:]) - len(cells[offset:].lstrip(color)), 1))
        touches_next = position + 1 < len(clue) and clue[position + 1].color != color
        closed = (length and touches_next) or cells[stop : stop + 1] != UNTOUCHED
        if cells[offset:stop] != color * (stop - offset) or not closed:
            return offset, position
        offset = len(cells) - len(cells[stop:].lstrip(CROSSED))
    return offset, len(clue)
