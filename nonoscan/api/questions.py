"""What a player can ask about: a line of the puzzle, or a clue by itself."""

import os
import re
from collections.abc import Iterable
from typing import TypeAlias

from nonoscan.errors import InputError
from nonoscan.formats.inks import choose_inks
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import ANY_LENGTH, FILLED, Line, Puzzle, clue_text, span

ClueSource: TypeAlias = str | Iterable[int | tuple[int | None, str] | None]

_LINE = re.compile(r"\s*(r|row|c|col|column)[\s.:#]*([0-9]{1,9})\s*", re.IGNORECASE)
_RUN = re.compile(r"([0-9]{1,9}(?![0-9])|\?)([a-wyz]?)")
_BETWEEN_RUNS = re.compile(r"[\s,;.()\[\]]*|\s*-\s*")
_MARKS = re.compile(r"[a-z.#\s]+", re.IGNORECASE)
_BY_INITIAL = {
    "b": "#1c54d8",
    "g": "#10b030",
    "k": "#000000",
    "o": "#f09000",
    "p": "#8828b0",
    "r": "#d62020",
    "w": "#ffffff",
    "y": "#e8d000",
}
"""A clue by itself defines no colours, and whoever types ``3r 2b`` thinks of red and blue."""


def line_of(asked: "str | Line", puzzle: Puzzle) -> Line:
    """The puzzle's line that is meant by ``row 7``, ``col 3``, ``r7`` or a ``Line``."""
    if not (match := isinstance(asked, str | Line) and _LINE.fullmatch(str(asked))):
        raise InputError(f'the line {asked!r} is not understood; write "row 7" or "column 3"')
    line = Line("row" if match[1][0] in "rR" else "column", int(match[2]) - 1)
    count = puzzle.height if line.kind == "row" else puzzle.width
    if not 0 <= line.position < count:
        raise InputError(f"the puzzle has no {line}; choose one from 1 to {count}")
    return line


def lone_line(clue: ClueSource, length: int | None) -> Puzzle:
    """A puzzle of one row. Its columns have no clues."""
    if length is None:
        raise InputError("a clue by itself needs the length of its line; give that too")
    if type(length) is not int or not 0 < length <= MAX_SIDE:
        raise InputError(f"a line can't be {length!r} cells long; give 1 to {MAX_SIDE}")
    runs = _typed(clue) if isinstance(clue, str) or not isinstance(clue, Iterable) else list(clue)
    inks = (run[-1] if isinstance(run, tuple | list) and run else FILLED for run in runs)
    letters = list(dict.fromkeys(map(str, inks)))
    if FILLED in letters and len(letters) > 1:
        raise InputError('only some runs have a colour; give each a letter, as in "3r 2b"')
    colors = choose_inks(letters, _BY_INITIAL).colors if FILLED not in letters else {}
    puzzle = Puzzle([runs], [None] * length, colors=colors)
    if (need := span(puzzle.rows[0])) > length:
        raise InputError(
            f"the clue {clue_text((puzzle.rows[0] or ())[:20])} needs {need} cells, "
            f"and the line has {length}; check both"
        )
    return puzzle


def is_typed_line(marks: object) -> bool:
    """Whether these are a line's marks themselves, and not the name of a file."""
    if not isinstance(marks, str) or not _MARKS.fullmatch(marks):
        return False
    is_file_name = re.fullmatch(r"\w+\.[a-z]{3,}", marks, re.IGNORECASE) and marks.strip("x.")
    return not (is_file_name or os.path.isfile(marks))  # noqa: PTH113 (it never raises)


def _typed(clue: object) -> list[int | tuple[int | None, str] | None]:
    text = str(clue).lower()
    parts = _RUN.split(text)
    is_clear = all(map(_BETWEEN_RUNS.fullmatch, parts[::3])) and "-" not in parts[0]
    if len(parts) == 1 or not is_clear:
        raise InputError(
            f'the clue {text[:40]!r} is not understood; write it like "5 1 7", "3r 2b" or "0"'
        )
    return [
        (None if length == ANY_LENGTH else int(length), color or FILLED)
        for length, color in _RUN.findall(text)
    ]
