"""Puzzles, clues, grids and marks, as immutable records.

Grids are indexed ``[row][column]`` from 0. Sizes that people type are ``WIDTHxHEIGHT``.
"""

from nonoscan.puzzle.arrays import GridLike, Solution, as_grid, is_grid
from nonoscan.puzzle.cells import (
    COLOR_LETTERS,
    CROSSED,
    EMPTY,
    FILLED,
    UNTOUCHED,
    Cell,
    Grid,
    Line,
    Marks,
    rows_of,
)
from nonoscan.puzzle.clues import (
    ANY_LENGTH,
    NO_CLUE,
    Clue,
    Run,
    clue_of,
    clue_text,
    depth_of,
    is_known,
    least_filled,
    meets,
    printed,
    span,
)
from nonoscan.puzzle.colors import rgb
from nonoscan.puzzle.model import Puzzle

__all__ = [
    "ANY_LENGTH",
    "COLOR_LETTERS",
    "CROSSED",
    "EMPTY",
    "FILLED",
    "NO_CLUE",
    "UNTOUCHED",
    "Cell",
    "Clue",
    "Grid",
    "GridLike",
    "Line",
    "Marks",
    "Puzzle",
    "Run",
    "Solution",
    "as_grid",
    "clue_of",
    "clue_text",
    "depth_of",
    "is_grid",
    "is_known",
    "least_filled",
    "meets",
    "printed",
    "rgb",
    "rows_of",
    "span",
]
