"""For players who never cross cells: the next cell to fill, and the few crosses that it needs."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, UNTOUCHED, Cell, Line, Marks, Puzzle, clue_of
from nonoscan.solver import solve_line
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.rules import easiest_in
from nonoscan.solver.hints.solutions import blank, lines_through, marked, overlaid
from nonoscan.solver.hints.steps import (
    CellStep,
    Contradiction,
    Crossing,
    Elimination,
    Lead,
    LineStep,
    Step,
)
from nonoscan.solver.hints.view import LineView

MOST_LINES_COMPARED = 12
"""Of the lines that need crosses before they give a fill. Those that need the fewest are taken."""


def never_crosses(puzzle: Puzzle, marks: Marks) -> bool:
    """Whether the player has filled cells, and crossed none."""
    own = {mark for _, mark in marked(marks).items() - marked(blank(puzzle)).items()}
    return bool(own) and CROSSED not in own


class _Origin(NamedTuple):
    """How a cross came to be known. It rests only on crosses of earlier rounds."""

    round: int
    line: Line | None
    """None for a step that no single line gives."""
    is_plain: bool = False
    """Whether its line is finished, which a player sees without thinking."""


class Leader:
    """Crosses cells in its head, round by round, until a line has a cell to fill."""

    def __init__(
        self, puzzle: Puzzle, marks: Marks, deadline: Deadline, avoid: Collection[Line] = ()
    ) -> None:
        self.marks = marks
        """The player's marks, with every cross found so far."""
        self._puzzle, self._own, self._deadline = puzzle, marks, deadline
        self._lines = [line for line in puzzle.lines() if line not in avoid]
        self._origins: dict[Cell, _Origin] = {}
        self._hard_steps: dict[int, CellStep] = {}
        self._round = 0

    def by_lines(self) -> Step | Lead | None:
        """The fill that takes the least explaining, or None if line logic gives no fill."""
        while True:
            self._deadline.check()
            self._round += 1
            found = {line: self._forced(line, line.of(self.marks)) for line in self._lines}
            if filling := [line for line, cells in found.items() if _fills(cells)]:
                return self._plainest(filling)
            if not any(found.values()):
                return None
            for line, offsets in found.items():
                is_plain = clue_of(line.of(self.marks)) == self._puzzle.clue(line)
                for cell in map(line.cell, offsets):
                    if is_plain or cell not in self._origins:
                        self._origins[cell] = _Origin(self._round, line, is_plain)
            self.marks = overlaid(self.marks, dict.fromkeys(self._origins, CROSSED))

    def take(self, cross: CellStep) -> None:
        """Note a cross that no line gives."""
        self._round += 1
        self._origins[cross.cell] = _Origin(self._round, None)
        self._hard_steps[self._round] = cross
        self.marks = overlaid(self.marks, cross.cells)

    def leading_to(self, fill: CellStep) -> Step | Lead:
        return self._lead(self._crosses_in(_lines_named(fill), self._round + 1), fill)

    def _plainest(self, filling: list[Line]) -> Step | Lead:
        needs = {line: self._needed(line, self._round) for line in filling}
        if any(needs.values()):
            filling = sorted(filling, key=lambda line: len(needs[line]))[:MOST_LINES_COMPARED]
        options = []
        for line in filling:
            self._deadline.check()
            cells = self._with(line, needs[line])
            view = LineView(self._puzzle.clue(line), cells, _fills(self._forced(line, cells)))
            cost, step = easiest_in(line, view)
            advice = self._lead(needs[line], step)
            options.append((len(advice.crosses) if isinstance(advice, Lead) else 0, cost, advice))
        return min(options, key=lambda option: option[:2])[2]

    def _lead(self, crosses: Iterable[Cell], fill: Step) -> Step | Lead:
        """Work back from the crosses that the fill needs to those that they need in turn."""
        waiting: dict[_Origin, set[Cell]] = defaultdict(set)
        steps: list[Step] = []
        while True:
            for cell in crosses:
                waiting[self._origins[cell]].add(cell)
            if not waiting:
                return Lead(tuple(reversed(steps)), fill) if steps else fill
            origin = max(waiting, key=lambda origin: origin.round)
            cells, source = waiting.pop(origin), origin.line
            if source is None:
                hard = self._hard_steps[origin.round]
                crosses = self._crosses_in(_lines_named(hard), origin.round)
                steps.append(hard)
            else:
                offsets = {cell.column if source.kind == "row" else cell.row for cell in cells}
                crosses = self._needed(source, origin.round, offsets)
                steps += reversed(self._crossing(source, self._with(source, crosses), offsets))

    def _crossing(self, line: Line, cells: str, offsets: set[int]) -> list[LineStep]:
        steps = []
        while offsets:
            steps.append(easiest_in(line, LineView(self._puzzle.clue(line), cells, offsets))[1])
            offsets = offsets - set(steps[-1].changes)
        return steps

    def _needed(self, line: Line, before_round: int, offsets: Collection[int] = ()) -> list[Cell]:
        """Crosses, none of them spare, with which the line settles these offsets or fills any."""
        needed = self._crosses_in([line], before_round)
        # The late and the subtle ones take the most explaining, so they are dropped first.
        needed.sort(key=lambda cell: (-self._origins[cell].round, self._origins[cell].is_plain))
        for cell in list(needed):
            rest = [other for other in needed if other != cell]
            forced = self._forced(line, self._with(line, rest))
            if all(at in forced for at in offsets) if offsets else _fills(forced):
                needed = rest
        return needed

    def _crosses_in(self, lines: Iterable[Line], before_round: int) -> list[Cell]:
        cells = {line.cell(at) for line in lines for at in range(self._puzzle.length(line))}
        known = sorted(cells & self._origins.keys())
        return [cell for cell in known if self._origins[cell].round < before_round]

    def _with(self, line: Line, crosses: Iterable[Cell]) -> str:
        cells = list(line.of(self._own))
        for row, column in crosses:
            cells[column if line.kind == "row" else row] = CROSSED
        return "".join(cells)

    def _forced(self, line: Line, cells: str) -> dict[int, str]:
        solved = UNTOUCHED in cells and solve_line(self._puzzle.clue(line), cells)
        return {at: mark for at, mark in enumerate(solved or "") if mark != cells[at]}


def _fills(changes: dict[int, str]) -> set[int]:
    return {offset for offset, value in changes.items() if value != CROSSED}


def _lines_named(step: CellStep) -> list[Line]:
    match step.reason:
        case Crossing():
            return list(lines_through(step.cell))
        case Elimination(links):
            return [link.line for link in links]
        case Contradiction(refutations):
            linked = [link.line for each in refutations for link in each.links]
            return linked + [each.broken for each in refutations]
    return []
