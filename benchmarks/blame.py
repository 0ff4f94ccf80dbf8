"""Whether ``hint`` accuses only where there is a mistake, on rendered boards in play.

python -m benchmarks.blame [--count N] [--first SEED]
"""

import argparse
import warnings
from collections import Counter
from dataclasses import replace

import nonoscan
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, Cell
from scenes import pictures
from scenes.dice import Dice
from scenes.drawn import boards, mishaps
from scenes.scene import Scene

FIRST_SEED = 80_000
"""Lower seeds were looked at while the reader was built."""
HIDDEN = 0.4
"""The share of the boards without a mistake that have something lying on them."""


def board(seed: int, *, mistaken: bool) -> tuple[Scene, Cell | None]:
    """A puzzle with one solution, partly played, and the cell of its mistake."""
    dice = Dice(f"blame {seed} {mistaken}")
    order = boards.random_order(dice, boards.random_size(dice, 20), "held-out", paper=False)
    if nonoscan.solve(order.puzzle).verdict != "unique":
        return board(seed + 10**6, mistaken=mistaken)
    goal, cell = order.puzzle.goal or (), None
    played = pictures.random_marks(dice, goal, dice.uniform(0.1, 0.9), crosses=dice.chance(0.7))
    marks = [list(row) for row in played]
    if mistaken:
        cell = Cell(dice.randrange(len(goal)), dice.randrange(len(goal[0])))
        marks[cell.row][cell.column] = FILLED if goal[cell.row][cell.column] == EMPTY else CROSSED
    scene = boards.capture(dice, replace(order, marks=tuple(map("".join, marks))))
    return mishaps.covered(scene, dice) if not mistaken and dice.chance(HIDDEN) else scene, cell


def judge(scene: Scene, planted: Cell | None) -> str:
    try:
        reading = nonoscan.extract(scene.image)
        with warnings.catch_warnings(action="ignore"):
            hint = nonoscan.hint(reading)
    except nonoscan.NonoscanError:
        return "no hint"
    named = {Cell(one.row, one.column) for one in hint.cells if hint.kind == "mistake"}
    if named - {planted}:
        return "accused"
    if planted is None:
        return "not accused"
    if reading.status == "doubtful":
        return "no hint"
    return "found" if named else "to check" if planted in reading.unsure_marks else "unseen"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="boards with no mistake")
    parser.add_argument("--mistaken", type=int, default=300, help="boards with one")
    parser.add_argument("--first", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    for name, count in (("no mistake", args.count), ("one mistake", args.mistaken)):
        outcomes: Counter[str] = Counter()
        for seed in range(args.first, args.first + count):
            outcomes[outcome := judge(*board(seed, mistaken=name == "one mistake"))] += 1
            if outcome not in ("found", "not accused"):
                print(f"{name}, seed {seed}: {outcome}", flush=True)
        print(f"{name}: {dict(outcomes)}")


if __name__ == "__main__":
    main()
