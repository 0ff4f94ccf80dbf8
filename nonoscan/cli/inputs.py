"""The flags that say what to read and how, and the inputs that they name."""

import os
import re
import sys
from argparse import Action, ArgumentParser, Namespace, _ActionsContainer
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from nonoscan import formats
from nonoscan.api.options import Content, Options, Part, Parts
from nonoscan.api.pages import (
    IMAGE_EXTENSIONS,
    PUZZLE_EXTENSIONS,
    Book,
    Pages,
    files_in,
    head_of,
    in_natural_order,
    measure,
)
from nonoscan.api.sources import Opened, content_of, is_image, naming, open_image, open_puzzle
from nonoscan.cli import values
from nonoscan.cli.devices import Capture, add_captures, capture_of
from nonoscan.errors import InputError
from nonoscan.files import is_directory, read_stream
from nonoscan.vision.reader.records import Reading


class Input(NamedTuple):
    """Something to read: a file, or one page of it. A worker process can be sent it."""

    name: str
    kind: Literal["file", "stdin", "capture", "joined", "kept"] = "file"
    capture: Capture | None = None
    stem: str = ""
    """What to call an output that is named after this input. No other input has the same."""
    alone: bool = True
    """Whether the command has no other input."""
    page: int | None = None
    book: Book | None = None
    """The file, where this is one of its pages among others."""
    in_folder: bool = False
    held: bytes | None = None
    """The content of a pipe that had to be read to count its pages."""
    refusal: str = ""
    """Why it can't be read, where that is known already."""
    parts: "tuple[Input, ...]" = ()
    """The pictures to join."""

    @property
    def label(self) -> str:
        """What messages call it."""
        return f"{self.name}, {self.book.unit} {self.page}" if self.book else self.name

    @property
    def usual_stem(self) -> str:
        stem = "stdin" if self.kind == "stdin" else Path(self.name).stem
        return stem + self.page_suffix

    @property
    def page_suffix(self) -> str:
        """Padded, so that the names of a book's files sort as its pages do."""
        if not self.book:
            return ""
        return f"-{'p' * (self.book.unit == 'page')}{self.page:0{len(str(self.book.length))}}"

    def own(self, options: Options) -> Options:
        """The options for this input: its page, and its own folder of debug pictures."""
        options = options._replace(page=self.page or options.page)
        if options.debug is None:
            return options
        folder = Path(options.debug, "" if self.alone else self.stem)
        file = Path(self.name).resolve()
        if file.parent == folder.resolve() and re.fullmatch(r"\d\d-.*\.png", file.name):
            raise InputError("--debug would overwrite this input; choose another folder")
        return options._replace(debug=folder)

    def read(self) -> Content:
        if self.refusal:
            raise InputError(self.refusal)
        if self.capture:
            return self.capture.content()
        if self.held is not None:
            return self.held
        if self.kind == "stdin":
            return content_of(read_stream(sys.stdin.buffer) if sys.stdin else b"")
        return content_of(self.name)

    def open(self, options: Options) -> Opened:
        """The puzzle in this input, whether that is an image or a puzzle file."""
        if self.capture:
            return self.capture.open(self.own(options))
        if self.parts or (self.book and self.book.kind != "pack"):
            reading = self.readings(options)[0]
            return Opened(reading.puzzle, reading)
        return open_puzzle(self.read(), self.own(options), name=self.name)

    def readings(self, options: Options, *, every: bool = False) -> list[Reading]:
        """The largest puzzle in this image, or ``every`` one."""
        if self.capture:
            return self.capture.readings(self.own(options), every=every)
        if self.parts:
            return open_image(Parts(tuple(map(_part, self.parts))), self.own(options))
        if not (self.book or every):
            return open_image(self.read(), self.own(options))
        from nonoscan.api.books import in_reading_order, read_page

        if not self.book:
            return in_reading_order(open_image(self.read(), self.own(options), every=True))
        return read_page(self.held or Path(self.name), self.own(options), every)

    def open_every(self, options: Options) -> list[Opened]:
        """Every puzzle in an image, or the one that a puzzle file gives."""
        source = self if self.capture else _reopenable(self)
        if not (self.capture or is_image(head_of(source.held or Path(source.name)))):
            return [source.open(options)]
        return [Opened(each.puzzle, each) for each in source.readings(options, every=True)]


