"""Each reason is true of its line, and is enough for its cells with nothing else known."""

import random
from collections import ChainMap, Counter
from functools import cache
from itertools import product
from math import inf

import pytest

from nonoscan.puzzle import Line, Puzzle, clue_of, is_known
from nonoscan.render.hint import word
from nonoscan.solver.hints import steps
from nonoscan.solver.hints.places import allowing, narrowed
from nonoscan.solver.hints.rules import RULES
from nonoscan.solver.hints.steps import Basis
from nonoscan.solver.hints.view import LineView
from tests.hints.brute import COLORS, fitting, placements, sizes, some_of
from tests.unknowns import blotted

ROW = Line("row", 0)


@cache
def random_lines():
    rng = random.Random(5)
    lines = []
    for _ in range(2500):
        inks, density = rng.choice(["#", "#", "ab", "aaab"]), rng.choice([0.3, 0.5, 0.7])
        length = rng.randint(1, 15)
        cells = "".join(rng.choice(inks) if rng.random() < density else "x" for _ in range(length))
        lines.append((clue_of(cells), some_of(rng, cells, rng.choice([0.1, 0.25, 0.4, 0.7]))))
    for _ in range(200):  # Few runs and many crosses make for small gaps.
        cells = rng.choice(["#x", "ab", "xx"]) + "x" * rng.randint(0, 9)
        cells = (cells + ("b" if "b" in cells else "#") * rng.randint(2, 3)).ljust(15, "x")
        lines.append((clue_of(cells), some_of(rng, cells, 0.3)))
    short = [(clue, marks) for clue, marks in lines if len(marks) <= 12]
    return lines + [(blotted(rng, clue, 0.4), marks) for clue, marks in short[:800]]


@cache
def random_steps():
    """What every rule finds, whether or not an easier one would come first."""
    found = []
    for clue, marks in random_lines():
        view = LineView(clue, marks)
        rules = RULES[:-1] if view.part.runs else RULES[:4]
        hits = [step for rule in rules if (step := rule.apply(ROW, view))]
        if not hits and forced(clue, marks):
            hits.append(RULES[-1].apply(ROW, view))
        found += [(clue, step) for step in hits]
    return found


@cache
def forced(clue, marks):
    seen = map(set, zip(*(cells for _, cells in fitting(clue, marks)), strict=True))
    return {at: min(each) for at, each in enumerate(seen) if len(each) == 1 and marks[at] == "."}


def test_the_lines_exercise_every_rule_and_every_basis():
    used = Counter((step.technique, bool(step.pushed)) for _, step in random_steps())
    assert all(used[rule.technique, rule.tier is steps.Tier.PUSHING] >= 3 for rule in RULES), used
    blocks = (getattr(step.reason, "block", None) for _, step in random_steps())
    assert {block.basis for block in blocks if isinstance(block, steps.Block)} == set(Basis)


def test_hinted_cells_hold_in_every_arrangement():
    for clue, step in random_steps():
        assert step.changes
        assert step.changes.items() <= forced(clue, step.before).items(), (clue, step)


def test_line_logic_with_colour_options_matches_brute_force():
    rng = random.Random(6)
    for clue, marks in random_lines():
        if rng.random() < 0.3:  # This often breaks the line.
            marks = rng.choice("x#") + marks[1:]
        allowed = {value: allowing(marks, value) for value in "x#ab"}
        lines = [cells for _, cells in fitting(clue, marks)]
        expected = {
            value: sum(1 << at for at in range(len(marks)) if any(c[at] == value for c in lines))
            for value in allowed
        }
        assert narrowed(clue, allowed, len(marks)) == expected


def test_what_a_reason_states_is_true():
    for clue, step in random_steps():
        ways = [places for places, _ in fitting(clue, step.before)]
        cells, runs = step.part
        assert "." not in step.before[: cells.start] + step.before[cells.stop :]
        for places in ways:
            assert [run for run, place in enumerate(places) if place.start in cells] == list(runs)
        if step.pushed:
            assert step.pushed == extremes(ways)
        for block in step.reason:
            if isinstance(block, steps.Block):
                assert len({step.before[at] for at in block.cells} - {".", "x"}) == 1
                assert block.runs == owners_by_basis(clue, step, block), (clue, step)


def extremes(ways):
    return tuple(pick(ways, key=lambda way: [(at[0], at[-1]) for at in way]) for pick in (min, max))


def reach(step, run):
    return range(step.pushed.earliest[run].start, step.pushed.latest[run].stop)


