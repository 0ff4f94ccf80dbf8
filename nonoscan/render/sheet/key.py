"""Colours for a pencil and a grey printout: their letters, and the key that names them."""

from collections.abc import Iterator
from itertools import pairwise

from nonoscan.puzzle import EMPTY, Puzzle, is_known, rgb
from nonoscan.render.hint.colors import color_names
from nonoscan.render.sheet.glyphs import LETTERS, set_letter
from nonoscan.render.sheet.shapes import BLACK, WHITE, Area, Box, Shape, Text
from nonoscan.render.sheet.words import LEADING, ems_of, paragraph

_ALIKE = 22
"""Greys that are nearer than this in CIELAB's lightness are mistaken for one another."""
_DARK = 56
"""The lightness below which white is easier to read than black. Print darkens the middle greys."""
_LIKE_DIGITS = "IOQSZ"
_SIZE, _SWATCH, _LETTER, _EDGE, _SPACE, _LINE = 9.0, 10.0, 5.5, 0.6, 2.5, 13.0


def lightness(color: str) -> float:
    """CIELAB's, from 0 to 100, with sRGB's curve taken for a plain power."""
    red, green, blue = (float((value / 255) ** 2.2) for value in rgb(color))
    return max(0.0, 116 * float((0.2126 * red + 0.7152 * green + 0.0722 * blue) ** (1 / 3)) - 16)


def _luma(color: str) -> float:
    """From 0 to 100. Many printers make their grey this way."""
    red, green, blue = rgb(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 2.55


def ink_on(color: str) -> str:
    return WHITE if lightness(color) < _DARK else BLACK


def letters_for(puzzle: Puzzle) -> dict[str, str]:
    """A letter for each colour, from its name if one is free; none if their greys are enough."""
    colors = [*puzzle.colors.values(), WHITE]
    steps = (b - a for grey in (lightness, _luma) for a, b in pairwise(sorted(map(grey, colors))))
    if all(step >= _ALIKE for step in steps):
        return {}
    names = {ink: name.upper() for ink, name in color_names(puzzle.colors).items()}
    letters: dict[str, str] = {}
    # Black is K, as in print, which leaves B to blue or brown.
    for ink, name in sorted(names.items(), key=lambda each: len(each[1])):
        wishes = "K" * (name == "BLACK") + name.split()[-1][0] + name + LETTERS
        free = [each for each in wishes if each in LETTERS and each not in letters.values()]
        letters[ink] = min(free, key=lambda each: each in _LIKE_DIGITS)
    return letters


def set_key(puzzle: Puzzle, room: Area) -> tuple[list[Shape], float]:
    """A swatch and a name for each colour, and what ``?`` and ``*`` mean; and their height."""
    letters = letters_for(puzzle)
    labels = {ink: f"= {name}" for ink, name in color_names(puzzle.colors).items()}
    colors = dict(puzzle.colors)
    if colors and puzzle.background != WHITE:
        labels[EMPTY], colors[EMPTY] = "= background, left blank", puzzle.background
    widths = {
        ink: min(_SWATCH + 4 * _SPACE + ems_of(label) * _SIZE, room.width)
        for ink, label in labels.items()
    }
    shapes: list[Shape] = []
    y = room.y
    for line in _lines(widths, room.width):
        x = room.x + (room.width - sum(widths[ink] for ink in line)) / 2
        for ink in line:
            color = colors[ink]
            for inset, fill in ((0, BLACK), (_EDGE, color)):
                shapes.append(Box(*Area(x, y + _SPACE, _SWATCH, _SWATCH).inset(inset), fill))
            if ink in letters:
                centre = x + _SWATCH / 2, y + _SPACE + _SWATCH / 2
                shapes.append(set_letter(letters[ink], centre, _LETTER, ink_on(color)))
            taken = _SWATCH + _SPACE
            beside = Area(x + taken, y + _SPACE / 2, widths[ink] - taken, _SIZE * LEADING)
            shapes.append(Text(labels[ink], beside, _SIZE, False, "left"))
            x += widths[ink]
        y += _LINE
    if signs := _unknowns_explained(puzzle):
        shapes.append(text := paragraph(signs, room._replace(y=y + _SPACE / 2), _SIZE))
        y += text.area.height + _SPACE
    return shapes, y - room.y


def _unknowns_explained(puzzle: Puzzle) -> str:
    clues = (*puzzle.rows, *puzzle.columns)
    sentences = ["A question mark is a run of any length."] * any(
        clue and not is_known(clue) for clue in clues
    )
    return " ".join(sentences + ["A line with a star has no clue."] * (None in clues))


def _lines(widths: dict[str, float], room: float) -> Iterator[list[str]]:
    line: list[str] = []
    for ink, width in widths.items():
        if line and width + sum(widths[each] for each in line) > room:
            yield line
            line = []
        line.append(ink)
    if line:
        yield line
