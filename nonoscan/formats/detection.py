"""Which format a file is in, by its content."""

import re

from nonoscan.errors import InputError
from nonoscan.formats.decoding import NOT_TEXT
from nonoscan.formats.source import Source

# Each is a format, a piece of text without which the pattern isn't worth compiling, and the
# pattern, for text in lower case. The formats that carry free text come before those that a title
# could imitate. Repeats are possessive so that each search takes linear time.
SIGNATURES = (
    ("sav", "savefile", r"^savefile:\d++:simon"),
    ("gno", "\n[row", r"^\[dim[^]\n]*+\]"),
    ("toml", "\n[clues]", r"^(?:rows|columns)\s*+=\s*+[\"']"),
    ("pbm", "p1", r"\A\s*+p1(?:\s++|#.*+)++\d++(?:\s++|#.*+)++\d"),
    ("xml", "</", r"\A\s*+<(?:\?xml|!--|!doctype|puzzle)"),
    ("g", "\n:", r"^:.*+\s*+[\d:#]"),
    ("non", "", r"^(?:width|height)[ \t\xa0:=]++\"?-?\d"),
    ("json", "{", r"^(?:\[\s*+)?\{\s*+\""),
    ("non", "", r"^(?:rows|columns)\s?(?:[:\d]|$)"),
    ("xml", "<", r"<puzzle|\A\s*+<\?xml"),
    ("pzprv3", "\npzprv3", r"^pzprv3"),
    ("puzzlink", "", r"\?nonogram(?:_edit)?/|//(?:puzz\.link|pzv\.jp)/"),
    ("pattern", "x", r"(?:^\"?|\S#)\d++x\d++(?:[:#]|%3a|%23)"),
    ("clues", "|", r"^\"?(?:\d|[?*](?=[,|-]))[\d?*\t ,-]*+\|[\t ]*+[\d?*]"),
)


def detect(source: Source, hinted: str | None) -> str | None:
    """The name of the file's format, if it shows. ``hinted`` is what its extension stands for."""
    # A raw bitmap's cells are bytes, so it is told before anything is decoded.
    if source.data.startswith(b"P4") and re.match(rb"P4\s+[\d#]", source.data):
        return "pbm"
    if source.data.startswith(b"PK\3\4"):
        return "xlsx"
    if "\0" in source.text:
        raise InputError(NOT_TEXT)
    if not source.text.strip():
        raise InputError("the file is blank; give one that holds a puzzle")
    text = "\n".join(["", *map(str.strip, source.text.lower().split("\n"))])
    for name, needed, signature in SIGNATURES:
        if needed in text and re.search(signature, text, re.MULTILINE):
            return name
    from nonoscan.formats.shapes import detect_by_shape

    return detect_by_shape(source, hinted)
