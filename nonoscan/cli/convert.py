"""``nonoscan convert``: puzzles in another format, or as a sheet or booklet to print."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial

from nonoscan import formats
from nonoscan.api.sources import Opened
from nonoscan.api.storing import EVERY_FORMAT, as_text, export, shows_only_the_picture
from nonoscan.cli.batch import FAILED, Result, add_jobs, run_each
from nonoscan.cli.failures import DOUBTFUL
from nonoscan.cli.inputs import (
    Input,
    add_inputs,
    add_reading_options,
    inputs_of,
    may_give_several,
    options_of,
)
from nonoscan.cli.outputs import Output, Target, add_output, target_of, warnings_of
from nonoscan.cli.readings import exit_code_of, messages_of
from nonoscan.cli.sheets import (
    add_sheet_options,
    takes_whole_packs,
    with_booklet,
    with_sheet_options,
)
from nonoscan.cli.verdicts import add_timeout, exit_code_for, solve_with_progress, verdict_messages
from nonoscan.errors import NoSolutionError
from nonoscan.puzzle import Grid, Puzzle
from nonoscan.render.ascii import STYLES

EXAMPLES = """
nonoscan convert dancer.xml                        as .non
nonoscan convert heart.non --format puzzlink       as a puzz.link URL
nonoscan convert pack.nonpack --page 3 -o third.g  one puzzle of several
nonoscan convert puzzles/ -o all.xml               many, as one webpbn set
nonoscan convert heart.non -o sheet.pdf --title Heart --paper letter
nonoscan convert puzzles/ -o book.pdf --per-page 4 --answers
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, many=True, capture=False)
    parser.add_argument(
        "--all", action="store_true", help="take every puzzle in an image, not just the largest"
    )
    add_timeout(parser, "seconds for solving each puzzle, where the output needs that")
    add_jobs(parser)
    add_output(parser, EVERY_FORMAT, default="non")
    add_sheet_options(parser)
    add_reading_options(parser)


def run(args: Namespace) -> int:
    target = target_of(args)
    as_one_set = target.path is not None and (args.all or may_give_several(args))
    whole_packs = takes_whole_packs(target) or (as_one_set and target.format == "xml")
    inputs = inputs_of(args, whole_packs=whole_packs)
    return write_each(partial(_opened, args), inputs, target, args, as_one_set=as_one_set)


def write_each(
    puzzles_in: Callable[[Input], list[Opened]],
    inputs: Sequence[Input],
    target: Target,
    args: Namespace,
    *,
    as_one_set: bool,
    also_read: Sequence[Input] = (),
) -> int:
    """Write the puzzles of each input. ``as_one_set`` matters only for a file of webpbn XML."""
    target = with_booklet(target, inputs, args)
    return run_each(
        partial(_convert, puzzles_in, args, target),
        inputs,
        target,
        jobs=args.jobs,
        also_read=also_read,
        as_one_set=as_one_set and target.format == "xml" and not target.is_folder,
    )


def _opened(args: Namespace, source: Input) -> list[Opened]:
    options = options_of(args)
    return source.open_every(options) if args.all else [source.open(options)]


def _convert(
    puzzles_in: Callable[[Input], list[Opened]], args: Namespace, target: Target, source: Input
) -> list[Result]:
    results = []
    for opened in puzzles_in(source):
        result = _entry(opened, args) if target.booklet else _written(opened, args, target, source)
        if exit_code_of(opened):
            result = result._replace(status="doubtful")
        results.append(result._replace(puzzle=opened.puzzle))
    return results


def _entry(opened: Opened, args: Namespace) -> Result:
    from nonoscan.api.booklets import entry_for

    messages, code = messages_of(opened), exit_code_of(opened)
    try:
        return Result(entry_for(opened.puzzle, args.timeout), messages, code)
    except NoSolutionError as error:
        code = DOUBTFUL if opened.reading else error.exit_code
        return Result(None, [*messages, str(error)], code, FAILED)


def _written(opened: Opened, args: Namespace, target: Target, source: Input) -> Result:
    puzzle = with_sheet_options(opened.puzzle, args)
    messages = messages_of(opened)
    solution = None
    if args.solution or shows_only_the_picture(target.format):
        solution = puzzle.goal
        if solution is None:
            outcome = solve_with_progress(puzzle, source, args.timeout)
            messages += verdict_messages(outcome)
            if not outcome.solutions:
                return Result(None, messages, exit_code_for(opened, outcome), FAILED)
            solution = outcome.solutions[0]
    output, warnings = _output(puzzle, solution, target, args)
    return Result(output, messages + warnings, exit_code_of(opened))


def _output(
    puzzle: Puzzle, solution: Grid | None, target: Target, args: Namespace
) -> tuple[Output, list[str]]:
    if target.format == "json":
        return formats.to_json(puzzle) | ({"goal": solution} if solution else {}), []
    if target.format in STYLES:
        return as_text(puzzle, target.format, target.terminal, solution), []
    written = export(
        puzzle,
        target.format,
        solution=solution,
        paper=args.paper,
        cell=args.cell,
        timeout=args.timeout,
    )
    return written.data, warnings_of(written)
