"""A figure that has a page to itself: upright, turned, or cut into parts for several pages."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nonoscan.errors import InputError
from nonoscan.render.sheet.board import GUIDE_EVERY, Window
from nonoscan.render.sheet.figure import LARGEST_PITCH, Figure, Place
from nonoscan.render.sheet.shapes import Area, Page

WORTH_TURNING = 1.15
"""A puzzle is turned on its side only when that makes the cells this much larger."""

PART = r"Part (\d+) of (\d+): rows (\d+)– ?(\d+), columns (\d+)– ?(\d+)"
"""The caption of a part, by which it is found again when the PDF is read."""

_MOST_FOR_CLUES = 0.75
"""Clues that would take more of each page than this aren't repeated, but cut like the field."""
_SUNK = 0.25


class Spread(NamedTuple):
    """A figure for each page. All have one pitch, so that the parts can be laid together."""

    figures: list[Figure]
    pitch: float
    is_turned: bool

    def on(self, page: Page, area: Area, figure: Figure) -> Page:
        sunk = 0 if self.figures[1:] else _SUNK
        if not self.is_turned:
            return page.plus(figure.drawn(area, self.pitch, sunk))
        room = Area(page.height - area.y - area.height, area.x, area.height, area.width)
        turned = Page(page.height, page.width).plus(figure.drawn(room, self.pitch, sunk))
        return page._replace(turned=turned)


def spread(figure: Figure, area: Area, least: float) -> Spread:
    """On as few pages as keep the pitch from falling under ``least``."""
    ways = [
        Spread(parts, min(max(LARGEST_PITCH, least), *(p.pitch_in(room) for p in parts)), is_turned)
        for room, is_turned in ((area, False), (Area(0, 0, area.height, area.width), True))
        if (parts := _parts(figure, room, least))
    ]
    if not ways:
        raise InputError("a caption leaves no room for its puzzle; use larger paper")
    return min(ways, key=lambda way: (len(way.figures), -way.pitch / WORTH_TURNING**way.is_turned))


def _parts(figure: Figure, area: Area, least: float) -> list[Figure]:
    if figure.pitch_in(area) >= least:
        return [figure]
    longest = Window(range(998, 999), range(998, 999))
    room = _part(figure, longest, Place(0, 0, 1, 1), 999, 999).room(area)
    if room.height < least:
        return []
    down = _cut(figure.window.rows, int(room.height / least))
    across = _cut(figure.window.columns, int(room.width / least))
    windows = {
        Place(row, column, len(down), len(across)): Window(rows, columns)
        for row, rows in enumerate(down)
        for column, columns in enumerate(across)
        if rows[-1] >= 0 or columns[-1] >= 0
    }
    return [
        _part(figure, window, place, number, len(windows))
        for number, (place, window) in enumerate(windows.items(), 1)
    ]


def _part(figure: Figure, window: Window, place: Place, number: int, count: int) -> Figure:
    rows, columns = _span("rows", window.rows), _span("columns", window.columns)
    where = f"Part {number} of {count}: {rows}, {columns}"
    return figure._replace(window=window, place=place, details=(*figure.details, where))


def _span(name: str, lines: Sequence[int]) -> str:
    in_field = [line + 1 for line in lines if line >= 0]
    return f"{name} {in_field[0]}–{in_field[-1]}" if in_field else "clues"


def _cut(lines: Sequence[int], most: int) -> list[Sequence[int]]:
    """Stretches of about one length, each after the clues, cut at thick rules if possible."""
    clues, length = range(lines[0], 0), lines[-1] + 1
    if len(lines) <= most or len(clues) > _MOST_FOR_CLUES * most:
        return [lines[start : start + most] for start in range(0, len(lines), most)]
    count = math.ceil(length / (most - len(clues)))
    step = math.ceil(length / count)
    if len(clues) + (rounded := GUIDE_EVERY * math.ceil(step / GUIDE_EVERY)) <= most:
        step = rounded
    cuts = [*range(0, length, step), length]
    return [(*clues, *range(start, end)) for start, end in pairwise(cuts)]
