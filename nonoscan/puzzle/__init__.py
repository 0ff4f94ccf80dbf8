"""Puzzles, clues, grids and marks, as immutable records.

Grids are indexed ``[row][column]`` from 0. Sizes that people type are ``WIDTHxHEIGHT``.
"""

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
from nonoscan.puzzle.clues import Clue, Run, clue_of, clue_text, span
from nonoscan.puzzle.colors import rgb
from nonoscan.puzzle.model import Puzzle

__all__ = [
    "COLOR_LETTERS",
    "CROSSED",
    "EMPTY",
    "FILLED",
    "UNTOUCHED",
    "Cell",
    "Clue",
    "Grid",
    "Line",
    "Marks",
    "Puzzle",
    "Run",
    "clue_of",
    "clue_text",
    "rgb",
    "rows_of",
    "span",
]
