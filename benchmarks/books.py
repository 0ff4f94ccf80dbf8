"""Figures for docs/benchmarks.md.

python -m benchmarks.books [round-trip] [length] [--keep DIR]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

import nonoscan
from nonoscan import Puzzle

COUNT, LENGTHS = 30, (10, 100)
LAYOUTS: dict[str, dict[str, Any]] = {
    "a4": {"per_page": 4},
    "6x9": {"per_page": "auto", "paper": "6x9in", "gutter": 6, "front": True},
    "large-print": {"per_page": "auto", "paper": "a5", "cell": 5.5},
}
"""In the last, many puzzles are turned, or spread over two pages."""
INKS = ("#202020", "#d62828", "#1d6fd0", "#f2c230", "#2e9b48", "#8e44ad", "#f08a24")


class Extraction(NamedTuple):
    answers: list[dict[str, Any]]
    exit_code: int
    cpu_seconds: float
    megabytes: float


def random_puzzle(seed: int, *, in_color: bool) -> Puzzle:
    """Blobs of 8 to 20 cells a side, with one solution."""
    rng = np.random.default_rng([seed, in_color])
    shape = tuple(rng.integers(8, 21, 2))
    body, *shades = (cv2.GaussianBlur(rng.normal(size=shape), (0, 0), 1.3) for _ in range(4))
    inks = np.array([*"abc"])[np.argmax(shades, axis=0)] if in_color else "#"
    grid = [*map("".join, np.where(body > np.quantile(body, 0.4), inks, "."))]
    chosen = zip("abc", random.Random(seed).sample(INKS, 3), strict=True)
    colors = {letter: ink for letter, ink in chosen if letter in "".join(grid)}
    return nonoscan.make(Puzzle.from_grid(grid, colors=colors)).puzzle


def clues(puzzle: Puzzle) -> list[list[tuple[int | None, int]]]:
    """Whichever letters the colours have."""
    order: dict[str, int] = {}
    return [
        [(run.length, order.setdefault(run.color, len(order))) for run in clue or ()]
        for clue in (*puzzle.rows, *puzzle.columns)
    ]


def extract(book: Path) -> Extraction:
    """In one process, so that its memory is all there is."""
    flags = "--page", "all", "--all", "--format", "json", "--jobs", "1"
    command = [sys.executable, "-m", "nonoscan", "extract", str(book), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        answers = [json.loads(line) for line in process.stdout]
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    return Extraction(answers, code, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def round_trip(folder: Path) -> None:
    for in_color in (False, True):
        puzzles = [random_puzzle(seed, in_color=in_color) for seed in range(COUNT)]
        for name, choices in LAYOUTS.items():
            book = folder / f"{'colour' if in_color else 'black'}-{name}.pdf"
            nonoscan.save_booklet(puzzles, book, title="Puzzles", answers=True, **choices)
            read = extract(book)
            found = [clues(nonoscan.load(json.dumps(each).encode())) for each in read.answers]
            wanted = [*map(clues, puzzles)]
            missed = [number for number, each in enumerate(wanted, 1) if each not in found]
            strays = [
                answer["page"]
                for answer, each in zip(read.answers, found, strict=True)
                if each not in wanted
            ]
            print(
                f"{book.name}: {sum(each in found for each in wanted)} of {COUNT}, "
                f"{'the same list' if found == wanted else 'a different list'}, "
                f"exit code {read.exit_code}, {read.cpu_seconds:.0f} s; "
                f"missed puzzles {missed}, strays on pages {strays}",
                flush=True,
            )


def length(folder: Path) -> None:
    """The long book repeats the short one, so that its pages are no harder."""
    puzzles = [random_puzzle(seed, in_color=False) for seed in range(min(LENGTHS))]
    for pages in LENGTHS:
        book = folder / f"{pages}-pages.pdf"
        nonoscan.save_booklet(puzzles * (pages // len(puzzles)), book)
        read = extract(book)
        print(f"{pages} pages: {read.cpu_seconds / pages:.2f} s a page, {read.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the booklets here")
    args = parser.parse_args()
    parts = {"round-trip": round_trip, "length": length}
    warnings.simplefilter("ignore", nonoscan.NonoscanWarning)  # Of puzzles that are spread.
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in args.parts or parts:
            parts[name](folder)


if __name__ == "__main__":
    main()