def _part(source: Input) -> Part:
    with naming(source.name):
        return Part(source.read(), source.label, source.page)


def named_input(name: str) -> Input:
    """A file, or stdin for ``-``."""
    return Input(name, "stdin" if name == "-" else "file")


def unused_name(stem: str, taken: set[str], first: int = 2) -> str:
    """Take the first free one of ``stem-2``, ``stem-3``… Some file systems ignore letter case."""
    name = next(name for n in count(first) if (name := f"{stem}-{n}").casefold() not in taken)
    taken.add(name.casefold())
    return name


def _with_stems(inputs: list[Input]) -> list[Input]:
    taken = {each.usual_stem.casefold() for each in inputs}
    unclaimed, named = set(taken), []
    for each in inputs:
        stem = each.usual_stem
        own = stem if stem.casefold() in unclaimed else unused_name(stem, taken)
        unclaimed.discard(stem.casefold())
        named.append(each._replace(stem=own, alone=len(inputs) == 1))
    return named


def completes_files(action: Action) -> None:
    """Tell shtab that this argument is a file name, without the cost of loading shtab."""
    vars(action)["complete"] = {"bash": "_shtab_compgen_files", "zsh": "_files", "tcsh": "f"}


def add_inputs(
    parser: ArgumentParser,
    *,
    many: bool = False,
    joins: bool = False,
    capture: bool = True,
    metavar: str = "INPUT",
    help: str = "an image, a PDF or a puzzle file; - reads stdin",
) -> None:
    """The positional inputs, and ``--screen`` and ``--clipboard``, which stand in for them."""
    nargs = "*" if many or joins else "?"
    help = help.replace("; - reads", ", or a folder of them; - reads") if many else help
    completes_files(parser.add_argument("inputs", nargs=nargs, metavar=metavar, help=help))
    parser.set_defaults(takes_many=many)
    if capture:
        add_captures(parser)


def add_page(parser: ArgumentParser, group: _ActionsContainer) -> None:
    """``--page``, which takes ranges if ``add_inputs`` took many inputs."""
    help = "the page of a PDF, or the puzzle in a file that holds several"
    if parser.get_default("takes_many"):
        help += "; also ranges such as 3-9,12, or all"
        group.add_argument("--page", type=values.pages, metavar="N", help=help)
    else:
        group.add_argument("--page", type=values.count, metavar="N", help=help)


def inputs_of(
    args: Namespace,
    *,
    extensions: Collection[str] = IMAGE_EXTENSIONS | PUZZLE_EXTENSIONS,
    whole_packs: bool = False,
) -> list[Input]:
    """What ``add_inputs`` was given: at least one input, and just one unless ``many``.

    A folder gives its files that have these ``extensions``, and a range of pages gives each page.
    With ``whole_packs``, a file of several puzzles gives them all unless ``--page`` chooses.
    """
    names = [each for name in _typed_names(args) for each in _matching(name)]
    if getattr(args, "all", False) and (args.size or args.corners):
        raise InputError("--size and --corners describe one puzzle; leave out --all")
    if names.count("-") > 1:
        raise InputError("stdin can be read only once; give - once")
    if capture := capture_of(args, named=bool(names)):
        if isinstance(args.page, Pages):
            raise InputError(f"the {capture.name} has no pages to go through; leave out --page")
        return _with_stems([Input(capture.name, "capture", capture)])
    if not names:
        raise InputError("nothing to read; name a file, or give - for stdin")
    if not args.takes_many:
        if _typed_names(args)[1:]:
            raise InputError("there are several inputs; name one, or add --join for its parts")
        if names[1:]:
            raise InputError(f"{_typed_names(args)[0]} matches {len(names)} files; name just one")
        extensions = ()
    files = [file for name in names for file in _files(name, extensions)]
    inputs = [page for file in files for page in _pages(file, args, whole_packs, len(files) == 1)]
    if getattr(args, "fixes", None) and (len(inputs) > 1 or getattr(args, "all", False)):
        raise InputError("--fix corrects one puzzle; give one image or page, and leave out --all")
    return _with_stems(inputs)


