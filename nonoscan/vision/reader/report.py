"""Turns the standing of one place into a Reading, or all of them into a refusal."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nonoscan.errors import Cause, NoPuzzleError
from nonoscan.puzzle import Clue, Line, rgb
from nonoscan.vision.arrays import Floats
from nonoscan.vision.reader import doubts
from nonoscan.vision.reader.check.candidates import Choice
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
from nonoscan.vision.reader.score import FAR_FETCHED
from nonoscan.vision.reader.standings import Standing

MOST_ALTERNATIVES = 4
OTHER_GROUNDS = ("#ffffff", "#d0d0d0", "#a0a0a0", "#c8dcf0")
OUT_OF_TIME = Cause("time")
MISHAPS, UNLIKE = ("cut-off", "covered"), 6.0


def report(standing: Standing, puzzles: int, *, interrupted: bool) -> Reading:
    leader = standing.leader
    findings, trusted = leader.findings, standing.trusted and not interrupted
    suspects = [] if trusted else doubts.suspects(standing)
    causes = () if standing.trusted else doubts.causes(standing)
    if interrupted:
        causes = (OUT_OF_TIME, *(cause for cause in causes if cause.cause != "unclear"))
    choice = leader.choice if trusted else _as_printed(standing)
    puzzle = findings.candidates.puzzle(choice)
    checked = leader.solvable.checked if leader.solvable else None
    solutions = (
        checked.solutions if checked and all(map(puzzle.is_solution, checked.solutions)) else ()
    )
    first, doubted = findings.printed.first, {suspect.line for suspect in suspects}
    repairs = tuple(
        Repair(line, first[line].clue, option.clue)
        for line, option in choice.items()
        if checked and option.clue != first[line].clue and line not in {*findings.fixes, *doubted}
    )
    shared, mended = checked.shared if checked else (), [one.line for one in repairs]
    board = read_marks(findings.layout, puzzle.colors, shared, mended)
    if puzzle.colors:
        puzzle = replace(puzzle, background=_apart(board.background, puzzle.colors))
    status: Status = "doubtful" if suspects else "repaired" if repairs else "sure"
    views = strip_views(findings, choice, {one.line: one.suggested for one in suspects})
    evidence = Evidence(
        findings.layout.view.image, findings.layout.field, views, solutions,
        findings.sight.is_photo, puzzles, hidden=board.hidden,
    )  # fmt: skip
    return Reading(
        puzzle, status, board.marks, board.unsure, repairs,
        tuple(Doubt(one.line, one.reason) for one in suspects), (), evidence, causes,
        geometry=geometry_of(findings.layout.field),
    )  # fmt: skip


def _apart(background: str, colors: Mapping[str, str]) -> str:
    """The board's own background, unless one of the colours would be invisible on it."""

    def gap(ground: str) -> float:
        return min(math.dist(rgb(ground), rgb(color)) for color in colors.values())

    return background if gap(background) >= SAME_COLOR else max(OTHER_GROUNDS, key=gap)


def _as_printed(standing: Standing) -> Choice:
    """The leader's clues, less the repairs that the pixels don't bear out.

    So a misprinted puzzle is reported, and not turned into another. A clue that can't be seen at
    all is what the others make of it.
    """
    leader, choice = standing.leader, dict(standing.leader.choice)
    first = leader.findings.candidates.first
    for one in doubts.contenders(standing):
        if one.findings is leader.findings and one.cause and one.cause.cause != "covered":
            choice |= {line: first[line] for line in one.suspects}
    return choice


def refusal(standings: list[Standing], *, saw_grid: bool, interrupted: bool) -> NoPuzzleError:
    error = NoPuzzleError("no nonogram found")
    error.causes = (Cause("other-puzzle" if saw_grid else "unclear"),)
    if standings:
        findings = standings[0].leader.findings
        error.is_photo = findings.sight.is_photo
        spoken = any(block.spoken > len(block.sightings) / 2 for block in findings.blocks)
        causes = doubts.causes(standings[0])
        # Numbers that are unlike even a part of a puzzle are no cut or covered one.
        if spoken and (standings[0].leader.score.puzzle < UNLIKE or causes[0].cause not in MISHAPS):
            error.causes = causes
            if saw_grid and standings[0].leader.total > FAR_FETCHED:
                error.causes = tuple(dict.fromkeys([Cause("other-puzzle"), *error.causes]))
        elif findings.sight.too_small:
            error.causes = (Cause("too-small"),)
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
