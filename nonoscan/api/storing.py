"""Puzzles from files and to files."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

from nonoscan import formats, solver
from nonoscan.api.options import Options
from nonoscan.api.sources import ImageSource, open_puzzle, warn
from nonoscan.errors import InputError
from nonoscan.files import AnyPath, write_stream, write_whole
from nonoscan.formats import Written
from nonoscan.formats.writing import cannot_hold, unwritable
from nonoscan.puzzle import UNTOUCHED, Grid, GridLike, Puzzle, as_grid, clue_of
from nonoscan.render.ascii import STYLES, Terminal, draw_text, marks_of
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.render.sheet import SheetFormat

PUZZLE_FILES = {name: entry.extensions for name, entry in formats.FORMATS.items()}
TEXT_DRAWINGS: dict[str, tuple[str, ...]] = dict.fromkeys(STYLES, (".txt",))
PICTURES = {"png": (".png",), "jpeg": (".jpg", ".jpeg"), "webp": (".webp",)}
SHEETS = {"pdf": (".pdf",), "svg": (".svg",), "png": (".png",)}
EVERY_FORMAT = PUZZLE_FILES | TEXT_DRAWINGS | PICTURES | SHEETS
_OUTLINE_SECONDS = 10
_SEPARATORS = {"non": b"====\n", "json": b""}


def load(source: ImageSource, *, format: str | None = None, page: int | None = None) -> Puzzle:
    """The puzzle in a puzzle file or an image, given as a path, bytes or an array.

    ``format`` names a file's format where its content fits two. ``page`` counts from 1, and picks
    one of several puzzles or a page of a PDF. What is odd about a file, or doubtful about an
    image, is issued as a ``NonoscanWarning``.
    """
    opened = open_puzzle(source, Options(format, page))
    warn(opened.cautions)
    return opened.puzzle


def save(
    puzzle: Puzzle | Reading,
    path: AnyPath | IO[Any],
    *,
    format: str | None = None,
    solution: "GridLike | None" = None,
    paper: str = "a4",
    cell: str | float = 4,
) -> None:
    """Write a puzzle file, a sheet to print, or a reading drawn on its image.

    The extension picks the format, unless ``format`` names it. ``solution`` is drawn on a sheet or
    an image, and stored as the goal in a file. What the format can't hold is issued as a
    ``NonoscanWarning``. The file appears whole or not at all. ``path`` may also be an open stream.
    On a sheet no cell is under ``cell``: millimetres, or text such as ``"0.2in"``.
    """
    clues = puzzle.puzzle if isinstance(puzzle, Reading) else puzzle
    if not isinstance(clues, Puzzle):
        raise InputError(f"can't save a {type(puzzle).__name__}; give a Puzzle or a Reading")
    grid = None if solution is None else as_grid(solution, colored=bool(clues.colors))
    if grid is not None and not clues.is_solution(grid):
        raise InputError("that grid doesn't solve the puzzle; give one of an outcome's solutions")
    if isinstance(path, str | os.PathLike):
        format = format or format_for(Path(path).suffix, EVERY_FORMAT)
        written = export(puzzle, format, solution=grid, paper=paper, cell=cell)
        write_whole(path, written.data)
    else:
        written = export(
            puzzle, _stream_format(path, format), solution=grid, paper=paper, cell=cell
        )
        write_stream(path, written.data)
    warn(written.warnings)


def _stream_format(stream: object, format: str | None) -> str:
    if not hasattr(stream, "write"):
        raise InputError(f"can't save to {type(stream).__name__}; give a path or a stream")
    suffix = Path(str(getattr(stream, "name", ""))).suffix
    if not (format or suffix):
        raise InputError("a stream has no extension; name the format, as in format='non'")
    return format or format_for(suffix, EVERY_FORMAT)


def format_for(suffix: str, known: Mapping[str, tuple[str, ...]]) -> str:
    """The first of the known formats that has this extension."""
    for name, extensions in known.items():
        if suffix.lower() in extensions:
            return name
    listed = dict.fromkeys(each for extensions in known.values() for each in extensions)
    raise InputError(
        f"the extension {suffix!r} names no format; use {' '.join(listed)}, or name the format"
    )


def export(
    subject: Puzzle | Reading,
    format: str,
    *,
    solution: Grid | None = None,
    paper: str = "a4",
    cell: str | float = 4,
    timeout: float = _OUTLINE_SECONDS,
) -> Written:
    """A file's content in any format. A picture of a reading is its image; of a puzzle, a sheet.

    A puzzle is solved, within ``timeout``, for a format that lacks its colours or unknown clues.
    """
    if format not in EVERY_FORMAT:
        raise InputError(f"there is no format {format!r}; use one of: {', '.join(EVERY_FORMAT)}")
    if format in PICTURES and isinstance(subject, Reading):
        from nonoscan.render.overlay import draw_reading, draw_solution, encode

        pixels = draw_solution(subject, marks_of(solution)) if solution else draw_reading(subject)
        return Written(encode(pixels, format), ())
    puzzle = subject if isinstance(subject, Puzzle) else subject.puzzle
    if format in PICTURES or format in SHEETS:
        return _sheet(puzzle, format, paper, cell, solution)
    if format in STYLES:
        return Written(as_text(puzzle, format, Terminal(), solution).encode(), ())
    puzzle = replace(puzzle, goal=solution) if solution else puzzle
    if lines := unwritable(puzzle, format):
        lack = cannot_hold(puzzle, lines, format)
        grid = _only_solution(puzzle, timeout, lack)
        known = puzzle.with_clues({line: clue_of(line.of(grid)) for line in lines})
        data, warnings = formats.write(known, format, outline=grid)
        return Written(data, (f"{lack}; wrote the true lengths, which makes it easier", *warnings))
    if not formats.needs_goal(puzzle, format):
        return formats.write(puzzle, format)
    found = solver.solve(puzzle, timeout=timeout, count=1, explain=False).solutions
    return formats.write(puzzle, format, outline=found[0] if found else None)


def _only_solution(puzzle: Puzzle, timeout: float, lack: str) -> Grid:
    outcome = solver.solve(puzzle, timeout=timeout, explain=False)
    if outcome.verdict == "unique":
        return outcome.solutions[0]
    found = {"none": "no solution", "multiple": "several solutions"}.get(outcome.verdict)
    why = f"the puzzle has {found}" if found else "the puzzle wasn't solved in time"
    raise InputError(f"{lack}, and {why}, so the true lengths are not known; use non or json")


def joined(files: Sequence[bytes], format: str) -> bytes:
    """Files of one puzzle each, as one file that holds them all."""
    if format == "xml":
        from nonoscan.formats.webpbn import one_set

        return one_set(files)
    if files[1:] and format not in _SEPARATORS:
        raise InputError(f"{format} holds one puzzle; write a folder, .xml, .nonpack or .pdf")
    return _SEPARATORS.get(format, b"").join(files)


def shows_only_the_picture(format: str) -> bool:
    """Whether the format has no place for clues, so that a puzzle must be solved for it."""
    if format in STYLES:
        return format != "grid"
    return format in formats.FORMATS and formats.FORMATS[format].is_picture


def as_text(puzzle: Puzzle, style: str, terminal: Terminal, solution: Grid | None) -> str:
    """The ruled grid stays blank unless a solution is given. The other styles show the goal."""
    if solution is None and shows_only_the_picture(style):
        if puzzle.goal is None:
            raise InputError(f"{style} is a picture, and the puzzle has no goal; solve it first")
        solution = puzzle.goal
    blank = puzzle.givens or (UNTOUCHED * puzzle.width,) * puzzle.height
    return draw_text(puzzle, marks_of(solution) if solution else blank, style, terminal)


def _sheet(
    puzzle: Puzzle, format: str, paper: str, cell: str | float, solution: Grid | None
) -> Written:
    from nonoscan.render.sheet import write_sheet

    kind = cast("SheetFormat", format if format in SHEETS else "png")
    data, warnings = write_sheet(puzzle, kind, paper, cell, solution)
    if format != kind:
        from nonoscan.render.overlay import encode
        from nonoscan.vision.images import load_image

        data = encode(load_image(data), format)
    return Written(data, warnings)
