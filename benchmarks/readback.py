"""Printing a puzzle and reading it again."""

import math

import nonoscan
from nonoscan.render.sheet import SheetFormat, draw_sheet


def reads_back(puzzle: nonoscan.Puzzle, format: SheetFormat) -> bool:
    """Whether the clues come back exactly, with each colour that is read taken for the nearest."""
    reading = nonoscan.extract(draw_sheet(puzzle, format))
    read = reading.puzzle

    def nearest(color: str) -> str:
        def away(letter: str) -> float:
            return math.dist(bytes.fromhex(color[1:]), bytes.fromhex(puzzle.colors[letter][1:]))

        return min(puzzle.colors, key=away, default="#")

    # A puzzle in one colour has the same clues as one in black.
    letters = {"#": next(iter(puzzle.colors), "#")}
    letters |= {letter: nearest(color) for letter, color in read.colors.items()}
    clues = [
        tuple(
            clue and tuple(run._replace(color=letters[run.color]) for run in clue) for clue in side
        )
        for side in (read.rows, read.columns)
    ]
    return clues == [puzzle.rows, puzzle.columns] and reading.status != "doubtful"
