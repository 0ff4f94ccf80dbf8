"""The table of formats."""

from importlib import import_module
from typing import NamedTuple, Protocol, cast

from nonoscan.errors import InputError
from nonoscan.formats.source import Source, shown
from nonoscan.puzzle import ANY_LENGTH, NO_CLUE, Puzzle

CREDITS = ("title", "author", "copyright", "license")
DETAILS = (*CREDITS, "colors", "background", "givens", "goal")
"""The fields of a puzzle besides its clues."""
WITH_COLORS = (*CREDITS, "colors")
BOTH = ANY_LENGTH + NO_CLUE


class Codec(Protocol):
    """What a format's module offers, or the object in it that follows a colon in the table."""

    def read(self, source: Source) -> Puzzle: ...

    def write(self, puzzle: Puzzle) -> str | bytes: ...


class Format(NamedTuple):
    """A file format. ``holds`` names the details of a puzzle that it can store.

    ``unknowns`` has those of the signs ``?`` and ``*`` that it is written with.
    """

    module: str
    extensions: tuple[str, ...]
    description: str
    holds: tuple[str, ...] = ()
    unknowns: str = ""

    @property
    def is_picture(self) -> bool:
        """Whether it stores the solved picture in place of the clues."""
        return self.module.startswith("pictures.")


FORMATS = {
    "non": Format("non", (".non", ".nonpack"), "Simpson's .non and its dialects", DETAILS, BOTH),
    "json": Format("jsonform", (".json", ".jsonl"), "nonoscan's JSON", DETAILS, BOTH),
    "xml": Format("webpbn", (".xml", ".pbn"), "webpbn XML", DETAILS, ANY_LENGTH),
    "g": Format("olsak", (".g",), "Olsak's .g", (*WITH_COLORS, "background")),
    "mk": Format("mk", (".mk",), "Olsak's .mk"),
    "nin": Format("nin", (".nin",), "Jakub Wilk's .nin"),
    "cwd": Format("cwd", (".cwd",), "QNonograms' .cwd"),
    "txt": Format("txt", (".txt",), "height and width, then rows and columns"),
    "clues": Format("cluestring", (".clues",), "the columns|rows string"),
    "pattern": Format("pattern", (".pattern",), "a game ID of Tatham's Pattern", ("givens",)),
    "puzzlink": Format("puzzlink", (".url",), "a puzz.link URL"),
    "lists": Format("typed", (".lists",), "lists under Rows: and Columns:", WITH_COLORS, BOTH),
    "csv": Format("sheets.text:COMMAS", (".csv",), "a spreadsheet with commas", WITH_COLORS, BOTH),
    "csv-semicolon": Format(
        "sheets.text:SEMICOLONS", (".csv",), "a spreadsheet with semicolons", WITH_COLORS, BOTH
    ),
    "tsv": Format("sheets.text:TABS", (".tsv",), "a spreadsheet with tabs", WITH_COLORS, BOTH),
    "xlsx": Format("sheets.workbook", (".xlsx",), "an Excel workbook", WITH_COLORS, BOTH),
    "toml": Format("nonogrid", (".toml",), "nonogrid's TOML", ("colors",)),
    "gno": Format(
        "gnonograms", (".gno",), "Gnonograms' .gno", ("title", "author", "license", "goal")
    ),
    "pzprv3": Format("pzprv3", (".pzprv3",), "a save file of puzz.link"),
    "sav": Format("savedpattern", (".sav",), "a save file of Tatham's Pattern", ("givens",)),
    "art": Format("pictures.art", (".art",), "a picture in # and .", ("goal",)),
    "matrix": Format("pictures.matrix", (".matrix",), "a picture in 0 and 1", ("goal",)),
    "pbm": Format("pictures.pbm", (".pbm",), "a Netpbm bitmap", ("goal",)),
    "runs": Format("pictures.runs", (".runs",), "a picture in (start,length) pairs", ("goal",)),
    "characters": Format(
        "pictures.characters", (), "a picture with a character for each colour", ("goal", "colors")
    ),
}


def for_extension(suffix: str) -> str | None:
    """The name of the format that an extension such as ``.non`` stands for."""
    suffix = "." + suffix.lower().removeprefix(".")
    return next((name for name, entry in FORMATS.items() if suffix in entry.extensions), None)


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise InputError(f"there is no format {shown(name)}; use one of: {', '.join(FORMATS)}")
    return FORMATS[name]


def codec(name: str) -> Codec:
    path, _, attribute = format_named(name).module.partition(":")
    module = import_module(f"nonoscan.formats.{path}")
    return cast(Codec, getattr(module, attribute) if attribute else module)
