"""What a reader reports."""

from dataclasses import dataclass
from functools import cached_property

from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader.geometry.strips import Strip


@dataclass(frozen=True, eq=False)
class Sighting:
    """A place that may hold a number. Sightings that overlap are rival readings of the same ink."""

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

    @cached_property
    def value(self) -> int:
        return int(self.values.argmax())

    @property
    def likely(self) -> bool:
        return self.chance > 0.5
