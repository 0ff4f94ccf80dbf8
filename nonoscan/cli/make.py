"""``nonoscan make``: a picture becomes a puzzle with one solution."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from nonoscan import formats
from nonoscan.api.making import make_from, open_picture
from nonoscan.api.records import cells_json
from nonoscan.api.storing import (
    EVERY_FORMAT,
    PICTURES,
    as_text,
    export,
    shows_only_the_picture,
)
from nonoscan.cli import values
from nonoscan.cli.batch import Result, run_each
from nonoscan.cli.inputs import Input, add_inputs, completes_files, inputs_of
from nonoscan.cli.outputs import Output, Target, add_output, target_of, warnings_of, write_file
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.sheets import add_sheet_options, with_sheet_options
from nonoscan.cli.verdicts import add_timeout
from nonoscan.errors import InputError
from nonoscan.maker.budget import Budget
from nonoscan.maker.making import MODES, Made
from nonoscan.maker.steering import LEVELS
from nonoscan.puzzle import Cell
from nonoscan.render.ascii import STYLES
from nonoscan.vision.pixelart.recipe import Recipe, Threshold

EXAMPLES = """
nonoscan make sprite.png                              black and white, as .non
nonoscan make sprite.png --colors 4 -o sheet.pdf      a colour sheet to print
nonoscan make photo.jpg --size 40x30 --preview p.png  see what became of it
nonoscan make drawing.txt --unique givens             leave the picture as it is
"""

_MOST_LISTED = 100


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(
        parser, capture=False, metavar="PICTURE", help="an image or a text picture; - reads stdin"
    )
    _add_picture_options(parser)
    group = parser.add_argument_group("one solution")
    group.add_argument(
        "--unique",
        choices=MODES,
        default="edit",
        help="change a few cells, reveal a few, or only report those in doubt (default: edit)",
    )
    group.add_argument("--difficulty", choices=LEVELS, help="the level to steer towards")
    completes_files(
        group.add_argument(
            "--preview", metavar="FILE", help="draw source, cells and edits side by side"
        )
    )
    add_timeout(parser, "seconds for making the puzzle")
    add_output(parser, EVERY_FORMAT, default="non")
    add_sheet_options(parser)


def _add_picture_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("picture")
    group.add_argument(
        "--size",
        type=values.size,
        metavar="WxH",
        help="in cells (default: a sprite's own, or about 30x30)",
    )
    group.add_argument(
        "--colors",
        type=values.count,
        metavar="N",
        help="keep up to N colours besides the background",
    )
    group.add_argument(
        "--threshold",
        type=_threshold,
        default="otsu",
        metavar="HOW",
        help="otsu (the default), sauvola, or fill what is darker than a grey from 0 to 255",
    )
    group.add_argument("--invert", action="store_true", help="swap filled and blank")
    group.add_argument("--no-trim", action="store_true", help="keep blank margins")
    pictures = [name for name, entry in formats.FORMATS.items() if entry.is_picture]
    group.add_argument(
        "--from",
        dest="from_format",
        choices=list(formats.FORMATS),
        metavar="FORMAT",
        help=f"a text picture's kind, where its content fits two: {', '.join(pictures)}",
    )
    group.add_argument("--page", type=values.count, metavar="N", help="the page of a PDF")


def _threshold(text: str) -> Threshold:
    if text.isdecimal():
        return int(text)
    if text == "otsu":
        return "otsu"
    if text == "sauvola":
        return "sauvola"
    raise ArgumentTypeError(f"{text!r} is not otsu, sauvola, or a grey from 0 to 255")


def run(args: Namespace) -> int:
    inputs, target = inputs_of(args), target_of(args)
    recipe = Recipe(args.size, args.colors, args.threshold, args.invert, not args.no_trim)
    if args.no_goal and shows_only_the_picture(target.format):
        raise InputError(f"{target.format} holds nothing but the answer; leave out --no-goal")
    if args.preview is not None:
        _preview_format(args.preview)
        if target.path and target.path.resolve() == Path(args.preview).resolve():
            raise InputError("--preview and -o name the same file; give each its own")
    return run_each(partial(_make, args, recipe, target), inputs, target)


def _preview_format(path: str) -> str:
    for name, extensions in PICTURES.items():
        if Path(path).suffix.lower() in extensions:
            return name
    raise InputError("a preview is an image; end its name with .png, .jpg or .webp")


def _make(args: Namespace, recipe: Recipe, target: Target, source: Input) -> Result:
    picture = open_picture(source.read(), name=source.name, format=args.from_format, page=args.page)
    with ProgressBar("making the puzzle") as bar:
        made = make_from(
            picture, recipe, args.unique, args.difficulty, Budget(args.timeout, bar.update)
        )
    if args.preview is not None:
        from nonoscan.render.preview import draw_preview

        write_file(
            args.preview, draw_preview(picture, made, _preview_format(args.preview)), [source]
        )
    output, warnings = _output(made, target, args)
    return Result(output, [*_summary(made), *made.notes, *warnings])


def _output(made: Made, target: Target, args: Namespace) -> tuple[Output, list[str]]:
    puzzle = with_sheet_options(made.puzzle, args)
    solution = made.grid if args.solution else None
    if target.format == "json":
        return formats.to_json(puzzle) | {
            "grid": puzzle.goal,
            "edits": cells_json(made.edits),
            "doubts": cells_json(made.doubts),
            "difficulty": made.difficulty,
        }, []
    if target.format in STYLES:
        return as_text(puzzle, target.format, target.terminal, solution), []
    written = export(puzzle, target.format, solution=solution, paper=args.paper)
    return written.data, warnings_of(written)


def _summary(made: Made) -> list[str]:
    size = f"{made.puzzle.width}x{made.puzzle.height}"
    if made.doubts:
        verdict = (
            "several solutions" if made.difficulty == "ambiguous" else "not proved unique in time"
        )
        return [
            f"{size}, {verdict}; --unique edit or givens would mend that",
            _listed(made.doubts, "in doubt"),
        ]
    lines = [f"{size}, one solution, difficulty {made.difficulty}"]
    return lines + [
        _listed(cells, what)
        for cells, what in ((made.edits, "edited"), (made.givens, "given"))
        if cells
    ]


def _listed(cells: Sequence[Cell], what: str) -> str:
    places = " ".join(f"({row + 1},{column + 1})" for row, column in cells[:_MOST_LISTED])
    more = " and more; --preview shows all" if len(cells) > _MOST_LISTED else ""
    return f"{len(cells)} cell{'s' * (len(cells) != 1)} {what} (row,column): {places}{more}"
