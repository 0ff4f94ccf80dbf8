"""A colour picture as nonoscan prints it: each cell is its colour's letter, or a blank."""

from nonoscan.formats.inks import choose_inks, undefined_colors
from nonoscan.formats.pictures import puzzle_of
from nonoscan.formats.source import Source, TextLine
from nonoscan.puzzle import COLOR_LETTERS, EMPTY, Puzzle

_BLANKS = ".☐ "
_UNUSED_LETTERS = 6
"""Colours are lettered from a on, with few left out. That tells a picture from words."""


def find(source: Source) -> Puzzle | None:
    shows_blanks = any(blank in source.text for blank in _BLANKS.strip())
    lines = source.content if shows_blanks else source.lines
    rows = [line for line in lines if line.text]
    used = set().union(*(row.text for row in rows))
    letters = sorted(used - set(_BLANKS))
    least_rows = 2 if used & set(_BLANKS) else 3
    is_even = len(rows) >= least_rows and len({len(row.text) for row in rows}) == 1
    likely = set(COLOR_LETTERS[: len(letters) + _UNUSED_LETTERS])
    if not (is_even and letters and likely.issuperset(letters) and len(used) <= len(letters) + 1):
        return None
    if not shows_blanks and all(text[::2] == text[1::2] for _, text in rows):
        source.warnings.append("took each pair of letters for one cell")
        rows = [TextLine(number, text[::2]) for number, text in rows]
    inks = choose_inks(letters, {})
    source.warnings += undefined_colors(inks, {})
    blanks = str.maketrans(dict.fromkeys(_BLANKS, EMPTY))
    return puzzle_of(
        [TextLine(number, text.translate(blanks)) for number, text in rows], inks.colors
    )
