"""Two lists with no headings: parted by a gap, or else at the place where their totals agree."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import is_sound
from nonoscan.formats.source import Source, TextLine, trimmed
from nonoscan.formats.typed.brackets import Group, clue_lines, groups
from nonoscan.formats.typed.sides import Sides, cleaned, clues_of_sides, is_prose, typed_clue
from nonoscan.limits import MAX_SIDE

# A size such as 10x15, or a year.
_CAPTION = re.compile(r"\d++\s*+[x×]\s*+\d++\D*+|\d{4,}+[-\d./]*+|\d++\s++[^\W\d_]{3}.*", re.I)
_MOST_LINES = 6 * MAX_SIDE


def bare_sides(source: Source) -> Sides | None:
    lines = [TextLine(number, cleaned(text)) for number, text in source.content]
    if sides := _nested_lists(lines):
        return sides
    lines = [
        TextLine(number, "" if is_prose(text) or _CAPTION.fullmatch(text) else text)
        for number, text in lines
    ]
    listed = trimmed(lines)
    if not 2 <= len(listed) <= _MOST_LINES or not any(re.search(r"\d", text) for _, text in listed):
        return None
    gaps = [at for at in range(1, len(listed)) if listed[at - 1].text and not listed[at].text]
    if len(gaps) == 1 or len(listed) == 2:
        at = gaps[0] if gaps else 1
        first, second = listed[:at], trimmed(listed[at:])
        sides = clues_of_sides(source, first, second, {})
        # Any two lines of numbers would do for two lists, so those must also make sense.
        return sides if min(len(first), len(second)) > 1 or is_sound(*sides) else None
    with suppress(InputError):
        if middle := _middle(listed, gaps):
            sides = clues_of_sides(source, trimmed(listed[:middle]), trimmed(listed[middle:]), {})
            return sides if is_sound(*sides) else None
    return None


def _nested_lists(lines: Sequence[TextLine]) -> Sides | None:
    if not re.search(r"[\[({]\s*+[\[({]", " ".join(text for _, text in lines)):
        return None
    lists = [item for item in groups(lines) if isinstance(item, Group) and not item.is_flat]
    while len(lists) == 1:
        lists = [item for item in lists[0].items if isinstance(item, Group) and not item.is_flat]
    if len(lists) != 2:
        return None
    rows, columns = ([typed_clue(line) for line in clue_lines(each.items)] for each in lists)
    return rows, columns


def _middle(lines: Sequence[TextLine], gaps: Sequence[int]) -> int | None:
    """Where half of all cells have been counted. Empty clues there could belong to either side."""
    if any(re.search(r"\?|^\*$", line.text) for line in lines):
        return None  # What is unknown can't be counted.
    counts = (sum(map(int, re.findall(r"\d{1,9}", line.text))) for line in lines)
    before = list(accumulate(counts, initial=0))
    places = [at for at in gaps or range(1, len(lines)) if 2 * before[at] == before[-1]]
    return places[0] if len(places) == 1 else None
