"""The puzzle record."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from operator import index
from typing import Any, NoReturn

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle.arrays import GridLike, Solution, as_grid
from nonoscan.puzzle.cells import COLOR_LETTERS, CROSSED, EMPTY, FILLED, Grid, Line, Marks
from nonoscan.puzzle.clues import Clue, Run, clue_of, is_known, meets
from nonoscan.shown import Shown, counted, quoted

ClueLike = Iterable[int | tuple[int | None, str] | None] | None
WHITE = "#ffffff"


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Shown):
    """A nonogram's clues, with whatever else a puzzle file can hold.

    A run may be given as a number, or as ``(length, letter)`` where there are colours; ``colors``
    maps each letter to ``#rrggbb``, and is empty for black and white. ``givens`` are cells that
    are part of the puzzle, and ``goal`` is the author's picture. None stands for what is unknown:
    a run's length, or a line's whole clue.

    Only the shape is checked. Clues that don't fit, or totals that differ, make a valid puzzle
    with no solution, so that it can be shown and corrected.
    """

    rows: tuple[Clue | None, ...]
    columns: tuple[Clue | None, ...]
    colors: Mapping[str, str] = field(hash=False)
    background: str
    givens: Marks | None
    goal: Grid | None
    title: str
    author: str
    copyright: str
    license: str

    def __init__(
        self,
        rows: Iterable[ClueLike],
        columns: Iterable[ClueLike],
        *,
        colors: Mapping[str, str] | None = None,
        background: str = WHITE,
        givens: "GridLike | None" = None,
        goal: "GridLike | None" = None,
        title: str = "",
        author: str = "",
        copyright: str = "",
        license: str = "",
    ) -> None:
        if colors and not isinstance(colors, Mapping):
            raise InputError("the colours must be a dict, such as {'a': '#ff0000'}")
        palette = _Palette({_letter(name): _rgb(rgb) for name, rgb in (colors or {}).items()})
        inks = tuple(palette) or (FILLED,)
        try:
            row_clues = tuple(_clue(clue, inks) for clue in rows)
            column_clues = tuple(_clue(clue, inks) for clue in columns)
        except TypeError:
            raise InputError(
                "the rows and the columns must each be a list of clues, such as [[1, 2], [], [3]]"
            ) from None
        size = width, height = len(column_clues), len(row_clues)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise InputError(
                f"the puzzle is {width}x{height}; each side must have 1 to {MAX_SIDE} cells"
            )
        given = _board("givens", givens, size, (*inks, EMPTY, CROSSED))
        picture = _board("goal", goal, size, (*inks, EMPTY))
        self.__dict__.update(
            rows=row_clues,
            columns=column_clues,
            colors=palette,
            background=_rgb(background),
            givens=given if given and "".join(given).strip(EMPTY) else None,
            goal=picture and Solution(picture),
            title=title,
            author=author,
            copyright=copyright,
            license=license,
        )

    @classmethod
    def from_grid(cls, grid: GridLike, **details: Any) -> "Puzzle":
        """The puzzle that has this picture as its goal. ``details`` are the other keywords."""
        grid = as_grid(grid, colored=bool(details.get("colors")))
        if len({len(row) for row in grid}) > 1:
            raise InputError("the picture's rows differ in length; make them all equally long")
        columns = ("".join(column) for column in zip(*grid, strict=True))
        return cls(map(clue_of, grid), map(clue_of, columns), goal=grid, **details)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def has_unknowns(self) -> bool:
        """Whether a run has no length, or a line no clue."""
        return not all(map(is_known, (*self.rows, *self.columns)))

    def lines(self) -> Iterator[Line]:
        """Every row, then every column."""
        yield from (Line("row", position) for position in range(self.height))
        yield from (Line("column", position) for position in range(self.width))

    def clue(self, line: Line) -> Clue | None:
        return (self.rows if line.kind == "row" else self.columns)[line.position]

    def with_clues(self, clues: Mapping[Line, Clue | None]) -> "Puzzle":
        """A copy in which these lines have other clues."""
        every = tuple(clues.get(line, self.clue(line)) for line in self.lines())
        return replace(self, rows=every[: self.height], columns=every[self.height :])

    def length(self, line: Line) -> int:
        """How many cells the line has."""
        return self.width if line.kind == "row" else self.height

    def _summary(self) -> list[str]:
        facts = [f"{self.width}x{self.height}", quoted(self.title), counted(self.colors, "colour")]
        return facts + ["with givens"] * bool(self.givens) + ["with goal"] * bool(self.goal)

    def is_solution(self, grid: GridLike) -> bool:
        """Whether the grid matches every clue and every given cell."""
        grid = as_grid(grid, colored=bool(self.colors))
        if len(grid) != self.height or any(len(row) != self.width for row in grid):
            return False
        if not {*"".join(grid)} <= {EMPTY, CROSSED, *(self.colors or FILLED)}:
            return False
        keeps_givens = self.givens is None or all(
            given in (EMPTY, cell) or (given, cell) == (CROSSED, EMPTY)
            for given, cell in zip("".join(self.givens), "".join(grid), strict=True)
        )
        return keeps_givens and all(meets(line.of(grid), self.clue(line)) for line in self.lines())


class _Palette(dict[str, str]):
    """A read-only dict. Unlike a mapping proxy, it can be pickled for worker processes."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a puzzle's colours can't be changed; use dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type["_Palette"], tuple[dict[str, str]]]:
        return _Palette, (dict(self),)


def _letter(name: str) -> str:
    if not (isinstance(name, str) and len(name) == 1 and name in COLOR_LETTERS):
        raise InputError(f"{name!r} can't name a colour; use one letter from a to z, but not x")
    return name


def _rgb(text: str) -> str:
    if not (isinstance(text, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", text)):
        raise InputError(f"{text!r} is not a colour; write it as #rrggbb")
    return text.lower()


def _clue(clue: ClueLike, inks: tuple[str, ...]) -> Clue | None:
    if clue is None:
        return None
    runs = []
    for run in clue:
        if type(run) is Run and type(run.length) is int and run.length > 0 and run.color in inks:
            runs.append(run)  # Repair builds hundreds of puzzles from runs like this.
            continue
        try:
            length, color = run if isinstance(run, tuple | list) else (run, FILLED)
            length = None if length is None else index(length)
        except (TypeError, ValueError):
            raise InputError(
                f"{run!r} is not a run; give a number, None or (number, letter)"
            ) from None
        if length and length < 0:
            raise InputError(f"a run can't be {length} cells long; use a positive number")
        if length == 0:
            continue
        if color not in inks:
            raise InputError(f"a run has the colour {color!r}; use one of: {' '.join(inks)}")
        runs.append(Run(length, color))
    return tuple(runs)


def _board(
    name: str, rows: "GridLike | None", size: tuple[int, int], allowed: tuple[str, ...]
) -> tuple[str, ...] | None:
    if rows is None:
        return None
    width, height = size
    rows = as_grid(rows, colored=FILLED not in allowed, name=name)
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(f"the {name} must be {height} rows of {width} cells, like the puzzle")
    if strange := set("".join(rows)) - set(allowed):
        raise InputError(f"{min(strange)!r} can't be in the {name}; use: {' '.join(allowed)}")
    return tuple(rows)
