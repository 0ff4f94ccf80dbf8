"""The pages of a booklet in order: the front, the numbered puzzles by section, the answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from nonoscan.puzzle import Puzzle
from nonoscan.render.sheet import front
from nonoscan.render.sheet.answers import answer_grid, draw_answers, draw_mosaic
from nonoscan.render.sheet.board import Window
from nonoscan.render.sheet.entries import Entry, Example, numbered_title
from nonoscan.render.sheet.figure import Figure
from nonoscan.render.sheet.packing import groups, slots
from nonoscan.render.sheet.plan import Plan
from nonoscan.render.sheet.shapes import RULE_GREY, Align, Area, Page, Rules, Shape
from nonoscan.render.sheet.spreading import spread
from nonoscan.render.sheet.words import credits_of, paragraph, printable, title_of

_HEADING_SIZE, _CAPTION_SIZE, _SMALL_SIZE = 17.0, 13.0, 9.0
_HEAD, _BELOW_HEAD, _FOOT, _ABOVE_FOOT = 22.0, 10.0, 12.0, 6.0
"""Points for the heading and for the page's number, and between each and the puzzles."""
_FOLIO_WIDTH, _HAIRLINE = 30.0, 0.4
_LEFT_FREE = "This page is left free, so that the parts of the next puzzle face each other."


class Booklet:
    """``spread`` gains the puzzles that take several pages, and how many, as they are laid out."""

    def __init__(self, entries: Sequence[Entry], plan: Plan, example: Example | None) -> None:
        self._numbered = list(enumerate(entries, 1))
        self._plan, self._example = plan, example
        self._title, self._author = title_of(plan.title) or "Nonograms", printable(plan.author)
        self._count = 0
        self.spread: dict[int, int] = {}

    def pages(self) -> Iterator[Page]:
        """One at a time, so that a thick booklet is never held as shapes."""
        if self._example:
            yield from self._front(self._example)
        for section, members in groupby(self._numbered, lambda each: self._section_of(each[1])):
            yield from self._puzzles(section, list(members))
        if self._plan.answers:
            yield from self._answers()

    def _section_of(self, entry: Entry) -> str:
        return (entry.difficulty or "ungraded").capitalize() if self._plan.sort else ""

    def _front(self, example: Example) -> Iterator[Page]:
        entries = [entry for _, entry in self._numbered]
        page, body = self._bare_page()
        yield page.plus(front.title_page(self._title, self._author, len(entries), body))
        for texts in front.credit_pages(self._title, self._author, entries, body):
            page, body = self._bare_page()
            yield page.plus(text._replace(area=text.area._replace(x=body.x)) for text in texts)
        page, area = self._page(front.RULES_HEADING, opens=True)
        in_color = any(entry.puzzle.colors for entry in entries)
        yield page.plus(front.rules_page(example, in_color, area))

    def _puzzles(self, section: str, members: list[tuple[int, Entry]]) -> Iterator[Page]:
        plan, first_page = self._plan, self._count
        number, room = members[0][0], _between_head_and_foot(self._plan.body(1))
        figures = [self._figure(*member) for member in members]
        for group in groups(figures, plan.per_page, room, plan.least_pitch):
            if group[1:]:
                page, area = self._page(section, opens=self._count == first_page)
                places = slots(group, plan.per_page, area, plan.least_pitch)
                for figure, slot in zip(group, places, strict=True):
                    page = page.plus(figure.drawn(*slot))
                yield page
            else:
                parts = spread(group[0], room, plan.least_pitch)
                if parts.figures[1:] and self._plan.is_bound and self._count % 2 == 0:
                    page, area = self._page(section, opens=self._count == first_page)
                    yield page.plus(
                        [paragraph(_LEFT_FREE, area.below(area.height / 3), _SMALL_SIZE)]
                    )
                for figure in parts.figures:
                    yield parts.on(*self._page(section, opens=self._count == first_page), figure)
                if parts.figures[1:]:
                    self.spread[number] = len(parts.figures)
            number += len(group)

    def _figure(self, number: int, entry: Entry) -> Figure:
        """A title may give the picture away, so it waits for the answer if there is one."""
        puzzle, plan = entry.puzzle, self._plan
        title = numbered_title(number, "" if plan.answers else puzzle.title)
        facts = (
            entry.difficulty,
            f"{puzzle.width}×{puzzle.height}",
            "tile of a larger picture" if entry.mosaic else "",
            "" if plan.front else credits_of(puzzle),
        )
        details = (" · ".join(filter(None, facts)),)
        window = Window.whole(puzzle)
        return Figure(puzzle, window, title, details, _CAPTION_SIZE, _SMALL_SIZE, place=entry.place)

    def _answers(self) -> Iterator[Page]:
        solved = [(number, entry) for number, entry in self._numbered if entry.solution]
        count = len(answer_grid(_between_head_and_foot(self._plan.body(1))))
        for start in range(0, len(solved), count):
            page, area = self._page("Answers", opens=not start)
            yield page.plus(draw_answers(solved[start : start + count], area))
        mosaics: dict[Puzzle, dict[int, Entry]] = defaultdict(dict)
        for number, entry in solved:
            if entry.mosaic:
                mosaics[entry.mosaic][number] = entry
        for whole, tiles in mosaics.items():
            page, area = self._page("Answers", opens=False)
            yield page.plus(draw_mosaic(whole, tiles, area))

    def _bare_page(self) -> tuple[Page, Area]:
        self._count += 1
        page = Page(*self._plan.size, title=self._title, author=self._author)
        return page, self._plan.body(self._count)

    def _page(self, section: str, *, opens: bool) -> tuple[Page, Area]:
        """The next page, with its head and foot; and the room between them."""
        page, body = self._bare_page()
        shapes = (*self._head(section, opens, body), *self._foot(body))
        return page.plus(shapes), _between_head_and_foot(body)

    def _head(self, section: str, opens: bool, body: Area) -> Iterator[Shape]:
        head = body._replace(height=_HEAD)
        if opens:
            yield paragraph(section or self._title, head, _HEADING_SIZE, bold=True)
        else:
            running = " · ".join(filter(None, (self._title, section)))
            yield paragraph(running, head.below(_HEAD - _FOOT - 1), _SMALL_SIZE)
        y = body.y + _HEAD
        yield Rules((((body.x, y), (body.x + body.width, y)),), _HAIRLINE, RULE_GREY)

    def _foot(self, body: Area) -> Iterator[Shape]:
        """The page's number stands on the side away from the binding."""
        foot = body.below(body.height - _FOOT)
        outer: Align = "right" if self._count % 2 else "left"
        yield paragraph(str(self._count), foot, _SMALL_SIZE, align=outer)
        if self._author and not self._plan.front:
            middle = foot._replace(x=foot.x + _FOLIO_WIDTH, width=foot.width - 2 * _FOLIO_WIDTH)
            yield paragraph(f"by {self._author}", middle, _SMALL_SIZE)


def _between_head_and_foot(body: Area) -> Area:
    area = body.below(_HEAD + _BELOW_HEAD)
    return area._replace(height=area.height - _FOOT - _ABOVE_FOOT)
