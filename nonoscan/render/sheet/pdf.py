"""Pages as PDF, written by ReportLab."""

import io
import re
from collections.abc import Iterable
from itertools import groupby

from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from nonoscan.render.sheet.digits import HEIGHT, PATHS, PEN, WIDTH
from nonoscan.render.sheet.lettering import draw_text
from nonoscan.render.sheet.shapes import Page, channels

_ROUND, _SQUARE = 1, 2


def to_pdf(pages: Iterable[Page]) -> bytes:
    """The same pages always give the same bytes."""
    output = io.BytesIO()
    canvas = Canvas(output, invariant=True, pageCompression=True, pdfVersion=(1, 5))
    canvas.setCreator("nonoscan")
    canvas.setSubject("")
    for value, path in PATHS.items():
        _define_digit(canvas, value, path)
    for page in pages:
        canvas.setTitle(page.title)
        canvas.setAuthor(page.author)
        canvas.setPageSize((page.width, page.height))
        _draw_shapes(canvas, page)
        for text in page.texts:
            draw_text(canvas, text._replace(y=page.height - text.y))
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _define_digit(canvas: Canvas, value: str, outline: str) -> None:
    canvas.beginForm(value, -PEN, -PEN, WIDTH + PEN, HEIGHT + PEN)
    canvas.setLineWidth(PEN)
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    path = canvas.beginPath()
    steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo}
    for step, numbers in re.findall("([MLC])([^MLC]+)", outline):
        steps[step](*map(float, numbers.split()))
    canvas.drawPath(path)
    canvas.endForm()


def _draw_shapes(canvas: Canvas, page: Page) -> None:
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, 0, page.height)  # y runs down
    # Boxes that are filled as one path have no pale seams between them.
    for color, boxes in groupby(page.boxes, lambda box: box.color):
        path = canvas.beginPath()
        for box in boxes:
            path.rect(box.x, box.y, box.width, box.height)
        canvas.setFillColorRGB(*channels(color))
        canvas.drawPath(path, stroke=False, fill=True, fillMode=FILL_NON_ZERO)
    canvas.setLineCap(_SQUARE)
    for rules in page.rules:
        canvas.setStrokeColorRGB(*channels(rules.color))
        canvas.setLineWidth(rules.weight)
        for start, end in rules.segments:
            canvas.line(*start, *end)
    for color, digits in groupby(page.digits, lambda digit: digit.color):
        canvas.setStrokeColorRGB(*channels(color))
        for digit in digits:
            canvas.saveState()
            canvas.transform(digit.scale_x, 0, 0, digit.scale_y, digit.x, digit.y)
            canvas.doForm(digit.value)
            canvas.restoreState()
    canvas.restoreState()
