"""Reading several pictures as parts of one puzzle."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from nonoscan.api.options import Options, Parts
from nonoscan.errors import Cause, InputError, NoPuzzleError
from nonoscan.formats.source import naming
from nonoscan.limits import MAX_PARTS, MAX_PIXELS
from nonoscan.puzzle.totals import shortfall, totals
from nonoscan.render.causes import refusal, remedies
from nonoscan.vision.reader.records import Reading

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Mask, Pixels
    from nonoscan.vision.join.pipeline import Joined

_OVERLAP = "overlapping by three lines or more"
_LOST_LINES = 0.03
"""Totals that differ by more than this share are put down to lines that no picture shows."""


def check_count(pictures: int) -> None:
    if not 2 <= pictures <= MAX_PARTS:
        raise InputError(f"joining takes 2 to {MAX_PARTS} pictures, not {pictures}")


def read_parts(parts: Parts, options: Options) -> Reading:
    from nonoscan.api import images
    from nonoscan.api.fixes import check_fixes, parse_fixes
    from nonoscan.vision.join import pipeline
    from nonoscan.vision.reader.pipeline import read_puzzles

    check_count(len(parts.each))
    if options.corners:
        raise InputError("corners belong to one picture; leave them out when joining")
    images.check_reader(options.ocr)
    fixes, size = parse_fixes(options.fixes), images.checked_size(options.size)
    started, tries = time.monotonic(), count(1)

    def seconds_left() -> float | None:
        return None if options.timeout is None else started + options.timeout - time.monotonic()

    def read(image: "Pixels", gaps: "Mask | None") -> Reading:
        debug = None if options.debug is None else Path(options.debug, f"try-{next(tries)}")
        return read_puzzles(
            image, size=size, fixes=fixes, ocr=options.ocr, timeout=seconds_left(), debug=debug,
            or_piece=True, gaps=gaps,
        )[0]  # fmt: skip

    try:
        joined = pipeline.join(list(_loaded(parts)), read, seconds_left())
    except NoPuzzleError as error:
        if any(cause == "cut-off" for cause, _ in error.causes):
            error.args = (f"no nonogram found; capture the rest of it, {_OVERLAP}",)
        else:
            error.args = (refusal(error.causes, is_photo=error.is_photo).split(", or give")[0],)
        raise
    if not joined.strays:
        check_fixes(fixes, joined.reading.puzzle)
    reading = _explained(joined, [part.name for part in parts.each])
    return images.with_givens(reading) if options.givens else reading


def _loaded(parts: Parts) -> Iterator["Pixels"]:
    from nonoscan.vision.images import load_image

    pixels = 0
    for content, name, page in parts.each:
        with naming(name):
            image = load_image(content, page=page)
        if (pixels := pixels + image.shape[0] * image.shape[1]) > 2 * MAX_PIXELS:
            raise InputError(
                f"the pictures have more than {2 * MAX_PIXELS // 10**6} megapixels in all; "
                "give smaller ones"
            )
        yield image


def _explained(joined: "Joined", names: Sequence[str]) -> Reading:
    """With notes on what to capture next. An app's bar that covers an edge has cut it off too."""
    reading = joined.reading
    sides = [*dict.fromkeys(side for _, side in reading.causes if side)]
    others = tuple(cause for cause in reading.causes if not cause.side)
    short, notes = _short_kind(reading), []
    if joined.strays:
        used = [name for at, name in enumerate(names) if at not in joined.strays + joined.spares]
        notes.append(
            f"no overlap joins {', '.join(names[at] for at in joined.strays)} to "
            f"{', '.join(used)}: capture what lies between them, {_OVERLAP}, or leave out what "
            "is of another puzzle"
        )
    if sides:
        notes.append(
            f"the puzzle goes on at the {' and '.join(sides)}: capture more there, {_OVERLAP}"
        )
    elif short:
        notes.append(f"some {short}s are missing: capture them with their clues, {_OVERLAP}")
    if joined.blank:
        notes.append(
            f"the pictures meet in empty {joined.blank.kind}s, which can't be counted: capture "
            f"{joined.blank} and the other empty ones, with the clues before and after them"
        )
    remarks = [
        f"{names[at]} has no clues and fits no one place, so its marks are left out: "
        "let it overlap the others more"
        for at in joined.spares
    ]
    if short or joined.strays:  # Whatever else seems wrong with half a puzzle is no fault of it.
        others = tuple(cause for cause in others if cause.cause == "time")
    causes = (*others, *(Cause("cut-off", side) for side in sides))
    return replace(
        reading,
        causes=causes or (Cause("unclear"),) * (reading.status == "doubtful"),
        notes=(*notes, *remedies(others, is_photo=reading._evidence.is_photo), *remarks),
        _evidence=replace(reading._evidence, remarks=(*notes, *remarks)),
    )


def _short_kind(reading: Reading) -> str | None:
    """The kind of line whose clues add up to much less than the other's."""
    puzzle = reading.puzzle
    if not shortfall(puzzle.rows, puzzle.columns):
        return None
    rows, columns = (totals(clues).total() for clues in (puzzle.rows, puzzle.columns))
    if abs(rows - columns) <= max(_LOST_LINES * max(rows, columns), 10):
        return None
    return "row" if rows < columns else "column"
