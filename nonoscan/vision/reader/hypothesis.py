"""One way to see the picture."""

from dataclasses import dataclass, fields
from typing import Literal

from nonoscan.errors import Side
from nonoscan.vision.reader.clues.builtin import ANTICLOCKWISE, CLOCKWISE
from nonoscan.vision.reader.clues.conventions import Band
from nonoscan.vision.reader.clues.poses import upright_side
from nonoscan.vision.reader.layout.cells import Extent

Convention = Literal["plain", "text", "stacked", "clockwise", "anticlockwise", "upwards"]
"""How the columns' clues are set. The last three lie on their side, and ``upwards`` has its first
number at the bottom, as the turned label of a plot's axis does."""
TURNS: dict[Convention, int] = {
    "clockwise": CLOCKWISE,
    "anticlockwise": ANTICLOCKWISE,
    "upwards": ANTICLOCKWISE,
}


@dataclass(frozen=True)
class Hypothesis:
    """It holds no pixels. The extent and the sides are numbered as the lattice was found."""

    lattice: int
    """Which of the lattices, in the order in which they were found."""
    extent: Extent
    sides: tuple[Side, Side] = ("left", "top")
    """Where the clues stand: left or right, and top or bottom."""
    pose: int = 0
    """Quarter turns anticlockwise, plus 4 for a mirrored picture."""
    convention: Convention = "plain"
    bands: tuple[Band | None, Band | None] = (None, None)
    """The parts of the rows' and the columns' strips that hold clues, if not all."""
    close_up: bool = False
    deeper: tuple[Side, ...] = ()
    """The upright sides whose clues may reach further than the layout network sees."""
    palette: int = 0
    """Which of the likely palettes, from 1; 0 is black and white."""
    with_board: bool = False
    """Whether the player's finished runs may stand in for clues that are hidden or erased."""
    thorough: bool = False
    """Whether the strips are read three times, and repairs are looked for."""

    def __str__(self) -> str:
        width, height = self.extent.size
        values = {one.name: (getattr(self, one.name), one.default) for one in fields(self)[2:]}
        unusual = "".join(
            f", {name} {own}" for name, (own, usual) in values.items() if own != usual
        )
        return f"{width}x{height} at {self.extent[:2]} of lattice {self.lattice}{unusual}"

    @property
    def upright_sides(self) -> tuple[Side, Side]:
        """Of the rows' clues and of the columns', as the puzzle is read."""
        first, second = (upright_side(side, self.pose) for side in self.sides)
        return (first, second) if first in ("left", "right") else (second, first)

    @property
    def unusual_sides(self) -> int:
        return sum(side in ("right", "bottom") for side in self.upright_sides)
