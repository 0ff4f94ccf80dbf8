"""Fuzzes the solver's C core under AddressSanitizer and UndefinedBehaviorSanitizer.

    python tests/fuzz/fuzz_core.py --seconds 600 --seed 1

It needs GCC on Linux. It builds the core in a scratch folder, and runs itself again with the
sanitizers loaded. A failure ends the run; the last number printed is a seed shortly before it.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from nonoscan.puzzle import COLOR_LETTERS, clue_of  # noqa: E402
from nonoscan.solver import twin  # noqa: E402
from tests.solver import cases  # noqa: E402
from tests.unknowns import blotted, with_unknowns  # noqa: E402

SIDES = [1, 2, 3, 31, 32, 33, 62, 63, 64, 65, 127, 128, 129, 192, 250]
INKS = ["#", "#", "ab", "abc", "abcdefg", COLOR_LETTERS]
JUNK = [None, -1, 0, 1, 255, 256, 2**31, 2**70, 1.5, "", "#", "x", ".", "é", "\0", "\udc80", b"#"]
SEEDS_PER_RUN = 10**7
SEEDS_PER_REPORT = 200


class StopError(Exception):
    pass


def one_line(core, random):
    """Any length up to the core's own limit, against the twin."""
    inks, length = random.choice(INKS), random.choice([*SIDES, 255, random.randint(1, 255)])
    density = random.choice([1, random.random()])
    cells = "".join(
        random.choice(inks) if random.random() < density else "." for _ in range(length)
    )
    marks = list(cases.some_marks(random, cells, random.random()))
    for _ in range(random.choice([0, 0, 1, 3])):
        marks[random.randrange(length)] = random.choice("x" + inks)
    clue = blotted(random, clue_of(cells), random.choice([0, 0.1, 1]))
    arguments = clue, inks, "".join(marks)[: random.choice([length, length, 64])]
    assert core.solve_line(*arguments) == twin.solve_line(*arguments)


def every_solution(core, random):
    puzzle, free = random.choice([cases.small_case, cases.small_case_with_unknowns])(random)
    boards = [cases.board_in(each, puzzle, free) for each in (core, twin)]
    boards[0].probe(random.choice([0, 50, 1e9]))
    found = [cases.drain(board, 200) for board in boards]
    assert len(found[0]) == len(found[1]) == len(set(found[0]))
    assert len(found[0]) == 200 or set(found[0]) == set(found[1])


def any_calls(core, random):
    """Calls in any order, stopped at any tick. The picture must stay possible until it is found."""
    size = random.choice([(25, 22), (14, 17), (random.choice(SIDES), random.randint(1, 12))])
    size = random.sample(size, 2) if random.random() < 0.99 else (250, random.choice(SIDES))
    puzzle = cases.noise(random, *size, random.uniform(0.15, 0.7), random.choice(INKS))
    if random.random() < 0.3:
        puzzle = replace(puzzle, givens=[cases.some_marks(random, r, 0.05) for r in puzzle.goal])
    puzzle = with_unknowns(random, puzzle, random.choice([0, 0, 0.1, 0.7]), unclued=0)
    free = random.sample(list(puzzle.lines()), random.choice([0, 0, 1, 2]))
    goal, found, ticks = "".join(puzzle.goal), set(), count(-random.choice([1, 3, 30]))

    def tick():
        assert goal in found or cases.agrees(goal, board.marks())
        if next(ticks) == 0:
            raise StopError

    board = cases.board_in(core, puzzle, free, tick)
    with suppress(StopError):
        for _ in range(random.choice([3, 40])):
            steps = random.choice([0, 1e3, 1e5, 2e7])
            if random.random() < 0.15:
                board.probe(steps)
            elif grid := board.search(steps):
                assert board.fits(grid) and grid not in found
                found.add(grid)
                board.exclude(grid)
    assert goal in found or (not board.refuted and cases.agrees(goal, board.marks()))


def spoil(random, value):
    if isinstance(value, list | tuple) and value and random.random() < 0.8:
        items, at = list(value), random.randrange(len(value))
        items[at] = spoil(random, items[at])
        return tuple(items)
    if isinstance(value, list | tuple | str) and random.random() < 0.4:
        return value * random.choice([0, 2, 51, 300])
    return random.choice(JUNK)


def wrong_arguments(core, random):
    """Each gets an ordinary exception or a valid answer."""
    puzzle = cases.noise(random, 5, 3, 0.5, inks := random.choice(INKS))
    with suppress(TypeError, ValueError):
        core.solve_line(*spoil(random, (puzzle.rows[0], inks, ".....")))
    with suppress(TypeError, ValueError):
        board = core.Board(*spoil(random, (puzzle.rows, puzzle.columns, inks, None, None)))
        board.exclude(random.choice(["".join(puzzle.goal), "." * 15, *JUNK]))
        grid = board.search(random.choice([None, -1, 1e5]))
        assert grid is None or board.fits(grid)


TARGETS = [one_line, every_solution, any_calls, wrong_arguments]


def run_case(core, seed):
    TARGETS[seed % len(TARGETS)](core, Random(seed))


def fuzz(seconds, first_seed):
    import _core

    end = time.monotonic() + seconds
    for seed in count(first_seed):
        if time.monotonic() > end:
            print(f"{seed - first_seed} cases in {time.process_time():.0f} s of CPU, no fault")
            return
        if seed % SEEDS_PER_REPORT == 0:
            print(seed, flush=True)
        run_case(_core, seed)


def run_sanitized():
    with tempfile.TemporaryDirectory() as folder:
        flags = "-shared -fPIC -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all"
        sources = (ROOT / "nonoscan/solver/core").glob("*.c")
        include = f"-I{sysconfig.get_path('include')}"
        subprocess.check_call(["gcc", *flags.split(), include, *sources, f"-o{folder}/_core.so"])
        runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True)
        # Python itself leaves memory behind at exit, so leaks can't be told apart.
        settings = {"ASAN_OPTIONS": "detect_leaks=0", "LD_PRELOAD": runtime.strip()}
        command = [sys.executable, *sys.argv, "--built"]
        return subprocess.call(command, env=os.environ | settings | {"PYTHONPATH": folder})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--built", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    sys.exit(fuzz(args.seconds, args.seed * SEEDS_PER_RUN) if args.built else run_sanitized())
