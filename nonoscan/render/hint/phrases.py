"""The small words of a hint: lists, cells, runs and colours, as a player would say them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from nonoscan.puzzle import CROSSED, FILLED, Cell, Clue, Line, Puzzle, clue_text
from nonoscan.render.hint.colors import color_names

Place = TypeVar("Place", int, Cell)

MOST_CELLS_NAMED = 8
"""Any more get no sentence of their own. The diagram and ``cells`` have them all."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def listing(items: Iterable[object], word: str = "and") -> str:
    """``a, b and c``."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def numbered(offsets: Iterable[int], noun: str = "cell", word: str = "and") -> str:
    """``cells 1, 2 and 5 to 9``, counted from 1."""
    numbers = sorted({offset + 1 for offset in offsets})
    stretches: list[list[int]] = []
    for number in numbers:
        if not stretches or stretches[-1][-1] != number - 1:
            stretches.append([])
        stretches[-1].append(number)
    pieces: list[object] = []
    for stretch in stretches:
        pieces += stretch if len(stretch) <= 2 else [f"{stretch[0]} to {stretch[-1]}"]
    return f"{noun}{'s' * (len(numbers) > 1)} {listing(pieces, word)}"


def address(cell: Cell) -> str:
    return f"row {cell.row + 1}, column {cell.column + 1}"


def addresses(cells: Iterable[Cell]) -> str:
    """``row 1, columns 2 and 5; row 3, column 1``."""
    rows = groupby(sorted(cells), key=lambda cell: cell.row)
    return "; ".join(
        f"row {row + 1}, {numbered((cell.column for cell in group), 'column')}"
        for row, group in rows
    )


def lines_named(lines: Collection[Line]) -> str:
    """``rows 2 and 5, and column 3``."""
    positions = {kind: [at for each, at in lines if each == kind] for kind in ("row", "column")}
    parts = [numbered(at, kind) for kind, at in positions.items() if at]
    return (", and " if len(lines) > 2 else " and ").join(parts)


def in_one_line(text: str) -> str:
    return " ".join(line.lstrip(" ").removeprefix("- ") for line in text.splitlines())


def percentage(share: float) -> str:
    """Only nothing is 0%, and only everything is 100%."""
    return f"{min(max(round(share * 100), int(share > 0)), 100 - (share < 1))}%"


class Names:
    """The names of one puzzle's colours, runs and lines."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._colors = color_names(puzzle.colors)

    def value(self, value: str) -> str:
        """``empty``, ``filled`` or a colour."""
        return {CROSSED: "empty", FILLED: "filled"}.get(value) or self._colors[value]

    def legend(self) -> str:
        """What the letters in a diagram stand for."""
        return ", ".join(f"{letter} = {name}" for letter, name in self._colors.items())

    def values(self, values: str) -> str:
        return listing(map(self.value, sorted(values, key=lambda value: value == CROSSED)), "or")

    def limit(self, values: str) -> str:
        """``must be red or empty`` or ``can't be blue``, whichever names fewer."""
        others = "".join(value for value in (*self._colors, CROSSED) if value not in values)
        if self._colors and 0 < len(others) < len(values):
            return f"can't be {self.values(others)}"
        return f"must be {self.values(values)}"

    def clue(self, clue: Clue | None) -> str:
        if not (clue and self._colors):
            return clue_text(clue)
        return ", ".join(f"{run.number} {self._colors[run.color]}" for run in clue)

    def line(self, line: Line) -> str:
        return f"{line} (clue {self.clue(self.puzzle.clue(line))})"

    def run(self, clue: Clue, position: int) -> str:
        """``the 5``, ``the second 1``, ``the red 3``."""
        run = clue[position]
        words = [self._colors[run.color]] if self._colors else []
        if clue.count(run) > 1:
            words.insert(0, ordinal(clue[:position].count(run), clue.count(run)))
        return " ".join(["the", *words, run.number])

    def runs(self, clue: Clue, positions: Sequence[int], word: str = "and") -> str:
        return listing((self.run(clue, position) for position in positions), word)

    def command(self, value: str, place: str) -> str:
        """``cross out PLACE``, ``fill PLACE``, ``fill PLACE with red``."""
        if value == CROSSED:
            return f"cross out {place}"
        return f"fill {place}" if value == FILLED else f"fill {place} with {self._colors[value]}"


def by_value(values: Mapping[Place, str]) -> dict[str, list[Place]]:
    """The places that have each value, with the crosses last."""
    order = sorted(dict.fromkeys(values.values()), key=lambda value: value == CROSSED)
    return {value: [at for at in values if values[at] == value] for value in order}


def ordinal(position: int, total: int) -> str:
    if position < len(_ORDINALS) and (total == 2 or position < total - 1):
        return _ORDINALS[position]
    if position == total - 1:
        return "last"
    number = position + 1
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
