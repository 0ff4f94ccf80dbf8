"""A file being read: its numbered lines, and the warnings that it has raised."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from nonoscan.errors import InputError
from nonoscan.formats.decoding import decode, unpack
from nonoscan.limits import MAX_DIGITS, MAX_LINE_CHARACTERS, MAX_SIDE
from nonoscan.puzzle import ANY_LENGTH, UNTOUCHED, Marks

T = TypeVar("T")
SHOWN_CHARACTERS = 30
COMMENT_MARKS = ("#", "//", ";", "%", "```")
"""The last is the fence that comes along when a puzzle is copied from Markdown."""


class TieError(InputError):
    """The content fits two formats equally well."""


class TextLine(NamedTuple):
    """A line of a file. ``number`` counts from 1."""

    number: int
    text: str

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.number}: {message}")

    def integer(self, digits: str) -> int:
        """A whole number that stands on this line."""
        if not digits.isdecimal():
            raise self.error(f"{shown(digits)} is not a whole number; write it in digits")
        if len(digits) > MAX_DIGITS:
            raise self.error(f"the number {shown(digits)} is far too large; check the separators")
        return int(digits)

    def run_length(self, word: str) -> int | None:
        """The length of a run that stands on this line, or None for a ``?``."""
        return None if word == ANY_LENGTH else self.integer(word)

    def side(self, digits: str) -> int:
        """A width or height that stands on this line."""
        return self.checked_side(self.integer(digits))

    def checked_side(self, cells: int) -> int:
        if not 0 < cells <= MAX_SIDE:
            raise self.error(f"a side of {cells} cells is outside the limit; use 1 to {MAX_SIDE}")
        return cells


# A pack is read one puzzle at a time, and its lines are made once for them all.
@lru_cache(maxsize=1)
def _lines(whole: str) -> list[TextLine]:
    texts = whole.removesuffix("\n").split("\n") if whole else []
    return [TextLine(number, text) for number, text in enumerate(texts, 1)]


@lru_cache(maxsize=1)
def _content(whole: str) -> list[TextLine]:
    for line in _lines(whole):
        if len(line.text) > MAX_LINE_CHARACTERS:
            raise line.error(f"over the limit of {MAX_LINE_CHARACTERS} characters; check it")
    # A spreadsheet saves a blank line as its separators.
    stripped = (
        TextLine(number, text.strip() if text.strip(",;\t ") else "")
        for number, text in _lines(whole)
    )
    return [line for line in stripped if not line.text.startswith(COMMENT_MARKS)]


class Source:
    """The content of one file, and which of its puzzles is wanted."""

    def __init__(self, data: bytes, page: int | None = None) -> None:
        if page is not None and not hasattr(page, "__index__"):
            raise InputError(f"there is no page {page!r}; pages count from 1")
        self.data = unpack(data)
        self.page = page
        self.warnings: list[str] = []
        self.marks: Marks | None = None
        self.count: int | None = None
        """How many puzzles the file holds, once one has been picked."""

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    @cached_property
    def lines(self) -> list[TextLine]:
        """Every line as it stands. A final line end adds none."""
        return _lines(self.text)

    @cached_property
    def content(self) -> list[TextLine]:
        """The lines that aren't comments, stripped. Blank ones stay: they can be empty clues."""
        return _content(self.text)

    def text_without_comments(self) -> str:
        """Comment lines become blank ones, so that line numbers stay true."""
        return "\n".join(
            "" if text.lstrip().startswith(COMMENT_MARKS) else text for _, text in self.lines
        )

    def trial(self) -> "Source":
        """A copy to try a format on, whose warnings don't count."""
        from copy import copy

        twin = copy(self)
        twin.warnings = []
        return twin

    def keep_marks(self, marks: Sequence[str]) -> None:
        """Keep a saved game's board, unless nothing on it has been touched."""
        self.marks = tuple(marks) if "".join(marks).strip(UNTOUCHED) else None

    def pick(self, puzzles: Sequence[T]) -> T:
        """The wanted one of the puzzles in the file."""
        self.count = len(puzzles)
        if not puzzles:
            raise InputError("the file holds no puzzle; check it, and its format")
        if self.page is None:
            if len(puzzles) > 1:
                self.warnings.append(
                    f"the file holds {len(puzzles)} puzzles; took the first; --page picks another"
                )
            return puzzles[0]
        if not 1 <= self.page <= len(puzzles):
            choices = "1" if len(puzzles) == 1 else f"1 to {len(puzzles)}"
            raise InputError(f"there is no puzzle {self.page} in the file; use --page {choices}")
        return puzzles[self.page - 1]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any error with the file's name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}" if name else str(error)) from None


def shown(text: str) -> str:
    """A piece of the input, short and safe enough for a message."""
    return repr(text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "...")


def plain(text: str) -> str:
    """A title or name on one line, without the characters that steer a terminal or break XML."""
    if not text.isprintable():
        unsafe = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]+"
        text = re.sub(unsafe, " ", text)
    return text.strip()


def without_comment(text: str) -> str:
    """A line of numbers, less the comment at its end."""
    return text.partition("#")[0].partition("//")[0].strip()


def trimmed(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """The lines, less the blank ones at either end."""
    used = [position for position, line in enumerate(lines) if line.text.strip()]
    return lines[used[0] : used[-1] + 1] if used else []
