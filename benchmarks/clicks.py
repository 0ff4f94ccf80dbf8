"""Let ``solve --screen --click`` finish live games of Simon Tatham's Pattern.

    python -m benchmarks.clicks [--count 20] [--seed 0]

Needs Debian's sgt-puzzles, xvfb and xdotool. The games go from 5x5 to 30x20. Every third is half
played, and every fourth gets --crosses. A game passes if the command reports success, and the
window then shows the solution, with no other cell touched. The exit code is 1 unless all pass.
"""

import argparse
import random
import subprocess
import sys
import time

from benchmarks.mistakes import SIZES
from nonoscan.puzzle import FILLED
from scenes.live.desktop import environment, eventually, need, virtual_display
from scenes.live.pattern import board_with, generate, pattern, right_marks


def play(width: int, height: int, seed: int, display: str) -> tuple[str, float]:
    """What went wrong, if anything, and the seconds that the whole command took."""
    chance, puzzle = random.Random(seed), generate(width, height, seed)
    right, crosses = right_marks(puzzle), seed % 4 == 3
    moves = {cell: mark for cell, mark in right.items() if seed % 3 == 1 and chance.random() < 0.5}
    end = {cell: mark for cell, mark in right.items() if crosses or mark == FILLED or cell in moves}
    command = [sys.executable, "-m", "nonoscan", "solve", "--screen", "--click"]
    with pattern(puzzle, display, chance, moves) as window:
        start = time.perf_counter()
        done = subprocess.run(
            command + ["--crosses"] * crosses,
            env=environment({"DISPLAY": display}),
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            return f"exit code {done.returncode}: {done.stderr.splitlines()[-1]}", seconds
        try:  # A game that is won flashes first.
            eventually(lambda: window.board() == board_with(puzzle, end), "the board is wrong")
        except TimeoutError as error:
            return str(error), seconds
    return "", seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=20, help="how many games")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args = parser.parse_args()
    need("sgt-pattern", "Xvfb", "xdotool")
    solved = 0
    with virtual_display() as display:
        for seed in range(args.seed, args.seed + args.count):
            width, height = SIZES[seed % len(SIZES)]
            fault, seconds = play(width, height, seed, display)
            solved += not fault
            name = f"{seed:02}-{width}x{height}"
            print(f"{name:10}{seconds:5.1f} s  {fault or 'solved'}", flush=True)
    print(f"solved {solved}/{args.count}")
    return int(solved < args.count)


if __name__ == "__main__":
    sys.exit(main())
