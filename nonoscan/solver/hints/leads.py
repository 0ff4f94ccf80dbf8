"""For players who never cross cells: the next cell to fill, and the few crosses that it needs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from typing import NamedTuple

from nonoscan.puzzle import CROSSED, UNTOUCHED, Cell, Line, Marks, Puzzle
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.choice import best_offer
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.explaining import all_steps, steps_to
from nonoscan.solver.hints.offers import Offer, offer_of
from nonoscan.solver.hints.solutions import blank, lines_through, offset_in
from nonoscan.solver.hints.steps import (
    CellStep,
    Contradiction,
    Crossing,
    Deduction,
    Elimination,
    Step,
)
from nonoscan.solver.hints.view import with_changes

MOST_LINES_COMPARED = 12
"""Of the lines that need crosses before they give a fill. Those that need the fewest are taken."""


def never_crosses(puzzle: Puzzle, marks: Marks) -> bool:
    """Whether the player has filled cells, and crossed none."""
    pairs = set(zip("".join(marks), "".join(blank(puzzle)), strict=True))
    own = {mark for mark, given in pairs if mark not in (given, UNTOUCHED)}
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
        self._puzzle, self._own, self._deadline = puzzle, marks, deadline
        self._board = Board(puzzle, marks, avoid=avoid)
        self._origins: dict[Cell, _Origin] = {}
        self._hard_steps: dict[int, CellStep] = {}
        self._round = 0
        self._cross_out([offer for offer in self._board.offers() if offer.is_bookkeeping])

    @property
    def marks(self) -> Marks:
        """The player's marks, with every cross found so far."""
        return self._board.marks

    def by_lines(self) -> Deduction | None:
        """A fill and its lead-up, or None if line logic gives no fill."""
        while offers := self._board.offers():
            self._deadline.check()
            if filling := [offer for offer in offers if offer.fills]:
                is_near = self._round == 1
                return self._furthest(filling) if is_near else self._plainest(filling)
            self._cross_out(offers)
        return None

    def take(self, cross: CellStep) -> None:
        """Note a cross that no line gives."""
        self._round += 1
        self._origins[cross.cell] = _Origin(self._round, None)
        self._hard_steps[self._round] = cross
        self._board.mark(cross.cells)

    def leading_to(self, fill: CellStep) -> Deduction:
        return Deduction((fill,), crosses=self._lead_up(self._crosses_in(_lines_named(fill))))

    def _cross_out(self, offers: list[Offer]) -> None:
        self._round += 1
        found = {
            offer.line.cell(offset): _Origin(self._round, offer.line, offer.is_bookkeeping)
            for offer in sorted(offers, key=lambda offer: offer.is_bookkeeping)
            for offset in offer.changes
        }
        self._origins |= found
        self._board.mark(dict.fromkeys(found, CROSSED))

    def _furthest(self, filling: list[Offer]) -> Deduction:
        """Where finished lines give all the crosses, the choice is as for any other player."""
        best = best_offer(self._board, filling)
        needed = self._needed(
            best.line, lambda offer: offer.fills == best.fills and offer.tier <= best.tier
        )
        return self._finishing(best.line, self._lead_up(needed))

    def _plainest(self, filling: list[Offer]) -> Deduction:
        """Elsewhere, the fill that takes the least explaining."""
        needs = {line: self._needed(line, lambda offer: offer.fills > 0) for line, *_ in filling}
        options = []
        for line in sorted(needs, key=lambda line: len(needs[line]))[:MOST_LINES_COMPARED]:
            self._deadline.check()
            lead_up = self._lead_up(needs[line])
            offer = self._after(line, lead_up)
            options.append(((len(lead_up), offer.tier, -offer.fills), line, lead_up))
        return self._finishing(*min(options, key=lambda option: option[0])[1:])

    def _finishing(self, line: Line, lead_up: tuple[Step, ...]) -> Deduction:
        return Deduction(all_steps(self._after(line, lead_up)), crosses=lead_up)

    def _after(self, line: Line, lead_up: Iterable[Step]) -> Offer:
        offer = self._offer(line, (cell for step in lead_up for cell in step.cells))
        assert offer is not None
        return offer

    def _lead_up(self, crosses: Iterable[Cell]) -> tuple[Step, ...]:
        """Work back from the crosses that a fill needs to those that they need in turn."""
        waiting: dict[_Origin, set[Cell]] = defaultdict(set)
        steps: list[Step] = []
        while True:
            for cell in crosses:
                waiting[self._origins[cell]].add(cell)
            if not waiting:
                return tuple(reversed(steps))
            origin = max(waiting, key=lambda origin: origin.round)
            crosses, own = self._giving(waiting.pop(origin), origin)
            steps += reversed(own)

    def _giving(self, cells: set[Cell], origin: _Origin) -> tuple[list[Cell], Sequence[Step]]:
        """The earlier crosses that these need, and the steps from those to these."""
        if (line := origin.line) is None:
            hard = self._hard_steps[origin.round]
            return self._crosses_in(_lines_named(hard), origin.round), [hard]
        wanted = {offset_in(line, cell) for cell in cells}
        needed = self._needed(line, lambda offer: wanted <= offer.changes.keys(), origin.round)
        return needed, steps_to(line, self._puzzle.clue(line), self._with(line, needed), wanted)

    def _needed(
        self, line: Line, is_enough: Callable[[Offer], bool], before_round: float = inf
    ) -> list[Cell]:
        """Crosses, none of them spare, with which the line yields enough."""
        needed = self._crosses_in([line], before_round)
        # The late and the subtle ones take the most explaining, so they are dropped first.
        needed.sort(key=lambda cell: (-self._origins[cell].round, self._origins[cell].is_plain))
        for cell in list(needed):
            rest = [other for other in needed if other != cell]
            if (offer := self._offer(line, rest)) and is_enough(offer):
                needed = rest
        return needed

    def _crosses_in(self, lines: Iterable[Line], before_round: float = inf) -> list[Cell]:
        cells = {line.cell(at) for line in lines for at in range(self._puzzle.length(line))}
        known = sorted(cells & self._origins.keys())
        return [cell for cell in known if self._origins[cell].round < before_round]

    def _with(self, line: Line, crosses: Iterable[Cell]) -> str:
        offsets = (offset_in(line, cell) for cell in crosses if line in lines_through(cell))
        return with_changes(line.of(self._own), dict.fromkeys(offsets, CROSSED))

    def _offer(self, line: Line, crosses: Iterable[Cell]) -> Offer | None:
        return offer_of(line, self._puzzle.clue(line), self._with(line, crosses))


def _lines_named(step: CellStep) -> list[Line]:
    match step.reason:
        case Crossing():
            return list(lines_through(step.cell))
        case Elimination(links):
            return [link.line for link in links]
        case Contradiction(refutations):
            linked = [link.line for each in refutations for link in each.links]
            return linked + [each.clash.line for each in refutations]
    return []
