"""The readings that each line may have."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nonoscan.puzzle import Line, Puzzle, span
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
    return sum(run.length for run in clue)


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

    @cached_property
    def first(self) -> Choice:
        return {line: options[0] for line, options in self.options.items()}

    def puzzle(self, choice: Choice) -> Puzzle:
        rows, columns = (
            [option.clue for line, option in choice.items() if line.kind == kind] for kind in KINDS
        )
        return Puzzle(rows, columns, colors=self.colors)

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

    def likeness_of_part(self, short: str, *, lines_lost: bool) -> float:
        """The same for part of a puzzle, where the ``short`` kind of line lost numbers or lines."""
        less, more = self.sums if short == "row" else self.sums[::-1]
        if not any(less):
            return _fit(more, len(less)) * (not lines_lost) * 0.75
        fits = _fit(less, len(more)) * _fit(more, len(less) * (1 + 2 * lines_lost))
        ratio = sum(less) / max(sum(more), 1)
        return fits * (min(1, 2 * ratio) if ratio <= 1 else ratio**-3)

    def counts_up(self, kind: str) -> bool:
        """Whether those lines mostly hold 1, 2, 3 and so on, as a spreadsheet's do."""
        clues = [option.clue for line, option in self.first.items() if line.kind == kind]
        steps = [b[0].length - a[0].length for a, b in pairwise(clues) if len(a) == len(b) == 1]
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
            line: next(option for option in self.options[line] if option.clue == chosen.clue)
            for line, chosen in choice.items()
        }

    def within(self, extra: float, of: Choice) -> "Candidates":
        """Without the readings that cost ``extra`` more than the chosen ones."""
        options = {
            line: [option for option in options if option.cost <= of[line].cost + extra]
            for line, options in self.options.items()
        }
        return replace(self, options=options)
