"""A puzzle becomes bytes, with a warning for what the format can't hold."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from nonoscan.errors import InputError
from nonoscan.formats.registry import CREDITS, DETAILS, codec, format_named
from nonoscan.formats.source import plain
from nonoscan.puzzle import (
    ANY_LENGTH,
    COLOR_LETTERS,
    FILLED,
    NO_CLUE,
    Clue,
    Grid,
    Line,
    Puzzle,
    is_known,
)
from nonoscan.puzzle.model import WHITE

DETAIL_NAMES = {"license": "licence", "colors": "colours", "background": "background colour"}
GNONOGRAMS_SIDES = range(5, 55)


class Written(NamedTuple):
    """A file's content, and what had to be left out of it."""

    data: bytes
    warnings: tuple[str, ...]


def write(puzzle: Puzzle, format: str, *, outline: Grid | None = None) -> Written:
    """Write a puzzle in the named format. The picture formats write its goal.

    ``outline`` is a solution that stands in for the goal where ``needs_goal`` says so.
    """
    target = format_named(format)
    if lines := unwritable(puzzle, format):
        raise InputError(f"{cannot_hold(puzzle, lines, format)}; use non or json")
    lost = [field for field in DETAILS if field not in target.holds and _has(puzzle, field)]
    warnings = []
    if lost:
        names = ", ".join(DETAIL_NAMES.get(field, field) for field in lost)
        warnings.append(f"left out what the {format} format can't hold: {names}")
    if "givens" in lost:
        warnings.append("without its givens, the puzzle may have several solutions")
    if "colors" in lost:
        puzzle = replace(puzzle, goal=puzzle.goal or outline)
        if needs_goal(puzzle, format):
            warnings.append("without its colours, the puzzle may have no solution")
        puzzle = _in_black(puzzle)
    if format == "characters" and puzzle.colors:
        warnings.append("the characters format keeps the colours apart, but not their RGB values")
    if format == "gno" and not {puzzle.width, puzzle.height}.issubset(GNONOGRAMS_SIDES):
        warnings.append(
            f"Gnonograms won't open a {puzzle.width}x{puzzle.height} puzzle: "
            f"it takes {GNONOGRAMS_SIDES[0]} to {GNONOGRAMS_SIDES[-1]} cells a side"
        )
    credits: dict[str, Any] = {field: plain(getattr(puzzle, field)) for field in CREDITS}
    data = codec(format).write(replace(puzzle, **credits))
    return Written(data.encode() if isinstance(data, str) else data, tuple(warnings))


def _has(puzzle: Puzzle, field: str) -> bool:
    return puzzle.background != WHITE if field == "background" else bool(getattr(puzzle, field))


def unwritable(puzzle: Puzzle, format: str) -> list[Line]:
    """The lines that have a ``?`` or a ``*`` for which the format has no sign."""
    target = format_named(format)
    if target.is_picture:
        return []
    signs = {line: _unknown_in(puzzle.clue(line)) for line in puzzle.lines()}
    return [line for line, sign in signs.items() if sign and sign not in target.unknowns]


def cannot_hold(puzzle: Puzzle, lines: Iterable[Line], format: str) -> str:
    signs = sorted({_unknown_in(puzzle.clue(line)) for line in lines}, reverse=True)
    return f"the {format} format can't hold the {' and '.join(signs)} in the clues"


def _unknown_in(clue: Clue | None) -> str:
    return "" if is_known(clue) else NO_CLUE if clue is None else ANY_LENGTH


def needs_goal(puzzle: Puzzle, format: str) -> bool:
    """Whether the format drops colours whose runs may touch, with no goal to say which do."""
    if puzzle.goal or "colors" in format_named(format).holds:
        return False
    clues = filter(None, (*puzzle.rows, *puzzle.columns))
    return any(left.color != right.color for clue in clues for left, right in pairwise(clue))


def _in_black(puzzle: Puzzle) -> Puzzle:
    """The puzzle of the picture's outline. Only the goal can say which runs touch and so merge."""
    black = str.maketrans(dict.fromkeys(COLOR_LETTERS, FILLED))
    givens = puzzle.givens and [row.translate(black) for row in puzzle.givens]
    if puzzle.goal:
        return Puzzle.from_grid([row.translate(black) for row in puzzle.goal], givens=givens)
    rows, columns = (
        [clue and [run.length for run in clue] for clue in clues]
        for clues in (puzzle.rows, puzzle.columns)
    )
    return Puzzle(rows, columns, givens=givens)
