"""The flags for a puzzle's credits and for its sheet."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from nonoscan.cli import values
from nonoscan.puzzle import Puzzle


def add_sheet_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("sheet and credits")
    for credit in ("title", "author"):
        help = f"the {credit}, in the file and on the sheet"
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


def with_sheet_options(puzzle: Puzzle, args: Namespace) -> Puzzle:
    """The puzzle with ``--title``, ``--author`` and ``--no-goal`` applied."""
    return replace(
        puzzle,
        title=puzzle.title if args.title is None else args.title,
        author=puzzle.author if args.author is None else args.author,
        goal=None if args.no_goal else puzzle.goal,
    )
