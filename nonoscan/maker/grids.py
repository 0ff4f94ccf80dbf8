"""Small steps on a picture that is cells already."""

from nonoscan.errors import InputError
from nonoscan.puzzle import EMPTY, FILLED, Cell, Grid


def trimmed(grid: Grid) -> Grid:
    """Without its blank margins. A grid that is all margin stays as it is."""
    used = [number for number, row in enumerate(grid) if row.strip(EMPTY)]
    if not used:
        return grid
    left = min(len(row) - len(row.lstrip(EMPTY)) for row in grid)
    right = max(len(row.rstrip(EMPTY)) for row in grid)
    return tuple(row[left:right] for row in grid[used[0] : used[-1] + 1])


def inverted(grid: Grid) -> Grid:
    return tuple("".join(FILLED if cell == EMPTY else EMPTY for cell in row) for row in grid)


def differences(before: Grid, after: Grid) -> tuple[Cell, ...]:
    return tuple(
        Cell(row, column)
        for row, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for column in range(len(old))
        if old[column] != new[column]
    )


def check_not_plain(grid: Grid, *, is_image: bool) -> None:
    """A grid of one value is no puzzle."""
    values = set("".join(grid))
    if len(values) > 1:
        return
    if values == {EMPTY}:
        state, remedy = (
            "blank",
            "try another --threshold, --colors 4, or a picture with more contrast",
        )
        remedy = remedy if is_image else "fill some cells, or name the picture's kind with --from"
    else:
        state, remedy = (
            "filled",
            "try --no-trim, another --threshold, --colors 4, or a larger --size",
        )
        remedy = remedy if is_image else "leave some cells blank, or try --no-trim"
    raise InputError(f"every cell came out {state}; {remedy}")
