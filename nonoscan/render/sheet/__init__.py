"""Sheets to print. One layout is made of plain shapes, and each format only writes them out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from nonoscan.errors import InputError
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.booklet import MOST_PER_PAGE, Entry, Plan, cramped, lay_out_booklet
from nonoscan.render.sheet.layout import PAPERS, lay_out
from nonoscan.render.sheet.lettering import missing_letters
from nonoscan.render.sheet.pdf import to_pdf
from nonoscan.render.sheet.png import to_png
from nonoscan.render.sheet.shapes import Page, Text
from nonoscan.render.sheet.svg import to_svg

SheetFormat = Literal["pdf", "svg", "png"]
Paper = Literal["a4", "letter"]

_WRITERS = {"pdf": lambda page: to_pdf([page]), "svg": to_svg, "png": to_png}
_MOST_LETTERS_NAMED = 8


def draw_sheet(
    puzzle: Puzzle, format: SheetFormat, *, paper: Paper = "a4", solution: Grid | None = None
) -> bytes:
    """The puzzle on one page, with its field empty, or filled in with ``solution``."""
    if format not in _WRITERS:
        raise InputError(f"a sheet can't be drawn as {format!r}; use: {', '.join(_WRITERS)}")
    _check_paper(paper)
    return _WRITERS[format](lay_out(puzzle, paper, solution))


def sheet_warnings(puzzle: Puzzle, format: SheetFormat, paper: Paper) -> tuple[str, ...]:
    """What won't print as it should. SVG leaves the choice of fonts to its viewer."""
    return () if format == "svg" else _font_warnings(lay_out(puzzle, paper, None).texts)


def draw_booklet(entries: Sequence[Entry], plan: Plan) -> tuple[bytes, tuple[str, ...]]:
    """A PDF, and what in it won't print as it should."""
    texts: list[Text] = []

    def pages() -> Iterator[Page]:
        for page in lay_out_booklet(entries, plan):
            texts.extend(page.texts)
            yield page

    return to_pdf(pages()), (*cramped(entries, plan), *_font_warnings(texts))


def check_plan(plan: Plan) -> None:
    _check_paper(plan.paper)
    if not (isinstance(plan.per_page, int) and 1 <= plan.per_page <= MOST_PER_PAGE):
        raise InputError(
            f"{plan.per_page!r} puzzles don't go on a page; ask for 1 to {MOST_PER_PAGE}"
        )


def _check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise InputError(f"{paper!r} is not a paper size; use: {', '.join(PAPERS)}")


def _font_warnings(lines: Iterable[Text]) -> tuple[str, ...]:
    missing = dict.fromkeys(
        each for line in lines for each in missing_letters(line.text, line.bold)
    )
    named = " ".join([*missing][:_MOST_LETTERS_NAMED])
    remedy = "install a TrueType font that has them, or write SVG"
    return (
        (f"no installed font has {named}, so the heading may show boxes; {remedy}",)
        if named
        else ()
    )