def spots(clue, step, run):
    """Wherever a run could lie, if it were alone on a blank line with no ends."""
    length = len(step.before)
    each = sizes(clue[run], length)
    return [range(start, start + size) for size in each for start in range(1 - size, length)]


def owners_by_basis(clue, step, block):
    """The runs that are left by the stated argument alone."""
    (cells, runs), marks = step.part, step.before
    color = marks[block.cells.start]

    def fitting_in(run, first, stop):
        inside = (at for at in spots(clue, step, run) if first <= at.start and at.stop <= stop)
        return {at for at in inside if set(marks[at.start : at.stop]) <= {".", color}}

    if block.basis is Basis.FIRST:
        return () if fitting_in(runs[0], cells.start, block.cells.start - 1) else (runs[0],)
    if block.basis is Basis.LAST:
        return () if fitting_in(runs[-1], block.cells.stop + 1, cells.stop) else (runs[-1],)
    owners = [
        run for run in runs if clue[run].color == color and covering(clue, step, run, block.cells)
    ]
    if block.basis is Basis.REACH:
        owners = [
            run
            for run in owners
            if set(block.cells) <= set(reach(step, run))
            and fitting_in(run, 0, len(marks)) & set(covering(clue, step, run, block.cells))
        ]
    return tuple(owners)


def covering(clue, step, run, cells):
    return [at for at in spots(clue, step, run) if cells[0] in at and cells[-1] in at]


def shown_by(clue, step, run, place):
    """What one run's place says of the line, with no look at any mark."""
    (cells, runs), color = step.part, clue[run].color
    known = dict.fromkeys(place, color)
    if run == runs[0]:
        known |= dict.fromkeys(range(cells.start, place.start), "x")
    if run == runs[-1]:
        known |= dict.fromkeys(range(place.stop, cells.stop), "x")
    for neighbor, offset in (run - 1, place.start - 1), (run + 1, place.stop):
        if neighbor in runs and clue[neighbor].color == color:
            known[offset] = "x"
    return known


def between(clue, step, run, earliest, latest):
    return [
        at
        for at in spots(clue, step, run)
        if earliest.start <= at.start <= latest.start and earliest.stop <= at.stop <= latest.stop
    ]


def worlds(clue, step):
    """Everything that could be the case for someone who knows only the reason."""
    (cells, runs), reason = step.part, step.reason
    rest = clue[runs.start : runs.stop]
    on_blank = [
        ([cells[at.start : at.stop] for at in places], dict(enumerate(line, cells.start)))
        for places, line in placements(rest, len(cells))
    ]
    everywhere = dict.fromkeys(range(len(step.before)), "x")
    match reason:
        case steps.EmptyLine() | steps.FullLine():
            return [known for _, known in on_blank]
        case steps.FinishedLine():
            if not is_known(clue):  # The reason adds that no ? can grow.
                return [dict(enumerate(line)) for _, line in fitting(clue, step.before)]
            return [everywhere] if clue_of(step.before) == clue else []
        case steps.Overlap(slides):
            first, last = step.pushed or extremes([places for places, _ in on_blank])
            skipped = 0 if step.pushed else runs.start
            assert all(
                (earliest, latest) == (first[run - skipped], last[run - skipped])
                for run, earliest, latest in slides
            )
            each = [
                [shown_by(clue, step, slide.run, at) for at in between(clue, step, *slide)]
                for slide in slides
            ]
            return [ChainMap(*shown) for shown in product(*each)]
        case steps.FinishedRun(block) | steps.Tethered(block):
            places = [
                (run, at) for run in block.runs for at in covering(clue, step, run, block.cells)
            ]
        case steps.Edge(block, room, side):
            wall = room.start - 1 if side == "start" else room.stop
            assert f" {step.before} "[wall + 1] not in (".", step.before[block.cells.start])
            places = [
                (run, at)
                for run in block.runs
                for at in covering(clue, step, run, block.cells)
                if wall not in at
            ]
        case steps.Joining(first, second):
            assert first.runs == second.runs
            (run,), both = first.runs, range(first.cells.start, second.cells.stop)
            places = [(run, at) for at in covering(clue, step, run, both)]
        case steps.Splitting(block, neighbor):
            color, (middle,) = step.before[neighbor.start], step.changes
            joined = {*block.cells, middle, *neighbor}
            assert max(joined) - min(joined) + 1 == len(joined)
            fillers = [run for run in rest if run.length in (1, None) and run.color != color]
            fillers += [clue[run] for run in block.runs if (clue[run].length or inf) >= len(joined)]
            return [{middle: run.color} for run in fillers] + [everywhere]
        case steps.SmallGap(gap, candidates, basis):
            assert f"x{step.before}x"[gap.start : gap.stop + 2] == f"x{'.' * len(gap)}x"
            assert candidates == gap_candidates(clue, step, gap, basis)
            return [everywhere if (clue[run].length or 1) > len(gap) else {} for run in candidates]
        case steps.Unreached(following):
            first = reach(step, following - 1).stop if following - 1 in runs else cells.start
            stop = reach(step, following).start if following in runs else cells.stop
            return [dict.fromkeys(range(first, stop), "x")]
        case steps.Cases(_, cases):
            ways = fitting(clue, step.before)
            outcomes = [[line for at, line in ways if at[run] == place] for run, place, _ in cases]
            assert sum(map(len, outcomes)) == len(ways)
            for case, lines in zip(cases, outcomes, strict=True):
                shared = (
                    "." if len(set(seen)) > 1 else seen[0] for seen in zip(*lines, strict=True)
                )
                assert case.outcome == "".join(shared)
            return [dict(enumerate(case.outcome)) for case in cases]
    return [shown_by(clue, step, run, place) for run, place in places]


