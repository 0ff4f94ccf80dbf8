"""A figure is a puzzle, or a part of one, under its caption."""

from collections.abc import Iterator
from typing import NamedTuple

from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.board import Frame, Window, draw_board, edges_of
from nonoscan.render.sheet.key import set_key
from nonoscan.render.sheet.plan import MM
from nonoscan.render.sheet.shapes import FILL, Area, Box, Shape
from nonoscan.render.sheet.words import paragraph

LARGEST_PITCH = 10 * MM
"""Larger cells only take longer to shade."""

_BELOW_CAPTION = 0.85
"""In ems of the title."""
_MOST_FOR_TEXT = 0.15
"""The share of a figure's height that its title may take, and its details too."""
_MAP_SIDE = 26.0


class Place(NamedTuple):
    """Where a part goes among the parts of a puzzle, or a puzzle in a mosaic."""

    row: int
    column: int
    rows: int
    columns: int


class Figure(NamedTuple):
    puzzle: Puzzle
    window: Window
    title: str
    details: tuple[str, ...]
    """Paragraphs under the title."""
    title_size: float
    detail_size: float
    solution: Grid | None = None
    place: Place | None = None

    def room(self, area: Area) -> Area:
        """What the caption leaves for the cells."""
        return area.below(self._caption(area)[1])

    def pitch_in(self, area: Area) -> float:
        """The largest that fits, even if that is needlessly large."""
        room = self.room(area)
        return min(room.width / len(self.window.columns), room.height / len(self.window.rows))

    def drawn(self, area: Area, pitch: float, sunk: float = 0) -> Iterator[Shape]:
        """In the middle across. ``sunk`` is the share of the spare height that stays above it."""
        taken = self._caption(area)[1]
        spare = area.height - taken - len(self.window.rows) * pitch
        area = area._replace(y=area.y + sunk * spare)
        yield from self._caption(area)[0]
        left = area.x + (area.width - len(self.window.columns) * pitch) / 2
        frame = Frame(self.window, left, area.y + taken, pitch)
        yield from draw_board(self.puzzle, frame, self.solution)

    def _caption(self, area: Area) -> tuple[list[Shape], float]:
        shapes: list[Shape] = [*_map(self.place, area)] if self.place else []
        beside = _MAP_SIDE if self.place else 0
        most = max(_MOST_FOR_TEXT * area.height, 2 * self.title_size)
        room = Area(area.x + beside, area.y, area.width - 2 * beside, most)
        sizes = self.title_size, *(self.detail_size for _ in self.details)
        for number, (text, size) in enumerate(zip((self.title, *self.details), sizes, strict=True)):
            if text:
                shapes.append(line := paragraph(text, room, size, bold=not number))
                room = room._replace(y=room.y + line.area.height)
        key, height = set_key(self.puzzle, area._replace(y=max(room.y, area.y + beside)))
        taken = max(room.y - area.y, beside) + height
        return shapes + key, taken and taken + _BELOW_CAPTION * self.title_size


def _map(place: Place, area: Area) -> Iterator[Shape]:
    """A square for each part, in the top right corner. This part's is filled."""
    side = _MAP_SIDE / max(place.rows, place.columns, 3)
    left = area.x + area.width - place.columns * side
    for row in range(place.rows):
        for column in range(place.columns):
            square = Area(left + column * side, area.y + row * side, side, side)
            yield edges_of(square)
            if (row, column) == place[:2]:
                yield Box(*square, FILL)
