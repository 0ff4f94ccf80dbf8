"""From an image to readings, with what the reading's marks and pages add to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nonoscan import solver
from nonoscan.api.fixes import check_fixes, parse_fixes
from nonoscan.api.options import Content, Options
from nonoscan.errors import Cause, InputError, NoPuzzleError
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import Puzzle
from nonoscan.render.causes import refusal, remedies
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import load_image, page_count
from nonoscan.vision.reader.preloading import preloading
from nonoscan.vision.reader.records import Doubt, Quad, Reading, sure_marks
from nonoscan.vision.signatures import image_kind

_GIVENS_SECONDS = 2
_READERS = ("builtin", "tesseract")


@preloading()
def read_image(content: Content, options: Options, *, every: bool = False) -> list[Reading]:
    """The largest whole puzzle in the image, and with ``every`` the others after it."""
    fixes = parse_fixes(options.fixes)
    check_reader(options.ocr)
    is_pdf = isinstance(content, bytes) and image_kind(content) == "PDF"
    whole = None
    if isinstance(content, bytes) and is_pdf and not options.corners:
        from nonoscan.api.parts import joined

        whole = joined(content, options.page or 1)
    image = whole.pixels if whole else load_image(content, page=options.page)
    pages = page_count(content)
    from nonoscan.vision.reader.pipeline import read_puzzles  # It loads meanwhile.

    unasked = (f"this is page 1 of {pages}",) * (pages > 1 and options.page is None and not whole)
    try:
        readings = read_puzzles(
            image,
            size=checked_size(options.size),
            corners=_checked_corners(options.corners, image.shape[1], image.shape[0]),
            fixes=fixes,
            ocr=options.ocr,
            every=every,
            timeout=options.timeout,
            debug=None if options.debug is None else Path(options.debug),
        )
    except NoPuzzleError as error:
        error.args = ("; ".join((refusal(error.causes, is_photo=error.is_photo), *unasked)),)
        raise
    check_fixes(fixes, readings[0].puzzle)
    if (count := readings[0]._evidence.puzzles) > 1 and not every:
        unasked = (f"the image holds {count} puzzles; this is the largest", *unasked)
    page = (options.page or 1) if is_pdf or pages > 1 else None
    readings = [
        replace(
            one,
            notes=(*remedies(one.causes, is_photo=one._evidence.is_photo), *unasked * (not at)),
            page=page,
            _evidence=replace(one._evidence, pages=pages),
        )
        for at, one in enumerate(readings)
    ]
    if whole:
        readings = whole.titled(readings)
    elif isinstance(content, bytes) and is_pdf:
        from nonoscan.api.titles import with_titles

        readings = with_titles(readings, content, options.page or 1)
    return [with_givens(reading) for reading in readings] if options.givens else readings


def read_board(content: Content, puzzle: Puzzle, options: Options) -> Reading:
    """The player's marks on a picture of this puzzle, whose clues need not be legible there."""
    image = load_image(content, page=options.page)
    from nonoscan.vision.reader import boards

    corners = _checked_corners(options.corners, image.shape[1], image.shape[0])
    try:
        return boards.read_board(image, puzzle, corners, options.timeout)
    except NoPuzzleError as error:
        cures = *remedies(error.causes, is_photo=error.is_photo), "show the whole field"
        error.args = (f"no {puzzle.width}x{puzzle.height} board found; {cures[0]}",)
        raise


def read_marks_again(reading: Reading, image: Pixels) -> Reading:
    """The reading, with the marks of a later picture in which its field lies where it did."""
    from nonoscan.vision.reader import boards

    return boards.read_marks_again(reading, image)


def with_givens(reading: Reading) -> Reading:
    """The reading with its marks as part of the puzzle. It is doubtful if they don't fit."""
    puzzle = replace(reading.puzzle, givens=sure_marks(reading))
    reading = replace(reading, puzzle=puzzle)
    if puzzle.givens is None or reading.status == "doubtful":
        return reading
    outcome = solver.solve(puzzle, timeout=_GIVENS_SECONDS)
    if outcome.verdict != "none":
        return reading
    remark = "the marks contradict the clues; don't take them as givens"
    return replace(
        reading,
        causes=(Cause("unclear"),),
        _evidence=replace(reading._evidence, remarks=(remark,)),
        status="doubtful",
        doubts=tuple(Doubt(line, "its marks fit no solution") for line in outcome.conflict),
        notes=(*reading.notes, remark),
    )


def marks_settle_it(reading: Reading) -> bool:
    """For a puzzle with several solutions: whether just one of them agrees with the marks."""
    puzzle = replace(reading.puzzle, givens=sure_marks(reading))
    if puzzle.givens in (None, reading.puzzle.givens):
        return False
    return solver.solve(puzzle, timeout=_GIVENS_SECONDS, explain=False).verdict == "unique"


def check_reader(ocr: str) -> None:
    if ocr not in _READERS:
        raise InputError(f"there is no reader called {ocr!r}; choose builtin or tesseract")


def checked_size(size: tuple[int, int] | None) -> tuple[int, int] | None:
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
