"""Boards in play with crossed-out clues: how many read exactly, and whether a player is blamed.

python -m benchmarks.crossed [--count N] [--first SEED] [--mistakes 1]
"""

import argparse
import warnings
from collections import Counter

import nonoscan
from benchmarks.accuracy import FIRST_SEED, judge, read
from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Cell
from scenes.playing import crossed_clues
from scenes.scene import Scene


def blame(scene: Scene, reading: nonoscan.Reading) -> str:
    """What ``hint`` makes of the player's mistakes, if there are any."""
    wrong = {
        Cell(row, column)
        for row, pairs in enumerate(zip(scene.marks, scene.puzzle.goal or (), strict=True))
        for column, (mark, true) in enumerate(zip(*pairs, strict=True))
        if mark != UNTOUCHED and mark.replace(CROSSED, EMPTY) != true
    }
    with warnings.catch_warnings(action="ignore"):
        hint = nonoscan.hint(reading)
    named = {Cell(one.row, one.column) for one in hint.cells if hint.kind == "mistake"}
    if named - wrong:
        return "blamed falsely"
    if not wrong:
        return "not blamed"
    if named:
        return "mistake found"
    return "mistake to check" if wrong & {*reading.unsure_marks} else "mistake unseen"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    parser.add_argument("--mistakes", type=int, default=0, help="runs that are one cell too long")
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    for seed in range(args.first, args.first + args.count):
        scene = crossed_clues(seed, mistakes=args.mistakes)
        outcomes = [judge(reading := read(scene.image), scene.puzzle)]
        if reading and reading.status != "doubtful":
            outcomes.append(blame(scene, reading))
        counts.update(outcomes)
        if {*outcomes} - {"exact", "not blamed", "mistake found"}:
            print(f"seed {seed}: {', '.join(outcomes)}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
