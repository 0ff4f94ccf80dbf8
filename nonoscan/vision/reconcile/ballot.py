"""The readings that each line may have, and what line logic can strike from them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nonoscan.puzzle import UNTOUCHED, Line, Puzzle, span
from nonoscan.solver import propagate, solve_line
from nonoscan.vision.ranking import Option, pooled

Choice = Mapping[Line, Option]
LEAST_PRESENT = 0.4
"""The share of lines that have a clue in even the sparsest picture."""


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
        sums = [
            [
                sum(run.length for run in options[0].clue)
                for line, options in self.options.items()
                if line.kind == kind
            ]
            for kind in ("row", "column")
        ]
        likeness, totals = 1.0, []
        for side, crossing in zip(sums, sums[::-1], strict=True):
            fitting = [total for total in side if 0 < total <= len(crossing)]
            if not fitting:
                return 0
            present = len(fitting) / len(side)
            likeness *= min(0.95 + present / 20, present / LEAST_PRESENT)
            likeness *= (len(fitting) / sum(map(bool, side))) ** 2
            totals.append(sum(fitting))
        return likeness * min(totals) / max(totals)

    def pooled(self, others: Sequence["Ballot"]) -> "Ballot":
        """The mean of this look at the strips and other looks."""
        if not others:
            return self
        looks = [self, *others]
        options = {line: pooled([look.options[line] for look in looks]) for line in self.options}
        return replace(self, options=options)

    def within(self, extra: float, of: Choice | None = None) -> "Ballot":
        """Without the readings that cost ``extra`` more than the chosen, or the likeliest, ones."""
        chosen = of or self.first
        options = {
            line: [option for option in options if option.cost <= chosen[line].cost + extra]
            for line, options in self.options.items()
        }
        return replace(self, options=options)

    def narrowed(self, free: Collection[Line] = ()) -> "Ballot | None":
        """Without the readings that no solution allows; None if a line has none left.

        Lines with one reading settle cells, and so do lines whose readings all agree on a cell.
        Those cells rule out readings elsewhere, which settles more. ``free`` lines are left alone.
        """
        options, puzzle = dict(self.options), self.puzzle(self.first)
        cells = [[UNTOUCHED] * puzzle.width for _ in range(puzzle.height)]
        seen: dict[Line, str] = {}
        changed = True
        while changed:
            undecided = [line for line in options if len(options[line]) > 1 and line not in free]
            puzzle = self.puzzle({line: readings[0] for line, readings in options.items()})
            marks = propagate(puzzle, list(map("".join, cells)), free=[*undecided, *free])
            if marks is None:
                return None
            cells, changed = list(map(list, marks)), False
            for line in undecided:
                before = line.of(marks)
                if seen.get(line) == before:
                    continue
                options[line], seen[line] = _agreed(options[line], before)
                if not options[line]:
                    return None
                changed |= seen[line] != before or len(options[line]) == 1
                for offset, mark in enumerate(seen[line]):
                    row, column = line.cell(offset)
                    if mark != UNTOUCHED and cells[row][column] not in (UNTOUCHED, mark):
                        return None
                    if mark != UNTOUCHED:
                        cells[row][column] = mark
        return replace(self, options=options)


def _agreed(options: list[Option], cells: str) -> tuple[list[Option], str]:
    """The readings that fit the cells, and the marks that all of them force."""
    results = [
        (option, forced)
        for option in options
        if span(option.clue) <= len(cells) and (forced := solve_line(option.clue, cells))
    ]
    columns = zip(*(forced for _, forced in results), strict=True)
    common = "".join(marks[0] if len(set(marks)) == 1 else UNTOUCHED for marks in columns)
    return [option for option, _ in results], common
