"""Sheets to print. One layout is made of plain shapes, and each format only writes them out."""

from collections.abc import Sequence
from typing import Literal

from nonoscan.errors import InputError
from nonoscan.formats import Written
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.booklet import Booklet
from nonoscan.render.sheet.entries import Entry, Example
from nonoscan.render.sheet.layout import lay_out, lay_out_pages
from nonoscan.render.sheet.pdf import to_pdf
from nonoscan.render.sheet.plan import MM, PENCIL_MM, Length, Plan
from nonoscan.render.sheet.png import picture_of
from nonoscan.render.sheet.svg import to_svg

SheetFormat = Literal["pdf", "svg", "png"]


def draw_sheet(
    puzzle: Puzzle, format: SheetFormat, *, paper: str = "a4", solution: Grid | None = None
) -> bytes:
    """The puzzle with its field empty, or filled in with ``solution``."""
    return write_sheet(puzzle, format, paper, PENCIL_MM, solution).data


def write_sheet(
    puzzle: Puzzle, format: SheetFormat, paper: str, cell: Length, solution: Grid | None
) -> Written:
    """``draw_sheet``, and what won't print as it should."""
    plan = Plan(paper=paper, cell=cell)
    if format == "pdf":
        pages = lay_out_pages(puzzle, plan, solution)
        several = [_too_large(f"the puzzle takes {len(pages)} pages", plan)] if pages[1:] else []
        data, warnings = to_pdf(pages)
        return Written(data, (*several, *warnings))
    if format not in ("svg", "png"):
        raise InputError(f"a sheet can't be drawn as {format!r}; use: pdf, svg, png")
    page = lay_out(puzzle, paper, solution, cell)
    size = f"the picture is {page.width / MM:.0f}x{page.height / MM:.0f} mm"
    larger = [_too_large(size, plan)] if max(page.width, page.height) > max(plan.size) else []
    if format == "svg":  # Its fonts are the viewer's choice.
        return Written(to_svg(page), (*larger,))
    data, warnings = to_pdf([page])
    return Written(picture_of(data, page), (*larger, *warnings))


def write_booklet(entries: Sequence[Entry], plan: Plan, example: Example | None) -> Written:
    """``example`` is for the page of rules, and brings the other front pages with it."""
    booklet = Booklet(entries, plan, example)
    data, warnings = to_pdf(booklet.pages())
    spread = ", ".join(f"puzzle {n} takes {count} pages" for n, count in booklet.spread.items())
    return Written(data, (_too_large(spread, plan), *warnings) if spread else warnings)


def _too_large(fact: str, plan: Plan) -> str:
    cell = f"{plan.least_pitch / MM:.3g} mm"
    return f"{fact}, to keep cells of {cell}; larger paper or a smaller cell would fit more"
