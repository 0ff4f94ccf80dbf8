"""Sheets to print. One layout is made of plain shapes, and each format only writes them out."""

from typing import Literal

from nonoscan.errors import InputError
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.sheet.layout import PAPERS, lay_out
from nonoscan.render.sheet.pdf import to_pdf
from nonoscan.render.sheet.png import to_png
from nonoscan.render.sheet.svg import to_svg

SheetFormat = Literal["pdf", "svg", "png"]
Paper = Literal["a4", "letter"]

_WRITERS = {"pdf": to_pdf, "svg": to_svg, "png": to_png}


def draw_sheet(
    puzzle: Puzzle, format: SheetFormat, *, paper: Paper = "a4", solution: Grid | None = None
) -> bytes:
    """The puzzle on one page, with its field empty, or filled in with ``solution``."""
    if format not in _WRITERS:
        raise InputError(f"a sheet can't be drawn as {format!r}; use: {', '.join(_WRITERS)}")
    if paper not in PAPERS:
        raise InputError(f"{paper!r} is not a paper size; use: {', '.join(PAPERS)}")
    return _WRITERS[format](lay_out(puzzle, paper, solution))
