"""Which figures share a page, and where each goes on it. They stay in their order."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonoscan.render.sheet.figure import LARGEST_PITCH, Figure
from nonoscan.render.sheet.plan import MOST_PER_PAGE, PerPage
from nonoscan.render.sheet.shapes import Area

_BETWEEN = 22.0
_NARROWEST = 120.0
"""Points for a caption, however small its puzzle is."""
_GROWTH = 1.03


class Slot(NamedTuple):
    area: Area
    pitch: float


def groups(
    figures: Sequence[Figure], per_page: PerPage, area: Area, least: float
) -> Iterator[Sequence[Figure]]:
    """Those of each page. One that is alone may need more than a page."""

    def fit(group: Sequence[Figure]) -> bool:
        if per_page == "auto":
            return _shelved(group, area, least) is not None
        return min(slot.pitch for slot in _in_grid(group, per_page, area, least)) >= least

    most = MOST_PER_PAGE if per_page == "auto" else per_page
    start = 0
    for end in range(1, len(figures) + 1):
        if end in (len(figures), start + most) or not fit(figures[start : end + 1]):
            yield figures[start:end]
            start = end


def slots(group: Sequence[Figure], per_page: PerPage, area: Area, least: float) -> list[Slot]:
    """For a group of several, with the cells as large as they can be."""
    if per_page != "auto":
        ways = (_in_grid(group, count, area, least) for count in (per_page, len(group)))
        return max(ways, key=_smallest_pitch)
    best, pitch = None, least
    while pitch <= max(LARGEST_PITCH, least) and (found := _shelved(group, area, pitch)):
        best, pitch = found, pitch * _GROWTH
    assert best is not None, "the group was made to fit"
    return best


def grid_of(area: Area, across: int, down: int) -> list[Area]:
    step_x, step_y = (area.width + _BETWEEN) / across, (area.height + _BETWEEN) / down
    return [
        Area(area.x + x * step_x, area.y + y * step_y, step_x - _BETWEEN, step_y - _BETWEEN)
        for y in range(down)
        for x in range(across)
    ]


def _in_grid(group: Sequence[Figure], count: int, area: Area, least: float) -> list[Slot]:
    """Of the grids with this many places, the one that leaves the smallest cells largest."""

    def slot(figure: Figure, place: Area) -> Slot:
        has_room = min(place.width, place.height) >= _NARROWEST / 2
        return Slot(place, min(max(LARGEST_PITCH, least), has_room and figure.pitch_in(place)))

    shapes = {math.ceil(count / across): across for across in range(count, 0, -1)}
    ways = (
        [*map(slot, group, grid_of(area, across, down))] for down, across in sorted(shapes.items())
    )
    return max(reversed([*ways]), key=_smallest_pitch)


def _smallest_pitch(way: list[Slot]) -> float:
    return min(slot.pitch for slot in way)


def _shelved(group: Sequence[Figure], area: Area, pitch: float) -> list[Slot] | None:
    """In rows, each as full as it can be, with the spare room shared out."""
    shelves: list[list[tuple[Figure, float]]] = []
    left = 0.0
    for figure in group:
        width = max(len(figure.window.columns) * pitch, _NARROWEST)
        if width > area.width:
            return None
        if width > left:
            shelves.append([])
            left = area.width
        shelves[-1].append((figure, width))
        left -= width + _BETWEEN
    placed, y = [], area.y
    for number, shelf in enumerate(shelves):
        spare = (area.width + _BETWEEN - sum(width + _BETWEEN for _, width in shelf)) / len(shelf)
        x, foot = area.x, y
        for figure, width in shelf:
            place = Area(x, y, width + spare, area.height)
            placed.append((number, place))
            foot = max(foot, figure.room(place).y + len(figure.window.rows) * pitch)
            x += place.width + _BETWEEN
        y = foot + _BETWEEN
    spare = (area.y + area.height + _BETWEEN - y) / len(shelves)
    if spare < 0:
        return None
    return [Slot(place._replace(y=place.y + number * spare), pitch) for number, place in placed]
