"""Bytes to text, however the file was saved."""

import re
from contextlib import suppress

from nonoscan.errors import InputError
from nonoscan.limits import MAX_TEXT_BYTES, MAX_TEXT_LINES

GZIP_MAGIC = b"\x1f\x8b"
DOS_END_OF_FILE = "\x1a"
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251"]
"""A puzzle file has few words, and each further code page would misread more of them."""
WORD = rb"[A-Za-z\x80-\xff]{2,}"
NOT_TEXT = "this is neither an image nor text; give a picture or a puzzle file"


def unpack(data: bytes) -> bytes:
    """The file's bytes, decompressed if need be, and within the limit."""
    if data.startswith(GZIP_MAGIC) and len(data) <= MAX_TEXT_BYTES:
        data = _gunzip(data)
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(
            f"the text is over the limit of {MAX_TEXT_BYTES // 10**6} MB; split the file"
        )
    return data


def decode(data: bytes) -> str:
    """The text, with no byte order mark and with ``\\n`` for every line end."""
    text = _characters(data).replace("\ufeff", "").rstrip(DOS_END_OF_FILE + "\0")
    # CR CR LF is what a Windows program makes of a line that already ended in CR LF.
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    if text.count("\n") > MAX_TEXT_LINES:
        raise InputError(f"the text is over the limit of {MAX_TEXT_LINES} lines; split the file")
    return text


def _gunzip(data: bytes) -> bytes:
    import gzip
    import io
    import zlib

    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return stream.read(MAX_TEXT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; get a whole copy") from None


def _characters(data: bytes) -> str:
    # UTF-8, which nonoscan itself writes, is never guessed at. chardet loads slower than a solve.
    if not (is_wide := b"\0" in data.rstrip(b"\0")):
        with suppress(UnicodeError):
            return data.decode()
    from chardet import detect

    # Among all the numbers and keywords, a title's few words would count for nothing.
    lines = b" ".join(line for line in data.splitlines() if not line.isascii())
    sample = data if is_wide else b" ".join(re.findall(WORD, lines))
    encoding = detect(sample, include_encodings=ENCODINGS, empty_input_encoding="cp1252")[
        "encoding"
    ]
    if encoding is None:
        raise InputError(NOT_TEXT)
    return data.decode(encoding, "replace")
