"""Random puzzles with one solution, at a level if one is asked for.

Draw blobs, and grow them where the solver is stuck. If the level is missed, draw again: sparser and
finer after a puzzle that was too easy, and fuller and rounder after one that was too hard.
"""

import math
from collections.abc import Callable, Sequence
from heapq import nlargest
from numbers import Integral
from random import Random
from typing import Literal, get_args

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.maker.blobs import Blobs, draw_blobs
from nonoscan.maker.budget import Budget
from nonoscan.maker.draft import Draft
from nonoscan.puzzle import COLOR_LETTERS, EMPTY, FILLED, UNTOUCHED, Grid, Puzzle
from nonoscan.solver.engine import core

Level = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)

PALETTE = (
    *("#1f2a5a", "#d62f2f", "#f4c430", "#3fae5a", "#8ecdf0"),
    *("#8e44ad", "#f0801e", "#7a4a21", "#f7a8c4", "#8c8c8c"),
)
"""The first few differ most, in hue and in lightness."""

_SMALLEST = {"medium": ((6, 2), (5, 3), (4, 4)), "hard": ((6, 2),), "expert": ((4, 2),)}
"""In black and white, a level needs one of these boxes. Grading every smaller puzzle finds no
medium or expert one, and no line of five cells needs the case analysis of a hard one."""
_FIRST_ROUGHNESS = {None: 0, "easy": -2, "medium": 4, "hard": 7, "expert": 7}
_MOST_ROUGHNESS = 20
_SHARE, _SHARE_STEP, _MOST_SHARE = 0.55, 0.011, 0.7
"""Of the cells that are filled: at roughness 0, less for each step of it, and at most."""
_BLUR, _CELLS_PER_BLUR, _BLUR_STEP, _LEAST_BLUR = 0.6, 40, 0.98, 0.7
"""A blob's radius is the first, and one more for so many cells a side. Each step scales it."""
_PATIENCE, _NOISE = 300, 0.45
"""After so many pictures, every other one may be as fine as noise. Tiny puzzles need that."""
_TRIES_PER_CELL, _MOST_REPEATS = 300, 20
_GROWTH = 0.03
"""The share of the open cells that are filled at once."""
_REMEDY = "try a smaller --size, an easier --difficulty, or a longer --timeout"


class Generator:
    """Its puzzles follow from the seed, and repeat only where the size leaves little choice."""

    def __init__(self, size: Sequence[int], level: Level | None, colors: int, seed: int) -> None:
        _check(size, level, colors)
        self._size, self._level, self._dice = (int(size[0]), int(size[1])), level, Random(seed)
        self._colors = dict(
            zip(COLOR_LETTERS, PALETTE[:colors] if colors > 1 else (), strict=False)
        )
        self._inks = "".join(self._colors) or FILLED
        self._seen: set[int] = set()

    def puzzle(self, timeout: float | None) -> Puzzle:
        budget = Budget(timeout, remedy=_REMEDY)
        for _ in range(_MOST_REPEATS):
            puzzle = self._at_level(budget)
            if (key := hash(puzzle.goal)) not in self._seen:
                break
        self._seen.add(key)
        return puzzle

    def _at_level(self, budget: Budget) -> Puzzle:
        level, roughness = self._level, _FIRST_ROUGHNESS[self._level]
        for tries in range(most := _TRIES_PER_CELL * math.prod(self._size)):
            blobs = self._drawn(roughness, is_noise=tries > _PATIENCE and tries % 2 == 1)
            draft = _grown(
                blobs, self._inks, _probed if level == "expert" else Draft.settle, budget
            )
            if draft is None or not self._has_every_ink(draft.grid):
                continue
            puzzle = Puzzle(draft.rows, draft.columns, goal=draft.grid, colors=self._colors)
            if level is None:
                return puzzle
            if level == "expert":  # Grading agrees, but is slow at this level.
                miss = 0 if UNTOUCHED in draft.settle() else -1
            else:
                miss = LEVELS.index(budget.grade(puzzle).level) - LEVELS.index(level)
            if not miss:
                return puzzle
            roughness = min(roughness - 2 * miss, _MOST_ROUGHNESS)
        raise InputError(f"found no such puzzle in {most} tries; choose a larger --size")

    def _drawn(self, roughness: int, *, is_noise: bool) -> Blobs:
        blur = (_BLUR + math.sqrt(math.prod(self._size)) / _CELLS_PER_BLUR) * _BLUR_STEP**roughness
        blur = _NOISE if is_noise else max(blur, _LEAST_BLUR)
        share = min(_SHARE - _SHARE_STEP * roughness, _MOST_SHARE)
        return draw_blobs(self._dice, self._size, self._inks, blur, share)

    def _has_every_ink(self, grid: Grid) -> bool:
        cells = "".join(grid)
        return all(ink in cells for ink in self._inks)


def _check(size: Sequence[int], level: Level | None, colors: int) -> None:
    if len(size) != 2 or not all(isinstance(n, Integral) and 1 <= n <= MAX_SIDE for n in size):
        raise InputError(f"the size must be a width and a height, each from 1 to {MAX_SIDE}")
    if level not in (None, *LEVELS):
        raise InputError(f"{level!r} is not a difficulty; use: {', '.join(LEVELS)}")
    if not (isinstance(colors, Integral) and 1 <= colors <= len(PALETTE)):
        raise InputError(f"can't draw in {colors!r} colours; ask for 1 to {len(PALETTE)}")
    named = f"a {size[0]}x{size[1]} puzzle"
    if colors > math.ceil(math.prod(size) / 2):
        raise InputError(f"{named} has no room for {colors} colours; choose a larger --size")
    if level in (None, "easy"):
        return
    boxes = _SMALLEST[level] if colors == 1 else ((2, 2),)
    if not any(max(size) >= long and min(size) >= short for long, short in boxes):
        raise InputError(f"{named} is too small to be {level}; try --size 10x10, or another level")


def _grown(blobs: Blobs, inks: str, solve: Callable[[Draft], str], budget: Budget) -> Draft | None:
    """With the highest of the open cells filled, again and again, until ``solve`` leaves none."""
    draft = Draft.of_grid(blobs.grid, inks)
    while UNTOUCHED in (marks := solve(draft)):
        budget.check()
        cells = draft.open_cells(marks)
        blank = [cell for cell in cells if draft.at(cell) == EMPTY]
        if not blank:  # Only colours are in doubt.
            return None
        count = math.ceil(_GROWTH * len(cells))
        chosen = nlargest(count, blank, key=lambda cell: blobs.heights[cell.row][cell.column])
        draft = draft.changed({cell: blobs.inks[cell.row][cell.column] for cell in chosen})
    return draft


def _probed(draft: Draft) -> str:
    """All that follows from line logic, and from supposing one cell at a time."""
    board = core.Board(draft.rows, draft.columns, draft.inks, None, None)
    board.probe(math.inf)
    return board.marks()
