"""The readings that each line may have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from nonoscan.puzzle import Line, Puzzle, span
from nonoscan.vision.ranking import Option, pooled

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


@dataclass(frozen=True)
class Ballot:
    """``options`` has every row, then every column, each with its readings, likeliest first."""

    options: Mapping[Line, list[Option]]
    colors: Mapping[str, str]

    @property
    def first(self) -> Choice:
        return {line: options[0] for line, options in self.options.items()}

    def puzzle(self, choice: Choice) -> Puzzle:
        rows, columns = (
            [option.clue for line, option in choice.items() if line.kind == kind]
            for kind in ("row", "column")
        )
        return Puzzle(rows, columns, colors=self.colors)

    @cached_property
    def likeness(self) -> float:
        """From 0 to 1, how much the numbers resemble clues: present, short enough, in balance."""
        puzzle = self.puzzle(self.first)
        sums = [
            [
                _total(options, puzzle.length(line))
                for line, options in self.options.items()
                if line.kind == kind
            ]
            for kind in ("row", "column")
        ]
        likeness, totals = 1.0, []
        for side, crossing in zip(sums, sums[::-1], strict=True):
            spoken = [total for total in side if total]
            overlong = sum(total > len(crossing) for total in spoken)
            if overlong == len(spoken):
                return 0
            present = len(spoken) / len(side)
            likeness *= min(0.95 + present / 20, present / LEAST_PRESENT)
            likeness *= (1 - max(overlong - 1, 0) / len(spoken)) ** 2  # One may be a misprint.
            totals.append(sum(min(total, len(crossing)) for total in spoken))
        return likeness * min(totals) / max(totals)

    @property
    def counts_up(self) -> bool:
        """Whether the rows mostly hold 1, 2, 3 and so on, as a spreadsheet's do."""
        rows = [option.clue for line, option in self.first.items() if line.kind == "row"]
        steps = [
            next_[0].length - clue[0].length for clue, next_ in pairwise(rows) if clue and next_
        ]
        return steps.count(1) > COUNTING * len(rows)

    def pooled(self, others: Sequence["Ballot"]) -> "Ballot":
        """The mean of this look at the strips and other looks."""
        if not others:
            return self
        looks = [self, *others]
        options = {line: pooled([look.options[line] for look in looks]) for line in self.options}
        return replace(self, options=options)

    def priced(self, choice: Choice) -> Choice:
        """The same clues, at this ballot's costs."""
        return {
            line: next(option for option in self.options[line] if option.clue == chosen.clue)
            for line, chosen in choice.items()
        }

    def within(self, extra: float, of: Choice) -> "Ballot":
        """Without the readings that cost ``extra`` more than the chosen ones."""
        options = {
            line: [option for option in options if option.cost <= of[line].cost + extra]
            for line, options in self.options.items()
        }
        return replace(self, options=options)
