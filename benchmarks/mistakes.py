"""Plant one mistake in live games of Simon Tatham's Pattern, and ask for a hint.

    python -m benchmarks.mistakes [--count 30] [--seed 0] [--keep DIR]

Needs Debian's sgt-puzzles, xvfb and xdotool. The games go from 5x5 to 30x20, and from the first
move to the last. A game passes if every mark is read, none is unsure, and the hint names the wrong
cell and no other. The exit code is 1 unless all pass.
"""

import argparse
import random
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import nonoscan
from nonoscan import Cell, NonoscanError, NonoscanWarning, Puzzle
from nonoscan.puzzle import CROSSED, FILLED, Marks
from nonoscan.vision.arrays import Pixels
from scenes.live.desktop import need, virtual_display
from scenes.live.pattern import board_with, generate, pattern, right_marks

SIZES = ((5, 5), (10, 10), (15, 15), (20, 20), (30, 20), (7, 12), (25, 15))
STAGES = (0, 0.03, 0.15, 0.3, 0.5, 0.7, 0.85, 0.97, 1)
"""The share of the cells that have been marked."""


class Game(NamedTuple):
    width: int
    height: int
    stage: float
    seed: int

    @property
    def name(self) -> str:
        return f"{self.seed:02}-{self.width}x{self.height}-{round(self.stage * 100)}"


class Planted(NamedTuple):
    image: Pixels
    puzzle: Puzzle
    board: Marks
    mistake: Cell


def games(count: int, first_seed: int) -> Iterator[Game]:
    for seed in range(first_seed, first_seed + count):
        yield Game(*SIZES[seed % len(SIZES)], STAGES[seed % len(STAGES)], seed)


def plant(game: Game, display: str) -> Planted:
    """Some players go row by row and some all over, and one in four never crosses."""
    chance = random.Random(game.seed)
    puzzle = generate(game.width, game.height, game.seed)
    right = right_marks(puzzle)
    cells = list(right) if chance.random() < 0.3 else chance.sample(list(right), len(right))
    if game.stage < 1 and chance.random() < 0.25:
        cells = [cell for cell in cells if right[cell] == FILLED]
    moves = {cell: right[cell] for cell in cells[: max(1, round(game.stage * len(cells)))]}
    mistake = chance.choice(list(moves))
    moves[mistake] = FILLED if right[mistake] == CROSSED else CROSSED
    with pattern(puzzle, display, chance, moves) as window:
        image = window.picture(whole_screen=game.seed % 2 == 1)
    return Planted(image, puzzle, board_with(puzzle, moves), mistake)


def faults(planted: Planted) -> list[str]:
    try:
        reading = nonoscan.extract(planted.image)
        with warnings.catch_warnings(action="ignore", category=NonoscanWarning):
            hint = nonoscan.hint(reading)
    except NonoscanError as error:
        return [str(error)]
    if (reading.puzzle.rows, reading.puzzle.columns) != (
        planted.puzzle.rows,
        planted.puzzle.columns,
    ):
        return [f"wrong clues, as {reading.status}"]
    pairs = zip("".join(reading.marks), "".join(planted.board), strict=True)
    named = [Cell(row, column) for row, column, _ in hint.cells if hint.kind == "mistake"]
    counts = {
        "doubtful reading": int(reading.status == "doubtful"),
        "misread": sum(read != true for read, true in pairs),
        "unsure": len(reading.unsure_marks),
        "mistake missed": int(planted.mistake not in named),
        "wrongly blamed": len(set(named) - {planted.mistake}),
    }
    return [f"{count} {fault}" for fault, count in counts.items() if count]


def keep(planted: Planted, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(planted.image).save(stem.with_suffix(".png"))
    nonoscan.save(planted.puzzle, stem.with_suffix(".non"))
    stem.with_suffix(".marks").write_text("\n".join(planted.board) + "\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=30, help="how many games")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the games that fail here")
    args = parser.parse_args()
    need("sgt-pattern", "Xvfb", "xdotool")
    passed = 0
    with virtual_display() as display:
        for game in games(args.count, args.seed):
            planted = plant(game, display)
            found = faults(planted)
            if found and args.keep:
                keep(planted, args.keep / game.name)
            passed += not found
            print(f"{game.name:16}{', '.join(found) or 'right'}", flush=True)
    print(f"right {passed}/{args.count}")
    return int(passed < args.count)


if __name__ == "__main__":
    sys.exit(main())
