"""Bytes to text, however the file was saved."""

import codecs
import re

from nonoscan.errors import InputError
from nonoscan.limits import MAX_TEXT_BYTES, MAX_TEXT_LINES

GZIP_MAGIC = b"\x1f\x8b"
DOS_END_OF_FILE = "\x1a"
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SNIFFED_BYTES = 200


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
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeError:
        return _legacy_characters(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[:SNIFFED_BYTES:2].count(0), data[1:SNIFFED_BYTES:2].count(0)
    if abs(even - odd) * 4 > min(len(data), SNIFFED_BYTES):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _legacy_characters(data: bytes) -> str:
    """Text in the encoding that its XML declaration names, else in Windows' Latin-1."""
    declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", data[:SNIFFED_BYTES])
    for encoding in (declared[1].decode() if declared else "cp1252", "cp1252"):
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return data.decode("latin-1")
