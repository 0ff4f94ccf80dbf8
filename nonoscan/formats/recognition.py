"""Reading a file whose format nobody has named.

A format with rules of its own comes first. Typed lists and spreadsheets, which could be made to
match almost anything, get what such a format refuses or makes nonsense of.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import is_sound
from nonoscan.formats.detection import detect
from nonoscan.formats.jsonform import objects
from nonoscan.formats.registry import codec
from nonoscan.formats.source import Source, TieError
from nonoscan.limits import MAX_SIDE, MAX_TYPED_CHARACTERS
from nonoscan.puzzle import Puzzle

Found = tuple[Puzzle, str]
Reader = Callable[[Source], Found | None]

_BARE_NUMBERS = ("mk", "nin", "cwd", "txt")
_MAY_BE_LISTS = (None, *_BARE_NUMBERS, "non", "json", "clues", "pattern", "runs", "lists")
_NON_KEYS = (r"(?:width|height|givens|goal)[ \t]++\S", r"rows *+$")


def recognise(source: Source, hinted: str | None) -> Found:
    """The puzzle, and the name of its format."""
    if found := _ruled(source):
        return found
    try:
        format = detect(source, hinted)
    except TieError:
        if found := _loosely(source, _readers(source, None), must_be_sound=True):
            return found
        raise
    if format is None:
        if found := _loosely(source, _readers(source, None), must_be_sound=False):
            return found
        if found := _loosely(source, [_letters], must_be_sound=False):
            return found
        if hinted in (None, "txt"):
            unknown = _nothing_fits(source, "this is in no format that nonoscan knows")
            raise InputError(f"{unknown}; or name its format with --from")
        format = str(hinted)
    try:
        puzzle = codec(format).read(source)
    except InputError:
        is_meant = _is_meant(source, format, hinted)
        if found := _loosely(source, _readers(source, format), must_be_sound=is_meant):
            return found
        if format in _BARE_NUMBERS and not is_meant:
            raise _nothing_fits(
                source,
                f"the numbers are neither two lists nor a size (1 to {MAX_SIDE}) and its clues",
            ) from None
        raise
    if format == "art":
        from nonoscan.formats.pictures.art import narrowed

        return narrowed(source, puzzle), format
    return _in_place_of(source, puzzle, format, hinted) or (puzzle, format)


def _is_long(source: Source) -> bool:
    return len(source.text) > MAX_TYPED_CHARACTERS


def _nothing_fits(source: Source, cause: str) -> InputError:
    from nonoscan.formats.typed.names import EXAMPLE

    if _is_long(source):
        cause = (
            "this is in no strict format, and typed clues are limited to "
            f"{MAX_TYPED_CHARACTERS} characters"
        )
    return InputError(f"{cause}; {EXAMPLE}")


def _is_meant(source: Source, format: str, hinted: str | None) -> bool:
    """Whether the file is surely an attempt at this format, so that its error is the true one."""
    if format in _BARE_NUMBERS:
        from nonoscan.formats.counted import size_is_near_the_count

        if hinted in ("mk", "nin", "cwd"):
            return True
        return size_is_near_the_count(source) and not _is_table(source)
    if format == "non":
        return bool(
            re.search(r"(?im)^ *+(?:(?:width|height)[ \t]++\w|rows[ \t]++\d++$)", source.text)
        )
    return format != "lists"


def _in_place_of(source: Source, puzzle: Puzzle, format: str, hinted: str | None) -> Found | None:
    """A spreadsheet's rows may pass for comments or a matrix, and two clues for a size."""
    if format not in (*_BARE_NUMBERS, "matrix") or hinted in ("mk", "nin", "cwd"):
        return None
    if _is_table(source):
        is_sheet = hinted in ("csv", "tsv")
        if found := _loosely(source, [_sheet], must_be_sound=not is_sheet):
            return found
    if is_sound(puzzle.rows, puzzle.columns):
        return None
    return _loosely(source, _readers(source, format), must_be_sound=True)


def _is_table(source: Source) -> bool:
    """Whether a line starts with an empty cell, as those above a spreadsheet's field do."""
    return bool(re.search(r'(?m)^ *+(?:"")?[,;\t][,;\t "]*+[\d?*]', source.text))


def _loosely(source: Source, readers: list[Reader], *, must_be_sound: bool) -> Found | None:
    """The first sound reading. Failing that, and if that will do, the first reading or error."""
    unsound: list[tuple[Found, Source]] = []
    errors = []
    for reader in readers:
        trial = source.trial()
        try:
            found = reader(trial)
        except InputError as error:
            errors.append(error)
            continue
        if found and is_sound(found[0].rows, found[0].columns):
            return _kept(source, found, trial)
        unsound += [(found, trial)] if found else []
    if must_be_sound or not (unsound or errors):
        return None
    if not unsound:
        raise errors[0]
    return _kept(source, *unsound[0])


def _kept(source: Source, found: Found, trial: Source) -> Found:
    source.warnings, source.count = trial.warnings, trial.count
    return found


def _readers(source: Source, format: str | None) -> list[Reader]:
    if format == "xlsx" or source.data.startswith(b"P4") or _is_long(source):
        return []
    return [_sheet, _lists] if _may_be_lists(source, format) else [_sheet]


def _may_be_lists(source: Source, format: str | None) -> bool:
    """Not for a real ``.non`` or JSON file: lists would leave out its givens and the like."""
    if format == "json":
        with suppress(InputError):
            objects(source)
            return False
        return '"version"' not in source.text
    has_keys = (re.search(f"(?im)^ *+{key}", source.text) for key in _NON_KEYS)
    return format in _MAY_BE_LISTS and not (format == "non" and all(has_keys))


def _sheet(source: Source) -> Found | None:
    from nonoscan.formats.sheets import table, text

    found = text.find(source)
    return found and (table.puzzle_in(source, found[1]), found[0])


def _ruled(source: Source) -> Found | None:
    """A ruled grid counts as lists, since it is clues set out for people."""
    if source.data.startswith((b"P4", b"PK\3\4")) or not re.search(r"-\+|─┴", source.text):
        return None
    from nonoscan.formats import ruled

    puzzle = ruled.find(source)
    return (puzzle, "lists") if puzzle else None


def _letters(source: Source) -> Found | None:
    from nonoscan.formats.pictures import letters

    puzzle = letters.find(source)
    return (puzzle, "characters") if puzzle else None


def _lists(source: Source) -> Found | None:
    from nonoscan.formats import typed

    puzzle = typed.read_headed(source) or typed.read_bare(source)
    return (puzzle, "lists") if puzzle else None
