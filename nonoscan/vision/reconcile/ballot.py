"""The readings that each line may have, and what line logic can strike from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from nonoscan.puzzle import UNTOUCHED, Line, Puzzle, span
from nonoscan.solver import propagate, solve_line
from nonoscan.vision.ranking import Option

Choice = Mapping[Line, Option]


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

    def within(self, cost: float) -> "Ballot":
        options = {
            line: [option for option in options if option.cost <= cost] or options[:1]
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
