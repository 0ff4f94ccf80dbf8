"""The clues' digits and letters as pen strokes, which look the same in every format."""

from collections.abc import Iterator

from nonoscan.render.sheet.shapes import Glyph, Point

WIDTH, HEIGHT, PEN = 56, 100, 13
"""A glyph's box and the width of its stroke, in the units of the paths. ``y`` runs down."""

PATHS = {
    "0": "M28 6 C10 6 4 26 4 50 C4 74 10 94 28 94 C46 94 52 74 52 50 C52 26 46 6 28 6",
    "1": "M12 27 C22 23 30 15 35 6 L35 94",
    "2": "M6 28 C6 14 15 6 28 6 C42 6 51 15 51 28 C51 54 9 63 5 94 L52 94",
    "3": "M7 24 C8 13 16 6 28 6 C40 6 49 14 49 26 C49 40 38 47 24 47 "
    "C41 47 52 55 52 70 C52 85 42 94 28 94 C14 94 6 86 4 74",
    "4": "M41 94 L41 6 L2 70 L55 70",
    "5": "M48 6 L13 6 L8 49 C13 42 20 38 29 38 C43 38 52 49 52 65 "
    "C52 82 43 94 28 94 C15 94 7 87 4 76",
    "6": "M49 20 C46 11 39 6 30 6 C11 6 4 28 4 54 C4 79 12 94 29 94 "
    "C43 94 52 82 52 66 C52 50 43 39 29 39 C17 39 7 48 4 62",
    "7": "M4 6 L52 6 C35 30 23 60 20 94",
    "8": "M28 47 C15 47 7 38 7 26 C7 14 16 6 28 6 C40 6 49 14 49 26 C49 38 41 47 28 47 "
    "C13 47 4 57 4 70 C4 85 14 94 28 94 C42 94 52 85 52 70 C52 57 43 47 28 47",
    "9": "M7 80 C10 89 17 94 26 94 C45 94 52 72 52 46 C52 21 44 6 27 6 "
    "C13 6 4 18 4 34 C4 50 13 61 27 61 C39 61 49 52 52 38",
    "?": "M5 28 C5 14 15 6 28 6 C42 6 51 14 51 27 C51 46 28 46 28 66 M28 91 L28 94",
    "*": "M28 18 L28 82 M0 34 L56 66 M56 34 L0 66",
    "A": "M-8 94 L28 6 L64 94 M4 66 L52 66",
    "B": "M0 48 L28 48 C60 48 60 6 28 6 L0 6 L0 94 L30 94 C66 94 66 48 28 48",
    "C": "M60 20 C40 -6 -6 4 -6 50 C-6 96 40 106 60 80",
    "D": "M-2 6 L-2 94 L20 94 C76 94 76 6 20 6 L-2 6",
    "E": "M56 6 L2 6 L2 94 L56 94 M2 49 L48 49",
    "F": "M56 6 L2 6 L2 94 M2 49 L48 49",
    "G": "M60 20 C40 -6 -8 4 -8 50 C-8 100 48 102 64 80 L64 54 L34 54",
    "H": "M-2 6 L-2 94 M58 6 L58 94 M-2 49 L58 49",
    "I": "M6 6 L50 6 M28 6 L28 94 M6 94 L50 94",
    "J": "M50 6 L50 66 C50 104 2 102 2 70",
    "K": "M0 6 L0 94 M56 6 L0 60 M20 42 L60 94",
    "L": "M4 6 L4 94 L56 94",
    "M": "M-8 94 L-8 6 L28 70 L64 6 L64 94",
    "N": "M-2 94 L-2 6 L58 94 L58 6",
    "O": "M28 6 C-22 6 -22 94 28 94 C78 94 78 6 28 6",
    "P": "M2 94 L2 6 L28 6 C66 6 66 56 28 56 L2 56",
    "Q": "M28 6 C-22 6 -22 94 28 94 C78 94 78 6 28 6 M34 66 L66 100",
    "R": "M0 94 L0 6 L28 6 C64 6 64 52 28 52 L0 52 M28 52 L58 94",
    "S": "M54 18 C36 -6 -6 10 6 36 C14 52 50 46 56 66 C62 96 16 104 0 80",
    "T": "M-4 6 L60 6 M28 6 L28 94",
    "U": "M-2 6 L-2 62 C-2 105 58 105 58 62 L58 6",
    "V": "M-6 6 L28 94 L62 6",
    "W": "M-14 6 L6 94 L28 28 L50 94 L70 6",
    "Y": "M-4 6 L28 54 L60 6 M28 54 L28 94",
    "Z": "M0 6 L56 6 L0 94 L56 94",
}
LETTERS = "".join(filter(str.isalpha, PATHS))
"""One for each colour that a puzzle can have. X would look like a cross."""

_ADVANCE = 70
_HEIGHT_IN_CELL = 0.56
_WIDEST_IN_CELL, _WIDEST_OF_THREE = 0.62, 0.78
"""Numbers are narrowed to this, so the space between two is far wider than any inside one. Three
digits need more room to stay legible."""


def set_number(text: str, centre: Point, pitch: float, color: str) -> Iterator[Glyph]:
    """The digits of a number in the middle of a cell."""
    units = _ADVANCE * (len(text) - 1) + WIDTH
    scale_y = _HEIGHT_IN_CELL * pitch / HEIGHT
    widest = _WIDEST_OF_THREE if len(text) > 2 else _WIDEST_IN_CELL
    scale_x = min(scale_y, widest * pitch / units)
    left, top = centre[0] - units * scale_x / 2, centre[1] - HEIGHT * scale_y / 2
    for place, value in enumerate(text):
        yield Glyph(value, left + place * _ADVANCE * scale_x, top, scale_x, scale_y, color)


def set_letter(letter: str, centre: Point, height: float, color: str) -> Glyph:
    scale = height / HEIGHT
    return Glyph(letter, centre[0] - WIDTH * scale / 2, centre[1] - height / 2, scale, scale, color)
