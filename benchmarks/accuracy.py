"""How often ``extract`` is right.

python -m benchmarks.accuracy KIND [--count N] [--first SEED]   # a kind of synthetic scene
python -m benchmarks.accuracy distorted|readers FOLDER...   # images with NAME.non beside them
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

import nonoscan
from nonoscan import Puzzle, Reading
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import load_image
from scenes import camera
from scenes.browser.boards import screen
from scenes.browser.chromium import Chromium
from scenes.drawn import boards, quirky
from scenes.figures.boards import figure
from scenes.legibility import flaw
from scenes.live.desktop import virtual_display
from scenes.live.others import other_game
from scenes.scene import Scene
from scenes.truth import right_lines, same_clues
from scenes.typeset import boards as typeset

SCENES: dict[str, tuple[Callable[[int], Scene], int]] = {
    "screens": (boards.screen, 500),
    "colour": (lambda seed: boards.screen(seed, colors=True), 200),
    "photos": (boards.photo, 300),
    "padded": (boards.padded, 200),
    "small": (boards.small, 1000),
    "spacious": (boards.spacious, 200),
    "misprints": (boards.misprinted, 100),
} | {kind: (partial(quirky.scene, kind), 50) for kind in quirky.LOOKS}
SCENES |= {program: (partial(typeset.sheet, program), 200) for program in typeset.PROGRAMS}
IN_A_BROWSER: dict[str, tuple[Callable[[Chromium, int], Scene], int]] = {
    "browser": (screen, 600),
    "figures": (figure, 200),
}
OTHER_GAMES = 100
CONFIDENT = 0.99
FIRST_SEED = 60_000
"""Lower seeds were looked at while the reader was built."""


def _tilted(image: Pixels) -> Pixels:
    edge = tuple(np.median(image[0], axis=0).astype(int).tolist())
    return np.asarray(
        Image.fromarray(image).rotate(7, Image.Resampling.BICUBIC, True, fillcolor=edge)
    )


def _scaled(image: Pixels) -> Pixels:
    size = round(image.shape[1] * 0.7), round(image.shape[0] * 0.7)
    return np.asarray(Image.fromarray(image).resize(size, Image.Resampling.LANCZOS))


DISTORTIONS: dict[str, Callable[[Pixels], Pixels]] = {
    "turned 90°": np.rot90,
    "turned 180°": lambda image: np.rot90(image, 2),
    "turned 7°": _tilted,
    "scaled to 70%": _scaled,
    "JPEG 60": lambda image: camera.jpeg(image, 60),
}


def read(image: Pixels, ocr: Literal["builtin", "tesseract"] = "builtin") -> Reading | None:
    try:
        return nonoscan.extract(np.ascontiguousarray(image), ocr=ocr)
    except nonoscan.NoPuzzleError:
        return None


def judge(reading: Reading | None, truth: Puzzle) -> str:
    if reading is None:
        return "missed"
    if reading.status == "doubtful":
        return "flagged"
    return "exact" if same_clues(reading.puzzle, truth) else "silently wrong"


def _summary(name: str, outcomes: Counter[str]) -> str:
    rest = ", ".join(f"{outcomes[kind]} {kind}" for kind in ("flagged", "missed", "silently wrong"))
    total = outcomes.total()
    return f"{name}: {outcomes['exact']} of {total} exact ({outcomes['exact'] / total:.1%}), {rest}"


def _labelled(folders: list[Path]) -> Iterator[tuple[str, Pixels, Puzzle]]:
    for path in sorted(path for folder in folders for path in folder.iterdir()):
        if path.suffix in (".png", ".jpg", ".pdf") and path.with_suffix(".non").exists():
            yield path.name, load_image(path.read_bytes()), nonoscan.load(path.with_suffix(".non"))


def synthetic(kind: str, render: Callable[[int], Scene], first: int, count: int) -> None:
    outcomes: Counter[str] = Counter()
    decidable: Counter[str] = Counter()
    confident: list[bool] = []
    for seed in range(first, first + count):
        scene = render(seed)
        outcomes[outcome := judge(reading := read(scene.image), scene.puzzle)] += 1
        decidable[outcome] += not (fault := flaw(scene))
        if reading and reading.confidence >= CONFIDENT:
            confident.append(outcome == "exact")
        if outcome != "exact":
            print(f"seed {seed}: {outcome}" + (f", with {fault}" if fault else ""), flush=True)
    print(_summary(kind, outcomes))
    print(_summary("those that a person can decide", decidable))
    print(f"confidence of {CONFIDENT} or more: {sum(confident)} of {len(confident)} right")


def other_games(seeds: range) -> None:
    with virtual_display() as display:
        readings = (read(other_game(display, seed)) for seed in seeds)
        statuses = Counter(reading.status if reading else "refused" for reading in readings)
    print("other games:", ", ".join(f"{count} {status}" for status, count in statuses.items()))


def distorted(folders: list[Path]) -> None:
    outcomes: dict[str, Counter[str]] = {name: Counter() for name in DISTORTIONS}
    for file, image, truth in _labelled(folders):
        if judge(read(image), truth) != "exact":
            continue
        for name, distort in DISTORTIONS.items():
            outcomes[name][outcome := judge(read(distort(image)), truth)] += 1
            if outcome != "exact":
                print(f"{file}, {name}: {outcome}", flush=True)
    for name, counts in [*outcomes.items(), ("all", sum(outcomes.values(), Counter()))]:
        print(_summary(name, counts))


def _unrepaired(reading: Reading) -> Puzzle:
    first = {repair.line: repair.read for repair in reading.repairs}
    clues = [first.get(line, reading.puzzle.clue(line)) for line in reading.puzzle.lines()]
    height = reading.puzzle.height
    return replace(reading.puzzle, rows=tuple(clues[:height]), columns=tuple(clues[height:]))


def readers(folders: list[Path]) -> None:
    """Each reader with repair, and without it: that is, with each repair undone."""
    images = list(_labelled(folders))
    lines = sum(truth.width + truth.height for _, _, truth in images)
    for ocr in ("builtin", "tesseract"):
        started = time.perf_counter()
        results = [(read(image, ocr), truth) for _, image, truth in images]
        outcomes = Counter(judge(reading, truth) for reading, truth in results)
        print(f"{_summary(ocr, outcomes)}; {time.perf_counter() - started:.0f} s")
        for label, clues in (("on", lambda reading: reading.puzzle), ("off", _unrepaired)):
            pairs = [(clues(reading), truth) for reading, truth in results if reading]
            puzzles, right = (
                sum(count(*pair) for pair in pairs) for count in (same_clues, right_lines)
            )
            print(
                f"  repair {label}: {puzzles} puzzles and {right} of {lines} lines right",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "kind", choices=[*SCENES, *IN_A_BROWSER, "other-games", "distorted", "readers"]
    )
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--count", type=int)
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    if args.kind in SCENES:
        render, count = SCENES[args.kind]
        synthetic(args.kind, render, args.first, args.count or count)
    elif args.kind in IN_A_BROWSER:
        draw, count = IN_A_BROWSER[args.kind]
        with Chromium() as browser:
            synthetic(args.kind, partial(draw, browser), args.first, args.count or count)
    elif args.kind == "other-games":
        other_games(range(args.first, args.first + (args.count or OTHER_GAMES)))
    elif not args.folders:
        parser.error(f"{args.kind} needs a folder of labelled images")
    else:
        (distorted if args.kind == "distorted" else readers)(args.folders)


if __name__ == "__main__":
    main()
