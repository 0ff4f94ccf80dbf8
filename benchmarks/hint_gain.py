"""How far ten hints take a player on a half-solved board.

    python -m benchmarks.hint_gain FILE... [--against DIR]

``DIR`` holds another release's ``nonoscan`` package, which then gets the same boards. They are made
by following that release's own hints from an empty board, or without it this one's.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mean, median

import nonoscan
from nonoscan.puzzle import least_filled

HINTS = 10
HALVES = ("the filled cells", "all cells")
"""A board is half solved when half of these are marked."""

Board = list[str]
Gain = tuple[int, list[str]]
"""The cells that the hints fill, and their techniques."""


def following(puzzle: nonoscan.Puzzle, board: Board) -> Iterator[tuple[str, Board]]:
    """Each hint's technique, and the board after it."""
    while technique := (hint := nonoscan.hint(puzzle, marks=board)).technique:
        rows = [list(row) for row in board]
        for row, column, value in hint.cells:
            rows[row][column] = value
        board = ["".join(row) for row in rows]
        yield technique, board


def count(board: Board, half: str) -> int:
    return sum(mark not in (".x" if half == HALVES[0] else ".") for mark in "".join(board))


def half_solved(puzzle: nonoscan.Puzzle) -> list[Board]:
    totals = sum(map(least_filled, puzzle.rows)), puzzle.width * puzzle.height
    found: dict[str, Board] = {}
    for _, board in following(puzzle, ["." * puzzle.width] * puzzle.height):
        for half, total in zip(HALVES, totals, strict=True):
            if 2 * count(board, half) >= total:
                found.setdefault(half, board)
        if len(found) == len(HALVES):
            break
    return [found.get(half, board) for half in HALVES]


def gain(puzzle: nonoscan.Puzzle, board: Board) -> Gain:
    taken = list(islice(following(puzzle, board), HINTS))
    last = taken[-1][1] if taken else board
    return count(last, HALVES[0]) - count(board, HALVES[0]), [name for name, _ in taken]


def measured(paths: list[str]) -> list[list[tuple[Board, Gain]]]:
    puzzles = map(nonoscan.load, paths)
    return [[(board, gain(each, board)) for board in half_solved(each)] for each in puzzles]


def by_release(folder: str, paths: list[str]) -> list[list[tuple[Board, Gain]]]:
    script = (
        "import json, runpy, sys; "
        "print(json.dumps(runpy.run_path(sys.argv[1])['measured'](sys.argv[2:])))"
    )
    command = [sys.executable, "-c", script, __file__, *paths]
    done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    results: list[list[tuple[Board, Gain]]] = json.loads(done.stdout)
    return results


def report(name: str, gains: list[Gain]) -> None:
    used = Counter(technique for _, techniques in gains for technique in techniques)
    print(f"  {name}: {sum(fills for fills, _ in gains)} filled; {dict(used.most_common())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=lambda name: str(Path(name).resolve()))
    parser.add_argument("--against", metavar="DIR")
    args = parser.parse_args()
    results = by_release(args.against, args.paths) if args.against else measured(args.paths)
    for position, half in enumerate(HALVES):
        boards, theirs = zip(*(each[position] for each in results), strict=True)
        ours = [
            gain(nonoscan.load(path), board) for path, board in zip(args.paths, boards, strict=True)
        ]
        print(f"with half of {half} marked:")
        report("this release", ours)
        if args.against:
            report("the other", list(theirs))
            pairs = [(new, old) for (new, _), (old, _) in zip(ours, theirs, strict=True)]
            ratios = [new / max(old, 1) for new, old in pairs]
            in_all = sum(new for new, _ in pairs) / sum(old for _, old in pairs)
            by_puzzle = f"median {median(ratios):.2f} and mean {mean(ratios):.2f}"
            print(f"  ratio: {in_all:.2f} in all; by puzzle, {by_puzzle}")


if __name__ == "__main__":
    main()