def gap_candidates(clue, step, gap, basis):
    cells, runs = step.part
    if basis is Basis.FIRST:
        return (runs[0],) if gap.start == cells.start else None
    if basis is Basis.LAST:
        return (runs[-1],) if gap.stop == cells.stop else None
    return tuple(
        run for run in runs if basis is Basis.REMAINING or set(gap) & set(reach(step, run))
    )


def test_each_reason_is_enough_by_itself():
    for clue, step in random_steps():
        possible = worlds(clue, step)
        assert possible, (clue, step)
        assert all(step.changes.items() <= known.items() for known in possible), (clue, step)


def test_every_step_can_be_put_into_words():
    for clue, step in random_steps():
        colors = COLORS if any(run.color != "#" for run in clue) else None
        hint = word(
            Puzzle([clue], [()] * len(step.before), colors=colors), steps.Deduction((step,))
        )
        assert hint.text.startswith("Look at row 1 (clue ")
        assert hint.text.endswith("(counting from the left).")
        assert "  " not in hint.text
        assert hint.diagram.count("^") == len(hint.cells) == len(step.changes)


def easiest(lengths, marks):
    puzzle = Puzzle([lengths], [()] * len(marks))
    view = LineView(puzzle.rows[0], marks)
    step = next(step for rule in RULES if (step := rule.apply(ROW, view)))
    return word(puzzle, steps.Deduction((step,)))


@pytest.mark.parametrize(
    ("lengths", "marks", "technique", "after", "words"),
    [
        ([], "...", "empty line", "xxx", "nothing in this row is filled"),
        ([2, 1], "....", "full line", "##x#", "need 4 cells: 3 filled, and 1 empty"),
        ([8], "..........", "overlap", "..######..", "Fill cells 3 to 8"),
        ([1, 2], ".#...##.", "finished line", "x#xxx##x", "already match the whole clue"),
        ([1, 3, 1], ".....###.....", "finished run", "....x###x....", "other run is too short"),
        ([4, 1], ".#........", "edge", ".###......", "can't get past the left edge"),
        ([2, 2], ".......x.x.....", "gap too small", ".......xxx.....", "is only 1 long"),
        ([5], "....#.#....", "joining", "....###....", "A run has no holes"),
        ([2, 2], "....#.#....", "splitting", "....#x#....", "at least 3, but the longest run is 2"),
        ([3], "....#....", "out of reach", "xx..#..xx", "no further left than cell 3"),
        ([2, 3], "....x....", "overlap", "....x.##.", "as far left as the marks allow"),
        ([None, 3], "......", "overlap", "...##.", "With each ? taken as 1, the runs need 5 cells"),
        ([None], ".#...#.", "joining", ".#####.", "A ? is one run, of any length from 1 cell up"),
        ([None, 1], "x##x#..", "finished line", "x##x#xx", "no ? has room to grow"),
        ([1, 3], "..#.......", "case analysis", ".x#.......", "only 2 ways to cover"),
    ],
)
def test_a_textbook_line_gets_its_technique(lengths, marks, technique, after, words):
    hint = easiest(lengths, marks)
    changes = {column: value for _, column, value in hint.cells}
    assert hint.technique == technique
    assert "".join(changes.get(at, mark) for at, mark in enumerate(marks)) == after
    assert words in hint.text
