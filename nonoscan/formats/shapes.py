"""Telling apart the formats that have no keyword: bare numbers, and text pictures."""

from contextlib import suppress

from nonoscan.errors import InputError
from nonoscan.formats import counted
from nonoscan.formats.cluelines import is_sound
from nonoscan.formats.pictures import art, matrix, runs
from nonoscan.formats.registry import codec
from nonoscan.formats.source import Source, TieError, trimmed
from nonoscan.puzzle import Puzzle

COUNTED = ("mk", "nin", "cwd")


def detect_by_shape(source: Source, hinted: str | None) -> str | None:
    # Clues can be all 0 and 1 too. Only a .cwd, with its blank line, can have them equally long.
    if hinted not in COUNTED and matrix.fits(source):
        has_gap = not all(line.text for line in trimmed(source.content))
        return "cwd" if has_gap and _reading(source, "cwd") else "matrix"
    if runs.fits(source):
        return "runs"
    if art.fits(source):
        return "art"
    if sizes := counted.sizes_on_first_line(source):
        return "cwd" if sizes == 1 else _two_sizes(source, hinted)
    return None


def _two_sizes(source: Source, hinted: str | None) -> str:
    """``.mk``, or one of the two formats that differ only in the order of width and height."""
    has_separator = counted.separator(source) is not None
    if has_separator and _reading(source, "mk"):
        return "mk"
    readings = {name: puzzle for name in ("nin", "txt") if (puzzle := _reading(source, name))}
    sound = [name for name, puzzle in readings.items() if is_sound(puzzle.rows, puzzle.columns)]
    if len(sound) == 1:
        return sound[0]
    if not sound and (has_separator or hinted == "mk"):
        return "mk"
    if hinted in ("nin", "txt"):
        return str(hinted)
    if len(set(readings.values())) < 2:
        return next(iter(readings), "nin")
    raise TieError(
        f"line {counted.body(source)[0].number}: can't tell the width from the height; "
        "give --from nin if the width is first, or --from txt if the height is"
    )


def _reading(source: Source, name: str) -> Puzzle | None:
    with suppress(InputError):
        return codec(name).read(source.trial())
    return None
