"""The figures of docs/generating.md.

python -m benchmarks.generate [speed] [levels] [--count N]
"""

import argparse
import os
import shutil
import subprocess
import sys
import time

from nonoscan.api.generating import generate
from nonoscan.maker.generating import LEVELS
from nonoscan.solver.hints import grade

SIZE, PUZZLES = "25x25", "1000"
SIDES, COLORS = (10, 15, 20, 25, 30), (1, 3)


def cpu_seconds(*command: str) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime


def speed(_: int) -> None:
    """Whole processes, beside Simon Tatham's Pattern."""
    pattern = shutil.which("sgt-pattern") or "/usr/games/sgt-pattern"
    flags = "--size", SIZE, "--count", PUZZLES, "--seed", "1"
    ours = cpu_seconds(sys.executable, "-m", "nonoscan", "generate", *flags)
    theirs = cpu_seconds(pattern, "--generate", PUZZLES, SIZE)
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
