"""Grids from arrays and nested lists, and back. numpy loads only when it asks for an array."""

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle.cells import COLOR_LETTERS, EMPTY, FILLED, Grid

if TYPE_CHECKING:
    from numpy.typing import NDArray

GridLike: TypeAlias = "Iterable[str] | Iterable[Iterable[object]] | NDArray[Any]"
"""A string for each row, or rows of Booleans, of 0 and 1, or of a solution's colour numbers."""

_NUMBERS = {EMPTY: 0, FILLED: 1} | {ink: number for number, ink in enumerate(COLOR_LETTERS, 1)}


class Solution(tuple[str, ...]):
    """A grid that ``numpy.array`` turns into numbers: 0 is empty, 1 filled or ``a``, 2 ``b``."""

    __slots__ = ()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        import numpy as np

        return np.array([[_NUMBERS[cell] for cell in row] for row in self], dtype or np.uint8)


def as_grid(grid: GridLike, *, colored: bool = False, name: str = "grid") -> Grid:
    """A string for each row. With ``colored``, 1 is the colour ``a``, 2 is ``b``, and so on."""
    if isinstance(grid, tuple | list) and all(type(row) is str for row in grid):
        return grid if isinstance(grid, tuple) else tuple(grid)
    if isinstance(grid, str) and "\n" in grid:
        return tuple(grid.split())
    shape: tuple[int, ...] = getattr(grid, "shape", ())
    if len(shape) == 2 and max(shape) > MAX_SIDE:
        raise InputError(f"the {name} is {shape[1]}x{shape[0]}; the limit is {MAX_SIDE} a side")
    if len(shape) > 2 or not isinstance(grid, Iterable) or isinstance(grid, bytes | dict):
        raise _wrong_type(name, f"an array of shape {shape}" if shape else type(grid).__name__)
    if to_array := getattr(grid, "__array__", None):  # A data frame would give its columns' names.
        grid = to_array().tolist()
    inks = EMPTY + (COLOR_LETTERS if colored else FILLED)
    return tuple(_row(row, inks, name) for row in grid)


def is_grid(picture: Any) -> bool:
    """Whether this is cells and not pixels: lists, or a small flat array of only 0 and 1."""
    if isinstance(picture, list | tuple):
        return True
    shape = getattr(picture, "shape", ())
    if len(shape) != 2 or max(shape) > MAX_SIDE or not hasattr(picture, "__array__"):
        return False
    return all(cell in (0, 1) or isinstance(cell, str) for cell in picture.__array__().flat)


def _row(row: object, inks: str, name: str) -> str:
    if isinstance(row, str):
        return str(row)
    if not isinstance(row, Iterable):
        raise _wrong_type(name, f"a list of {type(row).__name__}")
    return "".join(_cell(cell, inks, name) for cell in row)


def _cell(cell: Any, inks: str, name: str) -> str:
    cell = cell.item() if getattr(cell, "shape", None) == () else cell
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    if isinstance(cell, Real) and cell in range(len(inks)):
        return inks[int(float(cell))]
    raise InputError(f"{repr(cell)[:30]} can't be a cell of the {name}; use 0 and 1, or Booleans")


def _wrong_type(name: str, found: str) -> InputError:
    return InputError(
        f"the {name} can't be {found}; give a string for each row, such as ['#.', '##'], "
        "or a two-dimensional array of Booleans or of 0 and 1"
    )
