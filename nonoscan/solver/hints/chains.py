"""Line logic that passes from line to line, and can say afterwards how it reached a conflict.

In colour, a line can rule out a value without settling the cell, which marks can't record. So here
a line's state is one integer, with bit ``value * length + offset`` set while the cell at ``offset``
can still have that value. Lines are numbered as ``Puzzle.lines`` gives them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Cell, Marks, Puzzle
from nonoscan.solver import solve_line
from nonoscan.solver.engine import core
from nonoscan.solver.hints.explaining import steps_to
from nonoscan.solver.hints.places import allowing, narrowed, offsets
from nonoscan.solver.hints.steps import Link, Refutation, Technique

REMEMBERED_LINES = 200_000
"""Results of line logic that are kept. Suppositions meet the same line states again and again."""

_MARKS = str.maketrans("123", CROSSED + FILLED + UNTOUCHED)
_MAY_BE_EMPTY = str.maketrans(CROSSED + FILLED + UNTOUCHED, "101")
_MAY_BE_FILLED = str.maketrans(CROSSED + FILLED + UNTOUCHED, "011")


class Lines:
    """Line logic on the states of one puzzle's lines."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.values = CROSSED + ("".join(puzzle.colors) or FILLED)
        self.names = list(puzzle.lines())
        self._height = puzzle.height
        self._clues = [*puzzle.rows, *puzzle.columns]
        self._lengths = [puzzle.length(line) for line in self.names]
        narrow = self._narrow if puzzle.colors else self._narrow_in_black_and_white
        self.narrow = lru_cache(REMEMBERED_LINES)(narrow)

    def states(self, marks: Marks) -> list[int]:
        cells = (*marks, *map("".join, zip(*marks, strict=True)))
        return [
            self._pack(line, [allowing(each, value) for value in self.values])
            for line, each in enumerate(cells)
        ]

    def through(self, cell: Cell) -> tuple[tuple[int, int], tuple[int, int]]:
        """The cell's row and column, each with the cell's offset in it."""
        return (cell.row, cell.column), (self._height + cell.column, cell.row)

    def values_at(self, line: int, state: int, offset: int) -> str:
        length = self._lengths[line]
        return "".join(v for i, v in enumerate(self.values) if state >> i * length + offset & 1)

    def marks(self, line: int, state: int) -> str:
        options = (self.values_at(line, state, offset) for offset in range(self._lengths[line]))
        return "".join(values if len(values) == 1 else UNTOUCHED for values in options)

    def keeping(self, line: int, state: int, offset: int, values: str) -> int:
        """The state with only these values left to one cell."""
        for position, value in enumerate(self.values):
            if value not in values:
                state &= ~(1 << position * self._lengths[line] + offset)
        return state

    def offsets_in(self, line: int, bits: int) -> list[int]:
        return sorted({bit % self._lengths[line] for bit in offsets(bits)})

    def across(self, line: int, bits: int) -> Iterator[tuple[int, int]]:
        """For each of a line's bits, the line that crosses there and its own bit for the same."""
        is_row = line < self._height
        position, first_other = (line, self._height) if is_row else (line - self._height, 0)
        length, other_length = self._lengths[line], self._lengths[first_other]
        for bit in offsets(bits):
            value, offset = divmod(bit, length)
            yield first_other + offset, 1 << value * other_length + position

    def link(self, line: int, state: int, wanted: Iterable[int]) -> Link:
        """What a line that can be met rules out of these cells, and why."""
        left, before = self.narrow(line, state), self.marks(line, state)
        lost = {at: values for at in wanted if (values := self.values_at(line, state ^ left, at))}
        solved = solve_line(self._clues[line], before) or before
        by_marks = {at for at in lost if solved[at] != UNTOUCHED}
        cells = range(self._lengths[line])
        room = {
            value: tuple(at for at in cells if value in self.values_at(line, left, at))
            for offset in sorted(lost.keys() - by_marks)
            for value in lost[offset]
        }
        steps = steps_to(self.names[line], self._clues[line], before, by_marks)
        leaves = {at: self.values_at(line, left, at) for at in lost}
        return Link(self.names[line], before, leaves, steps, room)

    def clash(self, line: int, state: int, sound: int) -> Link:
        """Why a state breaks a line which ``sound`` doesn't: what the line needs of one cell."""

        def undone(offset: int) -> int:
            return state | sound & ~self.keeping(line, sound, offset, "")

        needed = []
        for offset in self.offsets_in(line, state ^ sound):
            if self.narrow(line, undone(offset)):
                needed.append(offset)
            else:
                state = undone(offset)
        return min((self.link(line, undone(at), [at]) for at in needed), key=_hardness)

    def _narrow(self, line: int, state: int) -> int:
        """What is left of a state after line logic: 0 if the clue can't be met."""
        if (clue := self._clues[line]) is None:
            return state
        length = self._lengths[line]
        whole = (1 << length) - 1
        allowed = {value: state >> i * length & whole for i, value in enumerate(self.values)}
        return self._pack(line, narrowed(clue, allowed, length).values())

    def _narrow_in_black_and_white(self, line: int, state: int) -> int:
        """The same, several times faster: marks say all here, so the solver's core can do it."""
        if (clue := self._clues[line]) is None:
            return state
        length = self._lengths[line]
        # Read as hexadecimal, the binary digits of the two halves add up cell by cell.
        bits = f"{state:0{2 * length}b}"
        digits = f"{2 * int(bits[:length], 16) + int(bits[length:], 16):0{length}x}"
        marks = core.solve_line(clue, FILLED, digits[::-1].translate(_MARKS))
        if marks is None:
            return 0
        return int((marks.translate(_MAY_BE_EMPTY) + marks.translate(_MAY_BE_FILLED))[::-1], 2)

    def _pack(self, line: int, masks: Iterable[int]) -> int:
        length, state = self._lengths[line], 0
        for value, mask in enumerate(masks):
            state |= mask << value * length
        return state


