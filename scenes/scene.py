"""A picture with its truth, whichever source drew it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

import numpy as np

from nonoscan.errors import Side
from nonoscan.puzzle import Marks, Puzzle
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.layout.cells import FACING
from nonoscan.vision.reader.locate.mesh import continued
from scenes import camera
from scenes.canvas import Box

Kind = Literal["digits", "dash", "unknown", "symbol"]


class Printed(NamedTuple):
    """A number on the page, or what stands in a number's place."""

    side: str
    position: int
    value: int
    box: Box
    digits: tuple[Box, ...]
    across: bool = False
    """It is part of a column's clue that is written as a line of text."""
    turned: bool = False
    """Its digits lie on their side."""
    kind: Kind = "digits"
    crossed: bool = False
    joins: bool = False
    """Its number goes on in the next one, as where digits are stacked."""


class Page(Protocol):
    """A flat screen or sheet of paper. Places are in its pixels."""

    @property
    def image(self) -> Pixels: ...

    @property
    def numbers(self) -> list[Printed]: ...

    @property
    def rules(self) -> tuple[Floats, Floats]:
        """The x of each border between the field's columns, and the y of each between its rows."""

    @property
    def outer(self) -> Box:
        """The field with its frame."""


@dataclass(frozen=True)
class Scene:
    image: Pixels
    puzzle: Puzzle
    marks: Marks
    page: Page
    """Before any camera or scaling."""
    to_image: camera.Mapping
    is_photo: bool = False
    cover: Pixels | None = None
    """Of the image's size: 255 where something lies on the page."""

    def lattice(self, margin: int = 0) -> Lattice:
        """The true lattice, continued for ``margin`` cells past each side of the field."""
        flat = np.meshgrid(*(continued(rules, margin) for rules in self.page.rules))
        return Lattice(self.to_image(np.dstack(flat) - 0.5))

    def corners(self, box: Box) -> Floats:
        """Of a box on the page, in the image: clockwise from its top left."""
        points = np.array(box)[np.array([[[0, 1], [2, 1], [2, 3], [0, 3]]])]
        corners: Floats = self.to_image(points - 0.5)[0] + 0.5
        return corners

    def bounds(self, box: Box) -> Box:
        """Round those corners."""
        corners = self.corners(box)
        return Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())

    @cached_property
    def field(self) -> Lattice:
        return self.lattice()

    @property
    def sides(self) -> tuple[list[Side], list[Side]]:
        """Where the rows' clues stand, and where the columns'."""
        used = {number.side for number in self.page.numbers}
        rows, columns = ([side for side in pair if side in used] or [pair[0]] for pair in FACING)
        return rows, columns
