import time

import pytest

from nonoscan.puzzle import Line, Puzzle, Run
from nonoscan.solver import solve
from nonoscan.vision.ranking import REGROUPING, Option
from nonoscan.vision.reconcile import Ballot, blame, decide
from nonoscan.vision.reconcile.search import CLEAR_LEAD
from training.dice import Dice
from training.pictures import random_grid
from training.samples import BOAT

TRUTH = Puzzle.from_grid(BOAT.split()[:14])


def ballot(puzzle, readings):
    """Each line reads as it should, unless ``readings`` gives it (cost, clue) pairs."""
    options = {
        line: [
            Option(cost, clue, ()) for cost, clue in readings.get(line, [(0, puzzle.clue(line))])
        ]
        for line in puzzle.lines()
    }
    return Ballot(options, puzzle.colors)


def clue(*lengths):
    return tuple(map(Run, lengths))


def soon():
    return time.monotonic() + 30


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
                    (dice.uniform(0, CLEAR_LEAD / 2 if index < misread else 8), pair[1]),
                ]
        votes = ballot(puzzle, readings)
        decision = decide(votes, soon())
        if decision.trusted:
            assert clues_of(votes.puzzle(decision.choice)) == clues_of(puzzle), seed
            trusted += 1
    assert trusted > 200


def test_a_clue_that_the_reader_never_thought_of_is_never_sure():
    for seed in range(60):
        dice = Dice(seed)
        puzzle = random_puzzle(dice)
        line = dice.choice([line for line in puzzle.lines() if puzzle.clue(line)])
        first, *rest = puzzle.clue(line)
        votes = ballot(puzzle, {line: [(0, (Run(first.length + 1, first.color), *rest))]})
        decision = decide(votes, soon())
        assert not decision.trusted, seed
        assert line in dict(blame(votes, decision.choice, soon())), seed


def test_many_misread_lines_are_all_repaired():
    lines = [line for line in TRUTH.lines() if line.position % 2]
    readings = {
        line: [(0, (Run(line.number % 3 + 3), *TRUTH.clue(line))), (0.4, TRUTH.clue(line))]
        for line in lines
    }
    votes = ballot(TRUTH, readings)
    decision = decide(votes, soon())
    assert decision.trusted
    assert clues_of(votes.puzzle(decision.choice)) == clues_of(TRUTH)


def test_two_readings_that_both_solve_are_a_doubt():
    puzzle = Puzzle.from_grid(["###", "##.", "#..", "#.."])
    readings = {
        Line("row", 1): [(0, clue(2)), (0.5, clue(3))],
        Line("column", 2): [(0, clue(1)), (0.5, clue(2))],
    }
    decision = decide(ballot(puzzle, readings), soon())
    assert [doubt.line for doubt in decision.doubts] == list(readings)


def test_a_repair_that_the_pixels_do_not_support_is_a_doubt_and_keeps_the_print():
    row = Line("row", 12)
    decision = decide(ballot(TRUTH, {row: [(0, clue(13)), (8.5, clue(11))]}), soon())
    assert not decision.trusted
    assert decision.choice[row].clue == clue(13)
    assert decision.doubts == ((row, "it looks like 13, but the other clues need 11"),)


@pytest.mark.parametrize(
    ("seen", "cost", "trusted"), [((1, 1), 4, True), ((1, 1), REGROUPING, False), ((13,), 4, False)]
)
def test_grouping_the_same_digits_anew_needs_less_support(seen, cost, trusted):
    readings = {Line("row", 12): [(0, clue(*seen)), (cost, clue(11))]}
    assert decide(ballot(TRUTH, readings), soon()).trusted == trusted


@pytest.mark.parametrize(("printed", "reason"), [((13,), "would fit 11"), ((9, 9), "9 9")])
def test_the_line_that_stands_in_the_way_is_named(printed, reason):
    row = Line("row", 12)
    votes = ballot(TRUTH, {row: [(0, clue(*printed))]})
    assert not decide(votes, soon()).solutions
    assert reason in dict(blame(votes, votes.first, soon()))[row]


@pytest.mark.parametrize(("cost", "trusted"), [(0.1, False), (4, True)])
def test_a_puzzle_picked_from_illegible_lines_is_doubtful(cost, trusted):
    """Every rival is too long to fit, so only the doubt in the pixels speaks against the winner."""
    rivals = [(cost, clue(length)) for length in (20, 30, 40)]
    readings = {line: [(0, TRUTH.clue(line)), *rivals] for line in TRUTH.lines()}
    decision = decide(ballot(TRUTH, readings), soon())
    assert decision.solutions
    assert decision.trusted == trusted
