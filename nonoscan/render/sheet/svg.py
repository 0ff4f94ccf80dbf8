"""A page as SVG."""

from collections.abc import Iterator
from html import escape

from nonoscan.render.sheet.digits import PATHS, PEN
from nonoscan.render.sheet.shapes import Page, figures


def to_svg(page: Page) -> bytes:
    return "".join(f"{element}\n" for element in _elements(page)).encode()


def _elements(page: Page) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{figures(page.width)}pt" height="{figures(page.height)}pt" '
        f'viewBox="0 0 {figures(page.width, page.height)}">'
    )
    yield f"<title>{escape(page.title or 'Nonogram')}</title>"
    yield "<defs>"
    for value, path in PATHS.items():
        yield (
            f'<path id="digit-{value}" d="{path}" fill="none" stroke-width="{PEN}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )
    yield "</defs>"
    yield '<rect width="100%" height="100%" fill="#ffffff"/>'
    for box in page.boxes:
        yield (
            f'<rect x="{figures(box.x)}" y="{figures(box.y)}" width="{figures(box.width)}" '
            f'height="{figures(box.height)}" fill="{box.color}"/>'
        )
    for rules in page.rules:
        path = " ".join(f"M{figures(*start)} L{figures(*end)}" for start, end in rules.segments)
        yield (
            f'<path d="{path}" stroke="{rules.color}" stroke-width="{figures(rules.weight)}" '
            'stroke-linecap="square"/>'
        )
    for digit in page.digits:
        matrix = figures(digit.scale_x, 0, 0, digit.scale_y, digit.x, digit.y)
        yield (
            f'<use xlink:href="#digit-{digit.value}" transform="matrix({matrix})" '
            f'stroke="{digit.color}"/>'
        )
    for text in page.texts:
        yield (
            f'<text x="{figures(text.x)}" y="{figures(text.y)}" font-size="{figures(text.size)}" '
            'font-family="Helvetica, Arial, sans-serif" '
            f'font-weight="{"bold" if text.bold else "normal"}">{escape(text.text)}</text>'
        )
    yield "</svg>"
