"""Bytes become a puzzle."""

from contextlib import suppress
from typing import NamedTuple

from nonoscan.errors import InputError
from nonoscan.formats.detection import detect
from nonoscan.formats.recognition import recognise
from nonoscan.formats.registry import FORMATS, codec, for_extension
from nonoscan.formats.source import Source, naming
from nonoscan.puzzle import Marks, Puzzle


class Parsed(NamedTuple):
    """A puzzle, the name of the format that it was in, and what was odd about the file."""

    puzzle: Puzzle
    format: str
    warnings: tuple[str, ...]
    marks: Marks | None = None
    """The player's board, in a saved game."""
    pages: int = 1
    """How many puzzles the file holds."""


def parse(
    data: bytes, *, name: str = "", format: str | None = None, page: int | None = None
) -> Parsed:
    """Read a puzzle file. The content decides the format; ``name``'s extension only breaks a tie.

    ``page`` picks one of several puzzles, from 1. Errors start with ``name``.
    """
    with naming(name):
        return _read(Source(data, page), format, name)


def count(data: bytes, *, name: str = "", format: str | None = None) -> int:
    """How many puzzles a file holds. A file that can't be read counts as one: reading says why."""
    source = None
    with suppress(InputError):
        source = Source(data)
        _read(source, format, name)
    return (source and source.count) or 1


def parse_picture(
    data: bytes,
    *,
    name: str = "",
    format: str | None = None,
    page: int | None = None,
    characters: bool = False,
) -> Puzzle:
    """Read a text picture, or a puzzle file that has a goal: the picture is the puzzle's goal.

    With ``characters``, text that is nothing else is a picture with a colour for each character.
    """
    with naming(name):
        source = Source(data, page)
        if characters and not format and _is_free_form(source, _hinted(name)):
            format = "characters"
        puzzle, format, *_ = _read(source, format, name)
        if puzzle.goal is None:
            raise InputError(
                f"this is a puzzle ({FORMATS[format].description}) with no picture in it; "
                "give a picture, or name its kind with --from"
            )
        return puzzle


def parse_marks(data: bytes, puzzle: Puzzle, *, name: str = "") -> Marks:
    """Read a player's marks on this puzzle."""
    from nonoscan.formats.marks import read_marks

    with naming(name):
        return read_marks(Source(data), puzzle)


def _read(source: Source, format: str | None, name: str) -> Parsed:
    if format is None:
        puzzle, format = recognise(source, _hinted(name))
    elif source.data:
        puzzle = codec(format).read(source)
    else:
        raise InputError("the file is empty; give one that holds a puzzle")
    if source.count is None:
        source.pick([puzzle])
    return Parsed(puzzle, format, tuple(source.warnings), source.marks, source.count or 1)


def _is_free_form(source: Source, hinted: str | None) -> bool:
    """Whether the text is in no other format. Drawings of digits or colons can resemble one."""
    if hinted not in (None, "txt", "art") or not source.text.strip():
        return False
    format = None
    try:
        if (format := detect(source, None)) is None:
            return True
        codec(format).read(source.trial())
    except InputError:
        return format is None or "goal" not in FORMATS[format].holds
    return False


def _hinted(name: str) -> str | None:
    """The format that a file's name suggests."""
    _, dot, extension = name.lower().removesuffix(".gz").rpartition(".")
    return for_extension(extension) if dot else None
