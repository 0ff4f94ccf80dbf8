"""The fitted answers about one side of a field."""

from typing import NamedTuple

from nonoscan.errors import Side
from nonoscan.puzzle import Line
from nonoscan.vision.reader import fitted
from nonoscan.vision.reader.field.signs import combined
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.layout.field import Layout

STEPS = (0, -1, 1)
"""The answers of the ``edge`` model: the true edge is here, further in, or further out."""
WHOLE, CUT, COVERED = range(3)
"""The answers of the ``mishap`` model, for the field's edge and for the clues beside it."""


class Edge(NamedTuple):
    signs: fitted.Features
    steps: dict[int, float]
    """The chance of each of ``STEPS``."""
    mishaps: list[float]

    @property
    def step(self) -> int:
        return max(self.steps, key=self.steps.__getitem__)


def weigh(signs: fitted.Features, *, given: bool = False) -> Edge:
    """A ``given`` edge was set by the user."""
    signs = {**signs, **combined(signs)}
    steps = [1.0, 0.0, 0.0] if given else fitted.chances("edge", signs)
    return Edge(signs, dict(zip(STEPS, steps, strict=True)), fitted.chances("mishap", signs))


def edge_line(layout: Layout, side: Side) -> Line:
    width, height = layout.extent.size
    if side in ("top", "bottom"):
        return Line("row", 0 if side == "top" else height - 1)
    return Line("column", 0 if side == "left" else width - 1)


def as_shown(layout: Layout, side: Side) -> Side:
    """The side of the image that one of the puzzle's faces."""
    mesh = layout.field.turned(-SIDES.index(side)).crossings
    x, y = (mesh[0] - mesh[-1]).mean(axis=0)
    if abs(x) > abs(y):
        return "right" if x > 0 else "left"
    return "bottom" if y > 0 else "top"
