"""What a reader reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nonoscan.vision.arrays import Floats
from nonoscan.vision.geometry.lattice import Lattice
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip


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
    turns: Floats | None = None
    """As ``network.TURN``, from a reader that can tell."""

    @property
    def value(self) -> int:
        return int(self.values.argmax())

    @property
    def likely(self) -> bool:
        return self.chance > 0.5


Reader = Callable[[Sampler, Lattice, Sequence[Strip]], list[list[Sighting]]]
"""Reads strips of one direction and size. Each strip's sightings come in reading order."""
