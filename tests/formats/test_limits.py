"""Hostile files are refused with one line, in little memory."""

import gzip
import tracemalloc

import pytest

from nonoscan.limits import MAX_TEXT_BYTES

LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
CLUES = "width 1\nheight 1\nrows\n{}\ncolumns\n1\n"
HOSTILE = {
    "width": ("width 999999999\nheight 5\nrows\ncolumns\n", "1 to 250"),
    "counted size": ("999999999 999999999\n1\n", "1 to 250"),
    "pattern size": ("999999999x9:1", "1 to 250"),
    "url size": ("p?nonogram/999999999/999999999/", "1 to 250"),
    "pbm size": ("P4 60000 60000 x", "1 to 250"),
    "run start": ("(999999999,1)", "1 to 250"),
    "wide art": ("#." * 200, "1 to 250"),
    "many clues": ("1," * 300 + "1|1", "1 to 250"),
    "long number": (CLUES.format("9" * 100_000), "far too large"),
    "many runs": (CLUES.format("1," * 100_000), "more runs"),
    "one run too many": (CLUES.format("1," * 251), "more runs"),
    "long line": (CLUES.format("1" * 600_000), "500000 characters"),
    "many lines": ("1" + "\n" * 300_000, "200000 lines"),
    "entities": (f'<!DOCTYPE p [<!ENTITY e0 "ha">{LAUGHS}]><puzzle>&e11;</puzzle>', "entities"),
    "outside entity": ('<!DOCTYPE p [<!ENTITY e SYSTEM "a.txt">]><puzzle>&e;</puzzle>', "entities"),
    "deep xml": ("<puzzle>" + "<a>" * 100_000, "50 deep"),
    "deep json": ('{"rows": ' + "[" * 100_000, "nested too deeply"),
    "json number": ('{"rows": [[' + "9" * 100_000 + "]]}", "huge number"),
    "gzip bomb": (gzip.compress(bytes(MAX_TEXT_BYTES // 10)) * 2000, "10 MB"),
    "cut gzip": (gzip.compress(b"1|1")[:-9], "cut short"),
    "binary": (bytes(range(256)), "neither an image nor text"),
    "empty": ("", "blank"),
    "prose": ("Dear all,\nsee you soon.\n", "--from"),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_hostile_files(kind, refusal):
    content, cause = HOSTILE[kind]
    tracemalloc.start()
    try:
        message = refusal(content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert cause in message
    assert message.isprintable() and len(message) < 200
    assert peak < 4 * MAX_TEXT_BYTES
