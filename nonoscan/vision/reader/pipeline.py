"""An image goes in, and readings come out: lattices, fields, clues, verdict, report."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import cv2

from nonoscan.errors import Cause, Hexagons
from nonoscan.puzzle import Clue, Line
from nonoscan.vision.arrays import Floats, Mask, Pixels
from nonoscan.vision.reader import sketches
from nonoscan.vision.reader.attempts import SOME_RIGHT, Attempts
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner, SecondReader
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.locate import Locator
from nonoscan.vision.reader.records import Reading
from nonoscan.vision.reader.report import NEARLY_READ, refusal, report
from nonoscan.vision.reader.verdict.places import Place

USUAL_PIXELS = 13e6
"""A larger picture has room for more cells, and its budget grows with it."""
ANOTHER_PLACE = 0.15
"""The share of the budget for each further grid, where only the largest puzzle is wanted."""
ANOTHER_PUZZLE = 0.6
"""The least ``nearness`` of a second puzzle. Listings and tables beside a board have less."""
LIKELY = 0.5
"""Beside a nonogram, a board whose numbers are so likely right is one too, whatever its look."""
MUCH_SMALLER = 4
"""A whole puzzle comes before a cut one, unless its area is this many times less."""
AS_LARGE = 1.2
"""Among puzzles whose areas differ by less than this factor, a trusted one comes first."""


def read_puzzles(
    image: Pixels,
    *,
    size: tuple[int, int] | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    fixes: Mapping[Line, Clue | None] | None = None,
    ocr: str = "builtin",
    every: bool = False,
    timeout: float | None = None,
    debug: Path | None = None,
    or_piece: bool = False,
    gaps: Mask | None = None,
) -> list[Reading]:
    """The puzzles in an image, the largest whole one first; that one alone unless ``every``.

    ``size`` is (width, height) in cells; ``corners`` are the field's, clockwise from its top left.
    ``fixes`` are clues to take as they are. ``or_piece`` gives a doubtful reading, in place of a
    refusal, of a field that has clues beside it. No mark counts in the pixels that are ``gaps``.
    """
    work, pictures = Budget(timeout), DebugPictures(debug)
    pictures.show("input", sketches.unchanged, image)
    fields, locator = Fields(Sampler(image, gaps), size, work, pictures), Locator(image)
    examiner = Examiner(work, fixes or {}, _second_reader(ocr, work), given=bool(size or corners))
    attempts = Attempts(examiner, lambda seen: pictures.show("strips", sketches.strips, seen))

    share = max(1, image.shape[0] * image.shape[1] / USUAL_PIXELS)
    lattices = attempts.while_hopeful(locator.lattices())
    attempts.run(fields.within(corners) if corners else fields.on(lattices), share)
    interrupted, taken = attempts.interrupted, partial(_solved_outlines, attempts)
    if not examiner.given and _puzzles(attempts.places):
        for lattices in locator.elsewhere(taken, thorough=every):
            attempts.run(fields.on(lattices), 1 if every else ANOTHER_PLACE)
        if every and (rest := locator.without(taken())):
            for lattices in rest.elsewhere(taken, thorough=False):
                attempts.run(fields.on(lattices))

    pictures.write("verdicts", sketches.verdicts, attempts.places)
    places = [one for one in attempts.places if one.trusted or not _on_hexagons(one, locator)]
    if not (puzzles := _puzzles(places) or _pieces(places)[:or_piece]):
        raise refusal(places, _bare_cause(locator, places), interrupted=interrupted)
    chosen = puzzles if every else puzzles[:1]
    pictures.show("numbers", sketches.numbers, image, chosen)
    return [report(one, len(puzzles), interrupted=interrupted) for one in chosen]


def _second_reader(ocr: str, work: Budget) -> SecondReader | None:
    if ocr == "builtin":
        return None
    from nonoscan.vision.reader.clues.tesseract import Tesseract

    return Tesseract(work).read


def _solved_outlines(attempts: Attempts) -> list[Floats]:
    """Round each puzzle that was solved, with its clues."""
    return [
        place.layout.outline_with_clues(place.leader.findings.hypothesis.upright_sides)
        for place in attempts.places
        if place.leader.is_solved
    ]


def _on_hexagons(place: Place, locator: Locator) -> bool:
    """An app's wallpaper may be a honeycomb too, but no field that is nearly read lies on it."""
    if place.leader.nearness > NEARLY_READ or locator.honeycomb is None:
        return False
    return cv2.intersectConvexConvex(locator.honeycomb, place.layout.outline)[0] > 0


def _bare_cause(locator: Locator, places: list[Place]) -> Cause:
    """What the cells alone say of a picture in which no puzzle was found."""
    clues = any(one.leader.nearness > SOME_RIGHT for one in places)
    if not clues and locator.honeycomb is not None:
        return Hexagons("other-puzzle")
    return Cause("other-puzzle" if locator.saw_grid else "unclear")


def _puzzles(places: list[Place]) -> list[Place]:
    def weight(place: Place) -> float:
        if not place.leader.is_solved and not place.trusted:
            return place.area / MUCH_SMALLER
        return place.area / (1 if place.trusted else AS_LARGE)

    found = [place for place in places if place.is_puzzle]
    others = [
        place
        for place in places
        if found and place is not found[0]
        if place.leader.right_numbers > LIKELY
        or (place.is_puzzle and place.leader.nearness > ANOTHER_PUZZLE)
    ]
    return sorted(found[:1] + others, key=weight, reverse=True)


def _pieces(places: list[Place]) -> list[Place]:
    return [
        place
        for place in places
        if any(block.spoken > len(block.sightings) / 2 for block in place.leader.findings.blocks)
    ]
