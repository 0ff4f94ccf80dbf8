"""Brute force, written apart from the solver, and seeded puzzles to try it on."""

from functools import cache

from nonoscan.puzzle import Puzzle

COLORS = {"a": "#cc0000", "b": "#0000cc"}
MORE_COLORS = COLORS | {"c": "#00cc00"}


@cache
def placements(clue, length):
    """Every arrangement on a blank line: the runs' starts, and the marks that it makes."""

    def place(done, cells):
        if len(done) == len(clue):
            yield done, cells.ljust(length, "x")
            return
        size, color = clue[len(done)]
        for start in range(len(cells) + cells.endswith(color), length - size + 1):
            yield from place((*done, start), cells.ljust(start, "x") + color * size)

    return list(place((), ""))


def agrees(marks, cells):
    return all(mark in (".", cell) for mark, cell in zip(marks, cells, strict=True))


def fitting(clue, marks):
    return [each for each in placements(clue, len(marks)) if agrees(marks, each[1])]


def solutions(puzzle, marks=None):
    """Every solution that keeps the givens and the marks, with ``x`` for empty cells."""
    columns = [
        {
            cells[:end]
            for _, cells in placements(clue, puzzle.height)
            for end in range(len(cells) + 1)
        }
        for clue in puzzle.columns
    ]
    found = [()]
    for clue in puzzle.rows:
        grown = ((*rows, cells) for rows in found for _, cells in placements(clue, puzzle.width))
        found = [
            rows
            for rows in grown
            if all(
                "".join(top) in tops
                for top, tops in zip(zip(*rows, strict=True), columns, strict=True)
            )
        ]
    boards = ["".join(board) for board in (puzzle.givens, marks) if board]
    return [rows for rows in found if all(agrees(board, "".join(rows)) for board in boards)]


def random_puzzle(rng, width, height, inks="#", density=0.45):
    grid = [
        "".join(rng.choice(inks) if rng.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    return Puzzle.from_grid(grid, colors={"#": None, "abc": MORE_COLORS}.get(inks, COLORS))


def some_of(rng, cells, share):
    """Marks that show this share of a finished line."""
    return "".join(cell.replace(".", "x") if rng.random() < share else "." for cell in cells)


def blank(puzzle):
    return ["." * puzzle.width] * puzzle.height


def with_cells(marks, cells):
    rows = [list(row) for row in marks]
    for row, column, value in cells:
        rows[row][column] = value
    return ["".join(row) for row in rows]
