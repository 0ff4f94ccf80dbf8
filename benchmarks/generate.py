"""Figures for docs/benchmarks.md.

python -m benchmarks.generate [speed] [levels] [--count N]
"""

import argparse
import shutil
import time

from benchmarks.make import cpu_seconds
from nonoscan.api.generating import generate
from nonoscan.maker.generating import LEVELS
from nonoscan.solver.hints import grade

SIZE, PUZZLES = "25x25", "1000"
SIDES, COLORS = (10, 15, 20, 25, 30), (1, 3)


def speed(_: int) -> None:
    """Whole processes, beside Simon Tatham's Pattern."""
    pattern = shutil.which("sgt-pattern") or "/usr/games/sgt-pattern"
    flags = "--size", SIZE, "--count", PUZZLES, "--seed", "1"
    ours = cpu_seconds("-m", "nonoscan", "generate", *flags)
    theirs = cpu_seconds("--generate", PUZZLES, SIZE, program=pattern)
    print(f"{PUZZLES} of {SIZE}: {ours:.2f} s, {ours / theirs:.2f} times Pattern's {theirs:.2f} s")


def levels(count: int) -> None:
    for colors in COLORS:
        for side in SIDES:
            figures = []
            for level in LEVELS:
                start = time.process_time()
                made = generate(side, count=count, difficulty=level, colors=colors, seed=side)
                each = (time.process_time() - start) / count
                reached = sum(grade(puzzle, timeout=None).level == level for puzzle in made)
                figures.append(f"{level} {reached}/{count} at {each:.2f} s")
            print(f"{side}x{side}, colours {colors}: {', '.join(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--count", type=int, default=5, help="puzzles of each size and level")
    args = parser.parse_args()
    parts = {"speed": speed, "levels": levels}
    for name in args.parts or parts:
        parts[name](args.count)


if __name__ == "__main__":
    main()
