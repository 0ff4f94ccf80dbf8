"""The layout of a ``.non`` file: keys, each with a value and the lines below it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nonoscan.formats.inks import BLACK, DEFAULT_INK, hex_color
from nonoscan.formats.source import TextLine, shown, without_comment

SYNONYMS = {"colour": "color", "cols": "columns", "licence": "license", "author": "by"}
PICTURE_KEYS = ("goal", "saved", "givens")
KEYS = (
    *("width", "height", "rows", "columns", "color", "background"),
    *("title", "by", "copyright", "license", "catalogue", *PICTURE_KEYS),
)
SIDES = {"rows": "height", "columns": "width"}
KEY_AND_VALUE = re.compile(r"([^\W\d_][\w-]*)[\s:=]*(.*)")
PACK_SEPARATOR = "===="


class Entry(NamedTuple):
    """``line`` has the key's line number, and the value for its text."""

    key: str
    line: TextLine
    block: list[TextLine]


def split_pack(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """The puzzles of a ``.nonpack``. A plain file has one."""
    parts: list[list[TextLine]] = [[]]
    for line in lines:
        if line.text.startswith(PACK_SEPARATOR):
            parts.append([])
        else:
            parts[-1].append(line)
    return [part for part in parts if any(map(_is_size_or_clues, part))]


def defined_colors(lines: Sequence[TextLine]) -> dict[str, str]:
    """The ``color NAME HEX`` lines, wherever they stand."""
    colors = {}
    for line in lines:
        if line.text[:4].lower() == "colo" and (entry := _entry(line)) and entry.key == "color":
            name, _, value = entry.line.text.lower().replace("\t", " ").partition(" ")
            colors[name.strip(':"')] = color_value(TextLine(line.number, value))
    return {**colors, DEFAULT_INK: colors.get(DEFAULT_INK, BLACK)}


def color_value(line: TextLine) -> str:
    value = "".join(line.text.split(maxsplit=1)[:1]).strip('"')
    if rgb := hex_color(value):
        return rgb
    raise line.error(f"{shown(value)} is not a colour; write it as in: color a #ff0000")


def entries(lines: Sequence[TextLine], colors: dict[str, str]) -> dict[str, Entry]:
    """The keys of one puzzle. A line that starts with a colour's name is a clue, not a key."""
    found: dict[str, Entry] = {}
    current = None
    for line in lines:
        entry = _entry(line)
        if entry and current and entry.key not in KEYS and _continues(current, entry, colors):
            entry = None
        if entry:
            if (earlier := found.get(entry.key)) and _is_only_a_size(earlier):
                side = SIDES[entry.key]
                found.setdefault(side, found.pop(entry.key)._replace(key=side))
            _check_repeat(found.get(entry.key), entry)
            current = found[entry.key] = entry
        elif current:
            current.block.append(line)
    return found


def _entry(line: TextLine) -> Entry | None:
    if line.text[:1].isdecimal() or not (match := KEY_AND_VALUE.fullmatch(line.text)):
        return None
    key = match[1].lower()
    return Entry(SYNONYMS.get(key, key), TextLine(line.number, match[2]), [])


def _is_size_or_clues(line: TextLine) -> bool:
    entry = _entry(line)
    return entry is not None and entry.key in ("width", "height", "rows", "columns")


def _continues(current: Entry, word: Entry, colors: dict[str, str]) -> bool:
    """Whether a line that starts with a letter still belongs to the block above it."""
    if current.key in PICTURE_KEYS:
        return without_comment(word.line.text) in ("", '"')
    return current.key in ("rows", "columns") and word.key in colors


def _is_only_a_size(entry: Entry) -> bool:
    """Whether this is ``rows 3``, with the rows themselves under a later line."""
    has_clues = any(line.text for line in entry.block)
    return entry.key in SIDES and bool(entry.line.text) and not has_clues


def _check_repeat(earlier: Entry | None, entry: Entry) -> None:
    if earlier is None:
        return
    resized = entry.key in ("width", "height") and entry.line.text != earlier.line.text
    if resized or entry.key in ("rows", "columns"):
        raise entry.line.error(
            f"{entry.key} was already given on line {earlier.line.number}; "
            f"remove one, or put a line {PACK_SEPARATOR} between two puzzles"
        )
