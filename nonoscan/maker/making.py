"""The three ways to deal with a picture whose clues have several solutions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from nonoscan.errors import InputError, TimeLimitError
from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.maker.edits import HARSH, costs_of, edit
from nonoscan.maker.givens import reveal, shown
from nonoscan.maker.grids import differences
from nonoscan.maker.steering import LEVELS, Level, steer_edits, steer_givens
from nonoscan.maker.visibility import Firmness, Visibility
from nonoscan.puzzle import UNTOUCHED, Cell, Grid, Puzzle, rows_of
from nonoscan.shown import Shown, counted
from nonoscan.solver import solve

Unique = Literal["edit", "givens", "off"]
MODES: tuple[str, ...] = get_args(Unique)

_SOLUTIONS_COMPARED = 50
_FEW_EDITS, _MANY_EDITS = 5, 0.04
"""Edits show when they are above both this number and this share of the cells."""
_FEW_HARSH_EDITS = 2
"""So do more than this many that leave a speck, grow a stick or break a line."""
_DOUBT_SECONDS = 5.0
"""With nothing to change, the solver only informs, and isn't worth a long wait."""


@dataclass(frozen=True, repr=False)
class Made(Shown):
    """A new puzzle, with the picture as its goal.

    ``edits`` are the cells in which the goal differs from ``original``, the cells that were taken
    from the picture. ``doubts`` are the cells that the clues leave open, which there can be only
    with ``unique="off"``. ``difficulty`` is the level that ``nonoscan.grade`` gives, or
    ``unknown`` if time ran out first. ``notes`` are sentences for the user. ``style`` is the way
    in which a shaded picture was drawn in black and white, or None if there was no choice.
    """

    puzzle: Puzzle
    original: Grid
    edits: tuple[Cell, ...]
    doubts: tuple[Cell, ...]
    difficulty: str
    notes: tuple[str, ...]
    style: str | None = None
    _styles: tuple[tuple[str, Grid], ...] = ()
    _tile: tuple[Puzzle, int, int] | None = None
    """In a mosaic: the whole picture, and the row and the column of this tile."""
    _harm: float = 0
    """How much the edits show: their cost for each cell of the picture."""

    def _summary(self) -> list[str]:
        size = f"{self.puzzle.width}x{self.puzzle.height}"
        return [size, self.difficulty, counted(self.edits, "edit"), counted(self.givens, "given")]

    @property
    def grid(self) -> Grid:
        """The solution."""
        assert self.puzzle.goal is not None
        return self.puzzle.goal

    @property
    def givens(self) -> tuple[Cell, ...]:
        """The cells that ``puzzle.givens`` reveals."""
        blank = (UNTOUCHED * self.puzzle.width,) * self.puzzle.height
        return differences(blank, self.puzzle.givens or blank)


def check_choices(unique: Unique, level: Level | None) -> None:
    if unique not in MODES:
        raise InputError(f"{unique!r} is no way to make a puzzle unique; use: {', '.join(MODES)}")
    if level is not None and level not in LEVELS:
        raise InputError(f"{level!r} is not a difficulty; use: {', '.join(LEVELS)}")
    if level is not None and unique == "off":
        raise InputError("--unique off changes nothing, so it can't steer; leave out --difficulty")


def make_unique(
    picture: Puzzle,
    unique: Unique,
    level: Level | None,
    budget: Budget,
    firmness: Firmness | None = None,
) -> Made:
    """``picture`` has a goal and no givens."""
    draft = Draft.of(picture)
    visibility = Visibility(picture, firmness)
    puzzle, doubts = picture, tuple[Cell, ...]()
    if unique == "edit":
        puzzle = _edited(picture, draft, level, visibility, budget)
    elif unique == "givens":
        puzzle = _with_givens(picture, draft, level, budget)
    if unique == "off":
        doubts, difficulty = _doubts(picture, draft, budget)
    else:
        difficulty = _level(puzzle, budget)
    budget.report(1)
    costs = costs_of(draft, Draft.of(puzzle), visibility)
    notes, area = _level_notes(level, difficulty), len(draft.blank)
    harsh = sum(cost >= HARSH for cost in costs.values())
    if len(costs) > max(_FEW_EDITS, _MANY_EDITS * area) or harsh > _FEW_HARSH_EDITS:
        notes += ("the edits may show; --unique givens would leave the picture as it is",)
    edits, harm = tuple(sorted(costs)), sum(costs.values()) / area
    return Made(puzzle, draft.grid, edits, doubts, difficulty, notes, _harm=harm)


def _edited(
    picture: Puzzle, draft: Draft, level: Level | None, visibility: Visibility, budget: Budget
) -> Puzzle:
    draft = edit(draft, visibility, budget)
    if level:
        draft = steer_edits(draft, picture, level, visibility, budget)
    colors = colors_in(draft.grid, picture.colors)
    return replace(picture, rows=draft.rows, columns=draft.columns, goal=draft.grid, colors=colors)


def colors_in(grid: Grid, colors: Mapping[str, str]) -> dict[str, str]:
    cells = "".join(grid)
    return {letter: color for letter, color in colors.items() if letter in cells}


def _with_givens(picture: Puzzle, draft: Draft, level: Level | None, budget: Budget) -> Puzzle:
    givens = reveal(draft, budget)
    if level:
        givens = steer_givens(draft, picture, givens, level, budget)
    return replace(picture, givens=rows_of(shown(draft, givens), picture.width))


def _doubts(puzzle: Puzzle, draft: Draft, budget: Budget) -> tuple[tuple[Cell, ...], str]:
    """The cells that differ between solutions; where those are many, all that aren't proved."""
    left = budget.seconds_left
    timeout = _DOUBT_SECONDS if left is None else min(left, _DOUBT_SECONDS)
    outcome = solve(puzzle, timeout=timeout, count=_SOLUTIONS_COMPARED, explain=False)
    if outcome.verdict == "unique":
        return (), _level(puzzle, budget)
    doubts = tuple(draft.open_cells("".join(outcome.settled)))
    return doubts, "ambiguous" if outcome.verdict == "multiple" else "unknown"


def _level(puzzle: Puzzle, budget: Budget) -> str:
    try:
        return budget.grade(puzzle).level
    except TimeLimitError:
        return "unknown"


def _level_notes(wanted: Level | None, reached: str) -> tuple[str, ...]:
    if wanted is None or reached in (wanted, "unknown"):
        return ()
    is_too_hard = reached not in LEVELS or LEVELS.index(reached) > LEVELS.index(wanted)
    remedy = "a smaller --size, or --unique givens" if is_too_hard else "a larger --size"
    return (f"small changes can't make this picture {wanted}; try {remedy}",)
