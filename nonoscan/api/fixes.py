"""Clues that the user types over a reading, such as ``row 13: 11``."""

import re
from collections.abc import Mapping, Sequence

from nonoscan.errors import InputError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import (
    ANY_LENGTH,
    FILLED,
    NO_CLUE,
    Clue,
    Line,
    Puzzle,
    Run,
    clue_text,
    least_filled,
    span,
)

_FIX = re.compile(
    r"\s*(r|row|c|col|column)\s*(\d{1,4})\s*[:=]"
    r"(\s*\*|[-\s,.;]*|(?:[\s,.;]*(?:\d{1,4}(?!\d)|\?)[a-z]?)+[\s,.;]*)",
    re.I | re.A,
)


def parse_fixes(texts: Sequence[str]) -> dict[Line, Clue | None]:
    """A later fix of the same line replaces an earlier one."""
    fixes: dict[Line, Clue | None] = {}
    for text in [texts] if isinstance(texts, str) else texts:
        match = _FIX.fullmatch(" ".join(text.split())) if isinstance(text, str) else None
        if not match or not 0 < int(match[2]) <= MAX_SIDE:
            raise InputError(
                f'the fix {text!r} is not understood; write it like "row 13: 11" or "column 2: 3 1"'
            )
        line = Line("row" if match[1][0] in "rR" else "column", int(match[2]) - 1)
        fixes[line] = _clue(match[3].strip().lower())
        if least_filled(fixes[line]) > MAX_SIDE:
            raise InputError(f"the fix for {line} is longer than {MAX_SIDE} cells; check it")
    return fixes


def _clue(text: str) -> Clue | None:
    if text == NO_CLUE:
        return None
    runs = (
        Run(None if number == ANY_LENGTH else int(number), color or FILLED)
        for number, color in re.findall(r"(\d+|\?)([a-z]?)", text)
    )
    return tuple(run for run in runs if run.length != 0)


def check_fixes(fixes: Mapping[Line, Clue | None], puzzle: Puzzle) -> None:
    """Refuses a fix that the puzzle, as it was then read, has no place for."""
    for line, typed in fixes.items():
        if line not in puzzle.lines():
            size = f"{puzzle.width}x{puzzle.height}"
            raise InputError(
                f"there is no {line} to fix: the puzzle reads as {size}; check the number"
            )
        if strange := {run.color for run in typed or ()} - {FILLED, *puzzle.colors}:
            cure = f"use {', '.join(puzzle.colors)}" if puzzle.colors else "leave the letters out"
            raise InputError(f"the fix for {line} has no colour {min(strange)} to go with; {cure}")
        if span(puzzle.clue(line)) > puzzle.length(line):
            raise InputError(
                f"the fix for {line}, {clue_text(typed)}, doesn't fit in "
                f"{puzzle.length(line)} cells; check it"
            )
