"""``--join``: several pictures as one input."""

from argparse import ArgumentParser, Namespace

from nonoscan.api.joined import check_count
from nonoscan.api.pages import IMAGE_EXTENSIONS, Pages
from nonoscan.cli.inputs import Input, inputs_of
from nonoscan.errors import InputError


def add_join(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--join",
        action="store_true",
        help="read overlapping pictures, in any order, as parts of one puzzle",
    )


def joined_input(args: Namespace) -> list[Input]:
    """In place of ``inputs_of``. A PDF gives all its pages, unless ``--page`` chooses."""
    if getattr(args, "all", False):
        raise InputError("--join reads one puzzle; leave out --all")
    if args.corners:
        raise InputError("--corners belong to one picture; leave them out with --join")
    several = {"takes_many": True, "fixes": None, "page": args.page or Pages()}
    if args.clipboard or args.screen is not None or args.adb is not None:
        raise InputError("--join needs several pictures; save each one, and name the files")
    parts = inputs_of(Namespace(**vars(args) | several), extensions=IMAGE_EXTENSIONS)
    if not any(part.refusal for part in parts):
        check_count(len(parts))
    return [Input("joined", "joined", stem="joined", parts=tuple(parts))]
