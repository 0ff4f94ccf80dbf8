"""Turns the verdict on one place into a Reading, or all of them into a refusal."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nonoscan.errors import Cause, NoPuzzleError
from nonoscan.puzzle import Clue, Line, is_known, rgb
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import doubts
from nonoscan.vision.reader.check.candidates import Choice
from nonoscan.vision.reader.check.hidden import struck_runs
from nonoscan.vision.reader.clues.palette import SAME_COLOR
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.geometry.strips import outlines
from nonoscan.vision.reader.marks.board import read_marks
from nonoscan.vision.reader.records import (
    Doubt,
    Evidence,
    Geometry,
    Quad,
    Reading,
    Repair,
    Status,
    StripView,
)
from nonoscan.vision.reader.verdict.judging import Judged
from nonoscan.vision.reader.verdict.places import Place

MOST_ALTERNATIVES = 4
OTHER_GROUNDS = ("#ffffff", "#d0d0d0", "#a0a0a0", "#c8dcf0")
AS_GOOD = 0.08
"""The verdict can't tell readings apart whose ``nearness`` differs by less."""
NEARLY_READ = 0.85
"""The least ``nearness`` of a doubtful reading whose ``?`` is believed."""
SPOILT = ("cut-off", "covered", "too-small", "blurred")
OUT_OF_TIME = Cause("time")


def report(place: Place, puzzles: int, *, interrupted: bool) -> Reading:
    findings, trusted = place.leader.findings, place.trusted and not interrupted
    causes = () if place.trusted else doubts.causes(place.leader)
    suspects = [] if trusted else doubts.suspects(place, causes)
    if interrupted:
        causes = (OUT_OF_TIME, *(cause for cause in causes if cause.cause != "unclear"))
    choice = findings.choice
    if not trusted:
        choice = _without_stray_blots(place.leader, _as_printed(place.leader), causes)
    puzzle = findings.candidates.puzzle(choice)
    checked = findings.solvable.checked if findings.solvable else None
    solutions = (
        checked.solutions if checked and all(map(puzzle.is_solution, checked.solutions)) else ()
    )
    doubted = {*findings.fixes, *(suspect.line for suspect in suspects)}
    lines = [line for line in choice if checked and line not in doubted]
    seen = {line: _seen(findings, line) for line in lines}
    repairs = tuple(
        Repair(line, seen[line], choice[line].clue)
        for line in lines
        if seen[line] != choice[line].clue
    )
    mended = [line for line in lines if choice[line].clue != findings.printed.first[line].clue]
    shared = checked.shared if checked else ()
    board = read_marks(findings.layout, puzzle.colors, shared, mended, place.confidence)
    if puzzle.colors:
        puzzle = replace(puzzle, background=_apart(board.background, puzzle.colors))
    status: Status = "doubtful" if suspects else "repaired" if repairs else "sure"
    confidence = place.confidence if choice == findings.choice else 0.0
    views = strip_views(findings, choice, {one.line: one.suggested for one in suspects})
    evidence = Evidence(
        findings.layout.view.image, findings.layout.field, views, solutions,
        findings.sight.is_photo, puzzles, hidden=board.hidden,
    )  # fmt: skip
    return Reading(
        puzzle, status, board.marks, board.unsure, repairs,
        tuple(Doubt(one.line, one.reason) for one in suspects), (), evidence, causes,
        geometry=geometry_of(findings.layout.field), confidence=round(confidence, 4),
    )  # fmt: skip


def _without_stray_blots(leader: Judged, choice: Choice, causes: tuple[Cause, ...]) -> Choice:
    """In a spoilt or misread picture much looks like a blot, though the puzzle has none."""
    candidates, typed = leader.findings.candidates, leader.findings.fixes
    read = {line: one for line, one in choice.items() if line not in typed}
    printed = [at for at in candidates.printed_unknown & read.keys() if not is_known(read[at].clue)]
    legible = leader.nearness > NEARLY_READ and not any(one.cause in SPOILT for one in causes)
    return choice if legible and len(printed) > 1 else {**choice, **candidates.known(read)}


def _seen(findings: Findings, line: Line) -> Clue:
    """A line's first reading, with ``?`` for each number that is crossed out."""
    option = findings.printed.first[line]
    struck = struck_runs(option, findings.struck.get(line, ()))
    return tuple(
        run._replace(length=None) if place in struck else run
        for place, run in enumerate(option.clue)
    )


def _apart(background: str, colors: Mapping[str, str]) -> str:
    """The board's own background, unless one of the colours would be invisible on it."""

    def gap(ground: str) -> float:
        return min(math.dist(rgb(ground), rgb(color)) for color in colors.values())

    return background if gap(background) >= SAME_COLOR else max(OTHER_GROUNDS, key=gap)


def _as_printed(leader: Judged) -> Choice:
    """Its clues, less the repairs that the pixels don't bear out.

    So a misprinted puzzle is reported, and not turned into another. A clue that can't be seen at
    all is what the others make of it.
    """
    findings = leader.findings
    if not findings.solvable or leader.right_numbers > 0.5:
        return findings.choice
    first, kept = findings.candidates.first, {*findings.sight.unseen, *findings.struck}
    spoilt = findings.solvable.free or first
    return {**findings.choice} | {
        line: first[line] for line in spoilt if first[line].clue and line not in kept
    }


def refusal(places: list[Place], bare: Cause, *, interrupted: bool) -> NoPuzzleError:
    """``bare`` is the cause where no field was found, or where it names the game."""
    error = NoPuzzleError("no nonogram found")
    error.causes = (bare,)
    if places and not bare.variant:
        # Where no reading gets far, that on the likeliest lattice tells the cause best.
        least = places[0].leader.rank - AS_GOOD
        close = (one for one in places[0].readings if one.rank > least)
        telling = min(close, key=lambda one: one.findings.hypothesis.lattice)
        error.is_photo, error.causes = telling.findings.sight.is_photo, doubts.causes(telling)
    if interrupted:
        error.causes = (OUT_OF_TIME,)
    return error


def geometry_of(field: Lattice) -> Geometry:
    centres = field.at(np.arange(field.rows)[:, None] + 0.5, np.arange(field.columns) + 0.5)
    corners = field.crossings[[0, 0, -1, -1], [0, -1, -1, 0]]
    (x, y), (u, v) = corners[1] - corners[0], corners[3] - corners[0]
    mirrored = x * v < y * u
    return Geometry(
        _quad(corners[[1, 0, 3, 2]] if mirrored else corners), tuple(map(_quad, centres))
    )


def _quad(corners: Floats) -> Quad:
    return tuple((x, y) for x, y in corners.tolist())


def strip_views(
    findings: Findings, choice: Choice, suggested: dict[Line, Clue | None]
) -> tuple[StripView, ...]:
    field, views = findings.layout.field, []
    for line, chosen in choice.items():
        strip = findings.blocks[line.kind == "column"].strip_of(line.position)
        boxes = chosen.boxes or (strip.parts(len(chosen.clue)) if chosen.clue else [])
        outline, *numbers = map(_quad, outlines(field, [strip, *boxes]))
        others = [one.clue for one in findings.candidates.options[line] if one.clue != chosen.clue]
        alternatives = tuple(others[:MOST_ALTERNATIVES])
        views.append(StripView(line, outline, tuple(numbers), alternatives, suggested.get(line)))
    return tuple(views)
