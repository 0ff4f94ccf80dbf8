"""Which format a file is in, by its content."""

import re

from nonoscan.errors import InputError
from nonoscan.formats.source import Source

RAW_PBM = rb"P4\s+[\d#]"
"""Its cells are bytes, so it is told before anything is decoded."""

# The formats that carry free text come before those that a title could imitate. Each pattern takes
# linear time: ``[^\S\n]`` is white space within a line.
SIGNATURES = (
    ("pbm", r"\A\s*P1\s+[\d#]"),
    ("xml", r"\A\s*<(?:\?xml|!--|!doctype|puzzle)"),
    ("non", r"^[^\S\n]*(?:width|height)(?:[^\S\n]|[:=])+\"?-?\d"),
    ("json", r"^[^\S\n]*(?:\[\s*)?\{\s*\""),
    ("g", r"^[^\S\n]*:.*\n(?:[^\S\n]*\n){0,250}[^\S\n]*[\d:]"),
    ("non", r"^[^\S\n]*(?:rows|columns)[^\S\n]*(?:[:\d].*)?$"),
    ("xml", r"<puzzle"),
    ("puzzlink", r"\?nonogram(?:_edit)?/|\Apzprv3|//(?:puzz\.link|pzv\.jp)/"),
    ("pattern", r"(?:^[^\S\n]*|#)\d+x\d+(?:[:#]|%3a|%23)"),
    ("clues", r"^[^\S\n]*\"?\d[\d\t ,-]*\|[\t ]*\d[\d\t ,-]*\"?[^\S\n]*(?:#.*)?$"),
)


def detect(source: Source, hinted: str | None, *, characters: bool = False) -> str:
    """The name of the file's format. ``hinted`` is the one that its extension stands for."""
    if re.match(RAW_PBM, source.data):
        return "pbm"
    if not source.text.strip():
        raise InputError("the file is empty; give one that holds a puzzle")
    if "\0" in source.text:
        raise InputError("this is neither an image nor text; give a picture or a puzzle file")
    for name, signature in SIGNATURES:
        if re.search(signature, source.text, re.IGNORECASE | re.MULTILINE):
            return name
    from nonoscan.formats.unsigned import detect_unsigned

    return detect_unsigned(source, hinted, characters=characters)
