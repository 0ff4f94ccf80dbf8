"""What is true of one reading of a rendered picture."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from nonoscan.errors import Side
from nonoscan.puzzle import Clue, Puzzle
from nonoscan.vision.arrays import Floats, Ints
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.field.sides import COVERED, CUT, STEPS, WHOLE, as_shown
from nonoscan.vision.reader.geometry.lattice import Lattice
from nonoscan.vision.reader.layout.cells import SIDES
from nonoscan.vision.reader.verdict.judging import CAUSES, CHECKS
from scenes.mixture import Case
from scenes.scene import Scene
from scenes.truth import as_printed, right_lines, same_clues
from training.lessons import IGNORE

ROOM = 12
"""Cells round the true field in which a reading's lines are looked for."""
MOST_SLIPS = 4
"""A reading with more wrong lines has its solution by a fluke."""
OTHER_COLOURS = 0.85
"""What a reading's nearness is multiplied by when its colours are wrong."""


class Labels(NamedTuple):
    cause: int
    """An index into ``CAUSES``."""
    steps: list[int]
    mishaps: list[int]
    """For each side, the right answer of the ``edge`` and of the ``mishap`` model."""
    passed: int = 0
    """How many of the verdict's checks it passes, in their order."""
    nearness: float = 0


def labels_of(case: Case, findings: Findings) -> Labels:
    cause = CAUSES.index(case.cause.cause) if case.cause else 0
    lines = case.scene and _true_lines(case.scene, findings.layout.field)
    read = findings.candidates.puzzle(findings.choice)
    if case.scene and not lines and same_clues(read, case.scene.puzzle):
        return Labels(cause, [IGNORE] * 4, [IGNORE] * 4, len(CHECKS), 1)
    if not case.scene or not lines:
        return Labels(cause, [IGNORE] * 4, [IGNORE if case.scene else WHOLE] * 4)
    rows, columns = lines
    truth = _as_far_as_printed(case.scene, read)
    short = rows[0], columns[0], truth.height - 1 - rows[-1], truth.width - 1 - columns[-1]
    mishaps = [_mishap(case, as_shown(findings.layout, side)) for side in SIDES]
    steps = [
        STEPS.index(int(np.sign(lost)) if lost < 0 or mishap == WHOLE else 0)
        for lost, mishap in zip(short, mishaps, strict=True)
    ]
    pairs = [
        (ours, true[line])
        for own, true, lines in zip(_lengths(read), _lengths(truth), (rows, columns), strict=True)
        for line, ours in zip(lines, own, strict=True)
        if 0 <= line < len(true)
    ]
    misread = sum(ours != true for ours, true in pairs)
    no_fluke = misread <= min(MOST_SLIPS, len(pairs) / 4) and len(pairs) > len(rows)
    checks = [no_fluke, not any(short), _lengths(read) == _lengths(truth), same_clues(read, truth)]
    shares = _share(read.rows, truth.rows, rows), _share(read.columns, truth.columns, columns)
    nearness = (np.mean(shares) + np.prod(shares)) / 2
    plain = Puzzle(*_lengths(read)), Puzzle(*_lengths(truth))
    if len(read.colors) != len(truth.colors) or right_lines(read, truth) < right_lines(*plain) - 2:
        nearness *= OTHER_COLOURS
    return Labels(cause, steps, mishaps, [*checks, False].index(False), float(nearness))


def _as_far_as_printed(scene: Scene, read: Puzzle) -> Puzzle:
    """For a number that is printed as unknown, its true length is as right as ``?``."""
    truth, printed = scene.puzzle, as_printed(scene)
    if not printed.has_unknowns or (read.width, read.height) != (truth.width, truth.height):
        return truth
    clues = {}
    for line in truth.lines():
        true, shown, ours = (one.clue(line) or () for one in (truth, printed, read))
        if len(ours) == len(shown) == len(true):
            runs = zip(true, shown, ours, strict=True)
            clues[line] = tuple(run if own.length else sign for run, sign, own in runs)
    return truth.with_clues(clues)


def _true_lines(scene: Scene, field: Lattice) -> tuple[Ints, Ints] | None:
    """The true number of each row and column of a field, if it is upright on the true lattice."""
    true = _centres(scene.lattice(ROOM))
    own = _centres(field)

    def nearest(points: Floats) -> Ints:
        distances = np.linalg.norm(points[:, None, None] - true, axis=3).reshape(len(points), -1)
        return np.array(np.unravel_index(distances.argmin(axis=1), true.shape[:2]))

    rows = nearest(own[:, field.columns // 2])[0] - ROOM
    columns = nearest(own[field.rows // 2])[1] - ROOM
    in_step = (np.diff(rows) == 1).all() and (np.diff(columns) == 1).all()
    return (rows, columns) if in_step else None


def _centres(lattice: Lattice) -> Floats:
    centres: Floats = (lattice.crossings[1:, 1:] + lattice.crossings[:-1, :-1]) / 2
    return centres


def _mishap(case: Case, shown: Side) -> int:
    if not case.cause or case.cause.side != shown:
        return WHOLE
    return CUT if case.cause.cause == "cut-off" else COVERED


def _lengths(puzzle: Puzzle) -> list[list[list[int | None]]]:
    return [
        [[run.length for run in clue or ()] for clue in clues]
        for clues in (puzzle.rows, puzzle.columns)
    ]


def _share(read: tuple[Clue | None, ...], true: tuple[Clue | None, ...], lines: Ints) -> float:
    """How much of the true clues of one direction it has. Empty lines count for little."""
    own = dict(zip(lines.tolist(), read, strict=True))
    credit = total = 0.0
    for line in {*own, *range(len(true))}:
        ours = [run.length for run in own.get(line) or ()]
        theirs = [run.length for run in true[line] or ()] if 0 <= line < len(true) else []
        weight = 1 if ours or theirs else 0.3
        both = line in own and 0 <= line < len(true)
        credit += weight * both * SequenceMatcher(None, ours, theirs).ratio()
        total += weight
    return credit / total
