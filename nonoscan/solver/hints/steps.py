"""Deductions as data: which cells are settled, and from what. Nothing here is wording.

Offsets count along a line from 0, a run is named by its position in the clue, and a value is a
character of ``Marks``.
"""

from enum import Enum, IntEnum, StrEnum, auto
from typing import Literal, NamedTuple

from nonoscan.puzzle import Cell, Line

Side = Literal["start", "end"]


class Technique(StrEnum):
    """The ways to settle a cell, from the easiest to the hardest."""

    EMPTY_LINE = "empty line"
    FULL_LINE = "full line"
    OVERLAP = "overlap"
    FINISHED_LINE = "finished line"
    FINISHED_RUN = "finished run"
    EDGE = "edge"
    SMALL_GAP = "gap too small"
    JOINING = "joining"
    SPLITTING = "splitting"
    OUT_OF_REACH = "out of reach"
    CASE_ANALYSIS = "case analysis"
    CROSSING_COLORS = "crossing colours"
    CONTRADICTION = "contradiction"
    SEARCH = "search"


class Tier(IntEnum):
    """How much thought a step in one line takes."""

    GLANCE = auto()
    """Counting, with the finished runs at the line's ends set aside."""
    PUSHING = auto()
    """Moving all the runs as far to each end as the marks allow."""
    CASES = auto()


class Part(NamedTuple):
    """What is left of a line without the crosses and the finished runs at its two ends."""

    cells: range
    runs: range


class Pushed(NamedTuple):
    """The cells of each run when all are pushed to one end of the line, and to the other."""

    earliest: tuple[range, ...]
    latest: tuple[range, ...]


class Basis(Enum):
    """Why only certain runs come into question for a block or a gap."""

    REMAINING = auto()
    """They are all the runs of the part; for a block, all of its colour that are long enough."""
    FIRST = auto()
    """The part's first run has no room before it."""
    LAST = auto()
    """The part's last run has no room after it."""
    REACH = auto()
    """No other run gets there, however far it is pushed; for a block, none that also fits."""


class Block(NamedTuple):
    """Filled cells of one colour, side by side, and the runs that they may be part of."""

    cells: range
    runs: tuple[int, ...]
    basis: Basis


class EmptyLine(NamedTuple):
    """The clue has no runs."""


class FullLine(NamedTuple):
    """The part's runs and the gaps between them need all of its cells."""


class Slide(NamedTuple):
    """A run lies somewhere from the cells ``earliest`` to the cells ``latest``."""

    run: int
    earliest: range
    latest: range


class Overlap(NamedTuple):
    """Each of these runs covers the same cells wherever it starts."""

    slides: tuple[Slide, ...]


class FinishedLine(NamedTuple):
    """Every run is there."""


class FinishedRun(NamedTuple):
    """A block is as long as any run that it may be."""

    block: Block


class Edge(NamedTuple):
    """A block can't grow past one ``side`` of its ``room``, so it must grow the other way."""

    block: Block
    room: range
    side: Side


class SmallGap(NamedTuple):
    """Every run that comes into question for a gap between crosses is longer than the gap."""

    gap: range
    runs: tuple[int, ...]
    basis: Basis


class Joining(NamedTuple):
    """Two blocks are parts of one run."""

    first: Block
    second: Block


class Splitting(NamedTuple):
    """With the one cell between them, two blocks would be too long for ``block``'s runs."""

    block: Block
    neighbor: range


class Tethered(NamedTuple):
    """The part's first or last run holds a block, and is too short to get far from it."""

    block: Block


class Unreached(NamedTuple):
    """Cells lie past the last place of run ``following - 1``, and before the first of the next."""

    following: int


class Case(NamedTuple):
    """One place for a run, and the line's marks that would follow."""

    run: int
    cells: range
    outcome: str


class Cases(NamedTuple):
    """All the ways to cover ``block``, or without one, all the places of one run. They agree."""

    block: range | None
    cases: tuple[Case, ...]


LineReason = (
    EmptyLine
    | FullLine
    | Overlap
    | FinishedLine
    | FinishedRun
    | Edge
    | SmallGap
    | Joining
    | Splitting
    | Tethered
    | Unreached
    | Cases
)


class LineStep(NamedTuple):
    """Cells that follow from one line's clue and its marks ``before`` the step."""

    technique: Technique
    line: Line
    before: str
    part: Part
    reason: LineReason
    changes: dict[int, str]
    pushed: Pushed | None
    """Given where the reason rests on pushing the runs around the marks."""

    @property
    def cells(self) -> dict[Cell, str]:
        return {self.line.cell(offset): value for offset, value in self.changes.items()}


class Crossing(NamedTuple):
    """The values that a cell's row allows and those that its column allows have one in common."""

    by_row: str
    by_column: str


class Link(NamedTuple):
    """One line of a chain, and the values that it leaves to the cells that matter later."""

    line: Line
    before: str
    leaves: dict[int, str]
    steps: tuple[LineStep, ...]
    """Why, for the cells that the marks alone settle."""
    room: dict[str, tuple[int, ...]]
    """Why, for the others: each value that they lose, with all the offsets that it can have."""


class Elimination(NamedTuple):
    """Lines rule out colours in turn, each using the ones before, until one value is left."""

    links: tuple[Link, ...]


class Refutation(NamedTuple):
    """Suppose the cell has ``value``: the links follow in turn, and then a clue can't be met."""

    value: str
    links: tuple[Link, ...]
    broken_marks: str
    clash: Link
    """What the broken line needs of one cell, which by then has another value."""


class Contradiction(NamedTuple):
    """Each other value of the cell is refuted."""

    refutations: tuple[Refutation, ...]


class Disproof(NamedTuple):
    """Why a mark is wrong: it leads to a broken clue, if need be whatever value ``pivot`` has."""

    cell: Cell
    refutations: tuple[Refutation, ...]
    pivot: Cell | None = None


class Search(NamedTuple):
    """No solution gives the cell another value, but no single supposition shows it."""


class CellStep(NamedTuple):
    """One cell that no single line settles."""

    technique: Technique
    cell: Cell
    value: str
    reason: Crossing | Elimination | Contradiction | Search

    @property
    def cells(self) -> dict[Cell, str]:
        return {self.cell: self.value}


Step = LineStep | CellStep


class Deduction(NamedTuple):
    """What one hint settles: all that a line yields, the main step first, or else one cell."""

    steps: tuple[LineStep, ...] | tuple[CellStep]
    bookkeeping: tuple[LineStep, ...] = ()
    """Finished lines, whose other cells are crossed out first."""
    crosses: tuple[Step, ...] = ()
    """For a player who never crosses: the steps that give just the crosses which a fill needs."""

    @property
    def cells(self) -> dict[Cell, str]:
        steps = (*self.steps, *self.bookkeeping, *self.crosses)
        return {cell: value for step in steps for cell, value in step.cells.items()}
