"""The small words of a hint: lists, cells, runs and colours, as a player would say them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from colorsys import rgb_to_hsv

from nonoscan.puzzle import CROSSED, FILLED, Cell, Clue, Line, Puzzle, clue_text, rgb

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_HUES = (
    (15, "red"),
    (42, "orange"),
    (70, "yellow"),
    (165, "green"),
    (190, "turquoise"),
    (255, "blue"),
    (300, "purple"),
    (345, "pink"),
    (361, "red"),
)
"""Each name with the angle at which it ends."""
_FAINT, _PALE, _DARK, _DIM = 0.15, 0.45, 0.2, 0.65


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


class Names:
    """The names of one puzzle's colours, runs and lines."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        names = {letter: _color_name(rgb) for letter, rgb in puzzle.colors.items()}
        uses = Counter(names.values())
        self._colors = {
            letter: name if uses[name] == 1 else f"{name} ({letter})"
            for letter, name in names.items()
        }

    def value(self, value: str) -> str:
        """``empty``, ``filled`` or a colour."""
        return {CROSSED: "empty", FILLED: "filled"}.get(value) or self._colors[value]

    def legend(self) -> str:
        """What the letters in a diagram stand for."""
        return ", ".join(f"{letter} = {name}" for letter, name in self._colors.items())

    def values(self, values: str) -> str:
        return listing(map(self.value, sorted(values, key=lambda value: value == CROSSED)), "or")

    def clue(self, clue: Clue) -> str:
        if not (clue and self._colors):
            return clue_text(clue)
        return ", ".join(f"{length} {self._colors[color]}" for length, color in clue)

    def line(self, line: Line) -> str:
        return f"{line} (clue {self.clue(self.puzzle.clue(line))})"

    def run(self, clue: Clue, position: int) -> str:
        """``the 5``, ``the second 1``, ``the red 3``."""
        run = clue[position]
        words = [self._colors[run.color]] if self._colors else []
        if clue.count(run) > 1:
            words.insert(0, _ordinal(clue[:position].count(run), clue.count(run)))
        return " ".join(["the", *words, str(run.length)])

    def runs(self, clue: Clue, positions: Sequence[int], word: str = "and") -> str:
        return listing((self.run(clue, position) for position in positions), word)

    def command(self, value: str, place: str) -> str:
        """``cross out PLACE``, ``fill PLACE``, ``fill PLACE with red``."""
        if value == CROSSED:
            return f"cross out {place}"
        return f"fill {place}" if value == FILLED else f"fill {place} with {self._colors[value]}"


def by_value(values: Mapping[int, str]) -> dict[str, list[int]]:
    """The offsets that have each value, with the crosses last."""
    order = sorted(dict.fromkeys(values.values()), key=lambda value: value == CROSSED)
    return {value: [at for at in values if values[at] == value] for value in order}


def _ordinal(position: int, total: int) -> str:
    if position < len(_ORDINALS) and (total == 2 or position < total - 1):
        return _ORDINALS[position]
    if position == total - 1:
        return "last"
    number = position + 1
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _color_name(color: str) -> str:
    hue, saturation, brightness = rgb_to_hsv(*(part / 255 for part in rgb(color)))
    if brightness < _DARK:
        return "black"
    if saturation < _FAINT:
        return "white" if brightness > 1 - _FAINT / 2 else "grey"
    name = next(name for end, name in _HUES if hue * 360 < end)
    if brightness < _DIM:
        return {"orange": "brown", "yellow": "olive"}.get(name, f"dark {name}")
    if saturation < _PALE:
        return {"red": "pink", "orange": "beige"}.get(name, f"light {name}")
    return name
