"""From the words typed to a command and its arguments."""

import argparse
import re
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from types import ModuleType
from typing import Any, NoReturn

import nonoscan
from nonoscan.cli.console import write_stdout
from nonoscan.errors import InputError

COMMANDS = {
    "extract": "read the clues from a screenshot, photo or PDF",
    "solve": "solve a puzzle from an image or a puzzle file",
    "hint": "show a mistake, or else the next step",
    "make": "turn a picture into a puzzle with one solution",
    "generate": "make random puzzles with one solution",
    "convert": "change a puzzle's format, or draw a sheet to print",
    "score": "replay and score a play log",
    "library": "add to, list and export the puzzles that the page keeps",
    "serve": "open a page to read, correct, play and draw puzzles",
}

EXAMPLES = """\
nonoscan extract screenshot.png             the clues, as .non
nonoscan solve photo.jpg -o solved.png      the solution, drawn on the photo
nonoscan hint half-done.png                 the next step
nonoscan make sprite.png -o sheet.pdf       a new puzzle to print
nonoscan COMMAND --help                     a command's options"""

EXIT_CODES = """\
exit codes:
  0 done   1 no solution   2 bad usage, input or output   3 doubtful reading
  4 no puzzle in the image   5 time limit reached"""


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # argparse makes a formatter for each argument, and would load shutil for the width.
        super().__init__(prog, max_help_position=26, width=100)


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(prog, formatter_class=_Formatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see '{self.prog} --help'")

    def print_help(self, file: object = None) -> None:
        write_stdout(self.format_help())


class _Version(argparse.Action):
    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        from nonoscan.solver import CORE

        write_stdout(f"nonoscan {nonoscan.__version__} (solver core: {CORE})\n")
        raise SystemExit


class _Completion(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, shell: Any, flag: Any = None) -> NoReturn:
        import shtab

        write_stdout(shtab.complete(_top_parser(complete=True), shell))
        raise SystemExit


def parse(arguments: Sequence[str]) -> tuple[ModuleType, argparse.Namespace]:
    """The module of the command that was typed, and its arguments."""
    if not arguments or arguments[0] not in COMMANDS:
        parser = _top_parser()
        if not arguments:
            parser.print_help()
        parser.parse_args(arguments)
        parser.error("name a command first")
    name, *rest = arguments
    parser = _Parser(f"nonoscan {name}")
    command = _describe(parser, name)
    if actions := parser.get_default("actions"):
        # The intermixed parser takes no subcommands, so the action's own parser gets the rest.
        words = enumerate(pairwise(["", *rest]))
        named = (at for at, (last, word) in words if word in actions and last != "--library")
        if (at := next(named, None)) is None:
            return command, parser.parse_args(rest)
        parser = actions[rest.pop(at)]
    rest = _join_numbers(rest)
    # The intermixed parser lets flags stand between inputs, but it mistakes what follows "--".
    return command, parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)


def _top_parser(*, complete: bool = False) -> argparse.ArgumentParser:
    parser = _Parser(
        "nonoscan",
        description="Read nonograms from screenshots and photos, solve them, and make new ones.",
        epilog=_epilog(EXAMPLES),
    )
    _add_version(parser)
    parser.add_argument(
        "--completion",
        action=_Completion,
        choices=("bash", "zsh", "tcsh"),
        help="print a script that completes commands and flags in this shell",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if complete:
            _describe(command, name)
    return parser


def _describe(parser: argparse.ArgumentParser, name: str) -> ModuleType:
    command = import_module(f"nonoscan.cli.{name}")
    parser.description = COMMANDS[name][0].upper() + COMMANDS[name][1:] + "."
    parser.epilog = _epilog(getattr(command, "EXAMPLES", ""))
    _add_version(parser)
    command.add_arguments(parser)
    return command


def _add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--version", action=_Version, nargs=0, help="show the version and the solver core in use"
    )


def _epilog(examples: str) -> str:
    lines = "".join(f"  {line.strip()}\n" for line in examples.strip().splitlines())
    return f"examples:\n{lines}\n{EXIT_CODES}"


def _join_numbers(words: list[str]) -> list[str]:
    """Let ``--corners`` take its numbers as several words, without swallowing the input's name.

    argparse would take ``--screen``'s region on a monitor to the left, ``-1920,0,...``, for a flag.
    """
    joined: list[str] = []
    for word in words:
        if joined and joined[-1].startswith("--corners") and re.fullmatch(r"-?\d[-\d.,; ]*", word):
            joined[-1] += (" " if "=" in joined[-1] else "=") + word
        elif joined[-1:] == ["--screen"] and re.match(r"-\d", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
