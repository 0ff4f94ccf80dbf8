"""The flags for a puzzle's credits and for its sheet or booklet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from nonoscan.api.storing import shows_only_the_picture
from nonoscan.cli import values
from nonoscan.cli.inputs import Input, may_give_several
from nonoscan.cli.outputs import Target
from nonoscan.errors import InputError
from nonoscan.puzzle import Puzzle

_PAPER, _CELL = "a4", "4mm"
_BOOKLET_FLAGS = ("per_page", "answers", "front", "sort", "gutter")


def add_sheet_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sheet and credits")
    for credit in ("title", "author"):
        help = f"the {credit}, in the file and on the sheet; or the booklet's"
        group.add_argument(f"--{credit}", type=values.text, metavar="TEXT", help=help)
    group.add_argument(
        "--paper",
        default=_PAPER,
        metavar="SIZE",
        help="a3, a4 (the default), a5, letter, legal, or as in 6x9in and 148x210mm",
    )
    group.add_argument(
        "--cell", default=_CELL, metavar="LENGTH", help="the smallest cell to print (default: 4mm)"
    )
    answer = group.add_mutually_exclusive_group()
    answer.add_argument("--solution", action="store_true", help="put the solution in")
    answer.add_argument("--no-goal", action="store_true", help="leave the answer out of the file")
    group = parser.add_argument_group("booklet (several puzzles, with -o FILE.pdf)")
    group.add_argument(
        "--per-page",
        type=_per_page,
        metavar="N|auto",
        help="puzzles on each page, or as many as fit (default: 1)",
    )
    group.add_argument(
        "--answers", action="store_true", help="print the pictures, with their titles, at the back"
    )
    group.add_argument(
        "--front", action="store_true", help="add pages for the title, the credits and the rules"
    )
    group.add_argument("--sort", choices=["grade"], help="make sections from easy to hard")
    group.add_argument("--gutter", metavar="LENGTH", help="more margin at the binding, as in 10mm")


def _per_page(text: str) -> int | str:
    return "auto" if text.lower() == "auto" else values.count(text)


def takes_whole_packs(target: Target) -> bool:
    """Whether there is room for every puzzle of a pack. Elsewhere its first is taken."""
    return target.is_folder or target.format == "pdf"


def with_booklet(target: Target, inputs: Sequence[Input], args: Namespace) -> Target:
    """The target, as a booklet if several puzzles go to one PDF or a booklet's flags were given."""
    if args.no_goal and shows_only_the_picture(target.format):
        raise InputError(f"{target.format} holds nothing but the answer; leave out --no-goal")
    asked = [name for name in _BOOKLET_FLAGS if getattr(args, name)]
    is_one_pdf = target.format == "pdf" and not target.is_folder
    if asked and not is_one_pdf:
        raise InputError(f"--{asked[0].replace('_', '-')} is for a booklet; add -o FILE.pdf")
    if not is_one_pdf and (args.paper, args.cell) == (_PAPER, _CELL):
        return target
    from nonoscan.render.sheet.plan import Plan

    plan = Plan(
        args.title or "",
        args.author or "",
        paper=args.paper,
        cell=args.cell,
        **{name: getattr(args, name) for name in asked},
    )
    is_several = inputs[1:] or may_give_several(args) or getattr(args, "all", False)
    if not (is_one_pdf and (asked or is_several)):
        return target
    if args.solution:
        raise InputError("a booklet has its solutions at the back; use --answers, not --solution")
    return target._replace(booklet=plan)


def with_sheet_options(puzzle: Puzzle, args: Namespace) -> Puzzle:
    """The puzzle with ``--title``, ``--author`` and ``--no-goal`` applied."""
    return replace(
        puzzle,
        title=puzzle.title if args.title is None else args.title,
        author=puzzle.author if args.author is None else args.author,
        goal=None if args.no_goal else puzzle.goal,
    )
