"""From ranked clues to puzzles, with no pixels."""

from itertools import product

import numpy as np
import pytest

from nonoscan.puzzle import Line, Puzzle, Run, clue_of
from nonoscan.solver import solve
from nonoscan.vision.reader.budget import Budget
from nonoscan.vision.reader.check.candidates import Candidates
from nonoscan.vision.reader.check.changes import balanced_near
from nonoscan.vision.reader.check.fixes import with_fixes
from nonoscan.vision.reader.check.hidden import with_board
from nonoscan.vision.reader.check.narrowing import narrowed
from nonoscan.vision.reader.check.placements import Placements
from nonoscan.vision.reader.check.repair import Repairs
from nonoscan.vision.reader.clues.ranking import Option
from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.geometry.strips import Strip
from scenes.dice import Dice
from scenes.drawn.samples import BOAT
from scenes.pictures import random_grid

TRUTH = Puzzle.from_grid(BOAT.split()[:14])


def read_as(puzzle, readings):
    """Each line reads as it should, unless ``readings`` gives it (cost, clue) pairs."""
    options = {
        line: [
            Option(cost, clue, ()) for cost, clue in readings.get(line, [(0, puzzle.clue(line))])
        ]
        for line in puzzle.lines()
    }
    used = {run.color for ranked in options.values() for one in ranked for run in one.clue}
    return Candidates(options, {ink: rgb for ink, rgb in puzzle.colors.items() if ink in used})


def clue(*lengths):
    return tuple(map(Run, lengths))


def searched(candidates, work=None):
    repairs = Repairs(candidates, work or Budget())
    if not repairs.first():
        repairs.mend()
    repairs.challenge(MARGIN)
    return repairs


def clear_winner(candidates):
    """The clues that have a solution, if no others that have one come close."""
    best, *rivals = searched(candidates).whole or [None]
    if best and all(one.cost > best.cost + MARGIN for one in rivals):
        return clues_of(candidates.puzzle(best.choice))
    return None


def clues_of(puzzle):
    return puzzle.rows, puzzle.columns


