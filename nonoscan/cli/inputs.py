"""The flags that say what to read and how, and the inputs that they name."""

import re
import sys
from argparse import Action, ArgumentParser, Namespace
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from nonoscan import formats
from nonoscan.api.options import Content, Options
from nonoscan.api.sources import Opened, content_of, open_puzzle
from nonoscan.cli import values
from nonoscan.errors import InputError
from nonoscan.files import read_stream

WHOLE_SCREEN = ()


class Input(NamedTuple):
    """Something to read. It holds no content, so that a worker process can be sent it."""

    name: str
    kind: Literal["file", "stdin", "screen", "clipboard"] = "file"
    region: tuple[int, int, int, int] | None = None
    stem: str = ""
    """What to call an output that is named after this input. No other input has the same."""
    alone: bool = True
    """Whether the command has no other input."""

    @property
    def usual_stem(self) -> str:
        return Path(self.name).stem if self.kind == "file" else self.kind

    def own(self, options: Options) -> Options:
        """The options for this input: each of several gets its own folder of debug pictures."""
        if options.debug is None:
            return options
        folder = Path(options.debug, "" if self.alone else self.stem)
        file = Path(self.name).resolve()
        if file.parent == folder.resolve() and re.fullmatch(r"\d\d-.*\.png", file.name):
            raise InputError("--debug would overwrite this input; choose another folder")
        return options._replace(debug=folder)

    def read(self) -> Content:
        if self.kind == "file":
            return content_of(self.name)
        if self.kind == "stdin":
            return content_of(read_stream(sys.stdin.buffer) if sys.stdin else b"")
        from nonoscan.live import capture

        return capture.screen(self.region) if self.kind == "screen" else capture.clipboard()

    def open(self, options: Options) -> Opened:
        """The puzzle in this input, whether that is an image or a puzzle file."""
        return open_puzzle(self.read(), self.own(options), name=self.name)


def named_input(name: str) -> Input:
    """A file, or stdin for ``-``."""
    return Input(name, "stdin" if name == "-" else "file")


def unused_name(stem: str, taken: set[str]) -> str:
    """Take the first free one of ``stem-2``, ``stem-3``… Some file systems ignore letter case."""
    name = next(name for n in count(2) if (name := f"{stem}-{n}").casefold() not in taken)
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
    capture: bool = True,
    metavar: str = "INPUT",
    help: str = "an image, a PDF or a puzzle file; - reads stdin",
) -> None:
    """The positional inputs, and ``--screen`` and ``--clipboard``, which stand in for them."""
    nargs = "*" if many else "?"
    completes_files(parser.add_argument("inputs", nargs=nargs, metavar=metavar, help=help))
    parser.set_defaults(screen=None, clipboard=False)
    if capture:
        parser.add_argument(
            "--screen",
            nargs="?",
            const=WHOLE_SCREEN,
            type=values.region,
            metavar="X,Y,W,H",
            help="read what is on the screen, or in this region of it",
        )
        parser.add_argument("--clipboard", action="store_true", help="read the copied image")


def inputs_of(args: Namespace) -> list[Input]:
    """What ``add_inputs`` was given: at least one input, and just one unless ``many``."""
    names = [args.inputs] if isinstance(args.inputs, str) else args.inputs or []
    inputs = [named_input(name) for name in names]
    captures = [Input("clipboard", "clipboard")] if args.clipboard else []
    if args.screen is not None:
        captures.append(Input("screen", "screen", args.screen or None))
    if captures and len(inputs + captures) > 1:
        raise InputError("--screen and --clipboard stand in for the input; give just one of them")
    if names.count("-") > 1:
        raise InputError("stdin can be read only once; give - once")
    if not inputs and not captures:
        raise InputError("nothing to read; name a file, or give - for stdin")
    if getattr(args, "fixes", None) and (len(inputs) > 1 or getattr(args, "all", False)):
        raise InputError("--fix corrects one puzzle; give one image or page, and leave out --all")
    return _with_stems(inputs + captures)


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
    group.add_argument(
        "--page",
        type=values.count,
        metavar="N",
        help="the page of a PDF, or the puzzle in a file that holds several",
    )
    group.add_argument(
        "--fix",
        dest="fixes",
        action="append",
        type=values.text,
        metavar="LINE",
        help='take a misread line as typed, such as "row 13: 11"; may be repeated',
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
        args.page,
        args.size,
        args.corners,
        args.ocr,
        args.debug,
        args.givens,
        fixes=tuple(args.fixes or ()),
    )
