"""The named features of one reading, from which the verdict is fitted."""

import math
from collections.abc import Collection

import numpy as np

from nonoscan.puzzle import Line, is_known, least_filled, span
from nonoscan.vision.reader.check.solving import BEYOND_LUCK
from nonoscan.vision.reader.clues import clusters
from nonoscan.vision.reader.clues.blocks import KINDS
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.field.sides import COVERED, CUT, WHOLE, Edge
from nonoscan.vision.reader.field.signs import MOST_ROOM
from nonoscan.vision.reader.fitted import Features, Named, log_odds
from nonoscan.vision.reader.layout.cells import facing
from nonoscan.vision.reader.verdict.witnesses import witnesses

MOST_PROOF = 400
"""Clues of n cells have a solution by luck with a chance of about e ** -(0.55 n ** 0.8)."""
FAR_OFF = 8.0
"""In nats: a rival that is so much less likely counts as none."""
PLAIN_FIELD = 2.0
"""Log-odds of a cell that is plainly field."""
MOSTLY_FILLED = 0.7
"""A colour with this share of its cells filled may be finished, but for some misread marks."""


def features_of(findings: Findings, recoloured: Collection[Findings]) -> Features:
    """``recoloured`` are the same numbers in the other palettes."""
    makers = _solution, _culprits, _digits, _clues, _choices, _colours, _picture, witnesses
    parts = [part(findings) for part in makers]
    parts += [_other_colours(findings, recoloured), edge_features(findings.edges.values())]
    features = {name: float(value) for part in parts for name, value in part}
    # Lines that show no clue spoil a palette's totals, so the fills' colours stand in for it.
    if features["lines from the board"] and features["fills differ"] > 1:
        features["finer palette"] = 1
    return features


def edge_features(edges: Collection[Edge]) -> Named:
    here = math.prod(edge.steps[0] for edge in edges)
    whole = math.prod(edge.mishaps[WHOLE] for edge in edges if not edge.signs["has clues"])
    yield "edges wrong", log_odds(1 - here)
    yield "edges wrong or lost", log_odds(1 - here * whole)
    for name, mishap in (("cut", CUT), ("covered", COVERED)):
        yield name, log_odds(max(edge.mishaps[mishap] for edge in edges))
        bare = (edge for edge in edges if not edge.signs["has clues"])
        yield f"field {name}", log_odds(max(edge.mishaps[mishap] for edge in bare))
    either = (
        edge.mishaps[CUT] + edge.mishaps[COVERED] for edge in edges if edge.signs["has clues"]
    )
    yield "clues cut or covered", log_odds(max(either))


def _solution(findings: Findings) -> Named:
    solvable, whole, choice = findings.solvable, findings.repairs.whole, findings.choice
    solved = bool(whole) and not whole[0].is_ambiguous
    yield "solved", solved
    yield "solved in part", bool(solvable) and not solved
    yield "several solutions", bool(solvable and solvable.checked.verdict != "unique")
    lead = whole[1].cost - whole[0].cost if len(whole) > 1 else FAR_OFF
    yield "close rival", FAR_OFF - min(lead, FAR_OFF)
    yield "lengths deduced", math.log1p(len(solvable.deduced) if solvable else 0)
    printed = {line for line, one in choice.items() if one.clue and one.boxes} | {*findings.fixes}
    taken = [line for line, one in choice.items() if solved and one.clue and line not in printed]
    yield "lines from the board", len(taken) / len(choice)
    yield "rows and columns from the board", len({line.kind for line in taken}) > 1
    rows = sum(line.kind == "row" for line in printed)
    yield from _repairs(findings, rows * (len(printed) - rows), solved=solved)


def _repairs(findings: Findings, cells: int, *, solved: bool) -> Named:
    """``cells`` lie between printed clues. The fewer, the sooner a wrong repair solves by luck."""
    first, choice = findings.candidates.first, findings.choice
    # A dot or a tick beside a clue passes for a blot, so to drop one is no repair.
    read = (line for line, one in first.items() if solved and is_known(one.clue))
    costs = {line: choice[line].cost for line in read if choice[line].clue != first[line].clue}
    luck = math.log(BEYOND_LUCK / min(max(cells, 1), BEYOND_LUCK))
    proof, repairs = min(cells, MOST_PROOF) ** 0.8, math.log1p(len(costs))
    dearest = max(costs.values(), default=0)
    yield "luck", luck
    yield "great luck", max(luck - 2, 0)
    yield "luck in colour", bool(findings.palette) * luck
    yield "proof", proof
    yield "proof as read", proof * (not costs)
    yield "repaired", bool(costs)
    yield "repairs", repairs
    yield "proof of the repairs", proof * repairs
    yield "repairs by luck", luck * repairs
    yield "repairs in colour", bool(findings.palette) * repairs
    yield "repairs in both directions", len({line.kind for line in costs}) > 1
    yield "repair cost", math.log1p(sum(costs.values()))
    yield "dearest repair", dearest
    yield "dearest repair by luck", luck * dearest
    plain = (cost for line, cost in costs.items() if _is_plain_print(findings, line))
    yield "dearest repair of plain print", max(plain, default=0)


