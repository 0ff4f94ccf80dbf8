"""Puzzle files: one module a format, and one table that registers them.

A format's module offers ``read(source)`` and ``write(puzzle)``, and is imported on first use.
"""

from nonoscan.formats.jsonform import from_json, to_json
from nonoscan.formats.reading import Parsed, count, parse, parse_marks, parse_picture
from nonoscan.formats.registry import FORMATS, Format, for_extension
from nonoscan.formats.writing import Written, needs_goal, write

__all__ = [
    "FORMATS",
    "Format",
    "Parsed",
    "Written",
    "count",
    "for_extension",
    "from_json",
    "needs_goal",
    "parse",
    "parse_marks",
    "parse_picture",
    "to_json",
    "write",
]
