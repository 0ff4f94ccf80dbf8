"""Read live captures of Simon Tatham's Pattern, and count the exact readings.

    python -m benchmarks.pattern [--count 50] [--keep DIR]

Needs Debian's sgt-puzzles, xvfb and xdotool. The games are seeded, from 5x5 to 40x30, and the true
clues come from Pattern's own generator. Half the captures are the window alone, and half are the
whole screen. The exit code is 1 unless every reading is exact.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import nonoscan
from nonoscan import NoPuzzleError, Puzzle
from nonoscan.vision.arrays import Pixels
from scenes.live.desktop import need, virtual_display
from scenes.live.pattern import generate, pattern

SIZES = (
    *((side, side) for side in range(5, 31, 5)),
    *((7, 12), (12, 8), (20, 15), (15, 25), (30, 20), (35, 25), (40, 30)),
)


class Game(NamedTuple):
    width: int
    height: int
    seed: int
    whole_screen: bool

    @property
    def name(self) -> str:
        view = "screen" if self.whole_screen else "window"
        return f"{self.seed:02}-{self.width}x{self.height}-{view}"


class Capture(NamedTuple):
    image: Pixels
    puzzle: Puzzle


def games(count: int) -> Iterator[Game]:
    """The sizes are odd in number, so each comes in both views."""
    for seed in range(count):
        yield Game(*SIZES[seed % len(SIZES)], seed, whole_screen=seed % 2 == 1)


def capture(game: Game, display: str) -> Capture:
    """Open the game at a seeded scale and place, and take its picture."""
    puzzle = generate(game.width, game.height, game.seed)
    with pattern(puzzle, display, random.Random(game.seed)) as window:
        return Capture(window.picture(whole_screen=game.whole_screen), puzzle)


def judge(shot: Capture) -> str:
    """``exact``, ``flagged`` as doubtful, ``missed``, or silently ``wrong``."""
    try:
        reading = nonoscan.extract(shot.image)
    except NoPuzzleError:
        return "missed"
    if reading.status == "doubtful":
        return "flagged"
    read, true = reading.puzzle, shot.puzzle
    return "exact" if (read.rows, read.columns) == (true.rows, true.columns) else "wrong"


def keep(shot: Capture, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(shot.image).save(stem.with_suffix(".png"))
    nonoscan.save(shot.puzzle, stem.with_suffix(".non"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=50, help="how many games to capture")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the images and clues here")
    args = parser.parse_args()
    need("sgt-pattern", "Xvfb", "xdotool")

    outcomes: Counter[str] = Counter()
    with virtual_display() as display:
        for game in games(args.count):
            shot = capture(game, display)
            if args.keep:
                keep(shot, args.keep / game.name)
            outcome = judge(shot)
            outcomes[outcome] += 1
            print(f"{outcome:8}{game.name}", flush=True)
    print(
        f"exact {outcomes['exact']}/{args.count}, flagged {outcomes['flagged']}, "
        f"missed {outcomes['missed']}, silently wrong {outcomes['wrong']}"
    )
    return int(outcomes["exact"] < args.count)


if __name__ == "__main__":
    sys.exit(main())
