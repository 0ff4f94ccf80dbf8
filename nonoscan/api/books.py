"""Whole books: reading every puzzle in one, and printing one."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from nonoscan.api.options import Options
from nonoscan.api.pages import (
    IMAGE_EXTENSIONS,
    PUZZLE_EXTENSIONS,
    Pages,
    files_in,
    is_pdf,
    may_be_anything,
    measure,
)
from nonoscan.api.sources import (
    Opened,
    PuzzleSource,
    content_of,
    name_of,
    naming,
    open_image,
    open_puzzle,
    warn,
)
from nonoscan.errors import Cause, InputError, NonoscanError, NoPuzzleError
from nonoscan.files import AnyPath, is_directory, write_whole
from nonoscan.puzzle import Puzzle
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.maker.making import Made


@dataclass(frozen=True)
class BookPage:
    """A page's puzzles, in the order in which a person reads them.

    ``number`` counts from 1. A cover, prose or an answer page has no ``readings``, and ``causes``
    says why it gave none.
    """

    file: str
    number: int
    readings: tuple[Reading, ...]
    causes: tuple[Cause, ...] = ()


def extract_book(
    book: AnyPath | bytes,
    *,
    pages: str | Iterable[int] = "all",
    givens: bool = False,
    ocr: Literal["builtin", "tesseract"] = "builtin",
) -> Iterator[BookPage]:
    """Read a PDF, a file of frames, or a folder of images and PDFs, one page at a time.

    ``pages`` are numbers from 1, or text such as ``"3-9,12"``. A puzzle that was met before has a
    note that says where. Each reading holds its page's pixels, so keep only what you need of it.
    """
    wanted = Pages.parse(pages if isinstance(pages, str) else ",".join(map(str, pages)))
    repeats = Repeats()
    files = _files_of(book, IMAGE_EXTENSIONS)
    for file in files:
        name = name_of(file)
        with naming(name):
            source = _reopenable(file)
            numbers = wanted.within(measure(source), strict=len(files) == 1)
        for number in numbers:
            place = f"{name}, page {number}" if files[1:] else f"page {number}"
            try:
                with naming(name):
                    found = read_page(source, Options(page=number, ocr=ocr, givens=givens), True)
            except NoPuzzleError as error:
                yield BookPage(name, number, (), error.causes)
                continue
            readings = (
                replace(each, notes=each.notes + repeats.notes(each.puzzle, place))
                for each in found
            )
            yield BookPage(name, number, tuple(readings))


def save_booklet(
    puzzles: "Iterable[PuzzleSource | Made] | AnyPath",
    path: AnyPath,
    *,
    title: str = "",
    author: str = "",
    per_page: int | Literal["auto"] = 1,
    answers: bool = False,
    paper: str = "a4",
    gutter: str | float = 0,
    cell: str | float = 4,
    front: bool = False,
    sort: Literal["grade"] | None = None,
    timeout: float | None = 60,
) -> None:
    """Write one PDF of numbered puzzles, and with ``answers`` their pictures at the back.

    Each item is a puzzle, what ``make`` gives, or whatever ``load`` takes; a pack or a folder gives
    all that it holds. One that can't be read or has no solution is left out, with a
    ``NonoscanWarning``. Each keyword is the flag with that name. ``gutter`` and ``cell`` are
    millimetres, or text such as ``"0.25in"``. ``timeout`` is for solving and grading each puzzle.
    """
    from nonoscan.api.booklets import booklet_pdf
    from nonoscan.maker.making import Made
    from nonoscan.render.sheet.plan import Plan

    plan = Plan(title, author, per_page, answers, paper, gutter, cell, front, sort)
    sources = [puzzles] if isinstance(puzzles, str | Path | bytes | Puzzle | Reading) else puzzles
    if not isinstance(sources, Iterable):
        raise InputError(f"can't print a {type(puzzles).__name__}; give a list of puzzles or files")
    cautions: list[str] = []
    found: list[Puzzle | Made] = []
    for source in sources:
        found += [source] if isinstance(source, Made) else _puzzles_in(source, cautions)
    if cautions and not found:
        raise InputError(cautions[0])
    written = booklet_pdf(found, plan, timeout)
    write_whole(path, written.data)
    warn([*cautions, *written.warnings])


def read_page(source: Path | bytes, options: Options, every: bool) -> list[Reading]:
    """The puzzles on ``options.page``, in reading order. Of a PDF, the rest stays unread."""
    if not is_pdf(source):
        return in_reading_order(open_image(source, options, every=every))
    from nonoscan.api.parts import joined
    from nonoscan.api.titles import with_titles
    from nonoscan.vision.images.pdf import render_page

    page = options.page or 1
    whole = None if options.corners else joined(source, page)
    image = whole.pixels if whole else render_page(source, page)
    readings = open_image(image, options._replace(page=None), every=every)
    readings = [replace(reading, page=page) for reading in readings]
    return in_reading_order(
        whole.titled(readings) if whole else with_titles(readings, source, page)
    )


def in_reading_order(readings: Sequence[Reading]) -> list[Reading]:
    """Row by row. A row is the puzzle that ends highest, and all that start above its end."""

    def span(reading: Reading, axis: int) -> list[float]:
        return sorted(corner[axis] for corner in reading.geometry.corners)

    rest, ordered = list(readings), []
    while rest:
        foot = min(span(reading, 1)[-1] for reading in rest)
        row = [reading for reading in rest if span(reading, 1)[0] <= foot]
        ordered += sorted(row, key=lambda reading: span(reading, 0))
        rest = [reading for reading in rest if span(reading, 1)[0] > foot]
    return ordered


class Repeats:
    """Remembers where each puzzle was first met."""

    def __init__(self) -> None:
        self._places: dict[Hashable, str] = {}

    def notes(self, puzzle: Puzzle, place: str) -> tuple[str, ...]:
        """A sentence, if the clues were met before, whichever letters their colours had."""
        letters: dict[str, int] = {}
        clues = [
            clue and [(run.length, letters.setdefault(run.color, len(letters))) for run in clue]
            for clue in (*puzzle.rows, *puzzle.columns)
        ]
        key = puzzle.width, hash(str(clues))
        if key in self._places:
            return (f"this is the same puzzle as {self._places[key]}",)
        self._places[key] = place
        return ()


def _files_of(book: AnyPath | bytes, extensions: frozenset[str]) -> Sequence[AnyPath | bytes]:
    with naming(name := name_of(book)):
        return files_in(name, extensions) if name and is_directory(name) else [book]


def _reopenable(file: AnyPath | bytes) -> Path | bytes:
    """A plain file's path, or else the content."""
    if (name := name_of(file)) and Path(name).is_file():
        return Path(name)
    if not isinstance(content := content_of(file), bytes):
        raise InputError("an array has no pages; give it to extract_all")
    return content


def _puzzles_in(source: PuzzleSource, cautions: list[str]) -> Iterator[Puzzle]:
    """Whatever can't be read, or is odd, is added to ``cautions``."""
    name = name_of(source)
    for file in _files_of(name, IMAGE_EXTENSIONS | PUZZLE_EXTENSIONS) if name else [source]:
        try:
            for opened in _opened(file):
                cautions += opened.cautions
                yield opened.puzzle
        except NonoscanError as error:
            if file == name or not may_be_anything(name_of(file)):
                cautions.append(str(error))


def _opened(source: PuzzleSource) -> Iterator[Opened]:
    if not isinstance(source, str | Path | bytes):
        yield open_puzzle(source, Options())
        return
    with naming(name := name_of(source)):
        data = _reopenable(source)
        book = measure(data, name=name)
    for page in range(1, book.length + 1) if book.kind == "pack" else [None]:
        yield open_puzzle(data, Options(page=page), name=name)
