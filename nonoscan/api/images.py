"""From an image to readings, with what the reading's marks and pages add to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nonoscan import solver
from nonoscan.api.options import Content, Options
from nonoscan.errors import InputError, NoPuzzleError
from nonoscan.limits import MAX_SIDE
from nonoscan.vision.load import load_image, page_count
from nonoscan.vision.records import Doubt, Quad, Reading, sure_marks

# Seconds for repairing and checking a reading, and for trying its marks as givens.
_READING_SECONDS, _GIVENS_SECONDS = 20, 2


def read_image(content: Content, options: Options, *, every: bool = False) -> list[Reading]:
    """The largest whole puzzle in the image, and with ``every`` the others after it."""
    image = load_image(content, page=options.page)
    pages = page_count(content) if options.page is None else 1
    notes = (f"this is page 1 of {pages}; --page picks another",) if pages > 1 else ()
    from nonoscan.vision.pipeline import read_puzzles  # Only an image that opens is worth it.

    try:
        readings = read_puzzles(
            image,
            size=_checked_size(options.size),
            corners=_checked_corners(options.corners, image.shape[1], image.shape[0]),
            ocr=options.ocr,
            every=every,
            timeout=min(options.timeout or _READING_SECONDS, _READING_SECONDS),
            debug=None if options.debug is None else Path(options.debug),
        )
    except NoPuzzleError as error:
        raise NoPuzzleError("; ".join((str(error), *notes))) from None
    readings[0] = replace(readings[0], notes=readings[0].notes + notes)
    return [with_givens(reading) for reading in readings] if options.givens else readings


def with_givens(reading: Reading) -> Reading:
    """The reading with its marks as part of the puzzle. It is doubtful if they don't fit."""
    puzzle = replace(reading.puzzle, givens=sure_marks(reading))
    reading = replace(reading, puzzle=puzzle)
    if puzzle.givens is None or reading.status == "doubtful":
        return reading
    outcome = solver.solve(puzzle, timeout=_GIVENS_SECONDS)
    if outcome.verdict != "none":
        return reading
    return replace(
        reading,
        status="doubtful",
        doubts=tuple(Doubt(line, "its marks fit no solution") for line in outcome.conflict),
        notes=(*reading.notes, "the marks contradict the clues; leave out --givens to ignore them"),
    )


def marks_settle_it(reading: Reading) -> bool:
    """For a puzzle with several solutions: whether just one of them agrees with the marks."""
    puzzle = replace(reading.puzzle, givens=sure_marks(reading))
    if puzzle.givens in (None, reading.puzzle.givens):
        return False
    return solver.solve(puzzle, timeout=_GIVENS_SECONDS, explain=False).verdict == "unique"


def _checked_size(size: tuple[int, int] | None) -> tuple[int, int] | None:
    match size:
        case None:
            return None
        case (int(width), int(height)) if min(size) > 0 and max(size) <= MAX_SIDE:
            return width, height
    raise InputError(f"{size!r} is not a size; give (width, height), each from 1 to {MAX_SIDE}")


def _checked_corners(
    corners: Sequence[tuple[float, float]] | None, width: int, height: int
) -> Quad | None:
    if corners is None:
        return None
    try:
        a, b, c, d = points = tuple((float(x), float(y)) for x, y in corners)
    except (TypeError, ValueError):
        raise InputError("the corners are not four points; give each as (x, y)") from None
    # A photo may cut off a corner of the field, though not by much.
    if not all(abs(x / width - 0.5) <= 1 and abs(y / height - 0.5) <= 1 for x, y in points):
        raise InputError(f"a corner lies outside the image, which is {width}x{height}; check it")
    for (x0, y0), (x1, y1), (x2, y2) in ((a, b, c), (b, c, d), (c, d, a), (d, a, b)):
        if (x1 - x0) * (y2 - y1) <= (y1 - y0) * (x2 - x1):
            raise InputError(
                "the corners don't go round the field; give them clockwise from its top left"
            )
    return points
