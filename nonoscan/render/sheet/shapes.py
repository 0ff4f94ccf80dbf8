"""What a page is made of. Lengths are points (1/72 inch) from the page's top left corner."""

from typing import NamedTuple

from nonoscan.puzzle import rgb

Point = tuple[float, float]


class Area(NamedTuple):
    """Room on a page."""

    x: float
    y: float
    width: float
    height: float

    def below(self, taken: float) -> "Area":
        return self._replace(y=self.y + taken, height=self.height - taken)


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


class Digit(NamedTuple):
    """A glyph of ``digits``, by its top left corner and the points in one of its units."""

    value: str
    x: float
    y: float
    scale_x: float
    scale_y: float
    color: str


class Text(NamedTuple):
    """One line of black lettering, by the left end of its baseline."""

    text: str
    x: float
    y: float
    size: float
    bold: bool


class Page(NamedTuple):
    """The shapes are drawn in the order of these fields, on white."""

    width: float
    height: float
    pitch: float
    title: str
    author: str
    boxes: tuple[Box, ...]
    rules: tuple[Rules, ...]
    digits: tuple[Digit, ...]
    texts: tuple[Text, ...]


def channels(color: str) -> tuple[float, ...]:
    """The red, green and blue of ``#rrggbb``, each from 0 to 1."""
    return tuple(value / 255 for value in rgb(color))


def figures(*values: float) -> str:
    """Numbers as SVG wants them: short, and never with an exponent."""
    return " ".join(f"{value:.4f}".rstrip("0").rstrip(".") for value in values)