def may_give_several(args: Namespace) -> bool:
    """Whether the arguments ask for many results, however many there turn out to be."""
    names = [each for name in _typed_names(args) for each in _matching(name)]
    is_book = isinstance(getattr(args, "page", None), Pages) or getattr(args, "tiles", None)
    return len(names) > 1 or bool(is_book) or any(map(is_directory, names))


def _typed_names(args: Namespace) -> list[str]:
    typed = getattr(args, "inputs", None)
    return [typed] if isinstance(typed, str) else typed or []


def _matching(name: str) -> list[str]:
    """The shells of Windows leave ``*.png`` to the program. To them, brackets are just letters."""
    if not re.search("[*?]", name) or os.path.lexists(name):
        return [name]
    from glob import glob

    return in_natural_order(glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207


def _files(name: str, extensions: Collection[str]) -> list[Input]:
    if name == "-" or not extensions or not is_directory(name):
        return [named_input(name)]
    try:
        return [Input(file, in_folder=True) for file in files_in(name, extensions)]
    except InputError as error:
        return [Input(name, refusal=str(error))]


def _pages(file: Input, args: Namespace, whole_packs: bool, is_only: bool) -> Iterator[Input]:
    is_range = isinstance(args.page, Pages)
    if not is_range and (args.page or not whole_packs):
        yield file._replace(page=args.page)
        return
    try:
        file = _reopenable(file)
        source = file.held or Path(file.name)
        if not is_range and is_image(head_of(source)):
            yield file
            return
        book = measure(source, name=file.name, format=args.from_format)
        numbers = (args.page or Pages()).within(book, strict=is_only)
    except InputError as error:
        yield file._replace(refusal=str(error))
        return
    if book.length == 1:
        yield file
    else:
        yield from (file._replace(page=number, book=book) for number in numbers)


def _reopenable(file: Input) -> Input:
    """The input with its content, unless it is a plain file."""
    if file.kind == "file" and os.path.isfile(file.name):  # noqa: PTH113 (it never raises)
        return file
    content = file.read()
    assert isinstance(content, bytes)
    return file._replace(held=content)


def add_reading_options(parser: ArgumentParser, *, files: bool = True) -> None:
    """The flags behind ``options_of``. Without ``files``, only those that apply to images."""
    group = parser.add_argument_group("reading")
    parser.set_defaults(from_format=None)
    if files:
        group.add_argument(
            "--from",
            dest="from_format",
            choices=list(formats.FORMATS),
            metavar="FORMAT",
            help="a puzzle file's format, where its content fits two: %(choices)s",
        )
    add_page(parser, group)
    group.add_argument(
        "--fix",
        dest="fixes",
        action="append",
        type=values.text,
        metavar="LINE",
        help='take a misread line as typed, such as "row 13: 11 ?"; may be repeated',
    )
    group.add_argument(
        "--givens", action="store_true", help="take the image's marks as part of the puzzle"
    )
    group.add_argument(
        "--size", type=values.size, metavar="WxH", help="the field's size, if it isn't found"
    )
    group.add_argument(
        "--corners",
        type=values.corners,
        metavar="X,Y X,Y X,Y X,Y",
        help="the field's corners in pixels, clockwise from its top left, if it isn't found",
    )
    group.add_argument(
        "--ocr",
        choices=("builtin", "tesseract"),
        default="builtin",
        help="what reads the digits (default: builtin)",
    )
    completes_files(
        group.add_argument("--debug", metavar="DIR", help="write a picture of each stage here")
    )


def options_of(args: Namespace) -> Options:
    return Options(
        args.from_format,
        args.page if isinstance(args.page, int) else None,
        args.size,
        args.corners,
        args.ocr,
        args.debug,
        args.givens,
        fixes=tuple(args.fixes or ()),
    )
