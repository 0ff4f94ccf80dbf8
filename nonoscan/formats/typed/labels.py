"""Lines that each name their own row or column: ``R1 1 2``, ``Column A: 3``, ``rows[0] = [2]``."""

import re
from collections.abc import Iterable

from nonoscan.formats.source import TextLine
from nonoscan.formats.typed.names import Kind, side_named

_LABELLED = re.compile(
    r"(?P<name>[^\W\d]++)(?:[\s#,;\[]*+(?P<number>\d{1,3}+)\]?|\s(?P<letter>[A-Za-z]))"
    r"(?:[\s:=,;)]++|$)(?![\[({]\s*+(?:[\[({]|$))(?P<clue>.*)"
)


def with_plain_labels(lines: Iterable[TextLine]) -> list[TextLine]:
    """Such lines as ``Row 1: 1 2``. Only counting up tells a label from a clue's first run."""
    lines = list(lines)
    found: dict[Kind, dict[int, re.Match[str]]] = {}
    for at, line in enumerate(lines):
        if (match := _LABELLED.fullmatch(line.text)) and (side := side_named(match["name"])):
            found.setdefault(side.kind, {})[at] = match
    for matches in found.values():
        numbers = [_number(match) for match in matches.values()]
        counts_up = numbers == list(range(min(numbers[0], 1), numbers[-1] + 1))
        if len(numbers) > 1 and counts_up and any(match["clue"] for match in matches.values()):
            for number, (at, match) in enumerate(matches.items(), 1):
                lines[at] = TextLine(lines[at].number, f"{match['name']} {number}: {match['clue']}")
    return lines


def _number(match: re.Match[str]) -> int:
    return int(match["number"] or ord(match["letter"].lower()) - ord("a"))
