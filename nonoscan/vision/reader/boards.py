"""Reads the board of a puzzle whose clues are known."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nonoscan.errors import Cause, InputError
from nonoscan.puzzle import Marks, Puzzle, is_known
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.reader.attempts import Attempts
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.check.solving import PATIENT, check
from nonoscan.vision.reader.clues.ranking import Option
from nonoscan.vision.reader.debug import DebugPictures
from nonoscan.vision.reader.evidence import Examiner
from nonoscan.vision.reader.fields import Fields
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from nonoscan.vision.reader.locate import Locator
from nonoscan.vision.reader.marks.board import read_marks
from nonoscan.vision.reader.records import Evidence, Reading
from nonoscan.vision.reader.report import geometry_of, refusal, strip_views
from nonoscan.vision.reader.verdict.judging import Judged
from nonoscan.vision.reader.verdict.places import Place

SURROUND = 4
"""Cells round a known field that the layout network is shown."""
PLAIN, LOOSEST = 0.9, 0.001
"""The chance that a board's edges are right when they need no second thought, and the least."""
OTHER_CLUES = 0.5
"""With this share of its plainly printed lines unlike ours, a picture shows another puzzle."""


def read_board(
    image: Pixels,
    puzzle: Puzzle,
    corners: Sequence[tuple[float, float]] | None = None,
    timeout: float | None = None,
) -> Reading:
    """The clues in the picture may be cut off or unreadable. The field must be whole."""
    work, size = Budget(timeout), (puzzle.width, puzzle.height)
    fields = Fields(Sampler(image), size if corners else None, work, DebugPictures())
    locator = Locator(image)
    attempts = Attempts(Examiner(work, {}, None, given=bool(corners)), lambda _: None)

    def fits(one: Judged, least: float) -> bool:
        sure = math.prod(edge.steps[0] for edge in one.findings.edges.values()) > least
        return sure and one.findings.layout.extent.size == size

    def is_plain(place: Place) -> bool:
        findings = place.leader.findings
        return fits(place.leader, PLAIN) and not findings.poses[0] + findings.hypothesis.pose

    attempts.run(fields.within(corners) if corners else fields.on(locator.lattices()), 1, is_plain)
    places = attempts.places
    fitting = [
        one
        for place in places
        for one in ([place.leader] if place.trusted else place.readings)
        if fits(one, LOOSEST)
    ]
    if not fitting:
        if places and places[0].trusted:
            seen = "x".join(map(str, places[0].layout.extent.size))
            raise InputError(
                f"the board is {seen}, and the puzzle {size[0]}x{size[1]}; give a picture of it"
            )
        raise refusal(places, Cause("unclear"), interrupted=attempts.interrupted)
    best = min(fitting, key=lambda one: (_is_another(one, puzzle), -one.rank))
    if _is_another(best, puzzle):
        raise InputError("the picture shows other clues; give a picture of the same puzzle")
    findings = best.findings
    board = read_marks(findings.layout, puzzle.colors, _shared(puzzle))
    choice = {line: Option(0, puzzle.clue(line) or (), ()) for line in puzzle.lines()}
    field, views = findings.layout.field, strip_views(findings, choice, {})
    evidence = Evidence(image, field, views, (), findings.sight.is_photo, hidden=board.hidden)
    return Reading(
        puzzle, "sure", board.marks, board.unsure, (), (), (), evidence, geometry=geometry_of(field)
    )


def read_marks_again(reading: Reading, image: Pixels) -> Reading:
    """The same field in a later picture of the same size."""
    field, puzzle = reading._evidence.field, reading.puzzle
    extent = Extent(SURROUND, SURROUND, field.rows + SURROUND, field.columns + SURROUND)
    lattice = field.part(-SURROUND, -SURROUND, extent.bottom, extent.right)
    layout = Layout(map_cells(Rectified(Sampler(image), lattice)), extent)
    board = read_marks(layout, puzzle.colors, _shared(puzzle))
    evidence = replace(reading._evidence, image=image, hidden=board.hidden)
    return replace(reading, marks=board.marks, unsure_marks=board.unsure, _evidence=evidence)


def _shared(puzzle: Puzzle) -> Marks:
    return check(puzzle, Budget(), PATIENT).shared


def _is_another(one: Judged, puzzle: Puzzle) -> bool:
    """A clue that is cut short is still the end of ours."""
    candidates, unlike = one.findings.candidates, []
    for line, option in one.findings.choice.items():
        known = puzzle.clue(line)
        seen, ours = ([run.length for run in clue or ()] for clue in (option.clue, known))
        if seen and is_known(known) and is_known(option.clue) and candidates.entropies[line] < 0.05:
            unlike.append(seen not in (ours[-len(seen) :], ours[: len(seen)]))
    solved_otherwise = one.is_solved and sum(unlike) > 1
    return solved_otherwise or (len(unlike) >= 4 and float(np.mean(unlike)) > OTHER_CLUES)
