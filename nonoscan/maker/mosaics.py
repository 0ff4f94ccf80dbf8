"""Finished puzzles in a larger frame: padded with empty lines, or laid together as a mosaic."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.maker.making import Made, colors_in
from nonoscan.puzzle import EMPTY, Cell, Grid, Puzzle


def padded(made: Made, step: tuple[int, int]) -> Made:
    """In the middle of empty lines, up to a multiple of ``step``. They change no deduction."""
    left, top, _, _ = _frame(made.grid, step)

    def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(Cell(row + top, column + left) for row, column in cells)

    givens = made.puzzle.givens and pad_grid(made.puzzle.givens, step)
    return replace(
        made,
        puzzle=redrawn(made.puzzle, pad_grid(made.grid, step), givens),
        original=pad_grid(made.original, step),
        edits=moved(made.edits),
        doubts=moved(made.doubts),
        _styles=tuple((style, pad_grid(grid, step)) for style, grid in made._styles),
    )


def pad_grid(grid: Grid, step: tuple[int, int]) -> Grid:
    left, top, width, height = _frame(grid, step)
    rows = ("",) * top + tuple(grid) + ("",) * (height - top - len(grid))
    return tuple((EMPTY * left + row).ljust(width, EMPTY) for row in rows)


def redrawn(puzzle: Puzzle, grid: Grid, givens: Grid | None = None) -> Puzzle:
    """With another picture, in those of its colours that this one uses."""
    drawn = Puzzle.from_grid(grid, colors=(colors := colors_in(grid, puzzle.colors)))
    return replace(
        puzzle, rows=drawn.rows, columns=drawn.columns, goal=grid, colors=colors, givens=givens
    )


def laid_together(tiles: Sequence[Made], picture: Puzzle) -> Made:
    """The tiles of this picture, which come row by row, as one. It is no puzzle to solve."""
    width, height = tiles[0].puzzle.width, tiles[0].puzzle.height
    across = picture.width // width
    bands = [tiles[start : start + across] for start in range(0, len(tiles), across)]

    def joined(grids: Iterable[Iterable[Grid]]) -> Grid:
        return tuple("".join(rows) for band in grids for rows in zip(*band, strict=True))

    def placed(cells: Iterable[Iterable[Cell]]) -> tuple[Cell, ...]:
        return tuple(
            Cell(row + number // across * height, column + number % across * width)
            for number, own in enumerate(cells)
            for row, column in own
        )

    blank = (EMPTY * width,) * height
    grid = joined((tile.grid for tile in band) for band in bands)
    givens = joined((tile.puzzle.givens or blank for tile in band) for band in bands)
    edits, doubts = placed(tile.edits for tile in tiles), placed(tile.doubts for tile in tiles)
    harm = sum(tile._harm for tile in tiles) / len(tiles)
    whole = redrawn(picture, grid, givens)
    return Made(whole, picture.goal or (), edits, doubts, "unknown", (), _harm=harm)


def _frame(grid: Grid, step: tuple[int, int]) -> tuple[int, int, int, int]:
    """The empty lines to the left and above, and the width and the height with all of them."""
    across, down = -len(grid[0]) % step[0], -len(grid) % step[1]
    width, height = len(grid[0]) + across, len(grid) + down
    if max(width, height) > MAX_SIDE:
        raise InputError(
            f"with its empty lines the picture is {width}x{height}, and a side can have "
            f"{MAX_SIDE} cells; choose a smaller --size"
        )
    return across // 2, down // 2, width, height
