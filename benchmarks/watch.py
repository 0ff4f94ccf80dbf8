"""How soon ``hint --screen --watch`` answers a move in Pattern, and what a still screen costs it.

    python -m benchmarks.watch [--moves 20]

Needs Linux, and Debian's sgt-puzzles, xvfb and xdotool.
"""

import argparse
import json
import os
import random
import statistics
import sys
import time
from pathlib import Path

from scenes.live.desktop import need, running, virtual_display
from scenes.live.pattern import generate, pattern, right_marks

SIZES = ((15, 15), (30, 20))
STILL_SECONDS = 10


def cpu_seconds(process: int) -> float:
    """Fields 14 and 15 of ``stat`` are the user and system time, in ticks."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(width: int, height: int, moves: int, display: str) -> str:
    chance, puzzle = random.Random(0), generate(width, height, 0)
    command = (sys.executable, "-m", "nonoscan", "hint", "--screen", "--watch", "--format", "json")
    with pattern(puzzle, display, chance) as window, running(command, DISPLAY=display) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        used = cpu_seconds(watcher.pid)
        time.sleep(STILL_SECONDS)
        share = (cpu_seconds(watcher.pid) - used) / STILL_SECONDS
        delays = []
        for cell, mark in chance.sample(list(right_marks(puzzle).items()), moves):
            time.sleep(chance.uniform(0.1, 0.4))
            start = time.perf_counter()
            window.play(cell, mark)
            while json.loads(watcher.stdout.readline())["marks"][cell.row][cell.column] != mark:
                pass
            delays.append(time.perf_counter() - start)
    return (
        f"{width}x{height}: a hint after {statistics.median(delays):.2f} s, at worst "
        f"{max(delays):.2f} s; a still screen costs {share:.1%} of a core"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--moves", type=int, default=20, help="in each game")
    args = parser.parse_args()
    need("sgt-pattern", "Xvfb", "xdotool")
    with virtual_display() as display:
        for size in SIZES:
            print(measure(*size, args.moves, display), flush=True)


if __name__ == "__main__":
    main()