def corrupted(dice, puzzle, line):
    runs = list(puzzle.clue(line)) or [Run(0, min(puzzle.colors, default="#"))]
    index = dice.randrange(len(runs))
    length, color = runs[index]
    runs[index : index + 1] = dice.choice([
        [Run(max(1, length + dice.choice([-2, -1, 1, 2, 6])), color)],
        [],
        [Run(length, color), Run(1, color)],
        [Run(length // 2, color), Run(length - length // 2, color)],
    ])  # fmt: skip
    return tuple(run for run in runs if run.length)


def random_puzzle(dice):
    while True:
        colors = dice.choice([0, 0, 3])
        palette = {letter: f"#0000{letter * 2}" for letter in "abc"[:colors]}
        grid = random_grid(dice, dice.randint(8, 16), dice.randint(7, 12), colors)
        puzzle = Puzzle.from_grid(grid, colors=palette)
        if solve(puzzle).verdict == "unique":
            return puzzle


def test_corrupted_readings_end_right_or_doubtful():
    """Misread lines are unsure ones here: two confident errors that cancel make a real puzzle."""
    trusted = 0
    for seed in range(300):
        dice = Dice(seed)
        puzzle = random_puzzle(dice)
        lines, readings = dice.sample(list(puzzle.lines()), 10), {}
        misread = dice.randint(1, 4)
        for index, line in enumerate(lines):
            true = puzzle.clue(line)
            wrong = corrupted(dice, puzzle, line)
            pair = (wrong, true) if index < misread else (true, wrong)
            if wrong != true:
                readings[line] = [
                    (0, pair[0]),
                    (dice.uniform(0, MARGIN / 2 if index < misread else 8), pair[1]),
                ]
        if winner := clear_winner(read_as(puzzle, readings)):
            assert winner == clues_of(puzzle), seed
            trusted += 1
    assert trusted > 200


def test_a_clue_that_the_reader_never_thought_of_is_found_to_stand_in_the_way():
    for seed in range(60):
        dice = Dice(seed)
        puzzle = random_puzzle(dice)
        line = dice.choice([line for line in puzzle.lines() if puzzle.clue(line)])
        first, *rest = puzzle.clue(line)
        longer = (Run(first.length + 1, first.color), *rest)
        repairs = searched(read_as(puzzle, {line: [(0, longer)]}))
        assert not repairs.whole, seed
        repairs.leave_out(list(puzzle.lines()), most=99)
        assert (line,) in [one.free for one in repairs.found], seed


def test_many_misread_lines_are_all_repaired():
    lines = [line for line in TRUTH.lines() if line.position % 2]
    readings = {
        line: [(0, (Run(line.number % 3 + 3), *TRUTH.clue(line))), (0.4, TRUTH.clue(line))]
        for line in lines
    }
    assert clear_winner(read_as(TRUTH, readings)) == clues_of(TRUTH)


def test_two_readings_that_both_solve_are_both_kept():
    puzzle = Puzzle.from_grid(["###", "##.", "#..", "#.."])
    readings = {
        Line("row", 1): [(0, clue(2)), (0.5, clue(3))],
        Line("column", 2): [(0, clue(1)), (0.5, clue(2))],
    }
    assert [one.cost for one in searched(read_as(puzzle, readings)).whole] == [0, 1]


@pytest.mark.parametrize("printed", [(13,), (9, 9)])
def test_the_other_lines_say_what_a_wrong_one_should_be(printed):
    row = Line("row", 12)
    repairs = searched(read_as(TRUTH, {row: [(0, clue(*printed))]}))
    repairs.leave_out([row], most=1)
    assert repairs.found[0].settled[row].clue == clue(11)


def test_the_same_search_takes_the_same_work():
    readings = {Line("row", 12): [(0, clue(13)), (3, clue(11))]}
    budgets = Budget(), Budget(seconds=1000)
    for work in budgets:
        searched(read_as(TRUTH, readings), work)
    assert budgets[0].spent == budgets[1].spent > 0


def test_a_fix_replaces_every_reading_of_its_line():
    row = Line("row", 12)
    misread = read_as(TRUTH, {row: [(0, clue(13)), (1, clue(1, 3))]})
    assert clear_winner(with_fixes(misread, {row: clue(11)})) == clues_of(TRUTH)


def test_an_erased_clue_is_taken_from_its_finished_line():
    row = Line("row", 12)
    marks = tuple(line if at == 12 else "." * 15 for at, line in enumerate(TRUTH.goal))
    erased = read_as(TRUTH, {row: [(0, ())]})
    assert clear_winner(erased) is None
    assert clear_winner(with_board(erased, marks, {}, ())) == clues_of(TRUTH)
    assert with_board(erased, marks, {}, (), zeros=[row]).first[row].clue == ()


def test_a_hidden_number_gets_its_length_from_the_solution():
    row = Line("row", 12)
    (found,) = searched(read_as(TRUTH, {row: [(0, clue(None))]})).whole
    assert (found.settled[row].clue, found.deduced, found.is_ambiguous) == (clue(11), (row,), False)


def test_hidden_numbers_that_leave_two_puzzles_are_ambiguous():
    puzzle = Puzzle.from_grid(["###", "##.", "#..", "#.."])
    hidden = {line: [(0, clue(None))] for line in (Line("row", 1), Line("column", 2))}
    assert [one.is_ambiguous for one in searched(read_as(puzzle, hidden)).whole] == [True]


def test_placements_are_summed_as_by_brute_force():
    noise, cells = np.random.default_rng(1), 5
    clues = [(Run(1, "a"), Run(1, "a")), (Run(None, "a"), Run(2, "b")), ()]
    options = [Option(cost, clue, ()) for cost, clue in enumerate(clues)]
    beliefs = noise.random((1, cells, 3)) + 0.01
    weights, shares = np.zeros(len(clues)), np.zeros((cells, 3))
    for at, (cost, clue, _) in enumerate(options):
        lines = [
            line
            for line in product(range(3), repeat=cells)
            if len(own := clue_of("".join(".ab"[cell] for cell in line))) == len(clue)
            if all(
                run in (one, one._replace(length=None)) for run, one in zip(clue, own, strict=True)
            )
        ]
        for line in lines:
            weight = beliefs[0, range(cells), line].prod() * np.exp(-cost) / len(lines)
            weights[at] += weight
            shares[range(cells), line] += weight / beliefs[0, range(cells), line]
    found, said = Placements([options], cells, "ab").weigh(beliefs)
    assert np.exp(found - found[0]) == pytest.approx(weights / weights[0])
    assert said[0] == pytest.approx(shares / shares.sum(axis=1, keepdims=True))


def test_a_clue_that_is_glimpsed_in_a_blank_line_has_every_other_that_fits_as_a_rival():
    """The lower row may lie under any column, and the upper takes the other two."""
    line, box = Line("row", 0), Strip(True, 0.5, 1, -1, 0)
    options = dict(read_as(Puzzle.from_grid(["##.", "..#", "..."]), {}).options)
    options[line] = [Option(0, (), ()), Option(3, clue(2), (box,))]
    rivals = searched(Candidates(options, {})).whole
    assert {one.choice[line].clue for one in rivals} == {clue(2), clue(1, 1)}


@pytest.mark.parametrize("seed", range(40))
def test_narrowing_keeps_every_combination_that_has_a_solution(seed):
    dice = Dice(seed)
    puzzle = Puzzle.from_grid(random_grid(dice, 5, 5))
    lines = dice.sample(list(puzzle.lines()), 6)
    readings = {at: [(0, corrupted(dice, puzzle, at)), (1, puzzle.clue(at))] for at in lines}
    candidates = read_as(puzzle, readings)
    kept = narrowed(candidates, Budget()).options
    for options in product(*candidates.options.values()):
        choice = dict(zip(candidates.options, options, strict=True))
        if solve(candidates.puzzle(choice)).solutions:
            assert all(one in kept[line] for line, one in choice.items())


def test_a_large_board_with_more_close_readings_than_can_be_tried_has_no_rival():
    dice = Dice(3)
    puzzle = Puzzle.from_grid(random_grid(dice, 45, 45))
    lines = dice.sample([at for at in puzzle.lines() if len({*puzzle.clue(at)}) > 1], 25)
    readings = {at: [(0, puzzle.clue(at)), (1, puzzle.clue(at)[::-1])] for at in lines}
    assert clear_winner(read_as(puzzle, readings)) == clues_of(puzzle)


def test_the_cheapest_changes_are_those_of_the_whole_list():
    dice = Dice(1)
    readings = {
        at: [(0, TRUTH.clue(at)), *((dice.random(), corrupted(dice, TRUTH, at)) for _ in range(4))]
        for at in TRUTH.lines()
    }
    candidates = read_as(TRUTH, readings)
    every = balanced_near(candidates, candidates.first)
    assert len(every) > 100 and balanced_near(candidates, candidates.first, most=10) == every[:10]
