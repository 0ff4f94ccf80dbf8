"""Random pictures, their puzzles, and boards part way through play."""

import math
from itertools import groupby

import cv2
import numpy as np

from nonoscan.puzzle import (
    COLOR_LETTERS,
    CROSSED,
    EMPTY,
    FILLED,
    UNTOUCHED,
    Clue,
    Grid,
    Line,
    Marks,
    Puzzle,
    Run,
)
from scenes.dice import Dice, Rgb

MIN_COLOR_DISTANCE = 60
"""Between two colours of a palette, in RGB: near shades that a player can still tell apart."""


def random_grid(dice: Dice, width: int, height: int, colors: int = 0) -> Grid:
    """Blobs with some grain, as drawn pictures have, or plain noise when the board is small."""
    noise = dice.arrays()

    def waves(blur: float) -> np.ndarray:
        values = cv2.GaussianBlur(noise.normal(size=(height, width)), (0, 0), blur)
        return np.asarray(values / values.std())

    blur = dice.uniform(0.2 + max(width, height) / 30, 1 + max(width, height) / 12)
    shape = waves(blur) + waves(0.5) * dice.uniform(0, 0.4)
    filled = shape >= np.quantile(shape, dice.uniform(0.3, 0.55))
    if min(width, height) > 5 and dice.chance(0.2):
        filled[dice.choice([0, -1, dice.randrange(height)])] = False
        filled[:, dice.choice([0, -1, dice.randrange(width)])] &= dice.chance(0.5)
    inks = np.array(list(COLOR_LETTERS[:colors] or FILLED))
    chosen = inks[np.argmax([waves(blur) for _ in inks], axis=0)]
    return tuple("".join(row) for row in np.where(filled, chosen, EMPTY))


def detailed_grid(dice: Dice, width: int, height: int) -> Grid:
    """Outlines and shading, as published pictures have. Their clues are deep and uneven."""
    blobs, shaded = (
        np.array([list(row) for row in random_grid(dice, width, height)]) == FILLED for _ in "ab"
    )
    outlines = (blobs != np.roll(blobs, 1, axis=0)) | (blobs != np.roll(blobs, 1, axis=1))
    grain = dice.arrays().random(blobs.shape) < dice.uniform(0.1, 0.7)
    filled = outlines | (blobs & (shaded | grain))
    return tuple("".join(row) for row in np.where(filled, FILLED, EMPTY))


def random_palette(dice: Dice, count: int, grounds: list[Rgb]) -> dict[str, Rgb]:
    colors: list[Rgb] = []
    while len(colors) < count:
        color = dice.color(0.05, 0.9) if dice.chance(0.8) else dice.color(0.45, 0.55)
        apart = all(math.dist(color, other) >= MIN_COLOR_DISTANCE for other in colors)
        if apart and all(
            math.dist(color, ground) >= 1.3 * MIN_COLOR_DISTANCE for ground in grounds
        ):
            colors.append(color)
    return dict(zip(COLOR_LETTERS, colors, strict=False))


def invented_clues(dice: Dice, count: int, inks: str, most: int) -> tuple[Clue, ...]:
    """Clues of no picture, so that a small, quick board can teach long clues and big numbers."""
    large, longest = dice.choice([0.05, 0.25, 0.45, 0.7]), dice.randint(2, 8)
    top = min(most, dice.choice([15, 20, 30, 40, 50, 70, 104, 250]))

    def length() -> int:
        if dice.chance(large):
            return dice.choice([10, 11, 11, 12]) if dice.chance(0.18) else dice.randint(10, top)
        return dice.choices(range(1, 10), [4, 2.5, 2, 1.5, 1.5, 1.3, 1.3, 1.3, 1.3])[0]

    return tuple(
        tuple(Run(length(), dice.choice(inks)) for _ in range(dice.randint(1, longest)))
        if dice.chance(0.95)
        else ()
        for _ in range(count)
    )


def with_empty_edges(dice: Dice, puzzle: Puzzle, marks: Marks) -> tuple[Puzzle, Marks]:
    """Empties the outermost lines on some sides, where only the cells can show the field's end."""
    clues, cells = [list(puzzle.rows), list(puzzle.columns)], np.array([list(row) for row in marks])
    for lines, board in zip(clues, (cells, cells.T), strict=True):
        for end in (1, -1):
            count = dice.choices(range(6), [10, 5, 3, 2, 1, 1])[0]
            mark = CROSSED if CROSSED in cells and dice.chance(0.6) else UNTOUCHED
            for position in range(len(lines))[::end][: min(count, (len(lines) - 1) // 3)]:
                lines[position], board[position] = (), mark
    return Puzzle(*clues, colors=puzzle.colors), tuple("".join(row) for row in cells)


def with_a_gap(dice: Dice, grid: Grid) -> Grid:
    """A band of empty lines parts the picture, as one may a caption from its drawing."""
    cells = np.array([list(row) for row in grid])
    lines = dice.choice([cells, cells.T])
    count = min(dice.randint(2, 8), len(lines) // 3)
    start = dice.randint(1, len(lines) - count - 1)
    lines[start : start + count] = EMPTY
    whole = set(cells.ravel()) >= set("".join(grid))
    return tuple("".join(row) for row in cells) if whole else grid


def with_empty_lines(dice: Dice, grid: Grid) -> Grid:
    """The picture shrunk so that it doesn't reach every edge of its field."""
    cells = np.array([list(row) for row in grid])
    for axis, size in enumerate(cells.shape):
        before, after = dice.choices(range(5), [10, 8, 3, 1, 1], k=2)
        if before + after <= 0.4 * size:
            kept = np.linspace(0, size - 1, size - before - after).round().astype(int)
            lines = [(before, after) if at == axis else (0, 0) for at in (0, 1)]
            cells = np.pad(cells.take(kept, axis), lines, constant_values=EMPTY)
    whole = set(cells.ravel()) >= set("".join(grid))
    return tuple("".join(row) for row in cells) if whole else grid


def finished_runs(puzzle: Puzzle, marks: Marks, line: Line) -> list[bool]:
    """For each run of a line's clue, whether the player has filled all of it."""
    pairs = zip(line.of(puzzle.goal or ()), line.of(marks), strict=True)
    runs = groupby(pairs, key=lambda pair: pair[0])
    return [all(mark == color for _, mark in run) for color, run in runs if color != EMPTY]


def with_misprint(dice: Dice, puzzle: Puzzle) -> Puzzle:
    clues = [list(puzzle.clue(line) or ()) for line in puzzle.lines()]
    clue = dice.choice([clue for clue in clues if clue])
    index = dice.randrange(len(clue))
    length, color = clue[index].least, clue[index].color
    clue[index] = Run(length + dice.choice([by for by in (-2, -1, 1, 2) if length + by > 0]), color)
    return Puzzle(clues[: puzzle.height], clues[puzzle.height :], colors=puzzle.colors)


def random_marks(dice: Dice, grid: Grid, progress: float, *, crosses: bool) -> Marks:
    """Whole lines and patches of the solution, as a player leaves them."""
    cells = np.array([list(row) for row in grid])
    noise = dice.arrays()
    if dice.chance(0.5):
        order = cv2.GaussianBlur(noise.random(cells.shape), (0, 0), dice.uniform(0.3, 2))
    else:
        order = np.minimum(noise.random((len(cells), 1)), noise.random(cells.shape[1]))
    played = order <= np.quantile(order, progress) if progress else np.zeros(cells.shape, bool)
    solved = np.where(cells == EMPTY, CROSSED if crosses else UNTOUCHED, cells)
    return tuple("".join(row) for row in np.where(played, solved, UNTOUCHED))
