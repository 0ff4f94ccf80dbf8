"""What a booklet is made from."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from nonoscan.puzzle import Grid, Line, Marks, Puzzle
from nonoscan.render.sheet.figure import Place
from nonoscan.render.sheet.words import title_of

_OLD_NUMBER = re.compile(r"^(Puzzle \d+$|\d+\. )")
"""A puzzle that was read from a booklet may have its number there for a title."""


class Entry(NamedTuple):
    """A puzzle, with what is printed about it. A tile of a mosaic has its place in the whole."""

    puzzle: Puzzle
    difficulty: str
    solution: Grid | None
    mosaic: Puzzle | None = None
    place: Place | None = None


class Step(NamedTuple):
    """A hint of the worked example, and the board once it is followed."""

    text: str
    lines: tuple[Line, ...]
    marks: Marks


class Example(NamedTuple):
    puzzle: Puzzle
    steps: tuple[Step, ...]


def numbered_title(number: int, title: str) -> str:
    title = _OLD_NUMBER.sub("", title_of(title))
    return f"{number}. {title}" if title else f"Puzzle {number}"


def named(numbers: Iterable[int]) -> str:
    """Such as ``Puzzle 3`` or ``Puzzles 1–4, 7``."""
    ordered = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(ordered), lambda x: x[1] - x[0])]
    spans = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"Puzzle{'s' * (len(ordered) > 1)} {', '.join(spans)}"
