"""Seeded puzzles, and a brute-force solver that shares nothing with the real one."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

from nonoscan.puzzle import COLOR_LETTERS, Puzzle, Run
from nonoscan.solver.engine import clues_of, inks_of
from tests.unknowns import with_unknowns


def noise(random, width, height, density=0.5, inks="#"):
    """The puzzle of a random picture."""
    grid = [
        "".join(random.choice(inks) if random.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    return Puzzle.from_grid(grid, colors={ink: "#000000" for ink in inks if ink in COLOR_LETTERS})


def some_marks(random, cells, share):
    return "".join(cell.replace(".", "x") if random.random() < share else "." for cell in cells)


def swap_two_rows(random, puzzle):
    """The totals stay equal, and often no solution is left."""
    rows = list(puzzle.rows)
    one, other = random.randrange(len(rows)), random.randrange(len(rows))
    rows[one], rows[other] = rows[other], rows[one]
    return replace(puzzle, rows=rows)


def small_case(random):
    """A puzzle that brute force can solve, and its free lines."""
    inks = random.choice(["#", "#", "ab", "abc"])
    width = random.randint(1, 7 - len(inks))
    puzzle = noise(random, width, random.randint(1, 5), random.uniform(0.2, 0.6), inks)
    if random.random() < 0.3:
        puzzle = replace(puzzle, givens=[some_marks(random, row, 0.2) for row in puzzle.goal])
    if random.random() < 0.4:
        puzzle = swap_two_rows(random, puzzle)
    return puzzle, random.sample(list(puzzle.lines()), random.choice([0, 0, 1, 2]))


def small_case_with_unknowns(random):
    return with_unknowns(random, small_case(random)[0], random.choice([0.2, 0.6])), ()


def domino(size):
    """A staircase with one solution. Line logic finds nothing, and the proof grows steeply."""
    side = 2 * size + 1
    grid = [["."] * side for _ in range(side)]
    for step in range(size):
        left = side - 3 - 2 * step
        grid[2 * step][left : left + 3] = "###"
        grid[2 * step + 1][left] = grid[2 * step + 2][left] = "#"
    for step in range(1, size):
        grid[2 * step][side - 1 - 2 * step] = "#"
    return Puzzle.from_grid(["".join(row) for row in grid])


def agrees(cells, marks):
    return all(
        mark in (".", cell.replace(".", "x")) for cell, mark in zip(cells, marks, strict=True)
    )


@lru_cache(maxsize=20_000)
def placements(clue, marks):
    """Every way to place the runs that agrees with the marks."""
    if not clue:
        return ["." * len(marks)] if agrees("." * len(marks), marks) else []
    (length, color), rest = clue[0], clue[1:]
    if length is None:
        tried = ((Run(size, color), *rest) for size in range(1, len(marks) + 1))
        return [line for known in tried for line in placements(known, marks)]
    gap = "." if rest and rest[0].color == color else ""
    room = len(marks) - sum(run.length or 1 for run in clue) - len(gap)
    room = min(room, len(marks) - len(marks.lstrip(".x")))
    heads = ("." * start + color * length + gap for start in range(room + 1))
    return [
        head + tail
        for head in heads
        if agrees(head, marks[: len(head)])
        for tail in placements(rest, marks[len(head) :])
    ]


def shared_marks(versions):
    """The marks that hold in all these lines."""
    cells = (set(column) for column in zip(*versions, strict=True))
    return "".join(cell.pop().replace(".", "x") if len(cell) == 1 else "." for cell in cells)


def brute_force(puzzle, free=()):
    """The set of all solutions, built up row by row."""
    rows, columns = clues_of(puzzle, free)
    every_row = ["".join(cells) for cells in product("." + inks_of(puzzle), repeat=puzzle.width)]
    blank = "." * puzzle.height
    whole = {at: placements(clue, blank) for at, clue in enumerate(columns) if clue is not None}
    grids = [()]
    for depth, clue in enumerate(rows):
        givens = puzzle.givens[depth] if puzzle.givens else "." * puzzle.width
        ways = every_row if clue is None else placements(clue, "." * puzzle.width)
        fitting = [row for row in ways if agrees(row, givens)]
        tops = {at: {line[: depth + 1] for line in lines} for at, lines in whole.items()}
        grids = [
            (*grid, row)
            for grid, row in product(grids, fitting)
            if all("".join(r[at] for r in grid) + row[at] in tops[at] for at in tops)
        ]
    return set(grids)


def board_in(core, puzzle, free=(), tick=None):
    marks = "".join(puzzle.givens) if puzzle.givens else None
    return core.Board(*clues_of(puzzle, free), inks_of(puzzle), marks, tick)


def drain(board, limit=None):
    """The board's solutions, in the order found."""
    found = []
    while len(found) != limit and (grid := board.search(float("inf"))):
        found.append(grid)
        board.exclude(grid)
    return found
