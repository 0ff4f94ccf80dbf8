"""An image goes in, and readings come out: locate, search, report."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import cv2

from nonoscan.errors import Cause
from nonoscan.puzzle import Clue, Line
from nonoscan.vision.arrays import Floats, Pixels
from nonoscan.vision.reader import sketches
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner, SecondReader
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.locate import Locator
from nonoscan.vision.reader.records import Reading
from nonoscan.vision.reader.report import refusal, report
from nonoscan.vision.reader.search import PROMISING, Search
from nonoscan.vision.reader.standings import Standing

USUAL_PIXELS = 13e6
"""A larger picture has room for more cells, and its budget grows with it."""
ANOTHER_PLACE = 0.15
"""The share of the budget for each further grid, where only the largest puzzle is wanted."""
MUCH_SMALLER = 4
"""A whole puzzle comes before a cut one, unless its area is this many times less."""
AS_LARGE = 1.2
"""Among puzzles whose areas differ by less than this factor, a trusted one comes first."""


def read_puzzles(
    image: Pixels,
    *,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    fixes: Mapping[Line, Clue] | None = None,
    ocr: str = "builtin",
    every: bool = False,
    timeout: float | None = None,
    debug: Path | None = None,
    or_piece: bool = False,
) -> list[Reading]:
    """The puzzles in an image, the largest whole one first; that one alone unless ``every``.

    ``size`` is (width, height) in cells; ``corners`` are the field's, clockwise from its top left.
    ``fixes`` are clues to take as they are. ``or_piece`` gives a doubtful reading, in place of a
    refusal, of a field that has clues beside it.
    """
    work, pictures = Budget(timeout), DebugPictures(debug)
    pictures.show("input", sketches.unchanged, image)
    fields, locator = Fields(Sampler(image), size, work, pictures), Locator(image)
    examiner = Examiner(work, fixes or {}, _second_reader(ocr, work), given=bool(size or corners))
    search = Search(examiner, lambda seen: pictures.show("strips", sketches.strips, seen))

    share = max(1, image.shape[0] * image.shape[1] / USUAL_PIXELS)
    search.run(fields.within(corners) if corners else fields.on(locator.lattices()), share)
    interrupted = search.interrupted
    if not examiner.given and _puzzles(search):
        for lattices in locator.elsewhere(partial(_is_taken, search), thorough=every):
            search.run(fields.on(lattices), 1 if every else ANOTHER_PLACE)

    pictures.write("scores", sketches.scores, search.standings)
    if not (puzzles := _puzzles(search) or _pieces(search)[:or_piece]):
        raise refusal(search.standings, saw_grid=locator.saw_grid, interrupted=interrupted)
    chosen = puzzles if every else puzzles[:1]
    pictures.show("numbers", sketches.numbers, image, chosen)
    return [report(one, len(puzzles), interrupted=interrupted) for one in chosen]


def _second_reader(ocr: str, work: Budget) -> SecondReader | None:
    if ocr == "builtin":
        return None
    from nonoscan.vision.reader.clues.tesseract import Tesseract

    return Tesseract(work).read


def _is_taken(search: Search, point: Floats) -> bool:
    """Whether an image point lies in a puzzle that was found, or among its clues."""
    for standing in _puzzles(search):
        layout = standing.leader.findings.layout
        extent = layout.extent
        for block in standing.leader.findings.blocks:
            extent = extent.grown(block.side, layout.depth(block.side))
        corners = layout.cells.lattice.part(*extent).crossings[[0, 0, -1, -1], [0, -1, -1, 0]]
        if cv2.pointPolygonTest(corners.astype("float32"), point.tolist(), measureDist=False) >= 0:
            return True
    return False


def _puzzles(search: Search) -> list[Standing]:
    def weight(standing: Standing) -> float:
        cause = standing.leader.cause
        cut = cause is not None and cause.cause == "cut-off"
        if cut or not standing.leader.solvable:
            return standing.area / MUCH_SMALLER
        return standing.area / (1 if standing.trusted else AS_LARGE)

    found = [one for one in search.standings if one.leader.is_puzzle]
    found[1:] = filter(_is_another_puzzle, found[1:])
    return sorted(found, key=weight, reverse=True)


def _is_another_puzzle(standing: Standing) -> bool:
    """Beside the best, numbers that aren't trusted must be much like clues, or plainly cut off."""
    leader = standing.leader
    cut = leader.cause is not None and leader.cause.cause == "cut-off" and leader.total < 0
    return standing.trusted or cut or leader.findings.candidates.likeness > PROMISING


def _pieces(search: Search) -> list[Standing]:
    return [
        one
        for one in search.standings
        if one.leader.cause != Cause("other-puzzle")
        and any(block.spoken > len(block.sightings) / 2 for block in one.leader.findings.blocks)
    ]
