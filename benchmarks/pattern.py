"""Read live captures of Simon Tatham's Pattern, and count the exact readings.

    python -m benchmarks.pattern [--count 50] [--keep DIR]

Needs Debian's sgt-puzzles, xvfb and xdotool. The games are seeded, from 5x5 to 40x30, and the true
clues come from Pattern's own generator. Half the captures are the window alone, and half are the
whole screen. The exit code is 1 unless every reading is exact.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import mss
import numpy as np
from PIL import Image

import nonoscan
from nonoscan import NoPuzzleError, Puzzle, formats
from nonoscan.vision.arrays import Pixels

SIZES = (
    *((side, side) for side in range(5, 31, 5)),
    *((7, 12), (12, 8), (20, 15), (15, 25), (30, 20), (35, 25), (40, 30)),
)
SCREEN_WIDTH, SCREEN_HEIGHT = 1920, 1200
SMALLEST_CELL, LARGEST_CELL = 16, 48
"""In pixels. Pattern's own choice is 24."""
MENU_HEIGHT = 40
PATIENCE_SECONDS = 60
POLL_SECONDS = 0.1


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


@contextmanager
def virtual_display() -> Iterator[str]:
    """Start an X server on a free display, and give that display's name."""
    screen = ("-screen", "0", f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24")
    with _running(("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)) as server:
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise RuntimeError("Xvfb did not start")
        yield f":{number}"


def capture(game: Game, display: str) -> Capture:
    """Open the game at a seeded scale and place, and take its picture."""
    chance = random.Random(game.seed)
    seeded = f"{game.width}x{game.height}#{game.seed}"
    game_id = _output(("sgt-pattern", "--generate", "1", seeded))
    cell = chance.randint(SMALLEST_CELL, _largest_cell(game))
    settings = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "PATTERN_TILESIZE": str(cell)}
    with (
        _running(("sgt-pattern", game_id), DISPLAY=display, **settings) as pattern,
        mss.MSS(display=display) as camera,
    ):
        window = _place_window(pattern.pid, display, chance)
        image = _once_drawn(camera, window)
        if game.whole_screen:
            image = _grab(camera, camera.monitors[0])
    return Capture(image, formats.parse(game_id.encode()).puzzle)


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


def _largest_cell(game: Game) -> int:
    """The largest cell with which the window fits on the screen."""

    def with_clues(side: int) -> int:
        # Pattern's clues take a fifth of the side and two cells; its margins take under three.
        return side + side // 5 + 5

    across = SCREEN_WIDTH // with_clues(game.width)
    down = (SCREEN_HEIGHT - MENU_HEIGHT) // with_clues(game.height)
    return min(LARGEST_CELL, across, down)


def _place_window(process: int, display: str, chance: random.Random) -> dict[str, int]:
    """Move the process's window to somewhere on the screen, and give its area."""

    def xdotool(*words: object) -> str:
        return _output(("xdotool", *map(str, words)), DISPLAY=display)

    window = xdotool("search", "--sync", "--all", "--onlyvisible", "--pid", process, "--name", ".")
    shape = dict(fact.split("=") for fact in xdotool("getwindowgeometry", "-s", window).split())
    width, height = int(shape["WIDTH"]), int(shape["HEIGHT"])
    left, top = chance.randint(0, SCREEN_WIDTH - width), chance.randint(0, SCREEN_HEIGHT - height)
    xdotool("windowmove", window, left, top)
    return {"left": left, "top": top, "width": width, "height": height}


def _once_drawn(camera: mss.MSS, window: dict[str, int]) -> Pixels:
    """A window is shown before it is painted, so wait for a still picture with a board in it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    before = _grab(camera, window)
    while time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
        now = _grab(camera, window)
        below_menu = now[MENU_HEIGHT:]
        if np.array_equal(now, before) and (below_menu != below_menu[0, 0]).any():
            return now
        before = now
    raise TimeoutError("Pattern drew no board")


def _grab(camera: mss.MSS, area: dict[str, int]) -> Pixels:
    return np.asarray(camera.grab(area))[..., 2::-1].copy()


def _environment(settings: dict[str, str]) -> dict[str, str]:
    # Debian puts games outside root's PATH.
    return os.environ | {"PATH": os.environ["PATH"] + ":/usr/games"} | settings


def _output(command: Sequence[str], **settings: str) -> str:
    environment = _environment(settings)
    text = subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE_SECONDS)
    return text.strip()


@contextmanager
def _running(command: Sequence[str], **settings: str) -> Iterator[subprocess.Popen[str]]:
    environment = _environment(settings)
    with subprocess.Popen(
        command, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def keep(shot: Capture, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(shot.image).save(stem.with_suffix(".png"))
    nonoscan.save(shot.puzzle, stem.with_suffix(".non"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=50, help="how many games to capture")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the images and clues here")
    args = parser.parse_args()
    for program in ("sgt-pattern", "Xvfb", "xdotool"):
        if not shutil.which(program, path=_environment({})["PATH"]):
            parser.error(f"{program} is missing; install sgt-puzzles, xvfb and xdotool")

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
