"""The pictures at the back of a booklet."""

from collections.abc import Iterator, Mapping, Sequence

from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.board import draw_picture, edges_of
from nonoscan.render.sheet.entries import Entry, named, numbered_title
from nonoscan.render.sheet.packing import grid_of
from nonoscan.render.sheet.shapes import BLACK, WHITE, Area, Box, Shape
from nonoscan.render.sheet.words import paragraph, title_of

_MOST_ACROSS, _MOST_DOWN, _LEAST_SIDE = 3, 4, 110
_TITLE_SIZE, _TITLE_HEIGHT, _BELOW_TITLE = 10.0, 38.0, 4.0
_LARGEST_PITCH = 14.0
_TAG_SIZE, _TAG_WIDTH = 8.0, 16.0


def answer_grid(area: Area) -> list[Area]:
    across = min(max(int(area.width / _LEAST_SIDE), 1), _MOST_ACROSS)
    return grid_of(area, across, min(max(int(area.height / _LEAST_SIDE), 1), _MOST_DOWN))


def draw_answers(entries: Sequence[tuple[int, Entry]], area: Area) -> Iterator[Shape]:
    for (number, entry), place in zip(entries, answer_grid(area), strict=False):
        title = numbered_title(number, entry.puzzle.title)
        yield from _titled(title, entry.puzzle, entry.solution or (), place)[0]


def draw_mosaic(whole: Puzzle, tiles: Mapping[int, Entry], area: Area) -> Iterator[Shape]:
    """The whole picture, with each tile's edges and number."""
    title = " · ".join(filter(None, (f"{named(tiles)} together", title_of(whole.title))))
    shapes, picture = _titled(title, whole, whole.goal or (), area)
    yield from shapes
    for number, entry in tiles.items():
        assert entry.place is not None
        row, column, rows, columns = entry.place
        width, height = picture.width / columns, picture.height / rows
        tile = Area(picture.x + column * width, picture.y + row * height, width, height)
        yield edges_of(tile)._replace(color=BLACK)
        tag = tile._replace(width=min(_TAG_WIDTH, width / 2), height=height / 2)
        yield (text := paragraph(str(number), tag, _TAG_SIZE))
        yield Box(*text.area, WHITE)


def _titled(title: str, puzzle: Puzzle, solution: Grid, area: Area) -> tuple[list[Shape], Area]:
    """The shapes, and where the picture is."""
    caption = paragraph(title, area._replace(height=_TITLE_HEIGHT), _TITLE_SIZE, bold=True)
    room = area.below(caption.area.height + _BELOW_TITLE)
    pitch = min(_LARGEST_PITCH, room.width / puzzle.width, room.height / puzzle.height)
    width, height = puzzle.width * pitch, puzzle.height * pitch
    picture = Area(room.x + (room.width - width) / 2, room.y, width, height)
    return [caption, *draw_picture(puzzle, solution, picture)], picture
