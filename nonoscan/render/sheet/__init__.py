"""Sheets to print. One layout is made of plain shapes, and each format only writes them out."""

from typing import Literal

from nonoscan.errors import InputError
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.layout import PAPERS, lay_out
from nonoscan.render.sheet.pdf import needs_no_font, to_pdf
from nonoscan.render.sheet.png import to_png
from nonoscan.render.sheet.svg import to_svg

SheetFormat = Literal["pdf", "svg", "png"]
Paper = Literal["a4", "letter"]

_WRITERS = {"pdf": to_pdf, "svg": to_svg, "png": to_png}
_MOST_LETTERS_NAMED = 8


def draw_sheet(
    puzzle: Puzzle, format: SheetFormat, *, paper: Paper = "a4", solution: Grid | None = None
) -> bytes:
    """The puzzle on one page, with its field empty, or filled in with ``solution``."""
    if format not in _WRITERS:
        raise InputError(f"a sheet can't be drawn as {format!r}; use: {', '.join(_WRITERS)}")
    if paper not in PAPERS:
        raise InputError(f"{paper!r} is not a paper size; use: {', '.join(PAPERS)}")
    return _WRITERS[format](lay_out(puzzle, paper, solution))


def sheet_warnings(puzzle: Puzzle, format: SheetFormat, paper: Paper) -> tuple[str, ...]:
    """What won't print as it should. SVG leaves the choice of fonts to its viewer."""
    heading = () if format == "svg" else lay_out(puzzle, paper, None).texts
    lines = [line for line in heading if not needs_no_font(line)]
    if not lines:
        return ()
    from nonoscan.render.sheet.lettering import missing_letters

    missing = dict.fromkeys(
        each for line in lines for each in missing_letters(line.text, line.bold)
    )
    named = " ".join([*missing][:_MOST_LETTERS_NAMED])
    remedy = "install one, such as Noto, or write SVG"
    return (
        (f"no installed font has {named}, so the heading shows boxes; {remedy}",) if named else ()
    )
