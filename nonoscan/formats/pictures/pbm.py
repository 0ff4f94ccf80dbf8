"""Netpbm bitmaps, plain (``P1``) and raw (``P4``). ``1`` is black, so filled."""

import re
from textwrap import wrap

from nonoscan.formats.pictures import picture_of
from nonoscan.formats.pictures.matrix import FROM_DIGITS, TO_DIGITS
from nonoscan.formats.source import Source, TextLine
from nonoscan.puzzle import Puzzle, rows_of

GAP = rb"(?:\s|#[^\r\n]*+)++"
HEADER = re.compile(rb"\s*+[Pp]([14])%s(\d++)%s(\d++)(?:#[^\r\n]*+)?\s" % (GAP, GAP))
LINE_LENGTH = 70
"""The longest line that Netpbm allows."""


def read(source: Source) -> Puzzle:
    data = source.data if source.data.startswith(b"P4") else source.text.encode(errors="replace")
    if not (header := HEADER.match(data)):
        raise TextLine(1, "").error("this is not a PBM header; start with P1, width and height")
    line = TextLine(data.count(b"\n", 0, header.start(2)) + 1, "")
    width, height = line.side(header[2].decode()), line.side(header[3].decode())
    raster = data[header.end() :]
    bits = _raw_bits(raster, width, height) if header[1] == b"4" else _plain_bits(raster)
    if len(bits) != width * height or bits.strip("01"):
        raise line.error(
            f"a {width}x{height} picture has {width * height} cells, each 0 or 1, and the data "
            "doesn't; correct the size, or get a whole copy"
        )
    return Puzzle.from_grid(rows_of(bits.translate(FROM_DIGITS), width))


def write(puzzle: Puzzle) -> str:
    rows = (row.translate(TO_DIGITS) for row in picture_of(puzzle))
    lines = [part for row in rows for part in wrap(row, LINE_LENGTH)]
    return "\n".join(["P1", f"{puzzle.width} {puzzle.height}", *lines]) + "\n"


def _raw_bits(raster: bytes, width: int, height: int) -> str:
    """Each row is padded to whole bytes. Whatever follows the last is another picture."""
    stride = (width + 7) // 8
    rows = (raster[row * stride : (row + 1) * stride] for row in range(height))
    return "".join("".join(f"{byte:08b}" for byte in row)[:width] for row in rows)


def _plain_bits(raster: bytes) -> str:
    first_picture = re.sub(rb"#.*", b"", raster).partition(b"P")[0]
    return first_picture.translate(None, b" \t\n\v\f,").decode(errors="replace")
