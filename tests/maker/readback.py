"""Printing a puzzle and reading it again. The benchmark uses this too."""

import math

import nonoscan
from nonoscan.render.sheet import draw_sheet


def reads_back(puzzle, format, **options):
    """Whether the clues come back exactly, with each colour that is read taken for the nearest."""
    reading = nonoscan.extract(draw_sheet(puzzle, format, **options))
    read = reading.puzzle

    def nearest(color):
        def away(letter):
            return math.dist(bytes.fromhex(color[1:]), bytes.fromhex(puzzle.colors[letter][1:]))

        return min(puzzle.colors, key=away, default=None)

    # A puzzle in one colour has the same clues as one in black.
    letters = {"#": next(iter(puzzle.colors), "#")}
    letters |= {letter: nearest(color) for letter, color in read.colors.items()}
    clues = [
        tuple(tuple((length, letters[color]) for length, color in clue) for clue in side)
        for side in (read.rows, read.columns)
    ]
    return clues == [puzzle.rows, puzzle.columns] and reading.status != "doubtful"
