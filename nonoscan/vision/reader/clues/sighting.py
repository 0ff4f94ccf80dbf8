"""What a reader reports."""

import math
from dataclasses import dataclass
from functools import cached_property

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.geometry.strips import Strip

ADJOINING = 1.0
"""In digit heights: the widest gap within a number."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """A place that may hold a digit or a number. Those that overlap are rival readings."""

    box: Strip
    """The ink's extent."""
    chance: float
    """That a number is there at all."""
    values: Floats
    """The chance of each value, by index."""
    digit_height: float
    """In the cells that ``box.breadth`` is measured in."""
    poses: Floats
    """As ``network.POSE``."""
    joins: float = -math.inf
    """Log-odds that its number goes on in the next sighting."""
    parts: tuple["Sighting", ...] = ()
    """The digits that a number was put together from."""
    unknown: float = 0
    """The chance that the number is a question mark or a blot. ``values`` hold if it is not."""
    symbol: float = 0
    """The chance that another game's symbol stands there instead."""
    crossed: float = 0
    """The chance that it is struck out."""

    @cached_property
    def value(self) -> int:
        """0 where it is unknown, as that adds to no total."""
        return 0 if self.is_unknown else int(self.values.argmax())

    @property
    def is_unknown(self) -> bool:
        return self.unknown > 0.5

    @property
    def zero(self) -> float:
        """The chance that it marks an empty line."""
        return float(self.values[0] * (1 - self.unknown))

    @property
    def likely(self) -> bool:
        return self.chance > 0.5

    def gap_to(self, later: "Sighting") -> float:
        """Infinite if that is on the next line of wrapped text."""
        if abs(later.box.middle - self.box.middle) > max(later.box.breadth, later.digit_height):
            return math.inf
        return later.box.start - self.box.end

    def adjoins(self, later: "Sighting") -> bool:
        return self.gap_to(later) < ADJOINING * self.digit_height