def _is_plain_print(findings: Findings, line: Line) -> bool:
    """Whether a repair changes print that is neither crossed out, nor text beside the block."""
    first, now = findings.candidates.first, findings.choice[line]
    if line in findings.struck or not now.boxes:
        return False
    others = [one.clue for at, one in findings.choice.items() if at.kind == line.kind]
    sticks_out = len(first[line].clue) > max(map(len, others))
    dropped = now.clue in (first[line].clue[1:], first[line].clue[:-1])
    return not (sticks_out and dropped) or bool(findings.sight.unseen)


def _culprits(findings: Findings) -> Named:
    """Where the lines lie that stand in the way of a solution, and what they lack."""
    first, sight = findings.candidates.first, findings.sight
    needed = {
        line: one.clue
        for solvable in findings.repairs.whole[:1] or findings.repairs.found
        for line, one in solvable.settled.items()
        if one.clue != first[line].clue
    }
    longer = [
        line for line in needed if least_filled(needed[line]) > least_filled(first[line].clue)
    ]
    rooms = [sight.room[line] for line in longer]
    yield "culprit's room", np.clip(min(rooms, default=MOST_ROOM), 0, MOST_ROOM)
    yield "culprit hidden", max((sight.hidden[line] for line in needed), default=0)
    yield "culprit blank", any(not first[line].clue for line in needed)
    yield "culprit lacks a number", any(len(needed[at]) > len(first[at].clue) for at in longer)
    totals = [sum(sums) for sums in findings.candidates.sums]
    short = [line for line in first if line.kind == KINDS[totals[1] < totals[0]]]
    yield "short side's room", np.clip(min(map(sight.room.__getitem__, short)), 0, MOST_ROOM)
    yield "short side hidden", max(map(sight.hidden.__getitem__, short))


def _digits(findings: Findings) -> Named:
    entropies = list(findings.candidates.entropies.values())
    yield "mean entropy", math.log(np.mean(entropies) + 0.01)
    yield "greatest entropy", math.log(max(entropies) + 0.01)
    yield "unclear lines", math.log1p(sum(entropies))
    yield "wrong way up", math.log1p(findings.poses[0])
    turns = findings.turns
    yield "close turn", FAR_OFF - np.clip(turns[1:].min() - turns[0], -FAR_OFF, FAR_OFF)
    yield "drift", min(max(block.drift for block in findings.blocks), 1)
    numbers = [one for block in findings.blocks for one in block.numbers]
    unknown = sum(one.is_unknown for one in numbers)
    yield "unknown numbers", math.log1p(unknown)
    kept = [at for at, one in findings.choice.items() if not is_known(one.clue)]
    kept = [line for line in kept if line not in findings.fixes]
    yield "unknown kept", bool(kept)
    yield "lone unknown kept", len(kept) == 1
    yield "struck lines", len(findings.struck) / len(entropies)
    yield "symbols", math.log1p(sum(sum(block.symbols) for block in findings.blocks))


def _clues(findings: Findings) -> Named:
    candidates, (width, height) = findings.candidates, findings.layout.extent.size
    clues = {line: one.clue for line, one in candidates.first.items()}
    yield "likeness", candidates.likeness
    totals = sorted(map(sum, candidates.sums))
    yield "imbalance", math.log1p(totals[1] - totals[0])
    yield "share of the totals", totals[0] / max(totals[1], 1)
    overlong = [span(clue) > (width if at.kind == "row" else height) for at, clue in clues.items()]
    yield "overlong", np.mean(overlong)
    spoken = [block.spoken / len(block.sightings) for block in findings.blocks]
    yield "least spoken", min(spoken)
    yield "most spoken", max(spoken)
    yield "empty lines", np.mean([not one.clue for one in findings.choice.values()])
    several = np.mean([len(clue) > 1 for clue in clues.values()])
    yield "several runs", several
    yield "one number each", not several
    yield "one number each, unusual side", not several and findings.hypothesis.unusual_sides > 0
    yield "one number each, even", not several and totals[0] == totals[1]
    yield "one number each, others opposite", (not several) * findings.opposite.different
    yield "one number each, sparse", (not several) * max(0, 0.5 - totals[1] / (width * height))
    yield "counts up", sum(map(candidates.counts_up, KINDS))


