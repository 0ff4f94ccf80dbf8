"""Bytes to text, however the file was saved."""

import re
from codecs import BOM_UTF8
from contextlib import suppress

from nonoscan.errors import InputError
from nonoscan.limits import MAX_TEXT_BYTES, MAX_TEXT_LINES

GZIP_MAGIC = b"\x1f\x8b"
DOS_END_OF_FILE = "\x1a"
WESTERN = "cp1252"
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
CYRILLIC_WORD = rb"(?<![A-Za-z])[\xc0-\xff\xa8\xb8]{3}"
"""A puzzle file has few words. With a code page to spare, "créé" would be misread as "crйй"."""
ANY_MESS = 10.0
"""charset-normalizer gives up on text that is mostly signs, which a picture in text is."""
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
    is_wide = b"\0" in data.rstrip(b"\0")
    with suppress(UnicodeError):  # UTF-8, which nonoscan itself writes, is never guessed at.
        if not is_wide:
            return data.decode()
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # Among all the numbers, a title's few words would count for nothing.
    lines = (line for line in data.splitlines() if not line.isascii())
    words = data[: len(data) // 2 * 2] if is_wide else b"\n".join(lines)
    declared = any_specified_encoding(data)
    pages = [WESTERN, "latin_1", *["cp1251"] * bool(re.search(CYRILLIC_WORD, words))]
    likely = WIDE_ENCODINGS if is_wide else [*pages, declared or WESTERN]
    best = min(
        from_bytes(words, cp_isolation=likely, threshold=ANY_MESS),
        key=lambda match: (match.encoding != declared, match.chaos, match.encoding != WESTERN),
        default=None,
    )
    if best is None:
        raise InputError(NOT_TEXT)
    return data.removeprefix(BOM_UTF8).decode(best.encoding, "replace")
