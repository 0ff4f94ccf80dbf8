"""The pages before the puzzles: the title, the copyright and credits, and the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nonoscan.puzzle import Line
from nonoscan.render.sheet.board import Frame, Window, draw_board
from nonoscan.render.sheet.entries import Entry, Example, named
from nonoscan.render.sheet.shapes import BLACK, Area, Box, Rules, Shape, Text
from nonoscan.render.sheet.words import credits_of, paragraph, printable

RULES_HEADING = "How to solve"

_RULES = (
    "Each puzzle hides a picture. The numbers beside a row, or above a column, are its clue: the "
    "lengths of the runs of filled cells in that line, in order. Between two runs there is at "
    "least one empty cell. Fill a cell when a clue forces it, and cross one that must stay empty. "
    "Each mark then helps in the line that crosses it."
)
_COLOR_RULES = (
    "In a colour puzzle each number has the colour of its run, and runs of different colours may "
    "touch. With a plain pencil, write in the cell the letter that the key gives to the colour, "
    "or shade it lighter or darker."
)
_DESIGN_WIDTH, _DESIGN_HEIGHT, _MOST_SCALE = 376.0, 540.0, 1.25
"""Sizes below are points for a page's body of this size, and are scaled to the real one."""
_TITLE_SIZE, _AUTHOR_SIZE, _COUNT_SIZE, _TEXT_SIZE, _CREDIT_SIZE = 32.0, 16.0, 12.0, 10.0, 9.0
_SPACE = 8.0
_TITLE_TOP, _TITLE_SHARE = 0.25, 0.2
"""Shares of the page's height: above the title, and for each paragraph of that page at most."""
_RULES_SHARE = 0.2
_SHADE = "#dddddd"


def title_page(title: str, author: str, count: int, area: Area) -> Iterator[Shape]:
    scale = _scale(area)
    room = area.below(_TITLE_TOP * area.height)._replace(height=_TITLE_SHARE * area.height)
    yield (text := paragraph(title, room, _TITLE_SIZE * scale, bold=True))
    y, middle = _foot(text) + 2 * _SPACE * scale, area.x + area.width / 2
    yield Rules((((middle - area.width / 8, y), (middle + area.width / 8, y)),), 0.75, BLACK)
    for words, size in (
        (f"{count} nonogram{'s' * (count > 1)}", _COUNT_SIZE),
        (author, _AUTHOR_SIZE),
    ):
        if words:
            yield (text := paragraph(words, room._replace(y=y + 2 * _SPACE * scale), size * scale))
            y = _foot(text) + 2 * _SPACE * scale


def credit_pages(title: str, author: str, entries: Sequence[Entry], area: Area) -> list[list[Text]]:
    """As many pages as the credits take. Puzzles with the same credits share a paragraph."""
    credited = defaultdict(list)
    for number, entry in enumerate(entries, 1):
        credited[credits_of(entry.puzzle)].append(number)
    paragraphs = [
        title,
        f"Copyright © {author}" if author else "",
        *(f"{named(numbers)}: {credits}" for credits, numbers in credited.items() if credits),
        "Made with nonoscan.",
    ]
    pages: list[list[Text]] = [[]]
    y = area.y
    for words in filter(None, paragraphs):
        text = paragraph(words, area, _CREDIT_SIZE, bold=words is title, align="left")
        if y + text.area.height > area.y + area.height:
            pages.append([])
            y = area.y
        pages[-1].append(text._replace(area=text.area._replace(y=y)))
        y += text.area.height + _SPACE / 2
    return pages


def rules_page(example: Example, in_color: bool, area: Area) -> Iterator[Shape]:
    scale = _scale(area)
    for words in (_RULES, *[_COLOR_RULES] * in_color):
        room = area._replace(height=_RULES_SHARE * area.height)
        yield (text := paragraph(words, room, _TEXT_SIZE * scale, align="left"))
        area = area.below(text.area.height + _SPACE * scale / 2)
    area = area.below(_SPACE * scale)
    window, gap = Window.whole(example.puzzle), _SPACE * scale
    height = area.height / len(example.steps)
    pitch = min((height - gap) / len(window.rows), area.width / 3 / len(window.columns))
    taken = len(window.columns) * pitch + 2 * gap
    texts = []
    for number, step in enumerate(example.steps):
        frame = Frame(window, area.x, area.y + number * height, pitch)
        yield from (box for line in step.lines for box in _shaded(line, frame))
        yield from draw_board(replace(example.puzzle, givens=step.marks), frame, None)
        beside = Area(area.x + taken, area.y + number * height, area.width - taken, height - gap)
        texts.append(paragraph(printable(step.text), beside, _TEXT_SIZE * scale, align="left"))
    smallest = min(text.size for text in texts)
    yield from (text._replace(size=smallest) for text in texts)


def _shaded(line: Line, frame: Frame) -> Iterator[Box]:
    along = frame.window.columns if line.kind == "row" else frame.window.rows
    return (frame.box(*line.cell(offset), _SHADE) for offset in along)


def _scale(area: Area) -> float:
    return min(area.width / _DESIGN_WIDTH, area.height / _DESIGN_HEIGHT, _MOST_SCALE)


def _foot(text: Text) -> float:
    return text.area.y + text.area.height
