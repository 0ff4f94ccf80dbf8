"""Keeps the best attempt for each place in the image, and knows when to stop looking."""

import cv2
import numpy as np

from nonoscan.puzzle import clue_text
from nonoscan.vision.arrays import Floats
from nonoscan.vision.attempt import Attempt
from nonoscan.vision.geometry.sampling import Sampler
from nonoscan.vision.layout import Layout, Side
from nonoscan.vision.records import Doubt
from nonoscan.vision.report import SMALL_CELL, cut_lines

MOST_TRIES = 6
"""Lattices to read at one place that holds a puzzle, before its best reading is kept."""
TIE = 0.2
"""A later attempt must be this much more like a puzzle, since likelier layouts come first."""
CLOSE = 3
"""Readings that differ in more lines are no rivals: one of them saw the clues badly."""
NOTHING = "no nonogram found; show the whole field and its clues, or give --corners and --size"


class Findings:
    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._best: list[Attempt] = []
        self._layouts: list[Layout] = []
        self._lattices = 0

    def wants(self, layout: Layout) -> bool:
        """Whether the layout could still improve on what was read at its place."""
        self._layouts.append(layout)
        return not any(
            _overlap(layout, known.layout) and self._settled(known) for known in self._best
        )

    def _settled(self, known: Attempt) -> bool:
        tries = sum(_overlap(layout, known.layout) for layout in self._layouts)
        return known.decision.trusted or (known.plausible and tries > MOST_TRIES)

    def add(self, attempt: Attempt) -> None:
        rivals = [known for known in self._best if _overlap(known.layout, attempt.layout)]
        if any(rival.loose and not _confirms(attempt, rival) for rival in rivals):
            return  # It would only be another guess at the same empty lines.
        for rival in rivals:
            attempt = attempt.doubting(_disagreements(attempt, rival))
        if all(_beats(attempt, rival) for rival in rivals):
            self._best = [known for known in self._best if known not in rivals] + [attempt]

    def suffice(self, others: int) -> bool:
        """Called after each lattice. ``others`` more places may hold a puzzle."""
        self._lattices += 1
        puzzles = self.ranked()
        return bool(puzzles) and self._settled(puzzles[0]) and self._lattices > others

    def ranked(self) -> list[Attempt]:
        """The puzzles found: whole ones first, and of those the largest."""

        def rank(attempt: Attempt) -> tuple[bool, float]:
            whole = bool(attempt.decision.solutions) or not cut_lines(self._sampler, attempt, 0)
            return whole, cv2.contourArea(_outline(attempt.layout))

        puzzles = [attempt for attempt in self._best if attempt.plausible]
        return sorted(puzzles, key=rank, reverse=True) if len(puzzles) > 1 else puzzles

    def why_none(self) -> str:
        """What to do about an image with no puzzle, where part of one was seen."""
        for layout in self._layouts[:1]:
            rows, columns = layout.sides("left", "right"), layout.sides("top", "bottom")
            pitch = min(layout.field.pitch)
            if (rows or columns) and pitch < SMALL_CELL:
                return f"no nonogram could be read; move closer: the cells are {pitch:.0f} px wide"
            missing: Side = "top" if rows else "left"
            if bool(rows) != bool(columns) and self._at_edge(layout, missing):
                return f"the {missing} clues are cut off: take in the whole puzzle"
        return NOTHING

    def _at_edge(self, layout: Layout, side: Side) -> bool:
        field = layout.field
        x, y = field.at(field.rows / 2, -2) if side == "left" else field.at(-2, field.columns / 2)
        height, width = self._sampler.image.shape[:2]
        return not (0 <= x < width and 0 <= y < height)


def _beats(attempt: Attempt, rival: Attempt) -> bool:
    """Leaving out a misprinted line can make a puzzle too, so a doubtful one proves no size."""
    if attempt.decision.trusted or rival.decision.trusted:
        return not rival.decision.trusted
    as_large = min(np.subtract(attempt.layout.extent.size, rival.layout.extent.size)) >= 0
    solved, rival_solved = bool(attempt.decision.solutions), bool(rival.decision.solutions)
    if solved != rival_solved and (as_large or rival_solved or not rival.plausible):
        return solved
    return attempt.ballot.likeness > rival.ballot.likeness + TIE


def _disagreements(attempt: Attempt, rival: Attempt) -> tuple[Doubt, ...]:
    """A second try can be confident by luck. It doesn't refute a close, solvable reading."""
    same_size = attempt.layout.extent.size == rival.layout.extent.size
    if not (same_size and attempt.decision.trusted and rival.decision.solutions):
        return ()
    doubts = tuple(
        Doubt(line, f"it may be {clue_text(theirs.clue)}, which works too")
        for line, theirs in rival.decision.choice.items()
        if [run.length for run in theirs.clue]
        != [run.length for run in attempt.decision.choice[line].clue]
    )
    return doubts if len(doubts) <= CLOSE else ()


def _confirms(attempt: Attempt, loose: Attempt) -> bool:
    """Whether it settles a doubtful edge, by seeing more of the field."""
    return sum(attempt.layout.extent.size) > sum(loose.layout.extent.size)


def _outline(layout: Layout) -> Floats:
    return layout.field.crossings[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def _overlap(one: Layout, other: Layout) -> bool:
    return cv2.intersectConvexConvex(_outline(one), _outline(other))[0] > 0
