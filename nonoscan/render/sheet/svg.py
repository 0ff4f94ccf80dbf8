"""A page as SVG."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from nonoscan.render.sheet.glyphs import PATHS, PEN
from nonoscan.render.sheet.shapes import WHITE, Page, Text, figures
from nonoscan.render.sheet.words import LEADING, lines_of

_ANCHORS = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}
_ASCENT = 0.93
_NAMES = {"?": "question", "*": "star"}


def to_svg(page: Page) -> bytes:
    """A sheet, whose text is left to the viewer's fonts."""
    elements = (
        f"<title>{escape(page.title or 'Nonogram')}</title>",
        f'<rect width="100%" height="100%" fill="{WHITE}"/>',
        *_shapes(page),
        *(line for text in page.texts for line in _lines(text)),
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_drawing(page, elements)}'.encode()


def shapes_to_svg(page: Page) -> str:
    """All but the text, on no ground."""
    return _drawing(page, _shapes(page))


def _drawing(page: Page, elements: Iterable[str]) -> str:
    start = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{figures(page.width)}pt" height="{figures(page.height)}pt" '
        f'viewBox="0 0 {figures(page.width, page.height)}">'
    )
    return "\n".join((start, *elements, "</svg>\n"))


def _shapes(page: Page) -> Iterator[str]:
    yield "<defs>"
    for value in sorted({glyph.value for glyph in page.glyphs}):
        yield (
            f'<path id="{_id(value)}" d="{PATHS[value]}" fill="none" stroke-width="{PEN}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
    yield "</defs>"
    # Boxes that are filled as one path have no pale seams between them.
    for color, boxes in groupby(page.boxes, lambda box: box.color):
        path = " ".join(
            f"M{figures(x, y)} h{figures(width)} v{figures(height)} h{figures(-width)} Z"
            for x, y, width, height, _ in boxes
        )
        yield f'<path d="{path}" fill="{color}"/>'
    for rules in page.rules:
        path = " ".join(f"M{figures(*start)} L{figures(*end)}" for start, end in rules.segments)
        yield (
            f'<path d="{path}" fill="none" stroke="{rules.color}" '
            f'stroke-width="{figures(rules.weight)}" stroke-linecap="square"/>'
        )
    for glyph in page.glyphs:
        matrix = figures(glyph.scale_x, 0, 0, glyph.scale_y, glyph.x, glyph.y)
        yield (
            f'<use xlink:href="#{_id(glyph.value)}" transform="matrix({matrix})" '
            f'stroke="{glyph.color}"/>'
        )


def _id(sign: str) -> str:
    return f"glyph-{_NAMES.get(sign, sign)}"


def _lines(text: Text) -> Iterator[str]:
    anchor, share = _ANCHORS[text.align]
    x = text.area.x + share * text.area.width
    for number, line in enumerate(lines_of(text.text, text.area.width / text.size, text.bold)):
        y = text.area.y + (_ASCENT + number * LEADING) * text.size
        yield (
            f'<text x="{figures(x)}" y="{figures(y)}" font-size="{figures(text.size)}" '
            f'font-family="Libertinus Serif, Times New Roman, serif" text-anchor="{anchor}" '
            f'font-weight="{"bold" if text.bold else "normal"}">{escape(line)}</text>'
        )