def _choices(findings: Findings) -> Named:
    one = findings.hypothesis
    yield "unusual sides", one.unusual_sides
    yield "turned", one.pose % 4 > 0
    yield "mirrored", one.pose >= 4
    yield "bands", sum(map(bool, one.bands))
    yield "text", one.convention == "text"
    yield "stacked", one.convention == "stacked"
    yield "close up", one.close_up
    yield "with the board", one.with_board
    yield "thorough", one.thorough


def _colours(findings: Findings) -> Named:
    palette, distinct = findings.palette, findings.palette.distinct if findings.palette else 1
    count = len(palette.colors) if palette else 1
    yield "in colour", bool(palette)
    yield "distinct colours", math.log(distinct)
    yield "near shades", min(count - distinct, 2)
    yield "palette imbalance", palette.imbalance * 10 if palette else 0
    yield "in ink", bool(palette and palette.gauge.in_ink)
    yield "rarest colour", 1 / palette.uses.min() if palette else 0
    yield "colour changes", palette.changes if palette else 0
    yield "colours seldom change", max(0, 1 - 2 * palette.changes) if palette else 0
    yield (
        "colours spread",
        min(palette.spread / clusters.gaps(palette.centres).min(), 1) if palette else 0,
    )
    finer = [one for one in findings.palettes if len(one.colors) > count]
    yield "finer palette", bool(finer)
    yield "finer even palette", any(not one.imbalance for one in finer)
    yield "finer evident palette", any(one.evident and one.distinct > distinct for one in finer)
    finished = _finished_colour(findings)
    yield "one colour finished", finished == 1
    yield "one colour mostly finished", finished >= MOSTLY_FILLED


def _other_colours(findings: Findings, recoloured: Collection[Findings]) -> Named:
    """What speaks for more colours than this reading has."""
    own = findings.palette.distinct if findings.palette else 1
    count = len(findings.candidates.colors)
    finer = [
        (one, one.palette) for one in recoloured if one.palette and len(one.palette.colors) > count
    ]
    open_ = [(one, palette) for one, palette in finer if _finished_colour(one) < MOSTLY_FILLED]
    solved = [palette for one, palette in open_ if one.repairs.whole]
    unsolved = [palette for one, palette in open_ if not one.repairs.whole]
    yield "more colours solve", any(one.distinct > own for one in solved)
    yield "more shades solve", bool(solved)
    yield "a finished colour solves", len(open_) < len(finer)
    yield "colour unexplained", any(one.evident and one.distinct > own for one in unsolved)
    yield "shade unexplained", any(not one.imbalance for one in unsolved)
    yield (
        "fewer colours solve",
        any(len(one.candidates.colors) < count and bool(one.repairs.whole) for one in recoloured),
    )


def _finished_colour(findings: Findings) -> float:
    """Two inks may only be the looks of open and finished clues. Then one "colour" is filled in."""
    solvable, colors = findings.solvable, findings.candidates.colors
    if len(colors) != 2 or not solvable or not solvable.checked.solutions:
        return 0
    filled = findings.layout.marks.argmax(axis=0) == 1
    grid = np.array([list(row) for row in solvable.checked.solutions[0]])
    shares = [float(filled[grid == color].mean()) for color in colors if color in grid] or [0]
    return max(shares) if min(shares) < 1 else 0


def _picture(findings: Findings) -> Named:
    layout, sight = findings.layout, findings.sight
    odds = layout.cells.foreseen_odds[layout.extent.cells]
    yield "unlike a field", (odds < PLAIN_FIELD).mean()
    yield "clue coverage", min(layout.coverage(block.side) for block in findings.blocks)
    yield "facing coverage", max(layout.coverage(facing(block.side)) for block in findings.blocks)
    short, long = sorted(layout.extent.size)
    yield "short side", math.log(short)
    yield "slim", math.log(long / short)
    yield "digit size", math.log(sight.digit_pixels)
    yield "cell size", math.log(min(layout.field.pitch))
    yield "too small", sight.too_small
    yield "blur", sight.blur
    yield "photo", sight.is_photo
    yield "unseen lines", math.log1p(len(sight.unseen))
