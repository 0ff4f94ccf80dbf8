"""Where everything goes in a booklet: numbered puzzles, several a page, then their answers."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nonoscan.puzzle import EMPTY, Grid, Puzzle
from nonoscan.render.sheet.heading import credits_of, on_one_line, printable
from nonoscan.render.sheet.layout import (
    FILL,
    MARGIN,
    PAPERS,
    RULE_GREY,
    WORTH_TURNING,
    drawn_in,
    frame_in,
)
from nonoscan.render.sheet.shapes import Area, Box, Page, Rules, Text

MOST_PER_PAGE = 16
PENCIL_MM = 4.0
"""The smallest cell that is pleasant to shade. Squared paper has 4 or 5 mm."""

_POINTS_PER_MM = 72 / 25.4
_TITLE_SIZE, _CAPTION_SIZE, _SMALL_SIZE = 16.0, 12.0, 9.0
_HEAD, _FOOT, _CAPTION, _GUTTER = 36.0, 8.0, 34.0, 22.0
"""Points kept for the title, for the page's number, for a caption, and between puzzles."""
_ANSWERS_ACROSS, _ANSWERS_DOWN = 3, 4
_ANSWER_CAPTION, _LARGEST_ANSWER_PITCH, _ANSWER_FRAME = 18.0, 14.0, 0.5
_OLD_NUMBER = re.compile(r"^(Puzzle \d+$|\d+\. )")
"""A puzzle that was read from a booklet has its number there in its title."""
_FIGURE_EMS = 0.556
"""The width of a digit in Helvetica."""


class Entry(NamedTuple):
    """A puzzle, with what is printed about it."""

    puzzle: Puzzle
    difficulty: str
    solution: Grid | None


class Plan(NamedTuple):
    """What can be chosen about a booklet."""

    title: str = ""
    author: str = ""
    per_page: int = 1
    answers: bool = False
    paper: str = "a4"


class _Arrangement(NamedTuple):
    size: tuple[float, float]
    areas: list[Area]


def lay_out_booklet(entries: Sequence[Entry], plan: Plan) -> Iterator[Page]:
    """One page at a time, so that a thick booklet is never held as shapes."""
    numbered = list(enumerate(entries, 1))
    groups = _grouped(numbered, plan.per_page)
    for number, group in enumerate(groups, 1):
        size, areas = _arranged([entry.puzzle for _, entry in group], plan)
        page = _blank_page(size, plan, number)
        for (place, entry), area in zip(group, areas, strict=False):
            page = _with_puzzle(page, place, entry, area)
        yield page
    solved = [each for each in numbered if plan.answers and each[1].solution]
    size = PAPERS[plan.paper]
    for number, group in enumerate(_grouped(solved, _ANSWERS_ACROSS * _ANSWERS_DOWN), len(groups)):
        page = _blank_page(size, plan, number + 1, "Answers")
        areas = _areas(size, _ANSWERS_ACROSS, _ANSWERS_DOWN)
        for (place, entry), area in zip(group, areas, strict=False):
            page = _with_answer(page, place, entry, area)
        yield page


def cramped(entries: Sequence[Entry], plan: Plan) -> Iterator[str]:
    """A warning that names the puzzles whose cells are too small for a pencil, if any are."""
    small = []
    for group in _grouped(list(enumerate(entries, 1)), plan.per_page):
        areas = _arranged([entry.puzzle for _, entry in group], plan).areas
        for (place, entry), area in zip(group, areas, strict=False):
            if (millimetres := _millimetres(entry.puzzle, area)) < PENCIL_MM:
                small.append(f"puzzle {place} ({math.floor(10 * millimetres) / 10} mm)")
    if small:
        remedy = (
            f"{'each' if small[1:] else 'it'} needs a page to itself, or fewer puzzles on its page"
            if plan.per_page > 1
            else "print on larger paper"
        )
        yield f"the cells are too small for a pencil in {', '.join(small)}; {remedy}"


def _grouped(entries: list[tuple[int, Entry]], size: int) -> list[list[tuple[int, Entry]]]:
    return [entries[start : start + size] for start in range(0, len(entries), size)]


def _arranged(puzzles: Sequence[Puzzle], plan: Plan) -> _Arrangement:
    """The columns and rows that leave the smallest cells on the page largest."""

    def smallest_cell(way: _Arrangement) -> float:
        return min(map(_millimetres, puzzles, way.areas))

    size, count = PAPERS[plan.paper], plan.per_page
    ways = (
        _Arrangement(size, _areas(size, across, math.ceil(count / across)))
        for across in range(1, count + 1)
    )
    best = max(ways, key=smallest_cell)
    turned = _Arrangement(size[::-1], _areas(size[::-1], 1, 1))
    is_wide = count == 1 and smallest_cell(turned) > WORTH_TURNING * smallest_cell(best)
    return turned if is_wide else best


