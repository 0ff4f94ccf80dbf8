"""The picture and the caption with which each public record shows itself."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from nonoscan.maker.making import Made
from nonoscan.puzzle import Grid, Puzzle, depth_of
from nonoscan.render.hint.record import Hint
from nonoscan.shown import Shown, scene_of, summary_of
from nonoscan.solver import Outcome
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from PIL.Image import Image

# A picture's longer side has this many pixels for each cell, within bounds.
_CELL_PIXELS, _FEWEST_PIXELS, _MOST_PIXELS = 24, 240, 1400
_PHOTO_PIXELS = 900
_MARGIN_PIXELS = 12


def picture(record: Shown) -> bytes | None:
    """A PNG file, or None for an outcome or a hint that doesn't know its puzzle."""
    if (image := _drawn(record)) is None:
        return None
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def bundle(record: Shown) -> dict[str, str]:
    """For Jupyter: the picture with its caption, and the picture alone for what shows no HTML."""
    if (png := picture(record)) is None:
        return {}
    data = b64encode(png).decode()
    caption = "<br>".join(map(escape, _caption(record)))
    image = f'<img src="data:image/png;base64,{data}" alt="{escape(repr(record))}">'
    # The class keeps MathJax from taking a title's dollar signs for a formula.
    html = f'<div class="tex2jax_ignore mathjax_ignore">{image}<p>{caption}</p></div>'
    return {"image/png": data, "text/html": html}


def _caption(record: Shown) -> list[str]:
    match record:
        case Hint():
            return [record.text]
        case Outcome() if record.reason:
            return [f"No solution: {record.reason}"]
        case Reading():
            doubts = (f"{doubt.line}: {doubt.reason}" for doubt in record.doubts)
            return [summary_of(record), *doubts, *record.notes]
        case Made():
            return [summary_of(record), *record.notes]
    return [summary_of(record)]


def _drawn(record: Shown) -> "Image | None":
    from PIL import Image

    match record, scene_of(record):
        case Puzzle() as puzzle, _:
            return _sheet(puzzle, None)
        case Made() as made, _:
            return _sheet(made.puzzle, made.grid)
        case Outcome() as outcome, (puzzle,):
            return _sheet(puzzle, next(iter(outcome.solutions), None))
        case Reading() as reading, _:
            from nonoscan.render.overlay import draw_reading

            return _within(Image.fromarray(draw_reading(reading)), _PHOTO_PIXELS)
        case Hint() as hint, (puzzle, marks, reading):
            from nonoscan.render.hint.picture import draw_hint

            image = Image.fromarray(draw_hint(hint, puzzle, marks, reading))
            return _within(image, _PHOTO_PIXELS) if reading else _board(image, puzzle)
    return None


def _sheet(puzzle: Puzzle, solution: Grid | None) -> "Image":
    from PIL import Image

    from nonoscan.render.sheet import draw_sheet

    untitled = replace(puzzle, title="", author="", copyright="", license="")
    with Image.open(BytesIO(draw_sheet(untitled, "png", solution=solution))) as page:
        return _board(page.convert("RGB"), puzzle)


def _board(page: "Image", puzzle: Puzzle) -> "Image":
    """The board without the paper round it, at a size that suits its number of cells."""
    from PIL import ImageOps

    clues = depth_of((*puzzle.rows, *puzzle.columns))
    pixels = _CELL_PIXELS * (max(puzzle.width, puzzle.height) + clues)
    board = page.crop(ImageOps.invert(page).getbbox())
    board = _within(board, min(max(pixels, _FEWEST_PIXELS), _MOST_PIXELS))
    return ImageOps.expand(board, _MARGIN_PIXELS, "white")


def _within(image: "Image", pixels: int) -> "Image":
    image.thumbnail((pixels, pixels))
    return image
