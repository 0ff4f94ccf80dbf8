"""Pages as PDF. Typst shapes and orders the text, finds a font for each letter, and embeds it."""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from nonoscan.errors import OutputError
from nonoscan.formats import Written
from nonoscan.render.sheet.shapes import Page
from nonoscan.render.sheet.svg import shapes_to_svg
from nonoscan.render.sheet.words import LEADING

if TYPE_CHECKING:
    from typst import Fonts

KEYWORD = "nonoscan"

_MOST_LETTERS_NAMED = 8

# Users' text comes in as data, so that none of it is ever taken for markup.
_TEMPLATE = r"""
#let book = json(bytes(sys.inputs.book))
#set document(title: book.title, author: book.authors, keywords: book.keyword, date: none)
#set text(top-edge: 0.93em, bottom-edge: 0.93em - book.leading * 1em)
#set text(ligatures: false, overhang: false)
// Left to itself, Typst may fall back on a fancy font. It does so if none of these has a letter.
#set text(font: ("Libertinus Serif", "Noto Naskh Arabic", "Times New Roman", "DejaVu Sans"))
#set par(leading: 0pt)
#let sides = (left: left, center: center, right: right)
#let leftward = regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
#let paragraph(words, area, size, bold, side) = context {
  let (x, y, width, height) = area.map(each => each * 1pt)
  let weight = if bold { "bold" } else { "regular" }
  let dir = if words.contains(leftward) { rtl } else { ltr }
  let at(size) = block(width: width, {
    set text(size: size, weight: weight, dir: dir)
    // A word that is longer than a line, as an address may be, can break anywhere.
    show regex("\S{30,}"): word => context {
      if measure(word).width > width { word.text.clusters().map(box).join() } else { word }
    }
    align(sides.at(side), words)
  })
  let size = size * 1pt
  while measure(at(size)).height > height + 0.1pt { size *= 0.95 }
  place(dx: x, dy: y, at(size))
}
#let drawn(each) = block(width: each.width * 1pt, height: each.height * 1pt, {
  place(image(bytes(each.shapes), format: "svg", width: 100%))
  for text in each.texts { paragraph(..text) }
  if each.turned != none { place(rotate(-90deg, reflow: true, drawn(each.turned))) }
})
#for (number, each) in book.pages.enumerate() {
  page(width: each.width * 1pt, height: each.height * 1pt, margin: 0pt, {
    // Viewers can search for each letter that no font has, but for the first: let that be a stray.
    if number == 0 and book.has_boxes {
      for weight in ("regular", "bold") { place(dy: -1in, text(weight: weight, "\u{10fffd}")) }
    }
    drawn(each)
  })
}
"""
_LETTERS_ALONE = b"#set document(date: datetime.today())\n#sys.inputs.letters"


def to_pdf(pages: Iterable[Page]) -> Written:
    """The same pages always give the same bytes. The first has the title and the author."""
    first = next(rest := iter(pages))
    try:
        import typst
    except ModuleNotFoundError:  # It has no wheel for Windows on ARM.
        raise OutputError(
            "PDF and PNG sheets need the package typst; write SVG, or run: pip install typst"
        ) from None
    records = [_record(first), *map(_record, rest)]
    missing = _missing_letters("".join(map(_text_in, records)))
    book = {
        "title": first.title or None,
        "authors": [first.author] if first.author else [],
        "keyword": KEYWORD,
        "leading": LEADING,
        "has_boxes": bool(missing),
        "pages": records,
    }
    inputs = {"book": json.dumps(book)}
    data = typst.compile(_TEMPLATE.encode(), font_paths=_fonts(), sys_inputs=inputs, pdf_tags=False)
    named = " ".join(missing[:_MOST_LETTERS_NAMED])
    warning = f"no installed font has {named}, so boxes are printed; install a font that has them"
    return Written(data, (warning,) if missing else ())


def _missing_letters(text: str) -> list[str]:
    """Typst names them only for PDF/A, which forbids them."""
    import typst

    inputs = {"letters": " ".join(dict.fromkeys(each for each in text if not each.isascii()))}
    try:
        typst.compile(_LETTERS_ALONE, font_paths=_fonts(), sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        return re.findall(r'the text `"(.+?)"` could not be displayed', error.diagnostic)
    return []


def _text_in(record: dict[str, Any]) -> str:
    turned = _text_in(record["turned"]) if record["turned"] else ""
    return "".join(text.text for text in record["texts"]) + turned


def _record(page: Page) -> dict[str, Any]:
    return {
        "width": page.width,
        "height": page.height,
        "shapes": shapes_to_svg(page),
        "texts": page.texts,
        "turned": page.turned and _record(page.turned),
    }


@cache
def _fonts() -> "Fonts":
    """Typst's own and this computer's. Listing them takes longer than setting a page."""
    from typst import Fonts

    return Fonts()
