"""Hints and difficulty."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from nonoscan import formats
from nonoscan.api.options import Options
from nonoscan.api.questions import ClueSource, is_typed_line, line_of, lone_line
from nonoscan.api.sources import (
    ImageSource,
    Opened,
    PuzzleSource,
    content_of,
    is_image,
    name_of,
    naming,
    open_in_time,
    warn,
)
from nonoscan.errors import DoubtfulReadingError, InputError
from nonoscan.puzzle import UNTOUCHED, Cell, GridLike, Line, Marks, Puzzle, as_grid, is_grid
from nonoscan.render.hint import LEVELS, WHY, Hint, word
from nonoscan.render.hint.phrases import address, counted
from nonoscan.shown import with_scene
from nonoscan.solver import hints
from nonoscan.solver.hints import Advice, Coach, Difficulty, Mistakes, Solved, overview
from nonoscan.solver.hints.asking import LONE_LINE, about_line, about_lone_line
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.coach import walk_despite_doubt
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.doubt import unsafe_lines
from nonoscan.solver.hints.mistakes import impossible_marks
from nonoscan.solver.hints.offers import offer_of
from nonoscan.solver.hints.prover import GLANCE_SECONDS
from nonoscan.solver.hints.solutions import blank, marked, on_blank, overlaid
from nonoscan.vision.reader.records import Reading, sure_marks

__all__ = ["Difficulty", "Hint", "grade", "hint"]

MarksSource: TypeAlias = "Sequence[str] | GridLike | ImageSource | Reading"

_MOST_CELLS_TO_CHECK = 8


def hint(
    source: "PuzzleSource | None" = None,
    *,
    marks: "MarksSource | None" = None,
    line: str | Line | None = None,
    clue: ClueSource | None = None,
    length: int | None = None,
    level: int = WHY,
    timeout: float | None = 60,
) -> Hint:
    """A mistake on the board, or else the easy step that leads furthest.

    ``marks`` is one string a row, a marks file, or a picture of the board; without it, the
    source's own marks are used. ``line``, such as ``"row 7"``, asks for that line's step. In place
    of a source, ``clue`` and ``length`` give one line by itself, as row 1. Level 1 says where to
    look, 2 adds the reason, and 3 the cells and every step.
    """
    check_level(level)
    if clue is not None:
        if source is not None or line is not None:
            raise InputError("a clue by itself has no puzzle; leave out the source and the line")
        return clue_hint(clue, length, marks, level)
    if source is None or length is not None:
        raise InputError("give either a puzzle, or a clue and its length")
    opened = open_in_time(source, timeout)
    with naming(name_of(source)):
        asked = None if line is None else line_of(line, opened.puzzle)
    lesson = Lesson(opened, marks, timeout, line=asked)
    with naming(name_of(source)):
        first = lesson.first_hint(level)
    warn([*opened.warnings, *lesson.cautions])
    return first


def clue_hint(
    clue: ClueSource, length: int | None, marks: "MarksSource | None", level: int
) -> Hint:
    """The hint for one line by itself."""
    puzzle = lone_line(clue, length)
    if isinstance(marks, str) and is_typed_line(marks):
        marks = [marks]
    made = blank(puzzle) if marks is None else marks_from(marks, puzzle, None)
    assert not isinstance(made, Reading)
    advice = about_lone_line(puzzle, made[0])
    right = _without_mistakes(made, advice)
    is_open = offer_of(LONE_LINE, puzzle.rows[0], right[0])
    return replace(
        word(puzzle, advice, level),
        progress=overview.progress(puzzle, right),
        open_lines=(LONE_LINE,) if is_open else (),
    )


def grade(source: PuzzleSource, *, timeout: float | None = 60) -> Difficulty:
    """How hard the puzzle is for a person, from a board with only its givens."""
    opened = open_in_time(source, timeout)
    warn(opened.warnings)
    with naming(name_of(source)):
        if opened.reading and opened.reading.status == "doubtful":
            raise DoubtfulReadingError("the clues may be misread; correct them, then grade those")
        return hints.grade(opened.puzzle, timeout=timeout)


def check_level(level: int) -> None:
    if level not in LEVELS:
        raise InputError(f"there is no hint level {level!r}; use 1, 2 or 3")


class Lesson:
    """A puzzle and a player's marks. ``cautions`` collects what the player should also know.

    With ``line``, the one hint is about that line. ``doubts`` are lines that may be misread,
    besides those that a picture's own reading names.
    """

    def __init__(
        self,
        opened: Opened,
        marks: "MarksSource | None",
        timeout: float | None,
        *,
        line: Line | None = None,
        doubts: Collection[Line] = (),
    ) -> None:
        self._puzzle, self._timeout, self._line = opened.puzzle, timeout, line
        made = opened.reading or opened.marks or ()
        if marks is not None:
            made = marks_from(marks, self._puzzle, Options(timeout=timeout))
        self.board = made if isinstance(made, Reading) else None
        """The picture that the marks were read from, if any."""
        sure = sure_marks(made) if isinstance(made, Reading) else made
        self.marks = on_blank(self._puzzle, sure)
        self._picture = self.board or opened.reading
        causes = opened.reading.causes if opened.reading else ()
        self._is_partial = any(side for _, side in causes)
        self._unsafe: set[Line] | None = None
        readings = filter(None, (opened.reading, self.board))
        doubtful = [reading for reading in readings if reading.status == "doubtful"]
        if doubtful or doubts:
            doubted = {*doubts, *(doubt.line for reading in doubtful for doubt in reading.doubts)}
            self._unsafe = unsafe_lines(self._puzzle, self.marks, doubted)
        self.cautions: list[str] = []
        if self.board:
            suspect = [] if doubtful else _worth_checking(self._puzzle, self.board, timeout)
            self.cautions += _unread(self.board, suspect)

    def first_hint(self, level: int) -> Hint:
        return with_scene(next(self.hints(level)), self._puzzle, self.marks, self._picture)

    def hints(self, level: int) -> Iterator[Hint]:
        """``advice`` in words. The first also says how the board stands."""
        walk = self.advice()
        first = next(walk)
        yield self._with_overview(word(self._puzzle, first, level), first)
        yield from (word(self._puzzle, advice, level) for advice in walk)

    def advice(self) -> Iterator[Advice]:
        """The next hint, and then each one that follows if the player takes it."""
        if self._is_partial:  # Then no line is known to have its whole clue and all its cells.
            raise DoubtfulReadingError(
                "no hint is safe while part of the puzzle is out of sight; show all of it, or "
                "give the clues as a file and this picture as --marks"
            )
        if self._unsafe is not None:
            yield from self._despite_doubt(self._unsafe)
            return
        coach = Coach(self._puzzle, self.marks, self._timeout)
        walk = iter([coach.about(self._line)]) if self._line else coach.walk(to_fills=True)
        first = next(walk)
        if not coach.checked:
            self.cautions.append(
                "time ran out before the marks were checked for mistakes; a higher --timeout helps"
            )
        yield first
        yield from walk

    def _with_overview(self, hint: Hint, advice: Advice) -> Hint:
        right = _without_mistakes(self.marks, advice)
        lines = []
        if not isinstance(advice, Solved):
            lines = overview.open_lines(self._puzzle, right, self._unsafe or ())
        if hint.kind == "deduction":
            named = [line for line in hint.lines if line in lines]
            lines = named + [line for line in lines if line not in named]
        return replace(
            hint,
            progress=overview.progress(self._puzzle, right),
            open_lines=tuple(lines),
            warnings=tuple(self.cautions),
        )

    def _despite_doubt(self, unsafe: set[Line]) -> Iterator[Advice]:
        self.cautions.append("the clues may be misread, so the marks weren't checked for mistakes")
        if self._line in unsafe:
            raise DoubtfulReadingError(
                f"no hint for {self._line} is safe while the clues are in doubt; check them first"
            )
        if self._line:
            yield about_line(
                self._puzzle, Board(self._puzzle, self.marks, avoid=unsafe), self._line
            )
            return
        advice = None
        for advice in walk_despite_doubt(self._puzzle, self.marks, unsafe):
            yield advice
        if advice is None:
            raise DoubtfulReadingError(
                "no hint is safe while the clues are in doubt; correct them, or retake the picture"
            )


def _without_mistakes(marks: Marks, advice: Advice) -> Marks:
    wrong = advice.cells if isinstance(advice, Mistakes) else ()
    return overlaid(marks, dict.fromkeys(wrong, UNTOUCHED))


def marks_from(
    source: MarksSource, puzzle: Puzzle, options: Options | None, *, name: str = ""
) -> Marks | Reading:
    """A board for the puzzle: its marks, or their reading if the source is a picture.

    Without ``options``, a picture is refused.
    """
    if isinstance(source, Reading):
        if source.puzzle == puzzle:
            return source
        source = source._evidence.image
    is_rows = isinstance(source, Sequence) and not isinstance(source, str | bytes | bytearray)
    if is_rows or is_grid(source):
        rows = as_grid(cast("GridLike", source), colored=bool(puzzle.colors), name="board")
        return _parsed(rows, puzzle)
    with naming(name := name or name_of(source)):
        content = content_of(cast("ImageSource", source))
        if isinstance(content, bytes) and not is_image(content):
            return formats.parse_marks(content, puzzle, name=name)
        if options is None:
            raise InputError("one line's marks can't be read from a picture; type them, as ..#x.")
        from nonoscan.api.images import read_board

        return read_board(content, puzzle, options)


def _parsed(rows: Sequence[str], puzzle: Puzzle) -> Marks:
    return formats.parse_marks("\n".join(rows).encode(errors="replace"), puzzle)


def _unread(board: Reading, suspect: Sequence[Cell]) -> list[str]:
    hidden = len(board._evidence.hidden)
    cautions = []
    if hidden:
        count = "counts" if hidden == 1 else "count"
        cautions.append(f"{counted(hidden, 'cell')} could not be seen, and {count} as untouched")
    if unsure := len(_hard_to_read(board)):
        cells = "1 cell was" if unsure == 1 else f"{unsure} cells were"
        checks = [f"check {address(cell)}" for cell in suspect[:_MOST_CELLS_TO_CHECK]]
        if more := len(suspect) - len(checks):
            checks.append(f"{more} more may be wrong")
        cautions.append("; ".join([f"{cells} hard to read, and taken as untouched", *checks]))
    return cautions


def _hard_to_read(board: Reading) -> set[Cell]:
    return set(board.unsure_marks) - set(board._evidence.hidden)


def _worth_checking(puzzle: Puzzle, board: Reading, timeout: float | None) -> list[Cell]:
    """Marks that would be mistakes, had they been read surely."""
    unsure = _hard_to_read(board)
    cells = {cell: mark for cell, mark in marked(board.marks).items() if cell in unsure}
    seconds = GLANCE_SECONDS if timeout is None else min(GLANCE_SECONDS, timeout)
    return impossible_marks(puzzle, cells, Deadline(seconds)) if cells else []
