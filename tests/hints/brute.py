"""Brute force, written apart from the solver, and seeded puzzles to try it on."""

from functools import cache
from itertools import product

from nonoscan.puzzle import Puzzle

COLORS = {"a": "#cc0000", "b": "#0000cc"}
MORE_COLORS = COLORS | {"c": "#00cc00"}


def sizes(run, length):
    return [run.length] if run.length else range(1, length + 1)


@cache
def placements(clue, length, inks="#"):
    """Every arrangement on a blank line: the runs' cells, and the marks that it makes."""
    if clue is None:
        return [((), "".join(cells)) for cells in product("x" + inks, repeat=length)]

    def place(done, cells):
        if len(done) == len(clue):
            yield done, cells.ljust(length, "x")
            return
        run = clue[len(done)]
        for size in sizes(run, length):
            for start in range(len(cells) + cells.endswith(run.color), length - size + 1):
                drawn = cells.ljust(start, "x") + run.color * size
                yield from place((*done, range(start, start + size)), drawn)

    return list(place((), ""))


def agrees(marks, cells):
    return all(mark in (".", cell) for mark, cell in zip(marks, cells, strict=True))


def fitting(clue, marks, inks="#"):
    return [each for each in placements(clue, len(marks), inks) if agrees(marks, each[1])]


def solutions(puzzle, marks=None):
    """Every solution that keeps the givens and the marks, with ``x`` for empty cells."""
    inks = "".join(puzzle.colors) or "#"
    columns = [
        {
            cells[:end]
            for _, cells in placements(clue, puzzle.height, inks)
            for end in range(len(cells) + 1)
        }
        for clue in puzzle.columns
    ]
    found = [()]
    for clue in puzzle.rows:
        grown = (
            (*rows, cells) for rows in found for _, cells in placements(clue, puzzle.width, inks)
        )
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


def ends_solved(puzzle, marks, is_unique):
    """With unknown clues, a board can meet them all although more cells could be filled."""
    grid = [row.replace("x", ".") for row in marks]
    return is_unique or (puzzle.has_unknowns and puzzle.is_solution(grid))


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
