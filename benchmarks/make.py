"""Figures for docs/benchmarks.md.

python -m benchmarks.make [speed] [cells] [lines] [puzzles] [sheets] [--runs N]
"""

import argparse
import os
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

import cv2

import nonoscan
from benchmarks.readback import reads_back
from benchmarks.reading import FLOOR
from benchmarks.referee import has_one_solution
from nonoscan.render.sheet import SheetFormat
from nonoscan.vision.pixelart.cells import recover_cells
from nonoscan.vision.pixelart.recipe import Recipe
from nonoscan.vision.pixelart.tracing import trace
from scenes.art import drawings, sprites, treatments

ART = Path(__file__).resolve().parents[2] / "shared" / "art"
SEEDS = range(5000, 5300)
"""Not those of the tests, nor any that was used for tuning."""
RIGHT = 0.99
COLORS = 4


def cpu_seconds(*arguments: object, program: str = sys.executable) -> float:
    """Of a whole process. Unlike wall time, this holds on a busy machine."""
    command = [program, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime


def speed(runs: int) -> None:
    cases = [(path, ["--size", "30x30"]) for path in other_pictures()]
    cases += [(ART / "photo-camera.png", ["--size", "30x30", "--colors", str(COLORS)])]
    cases += [(ART / "stroller.smooth.jpg", []), (ART / "photo-camera.png", ["--size", "100x100"])]
    for path, flags in cases:
        commands = ("-c", FLOOR, path), ("-m", "nonoscan", "make", path, "--timeout", 600, *flags)
        pairs = [[cpu_seconds(*command) for command in commands] for _ in range(runs)]
        floor, ours = map(statistics.median, zip(*pairs, strict=True))
        print(path.name, *flags, f"{ours:.2f} s, {ours / floor:.1f}x the floor of {floor:.2f} s")


def cells() -> None:
    versions = list(sprites.versions_in(ART))
    right = sum(
        sprites.agreement(recover_cells(each), *truth) >= RIGHT for _, each, truth in versions
    )
    print(f"shared versions: {right} of {len(versions)}")
    misses: Counter[str] = Counter()
    for seed in SEEDS:
        name, sprite, ground, picture = sprites.treated_sprite(seed)
        misses[name] += sprites.agreement(recover_cells(picture), sprite, ground) < RIGHT
    print(f"random sprites: {len(SEEDS) - misses.total()} of {len(SEEDS)}; missed {dict(+misses)}")
    misses.clear()
    for seed in SEEDS:
        name, sprite, ground, picture = treatments.treated_sprite(seed)
        misses[name] += not treatments.is_exact(name, recover_cells(picture), sprite, ground)
    exact = len(SEEDS) - misses.total()
    print(f"from editors and charts: {exact} of {len(SEEDS)} exact; missed {dict(+misses)}")


def lines() -> None:
    missed, seeds = [], SEEDS[100:200]
    for seed in seeds:
        picture, size = drawings.line_drawing(seed)
        grid = trace(cv2.cvtColor(picture, cv2.COLOR_GRAY2RGBA).astype("uint8"), Recipe(size)).grid
        if lost := drawings.losses(picture, grid):
            missed.append((seed, lost))
    print(f"line drawings kept whole: {len(seeds) - len(missed)} of {len(seeds)}; missed {missed}")


def puzzles() -> None:
    for colors in (None, COLORS):
        paths = sorted(ART.glob("*.[pj][np]g"))
        made = {path.name: nonoscan.make(path, colors=colors, timeout=None) for path in paths}
        distinct = {each.puzzle: has_one_solution(each.puzzle) for each in made.values()}
        unique = sum(distinct[each.puzzle] for each in made.values())
        shares = [len(each.edits) / len("".join(each.grid)) for each in made.values()]
        print(
            f"colors={colors}: {unique} of {len(made)} unique; "
            f"edited {statistics.median(shares):.1%} (median), {max(shares):.1%} (most)"
        )
        unlike = [
            path.name
            for path, _, _ in sprites.versions_in(ART)
            if likeness(
                made[path.name].original, made[f"{path.name.split('.')[0]}.truth.png"].original
            )
            < RIGHT
        ]
        print(f"  versions whose cells differ from those made from their truth: {unlike}")


def likeness(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    """The share of cells that agree, whichever letters their colours have."""
    if (len(first), len(first[0])) != (len(second), len(second[0])):
        return 0
    pairs = Counter(zip("".join(first), "".join(second), strict=True))
    agreeing, left, right = 0, set[str](), set[str]()
    for (one, other), count in pairs.most_common():
        if one not in left and other not in right:
            agreeing, left, right = agreeing + count, left | {one}, right | {other}
    return agreeing / pairs.total()


def sheets() -> None:
    kinds: list[tuple[int | None, SheetFormat]] = [(None, "pdf"), (COLORS, "png")]
    missed, paths = [], [*sorted(ART.glob("*.truth.png")), *other_pictures()]
    for path in paths:
        for colors, format in kinds:
            puzzle = nonoscan.make(path, colors=colors, title=path.stem, timeout=None).puzzle
            try:
                is_exact = reads_back(puzzle, format)
            except nonoscan.NoPuzzleError:
                is_exact = False
            if not is_exact:
                missed.append(f"{path.name} colors={colors}")
    print(f"sheets read back: {2 * len(paths) - len(missed)} of {2 * len(paths)}; missed {missed}")


def other_pictures() -> list[Path]:
    return sorted(path for path in ART.glob("*.png") if len(path.suffixes) == 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--runs", type=int, default=5, help="of each timed process")
    args = parser.parse_args()
    parts = {
        "speed": lambda: speed(args.runs),
        "cells": cells,
        "lines": lines,
        "puzzles": puzzles,
        "sheets": sheets,
    }
    for name in args.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
