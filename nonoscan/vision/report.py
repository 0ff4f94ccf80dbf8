"""Turns the best attempt into a Reading: status, repairs, doubts, marks and advice."""

from dataclasses import replace

import numpy as np

from nonoscan.errors import Cause
from nonoscan.puzzle import Line, Puzzle
from nonoscan.vision.arrays import Floats
from nonoscan.vision.attempt import Attempt
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.geometry.strips import Strip, outlines
from nonoscan.vision.layout import Side
from nonoscan.vision.marks import read_marks
from nonoscan.vision.reconcile import blame, least_clear
from nonoscan.vision.records import (
    Doubt,
    Evidence,
    Geometry,
    Quad,
    Reading,
    Repair,
    Status,
    StripView,
)

SMALL_CELL = 9.5
"""Pixels. Under this a failed reading is put down to distance."""
MOST_ALTERNATIVES = 4
TOUCHING, NEXT_NUMBER = 0.1, 2.0
"""Gaps to the image's edge, in digit sizes: a number may be cut, or a whole one may be missing."""


def report(sampler: Sampler, attempt: Attempt, deadline: float, notes: list[str]) -> Reading:
    decision, repairs = attempt.decision, attempt.repairs
    puzzle = attempt.ballot.puzzle(decision.choice)
    cut = cut_lines(sampler, attempt, TOUCHING if decision.solutions else NEXT_NUMBER)
    if not decision.solutions:
        short = _short_side(puzzle)
        cut = {line: side for line, side in cut.items() if line.kind == short}
    doubts = _doubts(attempt, repairs, cut, deadline)
    status: Status = "doubtful" if doubts else "repaired" if repairs else "sure"
    board = read_marks(sampler, attempt.layout, puzzle.colors, decision.solutions)
    if puzzle.colors:
        puzzle = replace(puzzle, background=board.background)
    if doubts:
        notes = [*notes, *_advice(attempt, [cut[line] for line, _ in doubts if line in cut])]
    evidence = Evidence(sampler.image, attempt.layout.field, _views(attempt), decision.solutions)
    field = attempt.layout.field
    centres = field.at(np.arange(field.rows)[:, None] + 0.5, np.arange(field.columns) + 0.5)
    corners = field.crossings[[0, 0, -1, -1], [0, -1, -1, 0]]
    return Reading(
        puzzle, status, board.marks, board.unsure, repairs, doubts, tuple(notes), evidence,
        causes=(Cause("unclear"),) if doubts else (),
        geometry=Geometry(_quad(corners), tuple(map(_quad, centres))),
    )  # fmt: skip


def _doubts(
    attempt: Attempt, repairs: tuple[Repair, ...], cut: dict[Line, Side], deadline: float
) -> tuple[Doubt, ...]:
    decision, cut_off = attempt.decision, "it may be cut off by the edge of the image"
    if decision.timed_out:
        return least_clear(
            attempt.ballot,
            "the clues could not be checked in time, and this one is the least clear",
        )
    if decision.solutions:
        guesses = [Doubt(repair.line, cut_off) for repair in repairs if repair.line in cut]
        doubts = [*decision.doubts, *guesses]
    else:
        doubts = [*blame(attempt.ballot, decision.choice, deadline), *decision.doubts]
        # One line explains it all, or the edge may have taken numbers from many.
        named = [doubt.line for doubt in doubts]
        doubts += [Doubt(line, cut_off) for line in [line for line in cut if line in named] or cut]
    reasons = {doubt.line: doubt for doubt in doubts}
    return tuple(reasons[line] for line in decision.choice if line in reasons)


def _short_side(puzzle: Puzzle) -> str | None:
    """Whether the rows or the columns add up to less. Only there can numbers be missing."""
    rows, columns = (
        sum(run.length for clue in side for run in clue) for side in (puzzle.rows, puzzle.columns)
    )
    return None if rows == columns else "row" if rows < columns else "column"


def cut_lines(sampler: Sampler, attempt: Attempt, gap: float) -> dict[Line, Side]:
    """The lines whose clue ends within ``gap`` digit sizes of the image's edge."""
    height, width = sampler.image.shape[:2]
    cut = {}
    for line, option in attempt.decision.choice.items():
        block = attempt.blocks[line.kind == "column"]
        if not option.boxes:
            continue
        outermost = option.boxes[0 if block.side in ("left", "top") else -1]
        room = gap * outermost.breadth
        widened = replace(outermost, start=outermost.start - room, end=outermost.end + room)
        corners = outlines(attempt.layout.field, [widened])[0]
        if corners.min() < 0 or (corners.max(axis=0) > (width, height)).any():
            cut[line] = block.side
    return cut


def _advice(attempt: Attempt, cut: list[Side]) -> list[str]:
    pitch = min(attempt.layout.field.pitch)
    advice = [f"move closer: the cells are {pitch:.0f} px wide"] if pitch < SMALL_CELL else []
    sides = dict.fromkeys(cut)
    return advice + [
        f"the {side} clues are cut off, or nearly: take in the whole puzzle" for side in sides
    ]


def _quad(corners: Floats) -> Quad:
    return tuple((x, y) for x, y in corners.tolist())


def _views(attempt: Attempt) -> tuple[StripView, ...]:
    choice = attempt.decision.choice
    strips: list[Strip] = [strip for block in attempt.blocks for strip in block.strips]
    field = attempt.layout.field
    boxes = outlines(field, [box for option in choice.values() for box in option.boxes])
    numbers = np.split(boxes, np.cumsum([len(option.boxes) for option in choice.values()])[:-1])
    views = []
    for (line, chosen), outline, quads in zip(
        choice.items(), outlines(field, strips), numbers, strict=True
    ):
        others = [
            option.clue for option in attempt.ballot.options[line] if option.clue != chosen.clue
        ]
        views.append(
            StripView(
                line, _quad(outline), tuple(map(_quad, quads)), tuple(others[:MOST_ALTERNATIVES])
            )
        )
    return tuple(views)
