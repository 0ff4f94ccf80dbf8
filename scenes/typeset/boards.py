"""Whole scenes from typeset tables. The digits' boxes are those of the PDF's own characters."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2 as pdfium

from nonoscan.puzzle import Line, Puzzle
from nonoscan.vision.arrays import Floats
from scenes import camera, pictures
from scenes.browser.chromium import Page
from scenes.canvas import Box
from scenes.dice import Dice
from scenes.drawn.boards import random_size
from scenes.scene import Printed, Scene
from scenes.typeset import calc, latex
from scenes.typeset.table import Table, table

PROGRAMS = {"latex": latex.typeset, "calc": calc.typeset}
PAGES = 25
"""Of one document. A program takes longer to start than to set a page."""
FRAME = 1.5
"""Points."""


def _table(dice: Dice) -> Table:
    goal = pictures.random_grid(dice, *random_size(dice, 20), 0)
    if dice.chance(0.3):
        goal = pictures.with_empty_lines(dice, goal)
    progress = dice.choices([0, dice.random(), 1], [5, 3, 2])[0]
    marks = pictures.random_marks(dice, goal, progress, crosses=dice.chance(0.5))
    return table(dice, Puzzle.from_grid(goal), marks)


@lru_cache(len(PROGRAMS))
def _document(program: str, number: int, fonts: str) -> tuple[list[Table], bytes]:
    dice = Dice(f"{program} document {number} {fonts}")
    tables = [_table(dice) for _ in range(PAGES)]
    with TemporaryDirectory() as folder:
        return tables, PROGRAMS[program](tables, dice, fonts, Path(folder)).read_bytes()


def _digits(page: pdfium.PdfPage) -> Iterator[tuple[str, Box]]:
    """A PDF counts y upwards."""
    text, height = page.get_textpage(), page.get_height()
    for at in range(text.count_chars()):
        if (character := chr(pdfium.raw.FPDFText_GetUnicode(text, at))).isdigit():
            left, bottom, right, top = text.get_charbox(at)
            yield character, Box(left, height - top, right, height - bottom)


def _clue(
    made: Table, line: Line, found: list[tuple[str, Box]], scale: Floats
) -> Iterator[Printed]:
    """``found`` are the digits in the line's cells, in order."""
    words = " ".join(words for at in made.clues[line] for words in made.texts[at].lines)
    numbers = words.replace(",", "").split()
    if "".join(numbers) != "".join(digit for digit, _ in found):
        raise RuntimeError(f"the clue of {line} was not set in its cells")
    boxes = (Box(*(box * np.tile(scale, 2)).tolist()) for _, box in found)
    for number in numbers:
        digits = tuple(next(boxes) for _ in number)
        box = Box(*np.min(digits, axis=0)[:2].tolist(), *np.max(digits, axis=0)[2:].tolist())
        side = "left" if line.kind == "row" else "top"
        yield Printed(side, line.position, int(number), box, digits)


def _page(made: Table, page: pdfium.PdfPage, zoom: float) -> Page:
    image = np.array(page.render(zoom).to_pil().convert("RGB"))
    scale = np.divide(image.shape[1::-1], page.get_size())  # Each side is rounded up.
    cells: dict[tuple[int, int], list[tuple[str, Box]]] = {}
    for digit, box in _digits(page):
        x, y = box.centre
        place = int(np.searchsorted(made.ys, y)) - 1, int(np.searchsorted(made.xs, x)) - 1
        cells.setdefault(place, []).append((digit, box))
    numbers = [
        number
        for line, places in made.clues.items()
        for number in _clue(made, line, [one for at in places for one in cells.get(at, [])], scale)
    ]
    xs, ys = map(np.multiply, made.field_rules, scale)
    return Page(image, numbers, (xs, ys), Box(xs[0], ys[0], xs[-1], ys[-1]).inset(-FRAME * zoom))


def sheet(program: str, seed: int, fonts: str = "held-out") -> Scene:
    """A page as a PDF viewer shows it, or printed and photographed."""
    (tables, pdf), dice = _document(program, seed // PAGES, fonts), Dice(f"{program} {seed}")
    made, is_photo = tables[seed % PAGES], dice.chance(0.25)
    digit = dice.scale(12, 20) if is_photo else dice.scale(8, 24)
    with pdfium.PdfDocument(pdf) as document:
        page = _page(made, document[seed % PAGES], digit / (0.7 * made.font_size))
    if is_photo:
        image, to_image = camera.photograph(
            page.image, dice, digit_height=digit, turn=dice.uniform(-10, 10), monitor=False
        )
    else:
        image, to_image = camera.resave(page.image, dice, 7 / digit)
    return Scene(image, made.puzzle, made.marks, page, to_image, is_photo)