def _hardness(link: Link) -> tuple[bool, list[tuple[bool, int]]]:
    order = list(Technique)
    cases = Technique.CASE_ANALYSIS
    return bool(link.room), [
        (bool(step.pushed) or step.technique is cases, order.index(step.technique))
        for step in link.steps
    ]


class _Event(NamedTuple):
    """A line ruled out ``bits``, in the layout of the line that crosses it."""

    time: int
    source: int
    bits: int


class Chain:
    """Line logic that spreads wave by wave, and remembers which line ruled out what."""

    def __init__(self, lines: Lines, states: Sequence[int]) -> None:
        self.broken: int | None = None
        self.waiting = list(range(len(states)))
        self.states = list(states)
        self._lines = lines
        self._sound = states
        self._start = list(states)
        self._interrupted: list[int] = []
        self._heard: dict[int, tuple[_Event, ...]] = {}
        self._time = 0

    def supposing(self, cell: Cell, value: str) -> "Chain":
        """A chain that goes on from this one."""
        chain = Chain(self._lines, self._sound)
        chain._start, chain.states, chain.waiting = list(self._start), list(self.states), []
        chain._heard, chain._time = dict(self._heard), self._time
        for line, offset in self._lines.through(cell):
            for states in chain._start, chain.states:
                states[line] = self._lines.keeping(line, states[line], offset, value)
            chain.waiting.append(line)
        return chain

    def advance(self) -> None:
        """Solve the lines that are waiting. Those that they change wait for the next wave."""
        changed: dict[int, None] = {}
        wave = iter(self.waiting)
        for line in wave:
            changed.pop(line, None)
            left = self._lines.narrow(line, self.states[line])
            if not left:
                self.broken, self.waiting, self._interrupted = line, [], [*wave, *changed]
                return
            lost, self.states[line] = self.states[line] ^ left, left
            self._time += 1
            for other, bit in self._lines.across(line, lost) if lost else ():
                self.states[other] &= ~bit
                self._heard[other] = (*self._heard.get(other, ()), _Event(self._time, line, bit))
                changed[other] = None
        self.waiting = list(changed)

    def go_on(self) -> None:
        """Leave the broken line aside, to see whether another breaks by fewer links."""
        self.broken, self.waiting = None, list(dict.fromkeys(self._interrupted))

    def refutation(self, value: str, most_links: float) -> Refutation | None:
        """The chain to the broken line, without whatever the conflict doesn't need.

        It is None if more than ``most_links`` links remain.
        """
        broken = self.broken
        assert broken is not None
        wanted: dict[int, tuple[int, int]] = {}
        self._want(wanted, broken, self._time + 1, goal=-1)
        if (needed := self._needed(wanted, most_links)) is None:
            return None
        links, states, sooner = self._replay(needed)
        broken = broken if sooner is None else sooner
        clash = self._lines.clash(broken, states[broken], self._sound[broken])
        return Refutation(value, links, self._lines.marks(broken, states[broken]), clash)

    def proof(self, cell: Cell, most_links: float) -> tuple[Link, ...] | None:
        """The links that ruled out the values which a cell has lost, unless they are too many."""
        wanted: dict[int, tuple[int, int]] = {}
        for line, offset in self._lines.through(cell):
            for event in self._heard.get(line, ()):
                if self._lines.offsets_in(line, event.bits) == [offset]:
                    self._note(wanted, line, event)
        needed = self._needed(wanted, most_links)
        return None if needed is None else self._replay(needed)[0]

    def _needed(
        self, wanted: dict[int, tuple[int, int]], most_links: float
    ) -> list[tuple[int, int]] | None:
        """The wanted events and all that they rest on, in order: each a line and its bits."""
        needed: list[tuple[int, int]] = []
        while wanted:
            if len(needed) + len(wanted) > most_links:
                return None
            time = max(wanted)
            line, goal = wanted.pop(time)
            needed.append((line, goal))
            self._want(wanted, line, time, goal)
        return needed[::-1]

    def _want(self, wanted: dict[int, tuple[int, int]], line: int, time: int, goal: int) -> None:
        """Note the earlier events without which the line wouldn't rule out the bits of ``goal``."""
        events = [event for event in self._heard.get(line, ()) if event.time < time]
        state = self._start[line]
        for event in events:
            state &= ~event.bits
        # Late events rest on more of the chain, so they go first; one already wanted costs nothing.
        for event in sorted(events, key=lambda event: (event.time in wanted, -event.time)):
            without = state | event.bits & self._start[line]
            if self._lines.narrow(line, without) & goal:
                self._note(wanted, line, event)
            else:
                state = without

    def _note(self, wanted: dict[int, tuple[int, int]], line: int, event: _Event) -> None:
        ((_, bit),) = self._lines.across(line, event.bits)
        wanted[event.time] = event.source, wanted.get(event.time, (0, 0))[1] | bit

    def _replay(
        self, needed: list[tuple[int, int]]
    ) -> tuple[tuple[Link, ...], list[int], int | None]:
        """The links, and the states that they leave; and the line that breaks, if one of them does.

        A link states all it knows of a cell, which can bring the end sooner, or make another idle.
        """
        lines, states = self._lines, list(self._start)
        links: list[Link] = []
        for line, goal in needed:
            if not lines.narrow(line, states[line]):
                return tuple(links), states, line
            link = lines.link(line, states[line], lines.offsets_in(line, goal))
            links += [link] * bool(link.leaves)
            for offset, values in link.leaves.items():
                for each, at in lines.through(link.line.cell(offset)):
                    states[each] = lines.keeping(each, states[each], at, values)
        return tuple(links), states, None
