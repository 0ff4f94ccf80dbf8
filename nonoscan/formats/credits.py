"""Lines such as ``Title: Cat`` and ``Color a: #ff0000``, above typed lists or in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import Any

from nonoscan.formats.inks import hex_color
from nonoscan.formats.registry import CREDITS
from nonoscan.formats.source import TextLine, plain
from nonoscan.puzzle import Puzzle

CREDIT = re.compile(r"(title|author|by|copyright|licen[cs]e)(?:\s*+[:=]|\s++(?=\"))(.*)", re.I)
COLOR = re.compile(r"colou?r\s++([a-z])[\s:=]++(#?[0-9a-f]{3,6})\b", re.I)
_FIELDS = {"by": "author", "licence": "license"}


def is_statement(text: str) -> bool:
    return bool(CREDIT.match(text) or COLOR.match(text))


def stated_credits(lines: Iterable[TextLine]) -> dict[str, Any]:
    credits: dict[str, str] = {}
    for line in lines:
        if match := CREDIT.match(line.text):
            key, value = match[1].lower(), plain(match[2])
            quoted = re.fullmatch(r"([\"'])(.*)\1[,;]?", value)
            credits.setdefault(_FIELDS.get(key, key), plain(quoted[2]) if quoted else value)
    return credits


def stated_colors(lines: Iterable[TextLine]) -> dict[str, str]:
    matches = filter(None, (COLOR.match(line.text) for line in lines))
    return {match[1].lower(): rgb for match in matches if (rgb := hex_color(match[2]))}


def credit_lines(puzzle: Puzzle) -> list[str]:
    """Each starts with a word, so no spreadsheet takes a title for a formula or a date."""
    lines = [
        f'{field.title()}: "{value}"' if value[0] in "\"'" else f"{field.title()}: {value}"
        for field in CREDITS
        if (value := getattr(puzzle, field))
    ]
    return lines + [f"Color {letter}: {rgb}" for letter, rgb in puzzle.colors.items()]
