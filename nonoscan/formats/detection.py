"""Which format a file is in, by its content."""

import re

from nonoscan.errors import InputError
from nonoscan.formats.source import Source

RAW_PBM = rb"P4\s+[\d#]"
"""Its cells are bytes, so it is told before anything is decoded."""

# The formats that carry free text come before those that a title could imitate. Repeats are
# possessive so that each search takes linear time. ``[^\S\n]`` is white space within a line.
SIGNATURES = (
    ("pbm", r"\A\s*+P1\s++[\d#]"),
    ("xml", r"\A\s*+<(?:\?xml|!--|!doctype|puzzle)"),
    ("g", r"^[^\S\n]*+:.*+\s*+[\d:#]"),
    ("non", r"^[^\S\n]*+(?:width|height)[ \t\xa0:=]++\"?-?\d"),
    ("json", r"^[^\S\n]*+(?:\[\s*+)?\{\s*+\""),
    ("non", r"^[^\S\n]*+(?:rows|columns)[^\S\n]*+(?:[:\d]|$)"),
    ("xml", r"<puzzle"),
    ("puzzlink", r"\?nonogram(?:_edit)?/|\Apzprv3|//(?:puzz\.link|pzv\.jp)/"),
    ("pattern", r"(?:^[^\S\n]*+\"?|\S#)\d++x\d++(?:[:#]|%3a|%23)"),
    ("clues", r"^[^\S\n]*+\"?\d[\d\t ,-]*+\|[\t ]*+\d"),
)


def detect(source: Source, hinted: str | None) -> str:
    """The name of the file's format. ``hinted`` is the one that its extension stands for."""
    if re.match(RAW_PBM, source.data):
        return "pbm"
    if "\0" in source.text:
        raise InputError("this is neither an image nor text; give a picture or a puzzle file")
    if not source.text.strip():
        raise InputError("the file is blank; give one that holds a puzzle")
    for name, signature in SIGNATURES:
        if re.search(signature, source.text, re.IGNORECASE | re.MULTILINE):
            return name
    from nonoscan.formats.shapes import detect_by_shape

    return detect_by_shape(source, hinted)
