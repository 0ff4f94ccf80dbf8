"""Hints and difficulty."""

import os
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from nonoscan import formats
from nonoscan.api.sources import Opened, PuzzleSource, name_of, naming, open_in_time, warn
from nonoscan.errors import DoubtfulReadingError, InputError
from nonoscan.files import AnyPath, read_file
from nonoscan.puzzle import Line, Marks, Puzzle
from nonoscan.render.hint import LEVELS, WHY, Hint, word
from nonoscan.solver import hints
from nonoscan.solver.hints import Advice, Coach, Difficulty, advice_despite_doubt
from nonoscan.solver.hints.solutions import blank, marked, overlaid
from nonoscan.vision.records import sure_marks

__all__ = ["Difficulty", "Hint", "grade", "hint"]

MarksSource: TypeAlias = "Sequence[str] | AnyPath | bytes"


def hint(
    source: PuzzleSource,
    *,
    marks: "MarksSource | None" = None,
    level: int = WHY,
    timeout: float | None = 60,
) -> Hint:
    """A mistake on the board, or else the easiest next step.

    ``marks`` is one string a row, or a marks file's path or bytes; without it, an image's own
    marks are used. Level 1 says where to look, 2 adds the technique, and 3 the cells and why.
    """
    if level not in LEVELS:
        raise InputError(f"there is no hint level {level!r}; use 1, 2 or 3")
    opened = open_in_time(source, timeout)
    lesson = Lesson(opened, marks, timeout)
    with naming(name_of(source)):
        advice = next(lesson.advice())
    warn([*opened.warnings, *lesson.cautions])
    return word(opened.puzzle, advice, level)


def grade(source: PuzzleSource, *, timeout: float | None = 60) -> Difficulty:
    """How hard the puzzle is for a person, from a board with only its givens."""
    opened = open_in_time(source, timeout)
    warn(opened.warnings)
    with naming(name_of(source)):
        if opened.reading and opened.reading.status == "doubtful":
            raise DoubtfulReadingError("the clues may be misread; correct them, then grade those")
        return hints.grade(opened.puzzle, timeout=timeout)


class Lesson:
    """A puzzle and a player's marks. ``cautions`` collects what the player should also know."""

    def __init__(self, opened: Opened, marks: "MarksSource | None", timeout: float | None) -> None:
        self.cautions: list[str] = []
        self._puzzle, self._reading, _ = opened
        self._timeout = timeout
        made: Marks = ()
        if marks is not None:
            made = _parsed(marks, self._puzzle)
        elif self._reading:
            made = sure_marks(self._reading)
            if unsure := len(self._reading.unsure_marks):
                cells = "1 cell was" if unsure == 1 else f"{unsure} cells were"
                self.cautions.append(f"{cells} hard to read, and taken as untouched")
        self.marks = overlaid(blank(self._puzzle), marked(made))

    def advice(self) -> Iterator[Advice]:
        """The next hint, and then each one that follows if the player takes it."""
        if self._reading and self._reading.status == "doubtful":
            yield from self._despite_doubt([doubt.line for doubt in self._reading.doubts])
            return
        coach = Coach(self._puzzle, self.marks, self._timeout)
        walk = coach.walk()
        first = next(walk)
        if not coach.checked:
            self.cautions.append(
                "time ran out before the marks were checked for mistakes; a higher --timeout helps"
            )
        yield first
        yield from walk

    def _despite_doubt(self, doubted: Sequence[Line]) -> Iterator[Advice]:
        self.cautions.append("the clues may be misread, so the marks weren't checked for mistakes")
        advice = None
        for advice in advice_despite_doubt(self._puzzle, self.marks, doubted):
            yield advice
        if advice is None:
            raise DoubtfulReadingError(
                "no hint is safe while the clues are in doubt; correct them, or retake the picture"
            )


def _parsed(marks: MarksSource, puzzle: Puzzle) -> Marks:
    if isinstance(marks, str | os.PathLike):
        with naming(name_of(marks)):
            return formats.parse_marks(read_file(marks), puzzle)
    if isinstance(marks, bytes):
        return formats.parse_marks(marks, puzzle)
    if not isinstance(marks, Sequence) or not all(isinstance(row, str) for row in marks):
        raise InputError("the marks must be one string a row, such as '#x..'")
    return formats.parse_marks("\n".join(map(str, marks)).encode(errors="replace"), puzzle)