def _areas(size: tuple[float, float], across: int, down: int) -> list[Area]:
    step_x = (size[0] - 2 * MARGIN + _GUTTER) / across
    step_y = (size[1] - 2 * MARGIN - _HEAD - _FOOT + _GUTTER) / down
    return [
        Area(MARGIN + x * step_x, MARGIN + _HEAD + y * step_y, step_x - _GUTTER, step_y - _GUTTER)
        for y in range(down)
        for x in range(across)
    ]


def _millimetres(puzzle: Puzzle, area: Area) -> float:
    return frame_in(puzzle, area.below(_CAPTION)).pitch / _POINTS_PER_MM


def _blank_page(size: tuple[float, float], plan: Plan, number: int, part: str = "") -> Page:
    width, height = size
    title, author = printable(plan.title) or "Nonograms", printable(plan.author)
    room = width - 2 * MARGIN
    head = on_one_line(title, room / _TITLE_SIZE - len(part)) + (part and f" · {part}")
    figure_width = len(str(number)) * _FIGURE_EMS * _SMALL_SIZE
    foot = height - MARGIN + _SMALL_SIZE
    texts = [
        Text(head, MARGIN, MARGIN + _TITLE_SIZE / 2, _TITLE_SIZE, True),
        Text(str(number), (width - figure_width) / 2, foot, _SMALL_SIZE, False),
    ]
    if author:
        credit = on_one_line(f"by {author}", (room / 2 - _GUTTER) / _SMALL_SIZE)
        texts.append(Text(credit, MARGIN, foot, _SMALL_SIZE, False))
    return Page(width, height, 0, title, author, (), (), (), tuple(texts))


def _caption(place: int, puzzle: Puzzle, area: Area) -> Text:
    title = _OLD_NUMBER.sub("", printable(puzzle.title))
    caption = f"{place}. {title}" if title else f"Puzzle {place}"
    line = on_one_line(caption, area.width / _CAPTION_SIZE)
    return Text(line, area.x, area.y + _CAPTION_SIZE, _CAPTION_SIZE, True)


def _with_puzzle(page: Page, place: int, entry: Entry, area: Area) -> Page:
    puzzle = entry.puzzle
    frame = frame_in(puzzle, area.below(_CAPTION))
    left = frame.at(0, -frame.row_depth)[0]
    # The caption starts where the puzzle does, unless that would leave it too little room.
    indent = min(left - area.x, area.width / 4)
    area = area._replace(x=area.x + indent, width=area.width - indent)
    caption = _caption(place, puzzle, area)
    facts = (entry.difficulty, f"{puzzle.width}×{puzzle.height}", credits_of(puzzle))
    line = on_one_line(" · ".join(filter(None, facts)), area.width / _SMALL_SIZE)
    details = Text(line, area.x, caption.y + _CAPTION_SIZE, _SMALL_SIZE, False)
    return drawn_in(page._replace(texts=(*page.texts, caption, details)), frame, puzzle, None)


def _with_answer(page: Page, place: int, entry: Entry, area: Area) -> Page:
    """The picture alone, with no rules or clues, so that nobody takes it for a puzzle."""
    puzzle, room = entry.puzzle, area.below(_ANSWER_CAPTION)
    pitch = min(_LARGEST_ANSWER_PITCH, room.width / puzzle.width, room.height / puzzle.height)
    ground = Box(room.x, room.y, puzzle.width * pitch, puzzle.height * pitch, puzzle.background)
    boxes = []
    for row, cells in enumerate(entry.solution or ()):
        x = room.x
        for cell, run in groupby(cells):
            width = len(list(run)) * pitch
            if cell != EMPTY:
                color = puzzle.colors.get(cell, FILL)
                boxes.append(Box(x, room.y + row * pitch, width, pitch, color))
            x += width
    right, bottom = room.x + ground.width, room.y + ground.height
    corners = (room.x, room.y), (right, room.y), (right, bottom), (room.x, bottom)
    sides = tuple(zip(corners, corners[1:] + corners[:1], strict=True))
    return page._replace(
        boxes=(*page.boxes, ground, *sorted(boxes, key=lambda box: box.color)),
        rules=(*page.rules, Rules(sides, _ANSWER_FRAME, RULE_GREY)),
        texts=(*page.texts, _caption(place, puzzle, area)),
    )
