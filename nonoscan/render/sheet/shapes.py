"""What a page is made of. Lengths are points (1/72 inch) from the page's top left corner."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]

BLACK, WHITE, RULE_GREY, FILL = "#000000", "#ffffff", "#707070", "#262626"


class Area(NamedTuple):
    """Room on a page."""

    x: float
    y: float
    width: float
    height: float

    def below(self, taken: float) -> "Area":
        return self._replace(y=self.y + taken, height=self.height - taken)

    def inset(self, by: float) -> "Area":
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str


class Rules(NamedTuple):
    """Straight lines of one weight and colour."""

    segments: tuple[tuple[Point, Point], ...]
    weight: float
    color: str


class Glyph(NamedTuple):
    """One of ``glyphs``, by its top left corner and the points in one of its units."""

    value: str
    x: float
    y: float
    scale_x: float
    scale_y: float
    color: str


class Text(NamedTuple):
    """A paragraph in black. The typesetter breaks its lines, and shrinks it if it overflows."""

    text: str
    area: Area
    size: float
    bold: bool
    align: Align


class Page(NamedTuple):
    """The shapes are drawn in the order of these fields, on white.

    ``turned`` lies over the rest, with its head to the left. ``pitch`` is that of a sheet's cells.
    """

    width: float
    height: float
    boxes: tuple[Box, ...] = ()
    rules: tuple[Rules, ...] = ()
    glyphs: tuple[Glyph, ...] = ()
    texts: tuple[Text, ...] = ()
    turned: "Page | None" = None
    title: str = ""
    author: str = ""
    pitch: float = 0

    def plus(self, shapes: "Iterable[Shape]") -> "Page":
        shapes = list(shapes)
        return self._replace(
            boxes=(*self.boxes, *(each for each in shapes if isinstance(each, Box))),
            rules=(*self.rules, *(each for each in shapes if isinstance(each, Rules))),
            glyphs=(*self.glyphs, *(each for each in shapes if isinstance(each, Glyph))),
            texts=(*self.texts, *(each for each in shapes if isinstance(each, Text))),
        )


Shape = Box | Rules | Glyph | Text


def figures(*values: float) -> str:
    """Numbers as SVG wants them: short, and never with an exponent."""
    return " ".join(f"{value:.4f}".rstrip("0").rstrip(".") for value in values)
