"""The title and credits above a puzzle."""

import unicodedata
from collections.abc import Iterator

from nonoscan.puzzle import Puzzle
from nonoscan.render.sheet.shapes import Text

_TITLE_SIZE, _CREDIT_SIZE = 20.0, 11.0
_LEADING = 1.35
_MOST_LINES = 3
_JOINERS = "\u200c\u200d"
"""Invisible, yet part of the spelling in Persian and the scripts of India."""


def printable(text: str) -> str:
    """The text on one line, without the characters that XML forbids or that print as nothing."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)


def credits_of(puzzle: Puzzle) -> str:
    author = printable(puzzle.author)
    credits = (author and f"by {author}", printable(puzzle.copyright), printable(puzzle.license))
    return " · ".join(filter(None, credits))


def on_one_line(text: str, ems: float) -> str:
    """The text, cut short if it is wider than this."""
    fits = _fitting(text, ems)
    return text if fits == len(text) else text[: max(fits - 1, 0)] + "…"


def set_heading(puzzle: Puzzle, left: float, top: float, width: float) -> tuple[Text, ...]:
    """The heading's lines, from the top down. A puzzle with no title or credits has none."""
    texts = []
    for text, size, bold in (
        (printable(puzzle.title), _TITLE_SIZE, True),
        (credits_of(puzzle), _CREDIT_SIZE, False),
    ):
        for line in _wrap(text, width / size):
            top += size * _LEADING
            texts.append(Text(line, left, top, size, bold))
    return tuple(texts)


def _wrap(text: str, ems: float) -> Iterator[str]:
    for lines_left in reversed(range(_MOST_LINES)):
        fits = _fitting(text, ems)
        if fits == len(text):
            yield from filter(None, [text])
            return
        if not lines_left:
            yield on_one_line(text, ems)
            return
        end = space if (space := text.rfind(" ", 0, fits + 1)) > 0 else fits
        yield text[:end]
        text = text[end:].lstrip()


def _fitting(text: str, ems: float) -> int:
    """How many letters fit. The font is the viewer's choice, so widths are guessed generously."""
    for count, letter in enumerate(text):
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%":
            ems -= 1.0
        elif not unicodedata.combining(letter):
            ems -= 0.8 if letter.isupper() else 0.6
        if ems < 0:
            return count
    return len(text)
