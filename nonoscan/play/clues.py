"""Clues as play logs have them: tuples of numbers, with ``(0,)`` for an empty line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nonoscan.errors import InputError
from nonoscan.formats import cluestring
from nonoscan.formats.source import TextLine
from nonoscan.puzzle import Clue, Puzzle, is_known

T = TypeVar("T")
Side = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, init=False)
class NonogramClues:
    """The clues of a black-and-white puzzle. ``str()`` gives the clue string."""

    column_clues: Side
    row_clues: Side

    def __init__(
        self, column_clues: Iterable[Iterable[int]], row_clues: Iterable[Iterable[int]]
    ) -> None:
        puzzle = Puzzle(row_clues, column_clues)
        self.__dict__.update(column_clues=side_of(puzzle.columns), row_clues=side_of(puzzle.rows))

    @classmethod
    def from_string(cls, s: str) -> "NonogramClues":
        """Read ``columns|rows``, such as ``1-1,1-1,2|2,1,3``."""
        return cls(*convert_nonogram_clues_string_to_tuples(s))

    def __str__(self) -> str:
        return cluestring.write(puzzle_of(self)).rstrip()


def convert_nonogram_clues_string_to_tuples(s: str) -> tuple[Side, Side]:
    """The columns and the rows of a clue string."""
    puzzle = cluestring.puzzle_in(TextLine(1, required_text(s)))
    return side_of(puzzle.columns), side_of(puzzle.rows)


def split_lines_clues(s: str) -> Side:
    """The clues on one side of a clue string's ``|``."""
    return side_of(cluestring.clues_in(TextLine(1, required_text(s))))


def flatten_list(l: Iterable[Iterable[T]]) -> list[T]:  # noqa: E741 (callers may pass it by name)
    """The items of each list in turn."""
    return [item for inner in l for item in inner]


def side_of(clues: Sequence[Clue | None]) -> Side:
    if not all(map(is_known, clues)):
        raise InputError("these clues are numbers only, with no ? or *; use nonoscan score")
    return tuple(tuple(run.least for run in clue or ()) or (0,) for clue in clues)


def puzzle_of(clues: NonogramClues) -> Puzzle:
    return Puzzle(clues.row_clues, clues.column_clues)


def required_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected a string, not {type(value).__name__}")
    return value
