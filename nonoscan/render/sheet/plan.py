"""What can be chosen about a sheet or a booklet. Lengths are kept as points."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from nonoscan.errors import InputError
from nonoscan.render.sheet.shapes import Area

Length = str | float
"""Millimetres, or text such as ``4mm`` or ``0.25in``."""
PerPage = int | Literal["auto"]

MM = 72 / 25.4
PENCIL_MM = 4
"""The smallest cell that is pleasant to shade. Squared paper has 4 or 5 mm."""
MOST_PER_PAGE = 16
PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0, "pt": 1.0}
_FIGURE = r"\s*(\d{1,6}(?:[.,]\d{1,9})?|\.\d{1,9})\s*"
_UNIT = r'(mm|cm|in|"|pt)(?:(?<=in)ch(?:es)?)?\s*'
_SHORTEST_SIDE_MM, _LONGEST_SIDE_MM = 70, 1300
_SMALLEST_CELL_MM, _LARGEST_CELL_MM = 1, 30
_MARGIN_SHARE = 0.065
"""Of the paper's shorter side."""
_NARROWEST_MARGIN, _WIDEST_MARGIN = 27.0, 36.0
"""Printers of books trim and bind within three eighths of an inch."""
_LEAST_ROOM_MM, _FEWEST_CELLS = 50, 8
"""What the margins must leave, across the page and down it."""


@dataclass(frozen=True)
class Plan:
    """The keywords of ``nonoscan.save_booklet`` that have these names, checked."""

    title: str = ""
    author: str = ""
    per_page: PerPage = 1
    answers: bool = False
    paper: str = "a4"
    gutter: Length = 0
    cell: Length = PENCIL_MM
    front: bool = False
    sort: str | None = None

    def __post_init__(self) -> None:
        is_count = isinstance(self.per_page, int) and 1 <= self.per_page <= MOST_PER_PAGE
        if not (is_count or self.per_page == "auto"):
            raise InputError(
                f"{self.per_page!r} puzzles don't go on a page; "
                f"ask for 1 to {MOST_PER_PAGE}, or auto"
            )
        if self.sort not in (None, "grade"):
            raise InputError(f"puzzles can't be sorted by {self.sort!r}; use: grade")
        if not _SMALLEST_CELL_MM * MM <= self.least_pitch <= _LARGEST_CELL_MM * MM:
            raise InputError(
                f"a cell can't be {self.least_pitch / MM:.3g} mm wide; "
                f"ask for {_SMALLEST_CELL_MM} to {_LARGEST_CELL_MM} mm"
            )
        body = self.body(1)
        if body.width < _LEAST_ROOM_MM * MM:
            raise InputError("the gutter leaves no room on the page; narrow it, or use wider paper")
        if min(body.width, body.height) < _FEWEST_CELLS * self.least_pitch:
            raise InputError(
                f"fewer than {_FEWEST_CELLS} such cells fit across the page; "
                "use a smaller cell, or larger paper"
            )

    @cached_property
    def size(self) -> tuple[float, float]:
        typed = str(self.paper).strip().lower()
        match = re.fullmatch(
            f"{_FIGURE}(?:{_UNIT})?[x×*]{_FIGURE}{_UNIT}", PAPERS.get(typed, typed)
        )
        if not match:
            raise InputError(
                f"{self.paper!r} is not a paper size; use {', '.join(PAPERS)}, "
                "or a width and a height with their unit, as in 6x9in or 148x210mm"
            )
        size = _points(match[1], match[2] or match[4]), _points(match[3], match[4])
        if not _SHORTEST_SIDE_MM * MM <= min(size) <= max(size) <= _LONGEST_SIDE_MM * MM:
            raise InputError(
                f"can't print on {self.paper}; "
                f"each side must have {_SHORTEST_SIDE_MM} to {_LONGEST_SIDE_MM} mm"
            )
        return size

    @cached_property
    def least_pitch(self) -> float:
        return _length(self.cell, "cell")

    @property
    def is_bound(self) -> bool:
        """Whether the pages will face each other in pairs, as those of loose sheets don't."""
        return self.front or _length(self.gutter, "gutter") > 0

    @property
    def margin(self) -> float:
        return min(max(_MARGIN_SHARE * min(self.size), _NARROWEST_MARGIN), _WIDEST_MARGIN)

    def body(self, page: int) -> Area:
        """What the margins leave. Odd pages are bound on the left, and even ones on the right."""
        (width, height), margin, gutter = self.size, self.margin, _length(self.gutter, "gutter")
        left = margin + gutter * (page % 2)
        return Area(left, margin, width - 2 * margin - gutter, height - 2 * margin)


def _length(length: Length, what: str) -> float:
    with suppress(TypeError, ValueError):
        typed = length.lower() if isinstance(length, str) else f"{length:f}"
        if match := re.fullmatch(f"{_FIGURE}(?:{_UNIT})?", typed):
            return _points(match[1], match[2] or "mm")
    raise InputError(f"{length!r} is no length for the {what}; write it as 5mm, 1.2cm or 0.25in")


def _points(figure: str, unit: str) -> float:
    return float(figure.replace(",", ".")) * _UNITS[unit]
