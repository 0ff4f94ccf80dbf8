"""What was read from an image, and how far to trust it. Loading this module loads no numpy."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from nonoscan.puzzle import Cell, Clue, Grid, Line, Marks, Puzzle

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels
    from nonoscan.vision.lattice import Lattice

Status = Literal["sure", "repaired", "doubtful"]
Quad = tuple[tuple[float, float], ...]
"""Four image points, clockwise from the top left as the puzzle is read."""


class Repair(NamedTuple):
    """A line whose first reading gave no puzzle, and the reading that took its place."""

    line: Line
    read: Clue
    now: Clue


class Doubt(NamedTuple):
    """A line that may be wrong, and why."""

    line: Line
    reason: str


class StripView(NamedTuple):
    """Where one line's clue is printed, and what else it might say."""

    line: Line
    outline: Quad
    numbers: tuple[Quad, ...]
    """One box for each run of the final clue."""
    alternatives: tuple[Clue, ...]
    """Other readings, likeliest first."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """What drawing on the image needs. It is internal, and may change in any release."""

    image: "Pixels"
    field: "Lattice"
    """The field alone, turned so that its cell (0, 0) is the puzzle's."""
    strips: tuple[StripView, ...]
    """Every row, then every column."""
    solutions: tuple[Grid, ...]
    """Up to two solutions, found while the reading was checked."""


@dataclass(frozen=True)
class Reading:
    """A puzzle read from an image.

    ``status`` is ``sure`` when the clues are as seen and solvable; ``repaired`` when the lines in
    ``repairs`` differ from their first reading and no other solvable reading comes close; and
    ``doubtful`` otherwise, with the suspect lines in ``doubts``. ``marks`` is the player's board,
    and ``notes`` are sentences for the user, such as advice on taking a better photo.
    """

    puzzle: Puzzle
    status: Status
    marks: Marks
    unsure_marks: tuple[Cell, ...]
    repairs: tuple[Repair, ...]
    doubts: tuple[Doubt, ...]
    notes: tuple[str, ...]
    _evidence: Evidence = field(repr=False, compare=False)
