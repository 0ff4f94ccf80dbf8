"""``nonoscan library``: the puzzles that the page keeps, from the command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from nonoscan import formats
from nonoscan.api.collecting import Collector, finds_in, is_no_book
from nonoscan.api.library import Library, LibraryItem, item_of, stems_of, to_export
from nonoscan.api.pages import Pages
from nonoscan.api.sources import Opened
from nonoscan.api.storing import EVERY_FORMAT
from nonoscan.cli import convert
from nonoscan.cli.batch import Result, add_jobs, results_of, tell
from nonoscan.cli.console import printable, say, write_stdout
from nonoscan.cli.failures import DOUBTFUL, with_flags
from nonoscan.cli.inputs import (
    Input,
    add_inputs,
    add_reading_options,
    inputs_of,
    options_of,
)
from nonoscan.cli.outputs import Target, add_output, target_of
from nonoscan.cli.progress import ProgressBar
from nonoscan.cli.readings import exit_code_of, messages_of
from nonoscan.cli.serve import add_library
from nonoscan.cli.sheets import add_sheet_options
from nonoscan.cli.summary import Summary
from nonoscan.cli.verdicts import add_timeout
from nonoscan.errors import InputError
from nonoscan.library.database import Database
from nonoscan.library.store import Store

EXAMPLES = """
nonoscan library add photos/ book.pdf      read every puzzle in them into the library
nonoscan library list                      each one's id, status, size and title
nonoscan library export -o all.xml         one webpbn set; or .nonpack, .pdf, or a folder/
nonoscan library remove 3f9c0a1b77d2       delete it; 'restore' brings it back
"""

_NO_OUTPUT = Target("non", ".non", None, False)


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    parser.set_defaults(actions=actions.choices)
    add_library(parser)

    def action(name: str, summary: str, act: Callable[[Namespace], int]) -> ArgumentParser:
        added = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(act=act)
        add_library(added)
        return added

    adding = action("add", "add every puzzle in some files, unless it is there", _add)
    add_inputs(adding, many=True, capture=False)
    add_jobs(adding)
    add_reading_options(adding)

    listing = action("list", "list the puzzles and drawings, oldest first", _list)
    listing.add_argument("--deleted", action="store_true", help="list the deleted ones instead")
    listing.add_argument(
        "--format", choices=("text", "json"), default="text", help="json gives a line for each"
    )

    exporting = action("export", "write them as one set, a pack, a booklet or a folder", _export)
    exporting.add_argument("ids", nargs="*", metavar="ID", help="which ones (default: all)")
    exporting.add_argument("--doubtful", action="store_true", help="take doubtful readings too")
    add_timeout(exporting, "seconds for solving each puzzle, where the output needs that")
    add_jobs(exporting)
    add_output(exporting, EVERY_FORMAT, default="non")
    add_sheet_options(exporting)
    # A library is a book, however few it holds: -o NAME is a folder, and a PDF is a booklet.
    exporting.set_defaults(page=Pages())

    for name, summary, act in (
        ("remove", "delete some, in a way that can be undone", _remove),
        ("restore", "bring deleted ones back", _restore),
    ):
        action(name, summary, act).add_argument(
            "ids", nargs="+", metavar="ID", help="as 'list' gives it"
        )


def run(args: Namespace) -> int:
    return int(args.act(args))


def _add(args: Namespace) -> int:
    inputs = _every_page(args)
    collector = Collector(Store(Database(Library(args.library).path)))
    summary = Summary(inputs)
    with closing(results_of(partial(_found, args), inputs, _NO_OUTPUT, args.jobs)) as results:
        for source, part, result in results:
            if result.find:
                entry, is_new = collector.keep(result.find, _file(source), source.name)
                if is_new:
                    write_stdout(_table([item_of(entry)]))
                else:
                    result = Result(None, status="there already")
            tell(result.messages, source, part)
            summary.add(source, result.status, result.exit_code)
    if inputs[1:] or summary.exit_code in (0, DOUBTFUL):
        say(str(summary))
    return summary.exit_code


def _every_page(args: Namespace) -> list[Input]:
    if args.page or args.size or args.corners or args.fixes:
        return inputs_of(args)
    inputs = []
    for each in inputs_of(Namespace(**vars(args) | {"page": Pages()})):
        if not (each.book and is_no_book(each.book, _file(each))):
            inputs.append(each)
        elif each.page == 1:
            inputs.append(each._replace(book=None))
    return [each._replace(alone=not inputs[1:]) for each in inputs]


def _file(source: Input) -> Path | bytes:
    return source.held or Path(source.name)


def _found(args: Namespace, source: Input) -> list[Result]:
    if source.refusal:
        raise InputError(source.refusal)
    pages = source.book.length if source.book else source.page or 1
    with ProgressBar("reading", enabled=source.alone):
        finds = finds_in(_file(source), source.name, source.own(options_of(args)), pages)
    results = []
    for opened, find in finds:
        code = exit_code_of(opened)
        status = "added as doubtful" if code else "added"
        results.append(Result(None, messages_of(opened), code, status, find=find))
    return results


def _list(args: Namespace) -> int:
    import json

    library = Library(args.library)
    items = library.list(deleted=args.deleted)
    if args.format == "json":
        write_stdout("".join(f"{json.dumps(_keys(item))}\n" for item in items))
    elif items:
        write_stdout(_table(items))
    else:
        say(f"the library {library.path} holds nothing{' deleted' * args.deleted}")
    return 0


def _keys(item: LibraryItem) -> dict[str, object]:
    return {
        "id": item.id,
        "title": item.title,
        "status": item.status,
        "width": item.puzzle and item.puzzle.width,
        "height": item.puzzle and item.puzzle.height,
        "added": item.added.isoformat(timespec="seconds"),
        "changed": item.changed.isoformat(timespec="seconds"),
    }


def _table(items: list[LibraryItem]) -> str:
    widest = max(len(item.id) for item in items)
    lines = []
    for item in items:
        size = f"{item.puzzle.width}x{item.puzzle.height}" if item.puzzle else ""
        lines.append(printable(f"{item.id:{widest}}  {item.status:9}  {size:7}  {item.title}\n"))
    return "".join(lines)


def _export(args: Namespace) -> int:
    library, target = Library(args.library), target_of(args)
    items, cautions = to_export(library, args.ids, doubtful=args.doubtful)
    inputs = [
        Input(
            stem,
            "kept",
            stem=stem,
            alone=not items[1:],
            held=formats.write(item.puzzle, "json").data,
        )
        for stem, item in zip(stems_of(items), items, strict=True)
        if item.puzzle
    ]
    code = convert.write_each(
        _held, inputs, target, args, as_one_set=True, also_read=[Input(str(library.path))]
    )
    for caution in cautions:
        say(with_flags(caution))
    return code


def _held(source: Input) -> list[Opened]:
    return [Opened(formats.parse(source.held or b"", format="json").puzzle)]


def _remove(args: Namespace) -> int:
    Library(args.library).remove(*args.ids)
    return 0


def _restore(args: Namespace) -> int:
    Library(args.library).restore(*args.ids)
    return 0
