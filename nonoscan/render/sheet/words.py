"""Users' text made fit to print, and the room that a paragraph is given."""

import math
import textwrap
import unicodedata

from nonoscan.puzzle import Puzzle
from nonoscan.render.sheet.shapes import Align, Area, Text

LEADING = 1.25
"""From one baseline to the next, in ems. ``pages.typ`` has the same."""

_JOINERS = "\u200c\u200d"
"""Invisible, yet part of the spelling in Persian and the scripts of India."""
_LONGEST_TITLE = 120
_WIDE_EMS, _CAPITAL_EMS, _USUAL_EMS = 1.0, 0.72, 0.47
_BOLD = 1.1
_SHRINK = 0.9


def printable(text: str) -> str:
    """The text on one line, without the characters that XML forbids or that print as nothing."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)


def title_of(text: str) -> str:
    """Unlike a credit, an endless title is cut short."""
    title = printable(text)
    return title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE].rstrip()}…"


def credits_of(puzzle: Puzzle) -> str:
    author = printable(puzzle.author)
    credits = (author and f"by {author}", printable(puzzle.copyright), printable(puzzle.license))
    return " · ".join(filter(None, credits))


def paragraph(
    text: str, room: Area, size: float, *, bold: bool = False, align: Align = "center"
) -> Text:
    """At the top of the room, and only as tall as it must be. Text that overflows gets smaller."""
    size = min(size, math.sqrt(room.width * room.height / max(ems_of(text, bold), 1)))
    while (height := len(lines_of(text, room.width / size, bold)) * size * LEADING) > room.height:
        size *= _SHRINK
    return Text(text, room._replace(height=height), size, bold, align)


def lines_of(text: str, ems: float, bold: bool) -> list[str]:
    """About where the lines will break, in a measure of this many ems."""
    letters = len(text) * ems / max(ems_of(text, bold), 1)
    return textwrap.wrap(text, max(1, int(letters)), break_on_hyphens=False)


def ems_of(text: str, bold: bool = False) -> float:
    """A generous guess at the width, since the fonts are the typesetter's choice."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" or letter in "MWm" for letter in text)
    capitals = sum(letter.isupper() for letter in text)
    extra = wide * (_WIDE_EMS - _USUAL_EMS) + capitals * (_CAPITAL_EMS - _USUAL_EMS)
    return (len(text) * _USUAL_EMS + extra) * (_BOLD if bold else 1)
