"""The source, the cells taken from it in each style, and what was changed, side by side."""

import io
from collections.abc import Iterable, Mapping

from PIL import Image, ImageDraw, ImageFont

from nonoscan.maker.making import Made
from nonoscan.puzzle import EMPTY, FILLED, Cell, Grid, Puzzle
from nonoscan.vision.arrays import Pixels

_PANEL, _GAP, _CAPTION = 520, 24, 20
"""Pixels: the longer side of a panel, the space round it, and the size of its caption."""
_LEAST_PITCH, _RULED_PITCH = 5, 8
_PAGE, _RULE, _HIGHLIGHT = "#e9ebee", "#80808050", "#ff00b4"


def draw_preview(source: Pixels | Puzzle, made: Made, format: str) -> bytes:
    """The bytes of a ``png``, ``jpeg`` or ``webp`` file. ``source`` is RGBA pixels, or cells."""
    puzzle = made.puzzle
    pitch = max(_LEAST_PITCH, _PANEL // max(puzzle.width, puzzle.height))
    cells = _draw_cells(made.original, puzzle, pitch)
    caption, marked = _marked(made)
    panels = {"source": _draw_source(source, max(cells.size))}
    for style, grid in made._styles:
        kept = " (kept)" * (style == made.style)
        panels[f"--style {style}{kept}"] = _draw_cells(grid, puzzle, pitch)
    if not made._styles:
        panels[f"{puzzle.width}x{puzzle.height} cells"] = cells
    panels[caption] = _highlight(_draw_cells(made.grid, puzzle, pitch), marked, pitch)
    output = io.BytesIO()
    _side_by_side(panels).save(output, format)
    return output.getvalue()


def _marked(made: Made) -> tuple[str, Iterable[Cell]]:
    if made.doubts:
        return f"in doubt: {len(made.doubts)}", made.doubts
    if givens := made.givens:
        return f"given: {len(givens)}", givens
    return f"edited: {len(made.edits)}", made.edits


def _draw_source(source: Pixels | Puzzle, side: int) -> Image.Image:
    image = (
        _pixels_of(source.goal or (), source)
        if isinstance(source, Puzzle)
        else Image.fromarray(source)
    )
    resampling = Image.Resampling.NEAREST if max(image.size) < side else Image.Resampling.BOX
    scale = side / max(image.size)
    return image.resize(
        (max(1, round(image.width * scale)), max(1, round(image.height * scale))), resampling
    )


def _pixels_of(grid: Grid, puzzle: Puzzle) -> Image.Image:
    colors = {EMPTY: puzzle.background, FILLED: "#000000", **puzzle.colors}
    # An edit may have taken the last cell of a colour, and with it the colour.
    data = "".join(colors.get(cell, _HIGHLIGHT)[1:] for row in grid for cell in row)
    return Image.frombytes("RGB", (len(grid[0]), len(grid)), bytes.fromhex(data))


def _draw_cells(grid: Grid, puzzle: Puzzle, pitch: int) -> Image.Image:
    width, height = puzzle.width * pitch, puzzle.height * pitch
    image = _pixels_of(grid, puzzle).resize((width, height), Image.Resampling.NEAREST)
    if pitch >= _RULED_PITCH:
        pen = ImageDraw.Draw(image, "RGBA")
        for x in range(pitch, width, pitch):
            pen.line((x, 0, x, height), _RULE)
        for y in range(pitch, height, pitch):
            pen.line((0, y, width, y), _RULE)
    return image


def _highlight(image: Image.Image, cells: Iterable[Cell], pitch: int) -> Image.Image:
    pen = ImageDraw.Draw(image)
    for row, column in cells:
        corners = (column * pitch, row * pitch, (column + 1) * pitch - 1, (row + 1) * pitch - 1)
        pen.rectangle(corners, outline=_HIGHLIGHT, width=max(1, pitch // 7))
    return image


def _side_by_side(panels: Mapping[str, Image.Image]) -> Image.Image:
    font = ImageFont.load_default(_CAPTION)
    widths = [
        max(panel.width, round(font.getlength(text))) + _GAP for text, panel in panels.items()
    ]
    top = _CAPTION + _GAP
    height = top + max(panel.height for panel in panels.values()) + _GAP
    page = Image.new("RGB", (_GAP + sum(widths), height), _PAGE)
    left = _GAP
    for (text, panel), width in zip(panels.items(), widths, strict=True):
        ImageDraw.Draw(page).text((left, _GAP // 2), text, "black", font)
        page.paste(panel, (left, top), panel.convert("RGBA"))
        left += width
    return page
