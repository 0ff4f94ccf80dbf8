"""``nonoscan extract``: an image's clues."""

from argparse import ArgumentParser, Namespace
from functools import partial

from nonoscan import formats
from nonoscan.api.pages import IMAGE_EXTENSIONS
from nonoscan.api.records import reading_keys
from nonoscan.api.sources import Opened
from nonoscan.api.storing import EVERY_FORMAT, export, shows_only_the_picture
from nonoscan.cli.batch import Result, add_jobs, run_each
from nonoscan.cli.inputs import Input, add_inputs, add_reading_options, inputs_of, options_of
from nonoscan.cli.joining import add_join, joined_input
from nonoscan.cli.outputs import Output, Target, add_output, target_of, warnings_of
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.readings import exit_code_of, givens_advice, messages_of
from nonoscan.cli.verdicts import add_timeout
from nonoscan.render.ascii import draw_text
from nonoscan.vision.reader.records import Reading

EXAMPLES = """
nonoscan extract screenshot.png                    the clues, as .non
nonoscan extract photo.jpg -o read.png             what was read, drawn on the photo
nonoscan extract book.pdf --page 12 --all          every puzzle on that page
nonoscan extract book.pdf --page all --all -o out  a whole book, named by page
nonoscan extract *.jpg -o puzzles/                 many files, on all cores
nonoscan extract --join top.png bottom.png         one puzzle from several pictures
nonoscan extract hard.jpg --size 20x15 --corners 310,240 1180,255 1170,905 300,890
"""


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, many=True, metavar="IMAGE", help="an image or a PDF; - reads stdin")
    parser.add_argument(
        "--all", action="store_true", help="give every puzzle on the page, not just the largest"
    )
    add_timeout(parser, "seconds for each picture")
    add_join(parser)
    add_jobs(parser)
    known = {name: ends for name, ends in EVERY_FORMAT.items() if not shows_only_the_picture(name)}
    add_output(parser, known, default="non")
    add_reading_options(parser, files=False)


def run(args: Namespace) -> int:
    inputs = joined_input(args) if args.join else inputs_of(args, extensions=IMAGE_EXTENSIONS)
    target = target_of(args)
    return run_each(partial(_extract, args, target), inputs, target, jobs=args.jobs)


def _extract(args: Namespace, target: Target, source: Input) -> list[Result]:
    with ProgressBar("reading", enabled=source.alone):
        readings = source.readings(options_of(args)._replace(timeout=args.timeout), every=args.all)
    return [_result(reading, target) for reading in readings]


def _result(reading: Reading, target: Target) -> Result:
    puzzle = reading.puzzle
    opened = Opened(puzzle, reading)
    messages = messages_of(opened)
    if len(reading._evidence.solutions) > 1 and not puzzle.givens and not exit_code_of(opened):
        messages += ["the puzzle has several solutions", *givens_advice(reading)]
    output: Output
    if target.format == "json":
        output = formats.to_json(puzzle) | reading_keys(reading)
    elif target.format == "grid":
        output = draw_text(puzzle, reading.marks, "grid", target.terminal)
    else:
        written = export(reading, target.format)
        output = written.data
        messages += warnings_of(written)
    return Result(output, messages, exit_code_of(opened), reading.status, puzzle)
