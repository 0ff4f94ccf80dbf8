"""``nonoscan generate``: random puzzles with one solution."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from nonoscan import formats
from nonoscan.api.generating import generator_for, new_seed
from nonoscan.api.pages import Book
from nonoscan.api.storing import EVERY_FORMAT, as_text, export
from nonoscan.cli import values
from nonoscan.cli.batch import Result, run_each
from nonoscan.cli.console import say
from nonoscan.cli.inputs import Input
from nonoscan.cli.outputs import Target, add_output, target_of, warnings_of
from nonoscan.cli.sheets import add_sheet_options, with_booklet, with_sheet_options
from nonoscan.cli.verdicts import add_timeout
from nonoscan.maker.generating import LEVELS, PALETTE
from nonoscan.puzzle import Puzzle
from nonoscan.render.ascii import STYLES

EXAMPLES = """
nonoscan generate --size 15x15                          one puzzle, as .non
nonoscan generate --size 10x10 --difficulty hard --seed 7 -o sheet.pdf
nonoscan generate --size 25x25 --count 1000 -o levels.nonpack
nonoscan generate --size 20x15 --colors 3 --count 24 -o book.pdf --per-page auto --answers
"""

_NAME = "random"


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("puzzles")
    group.add_argument(
        "--size",
        type=values.side_or_size,
        default=(15, 15),
        metavar="WxH",
        help="cells across and down, or N for a square (default: 15x15)",
    )
    group.add_argument(
        "--count", type=values.count, default=1, metavar="N", help="how many (default: 1)"
    )
    group.add_argument(
        "--difficulty", choices=LEVELS, help="the level of each (default: any that needs no guess)"
    )
    group.add_argument(
        "--colors", type=values.count, metavar="N", help=f"how many colours, up to {len(PALETTE)}"
    )
    group.add_argument(
        "--seed", type=int, metavar="N", help="the same seed gives the same puzzles again"
    )
    add_timeout(parser, "seconds for making each puzzle")
    add_output(parser, EVERY_FORMAT, default="non")
    add_sheet_options(parser)


def run(args: Namespace) -> int:
    seed = new_seed() if args.seed is None else args.seed
    generator = generator_for(args.size, args.count, args.difficulty, args.colors, seed)
    target, inputs = target_of(args, several=args.count > 1), _numbered(args.count)
    target = with_booklet(target, inputs, args)
    # If the first can't be made, neither can the rest, and once is enough to say so.
    puzzles = chain([generator.puzzle(args.timeout)], map(generator.puzzle, repeat(args.timeout)))
    as_one_set = (
        target.format == "xml" and bool(inputs[1:] and target.path) and not target.is_folder
    )
    job = partial(_next, puzzles, args, target, seed)
    code = run_each(job, inputs, target, as_one_set=as_one_set)
    if args.seed is None:
        say(f"--seed {seed} gives the same again")
    return code


def _numbered(count: int) -> list[Input]:
    """The puzzles are delivered and named as those of a pack would be."""
    alone = Input(_NAME, "capture", stem=_NAME)
    if count == 1:
        return [alone]
    book = Book("pack", count)
    pages = (alone._replace(alone=False, page=page, book=book) for page in range(1, count + 1))
    return [each._replace(stem=each.usual_stem) for each in pages]


def _next(
    puzzles: Iterator[Puzzle], args: Namespace, target: Target, seed: int, _: Input
) -> Result:
    puzzle = next(puzzles)
    if target.booklet:
        from nonoscan.api.booklets import entry_for
        from nonoscan.render.sheet.entries import Entry

        level = args.difficulty
        entry = Entry(puzzle, level, puzzle.goal) if level else entry_for(puzzle, args.timeout)
        return Result(entry, status="made")
    solution = puzzle.goal if args.solution else None
    puzzle = with_sheet_options(puzzle, args)
    if target.format == "json":
        keys = {"difficulty": args.difficulty, "seed": seed}
        return Result(formats.to_json(puzzle) | keys, status="made")
    if target.format in STYLES:
        return Result(as_text(puzzle, target.format, target.terminal, solution), status="made")
    if not puzzle.colors and _has_no_place_for_the_goal(target.format):
        puzzle = replace(puzzle, goal=None)  # The clues hold it, so its loss is worth no warning.
    written = export(puzzle, target.format, solution=solution, paper=args.paper, cell=args.cell)
    return Result(written.data, warnings_of(written), status="made")


def _has_no_place_for_the_goal(format: str) -> bool:
    return format in formats.FORMATS and "goal" not in formats.FORMATS[format].holds
