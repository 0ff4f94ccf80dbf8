"""The readings that each line may have."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nonoscan.puzzle import Line, Puzzle, is_known, span
from nonoscan.vision.reader.clues.blocks import KINDS
from nonoscan.vision.reader.clues.ranking import Option, pooled

Choice = Mapping[Line, Option]
COUNTING = 0.65
LEAST_PRESENT = 0.4
"""The share of lines that have a clue in even the sparsest picture."""
NEARLY_AS_LIKELY = 2.5


def _total(options: list[Option], cells: int) -> int:
    """The sum of a line's likeliest reading, or of a close one if only that fits."""
    close = [one.clue for one in options if one.cost < options[0].cost + NEARLY_AS_LIKELY]
    clue = next((clue for clue in close if span(clue) <= cells), close[0])
    return sum(run.length or 0 for run in clue)


def _fit(sums: list[int], cells: float) -> float:
    spoken = [total for total in sums if total]
    overlong = sum(total > cells for total in spoken)
    if overlong == len(spoken):
        return 0
    present = len(spoken) / len(sums)
    misfits = max(overlong - 1, 0) / len(spoken)  # One may be a misprint.
    return min(0.95 + present / 20, present / LEAST_PRESENT) * (1 - misfits) ** 2


@dataclass(frozen=True)
class Candidates:
    """``options`` has every row, then every column, each with its readings, likeliest first."""

    options: Mapping[Line, list[Option]]
    colors: Mapping[str, str]
    printed_unknown: frozenset[Line] = frozenset()
    """Lines in which a ``?`` is part of the puzzle. Elsewhere it is a number that is hidden."""
    unclued: frozenset[Line] = frozenset()
    """Lines that the user has given as ``*``."""

    @cached_property
    def first(self) -> Choice:
        return {line: options[0] for line, options in self.options.items()}

    def puzzle(self, choice: Choice) -> Puzzle:
        rows, columns = (
            [
                None if at in self.unclued else one.clue
                for at, one in choice.items()
                if at.kind == kind
            ]
            for kind in KINDS
        )
        return Puzzle(rows, columns, colors=self.colors)

    def known(self, choice: Choice) -> Choice:
        """With each clue that has a ``?`` changed to the likeliest that has none."""

        def without(line: Line) -> Option:
            options = (one for one in self.options[line] if is_known(one.clue))
            runs = tuple(run for run in choice[line].clue if run.length)
            return next(options, Option(0, runs, ()))

        return {at: one if is_known(one.clue) else without(at) for at, one in choice.items()}

    def hidden_in(self, choice: Choice) -> tuple[Line, ...]:
        unknown = (line for line, option in choice.items() if not is_known(option.clue))
        return tuple(line for line in unknown if line not in self.printed_unknown)

    def uses_palette(self, choice: Choice) -> bool:
        """Whether each colour is in both the rows and the columns. Else it is no palette."""
        used = {(line.kind, run.color) for line, one in choice.items() for run in one.clue}
        return all((kind, color) in used for kind in KINDS for color in self.colors)

    @cached_property
    def sums(self) -> tuple[list[int], list[int]]:
        """Of each row's clue, and of each column's."""
        rows, columns = (
            [options for line, options in self.options.items() if line.kind == kind]
            for kind in KINDS
        )
        return [_total(one, len(columns)) for one in rows], [
            _total(one, len(rows)) for one in columns
        ]

    @cached_property
    def likeness(self) -> float:
        """From 0 to 1, how much the numbers resemble clues: present, short enough, in balance."""
        rows, columns = self.sums
        totals = [
            sum(min(total, len(crossing)) for total in side)
            for side, crossing in ((rows, columns), (columns, rows))
        ]
        return _fit(rows, len(columns)) * _fit(columns, len(rows)) * min(totals) / max(*totals, 1)

    def counts_up(self, kind: str) -> bool:
        """Whether those lines mostly hold 1, 2, 3 and so on, as a spreadsheet's do."""
        clues = [option.clue for line, option in self.first.items() if line.kind == kind]
        alone = [clue[0].length if len(clue) == 1 else None for clue in clues]
        steps = [later - one for one, later in pairwise(alone) if one and later]
        return steps.count(1) > COUNTING * len(clues)

    @cached_property
    def entropies(self) -> dict[Line, float]:
        """For each line, the negative log of its likeliest reading's chance."""
        return {
            line: math.log(sum(math.exp(-option.cost) for option in options))
            for line, options in self.options.items()
        }

    def pooled(self, others: Sequence["Candidates"]) -> "Candidates":
        """The mean of this look at the strips and other looks."""
        if not others:
            return self
        looks = [self, *others]
        options = {line: pooled([look.options[line] for look in looks]) for line in self.options}
        return replace(self, options=options)

    def priced(self, choice: Choice) -> Choice:
        """The same clues, at these candidates' costs."""
        return {
            line: next((one for one in self.options[line] if one.clue == chosen.clue), chosen)
            for line, chosen in choice.items()
        }

    def within(self, extra: float, of: Choice) -> "Candidates":
        """Without the readings that cost ``extra`` more than the chosen ones."""
        options = {
            line: [option for option in options if option.cost <= of[line].cost + extra]
            for line, options in self.options.items()
        }
        return replace(self, options=options)
