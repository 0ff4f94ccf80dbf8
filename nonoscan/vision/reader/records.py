"""What was read from an image, and how far to trust it. Loading this module loads no numpy."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from nonoscan.errors import Cause
from nonoscan.puzzle import UNTOUCHED, Cell, Clue, Grid, Line, Marks, Puzzle
from nonoscan.shown import Shown, counted

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels
    from nonoscan.vision.reader.geometry.lattice import Lattice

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


class Geometry(NamedTuple):
    """Where the field lies, as ``(x, y)`` in the image's pixels."""

    corners: Quad
    """Clockwise in the image, with the first two along the puzzle's top."""
    cells: tuple[tuple[tuple[float, float], ...], ...]
    """Each cell's centre, by row and then column."""


class StripView(NamedTuple):
    """Where one line's clue is printed, and what else it might say."""

    line: Line
    outline: Quad
    numbers: tuple[Quad, ...]
    """One box for each run of the final clue."""
    alternatives: tuple[Clue, ...]
    """Other readings, likeliest first."""
    suggested: Clue | None = None
    """The clue that a doubt about this line names."""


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
    is_photo: bool = False
    """Whether the image came from a camera, as against a screenshot or a rendered page."""
    puzzles: int = 1
    """How many puzzles the image holds."""
    pages: int = 1
    """How many pages the file has."""
    hidden: tuple[Cell, ...] = ()
    """The unsure marks that something lies on."""
    remarks: tuple[str, ...] = ()
    """The notes that are about neither a cause, nor the number of pages or puzzles."""


@dataclass(frozen=True, repr=False)
class Reading(Shown):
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
    causes: tuple[Cause, ...] = ()
    page: int | None = None
    """From 1, for a PDF or a file of frames."""
    geometry: Geometry = field(default=Geometry((), ()), repr=False, compare=False)
    confidence: float = field(default=1.0, compare=False)
    """The fitted chance that the clues are exactly right, from 0 to 1."""

    def _summary(self) -> list[str]:
        return [
            f"{self.puzzle.width}x{self.puzzle.height}",
            self.status,
            counted(self.puzzle.colors, "colour"),
            counted(self.repairs, "repair"),
            counted(self.doubts, "doubt"),
        ]


def sure_marks(reading: Reading) -> Marks:
    """The player's marks, with every cell that was read unsurely left untouched."""
    unsure = set(reading.unsure_marks)
    return tuple(
        "".join(UNTOUCHED if (row, column) in unsure else mark for column, mark in enumerate(marks))
        for row, marks in enumerate(reading.marks)
    )
