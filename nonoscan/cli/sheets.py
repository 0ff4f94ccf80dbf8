"""The flags for a puzzle's credits and for its sheet or booklet."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from nonoscan.cli import values
from nonoscan.cli.inputs import Input, may_give_several
from nonoscan.cli.outputs import Target
from nonoscan.errors import InputError
from nonoscan.puzzle import Puzzle


def add_sheet_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sheet and credits")
    for credit in ("title", "author"):
        help = f"the {credit}, in the file and on the sheet; or the booklet's"
        group.add_argument(f"--{credit}", type=values.text, metavar="TEXT", help=help)
    group.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        default="a4",
        help="the sheet's size (default: a4)",
    )
    answer = group.add_mutually_exclusive_group()
    answer.add_argument("--solution", action="store_true", help="put the solution in")
    answer.add_argument("--no-goal", action="store_true", help="leave the answer out of the file")
    group = parser.add_argument_group("booklet (several puzzles, with -o FILE.pdf)")
    group.add_argument(
        "--per-page", type=values.count, metavar="N", help="puzzles on each page (default: 1)"
    )
    group.add_argument("--answers", action="store_true", help="print the pictures at the back")


def takes_whole_packs(target: Target) -> bool:
    """Whether there is room for every puzzle of a pack. Elsewhere its first is taken."""
    return target.is_folder or target.format == "pdf"


def with_booklet(target: Target, inputs: Sequence[Input], args: Namespace) -> Target:
    """The target, as a booklet if several puzzles go to one PDF or a booklet's flags were given."""
    is_asked_for = args.per_page is not None or args.answers
    if target.format != "pdf" or target.is_folder:
        if is_asked_for:
            raise InputError("--per-page and --answers are for a booklet; add -o FILE.pdf")
        return target
    if not (is_asked_for or inputs[1:] or may_give_several(args) or getattr(args, "all", False)):
        return target
    if args.solution:
        raise InputError("a booklet has its solutions at the back; use --answers, not --solution")
    from nonoscan.render.sheet import check_plan
    from nonoscan.render.sheet.booklet import Plan

    plan = Plan(args.title or "", args.author or "", args.per_page or 1, args.answers, args.paper)
    check_plan(plan)
    return target._replace(booklet=plan)


def with_sheet_options(puzzle: Puzzle, args: Namespace) -> Puzzle:
    """The puzzle with ``--title``, ``--author`` and ``--no-goal`` applied."""
    return replace(
        puzzle,
        title=puzzle.title if args.title is None else args.title,
        author=puzzle.author if args.author is None else args.author,
        goal=None if args.no_goal else puzzle.goal,
    )
