"""``nonoscan make``: pictures become puzzles with one solution."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from nonoscan import formats
from nonoscan.api.making import is_mosaic, make_from, make_mosaic
from nonoscan.api.pages import IMAGE_EXTENSIONS, PUZZLE_EXTENSIONS
from nonoscan.api.pictures import Picture, open_picture, tiles_of
from nonoscan.api.records import cells_json
from nonoscan.api.storing import (
    EVERY_FORMAT,
    PICTURES,
    as_text,
    export,
)
from nonoscan.cli import values
from nonoscan.cli.batch import FAILED, Result, add_jobs, run_each
from nonoscan.cli.inputs import Input, add_inputs, add_page, completes_files, inputs_of
from nonoscan.cli.outputs import Output, Protected, Target, add_output, target_of, warnings_of
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.sheets import (
    add_sheet_options,
    takes_whole_packs,
    with_booklet,
    with_sheet_options,
)
from nonoscan.cli.verdicts import add_timeout
from nonoscan.errors import InputError, TimeLimitError
from nonoscan.files import write_whole
from nonoscan.maker.budget import Budget
from nonoscan.maker.making import MODES, Made, check_choices
from nonoscan.maker.steering import LEVELS
from nonoscan.puzzle import Cell
from nonoscan.render.ascii import STYLES
from nonoscan.vision.pixelart import recipe as recipes
from nonoscan.vision.pixelart.recipe import Recipe, Sprite, Threshold

EXAMPLES = """
nonoscan make sprite.png                              black and white, as .non
nonoscan make sprite.png --colors 4 -o sheet.pdf      a colour sheet to print
nonoscan make photo.jpg --size 30 --preview p.png     see what became of it
nonoscan make drawing.txt --unique givens             leave the picture as it is
nonoscan make sprites/ -o book.pdf --per-page 4 --answers
nonoscan make sheet.png --tiles 16x16 -o puzzles/
nonoscan make photo.jpg --size 45x45 --tiles 15x15 -o mosaic.pdf --answers
"""

_EXTENSIONS = IMAGE_EXTENSIONS | PUZZLE_EXTENSIONS | {".svg", ".svgz"}
_MOST_LISTED = 100


def add_arguments(parser: ArgumentParser) -> None:
    help = "an image, an SVG or a text picture; - reads stdin"
    add_inputs(parser, many=True, capture=False, metavar="PICTURE", help=help)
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
            "--preview", metavar="FILE", help="draw source, styles and edits side by side"
        )
    )
    add_timeout(parser, "seconds for making each puzzle")
    add_jobs(parser)
    add_output(parser, EVERY_FORMAT, default="non")
    add_sheet_options(parser)


def _add_picture_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("picture")
    group.add_argument(
        "--size",
        type=values.side_or_size,
        metavar="N|WxH",
        help="N cells along the longer side, or stretched to exactly WxH "
        "(default: a sprite's own, or about 30x30)",
    )
    group.add_argument(
        "--fit", type=values.size, metavar="WxH", help="as large as fits this box, in proportion"
    )
    group.add_argument(
        "--crop", type=values.region, metavar="X,Y,W,H", help="use only this part, in pixels"
    )
    group.add_argument(
        "--tiles",
        type=values.size,
        metavar="WxH",
        help="a puzzle for each sprite of a sheet, by its size in art pixels; "
        "with a larger --size WxH, for each tile of a mosaic",
    )
    group.add_argument(
        "--style",
        choices=recipes.STYLES,
        help="how to draw in black and white (default: whichever makes the best puzzle)",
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
    group.add_argument(
        "--pad", type=values.count, metavar="N", help="add empty lines, up to a multiple of N"
    )
    pictures = [name for name, entry in formats.FORMATS.items() if entry.is_picture]
    group.add_argument(
        "--from",
        dest="from_format",
        choices=list(formats.FORMATS),
        metavar="FORMAT",
        help=f"a text picture's kind, where its content fits two: {', '.join(pictures)}",
    )
    add_page(parser, group)


def _threshold(text: str) -> Threshold:
    if text.isdecimal():
        return int(text)
    if text == "otsu":
        return "otsu"
    if text == "sauvola":
        return "sauvola"
    raise ArgumentTypeError(f"{text!r} is not otsu, sauvola, or a grey from 0 to 255")


def run(args: Namespace) -> int:
    target = target_of(args)
    inputs = inputs_of(args, extensions=_EXTENSIONS, whole_packs=takes_whole_packs(target))
    target = with_booklet(target, inputs, args)
    recipe = Recipe(
        args.size,
        args.colors,
        args.threshold,
        args.invert,
        not args.no_trim,
        args.fit,
        args.style,
        args.pad,
    )
    check_choices(args.unique, args.difficulty)
    if args.preview is not None:
        _preview_format(args.preview)
        if target.path and target.path.resolve() == Path(args.preview).resolve():
            raise InputError("--preview and -o name the same file; give each its own")
    job = partial(_make, args, recipe, target, Protected(inputs))
    return run_each(job, inputs, target, jobs=args.jobs)


def _preview_format(path: str) -> str:
    for name, extensions in PICTURES.items():
        if Path(path).suffix.lower() in extensions:
            return name
    raise InputError("a preview is an image; end its name with .png, .jpg or .webp")


def _make(
    args: Namespace, recipe: Recipe, target: Target, protected: Protected, source: Input
) -> list[Result]:
    whole = open_picture(
        source.read(), name=source.name, format=args.from_format, page=source.page, crop=args.crop
    )

    def save_preview(picture: Picture, made: Made, sprite: int | None) -> None:
        if args.preview is not None:
            protected.check(path := _preview_path(args.preview, source, sprite))
            write_whole(path, _preview(picture, made, _preview_format(args.preview)))

    choices = args.unique, args.difficulty
    if args.tiles and is_mosaic(recipe, args.tiles):
        with ProgressBar("making the mosaic", enabled=source.alone) as bar:
            report = partial(_advance, bar, 0, 1)
            mosaic = make_mosaic(whole, recipe, args.tiles, *choices, args.timeout, report)
        save_preview(whole, mosaic.whole, None)
        return [_result(tile, target, args) for tile in mosaic.tiles]
    pictures = tiles_of(whole, args.tiles) if args.tiles else [whole]
    results = []
    with ProgressBar("making the puzzle", enabled=source.alone) as bar:
        for done, picture in enumerate(pictures):
            budget = Budget(args.timeout, partial(_advance, bar, done, len(pictures)))
            try:
                made = make_from(picture, recipe, *choices, budget)
            except (InputError, TimeLimitError) as error:
                if not pictures[1:]:
                    raise
                results.append(Result(None, [str(error)], error.exit_code, FAILED))
                continue
            save_preview(picture, made, done + 1 if pictures[1:] else None)
            results.append(_result(made, target, args))
    return results


def _advance(bar: ProgressBar, done: int, total: int, share: float) -> None:
    bar.update(done + share, total)


def _preview_path(typed: str, source: Input, sprite: int | None) -> Path:
    """Of several previews, each has its input's name and its sprite's number added."""
    path = Path(typed)
    parts = path.stem, not source.alone and source.stem, sprite
    return path.with_stem("-".join(str(part) for part in parts if part))


def _preview(picture: Picture, made: Made, format: str) -> bytes:
    from nonoscan.render.preview import draw_preview

    return draw_preview(picture.pixels if isinstance(picture, Sprite) else picture, made, format)


def _result(made: Made, target: Target, args: Namespace) -> Result:
    messages = [*_summary(made), *(f"warning: {note}" for note in made.notes)]
    if target.booklet:
        from nonoscan.api.booklets import entry_of

        return Result(entry_of(made), messages, status="made", puzzle=made.puzzle)
    output, warnings = _output(made, target, args)
    return Result(output, messages + warnings, status="made", puzzle=made.puzzle)


def _output(made: Made, target: Target, args: Namespace) -> tuple[Output, list[str]]:
    puzzle = with_sheet_options(made.puzzle, args)
    solution = made.grid if args.solution else None
    if target.format == "json":
        return formats.to_json(puzzle) | {
            "grid": puzzle.goal,
            "edits": cells_json(made.edits),
            "doubts": cells_json(made.doubts),
            "difficulty": made.difficulty,
            "style": made.style,
            "notes": made.notes,
        }, []
    if target.format in STYLES:
        return as_text(puzzle, target.format, target.terminal, solution), []
    written = export(puzzle, target.format, solution=solution, paper=args.paper, cell=args.cell)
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
    lines[0] += f", style {made.style}" if made.style else ""
    return lines + [
        _listed(cells, what)
        for cells, what in ((made.edits, "edited"), (made.givens, "given"))
        if cells
    ]


def _listed(cells: Sequence[Cell], what: str) -> str:
    places = " ".join(f"({row + 1},{column + 1})" for row, column in cells[:_MOST_LISTED])
    more = " and more; --preview shows all" if len(cells) > _MOST_LISTED else ""
    return f"{len(cells)} cell{'s' * (len(cells) != 1)} {what} (row,column): {places}{more}"
