"""What a book holds: the pages of a PDF, the puzzles of a pack, or the files of a folder."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from nonoscan import formats
from nonoscan.api.sources import is_image
from nonoscan.errors import InputError
from nonoscan.files import AnyPath, check_length, read_file
from nonoscan.vision.signatures import image_kind

IMAGE_EXTENSIONS = frozenset(
    f".{extension}"
    for family in ("png apng jpg jpeg jfif webp gif bmp", "tif tiff avif heic heif pbm pgm ppm pdf")
    for extension in family.split()
)
PUZZLE_EXTENSIONS = frozenset(
    {".gz", *(extension for entry in formats.FORMATS.values() for extension in entry.extensions)}
)
_COMMON_EXTENSIONS = ".txt .json .jsonl .xml .csv .tsv .toml .xlsx .url .sav .gz"
"""Puzzle files have these, and so do many other files."""
_HEAD_BYTES = 4096


class Pages(NamedTuple):
    """Ranges of pages, counted from 1. A range with no last page runs to the end."""

    ranges: tuple[tuple[int, int | None], ...] = ((1, None),)

    @classmethod
    def parse(cls, text: str) -> "Pages":
        """From ``all``, or from numbers and ranges such as ``3-9,12,20-``."""
        if text.strip().lower() == "all":
            return cls()
        ranges = []
        for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [""]:
            match = re.fullmatch(r"(\d{1,9})(-(\d{1,9})?)?", part)
            if not match or not int(match[1]):
                raise InputError(f"{text!r} names no pages; count from 1, as in 3, 3-9,12 or all")
            first = int(match[1])
            last = int(match[3]) if match[3] else None if match[2] else first
            if last is not None and last < first:
                raise InputError(f"the pages {part} run backwards; write {last}-{first}")
            ranges.append((first, last))
        return cls(tuple(ranges))

    def within(self, book: "Book", *, strict: bool = True) -> list[int]:
        """Each page once, in the order given. Unless ``strict``, one that exists is enough."""
        spans = (range(a, min(b or book.length, book.length) + 1) for a, b in self.ranges)
        numbers = list(dict.fromkeys(number for span in spans for number in span))
        furthest = max(last or first for first, last in self.ranges)
        if furthest > book.length and (strict or not numbers):
            choice = "it has just one" if book.length == 1 else f"choose from 1 to {book.length}"
            raise InputError(f"there is no {book.unit} {furthest}; {choice}")
        return numbers


class Book(NamedTuple):
    """A file, and how many pages or puzzles it has."""

    kind: Literal["pdf", "image", "pack"]
    length: int

    @property
    def unit(self) -> str:
        return "puzzle" if self.kind == "pack" else "page"


def measure(source: Path | bytes, *, name: str = "", format: str | None = None) -> Book:
    if is_pdf(source):
        from nonoscan.vision.images.pdf import count_pages

        check_length(len(source) if isinstance(source, bytes) else source.stat().st_size)
        return Book("pdf", count_pages(source))
    data = source if isinstance(source, bytes) else read_file(source)
    if not is_image(data):
        return Book("pack", formats.count(data, name=name, format=format))
    from nonoscan.vision.images import page_count

    return Book("image", page_count(data))


def is_pdf(source: Path | bytes) -> bool:
    return image_kind(head_of(source)) == "PDF"


def head_of(source: Path | bytes) -> bytes:
    """Enough to tell a file's kind. A pipe gives nothing, since it can be read only once."""
    if isinstance(source, bytes):
        return source[:_HEAD_BYTES]
    with suppress(OSError, ValueError):
        if source.is_file():
            with source.open("rb") as file:
                return file.read(_HEAD_BYTES)
    return b""


def files_in(folder: AnyPath, extensions: Collection[str]) -> list[str]:
    """Those that aren't hidden, and have one of the extensions or are images, in natural order."""
    try:
        paths = [path for path in Path(folder).iterdir() if not path.name.startswith(".")]
        names = [
            str(path)
            for path in paths
            if path.is_file() and (path.suffix.lower() in extensions or image_kind(head_of(path)))
        ]
    except OSError as error:
        raise InputError(f"can't list this folder: {error.strerror}; check its rights") from None
    if not names:
        raise InputError("this is a folder with nothing to read in it; name another, or a file")
    return in_natural_order(names)


def in_natural_order(names: list[str]) -> list[str]:
    """``page2`` comes before ``Page10``."""
    from natsort import natsorted, ns

    return natsorted(sorted(names), alg=ns.IGNORECASE | ns.PATH)


def may_be_anything(name: str) -> bool:
    """Whether a file in a folder may well be no puzzle, as ``notes.txt`` is."""
    return Path(name).suffix.lower() in _COMMON_EXTENSIONS.split()
