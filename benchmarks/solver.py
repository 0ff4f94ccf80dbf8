"""The solver beside a peer, in CPU seconds, with uniqueness checked and start-up included.

    python -m benchmarks.solver [--pbnsolve PATH] [--sets NAME...]   the table of docs/benchmarks.md
    python -m benchmarks.solver --limits                             start-up, memory, time limit

Without pbnsolve, the peer is a plain SAT encoding. The exit code is 1 if a goal is missed.
"""

import argparse
import json
import math
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nonoscan
from nonoscan import Puzzle, Run, formats
from nonoscan.solver import propagate

PUZZLES = Path(__file__).resolve().parents[2] / "shared" / "puzzles"
CAPS = {"everyday": 10, "blotted": 10, "random30": 3, "taai": 3, "survey": 10, "colour": 10}
SOLVE: list[str | Path] = [Path(sys.executable).with_name("nonoscan"), "solve"]
PLAIN_SAT: list[str | Path] = [sys.executable, "-m", "benchmarks.plain_sat"]
MAX_START_RATIO, MAX_MEGABYTES, MAX_LATE_SECONDS = 10, 200, 0.5
STARTS = 15
BLOTTED_SHARE = 0.1

Command = Sequence[str | Path]


class Ended(NamedTuple):
    output: str
    cpu_seconds: float
    megabytes: float


class Score(NamedTuple):
    finished: set[Path]
    seconds: float


def run(command: Command, cpu_cap: int | None = None) -> Ended:
    """The CPU time includes that of the command's own child processes."""

    def limit() -> None:
        if cpu_cap:
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_cap, cpu_cap))

    with subprocess.Popen(
        command, text=True, preexec_fn=limit, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return Ended(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def score_ours(verdicts: dict[Path, str], cap: int) -> Score:
    ended = run([*SOLVE, "--jobs=1", "--format=json", f"--timeout={cap}", *verdicts])
    finished = set()
    for path, result in zip(verdicts, map(json.loads, ended.output.splitlines()), strict=True):
        if result["verdict"] != "timeout":
            right = all(map(nonoscan.load(path).is_solution, result["solutions"]))
            if not right or result["verdict"] != verdicts[path]:
                sys.exit(f"wrong answer for {path}")
            finished.add(path)
    # Our cap is in wall time, of which a busy machine gives only a part, so it is added in full.
    return Score(finished, ended.cpu_seconds + cap * (len(verdicts) - len(finished)))


def score_peer(verdicts: dict[Path, str], cap: int, peer: Command, folder: Path) -> Score:
    """One process a puzzle. It gets XML, the only form in which pbnsolve reads colours."""
    finished, seconds = set(), 0.0
    for path, verdict in verdicts.items():
        # Given a goal, pbnsolve would only look for one more solution.
        bare = replace(nonoscan.load(path), goal=None)
        (folder / "puzzle.xml").write_bytes(formats.write(bare, "xml").data)
        ended = run([*peer, folder / "puzzle.xml"], cap)
        if verdict in ended.output.lower():
            finished.add(path)
        elif ended.cpu_seconds < cap * 0.9:
            sys.exit(f"the peer failed on {path}: {ended.output}")
        seconds += ended.cpu_seconds if path in finished else cap
    return Score(finished, seconds)


def blotted(paths: Iterable[Path], folder: Path) -> dict[Path, str]:
    """The puzzles with a tenth of their numbers hidden, and our verdicts, for the peer to check."""
    verdicts: dict[Path, str] = {}
    for path in paths:
        puzzle, draw = nonoscan.load(path), random.Random(path.name).random
        clues = {
            line: tuple(
                Run(None, run.color) if draw() < BLOTTED_SHARE else run
                for run in puzzle.clue(line) or ()
            )
            for line in puzzle.lines()
        }
        puzzle = puzzle.with_clues(clues)
        verdicts[saved(puzzle, folder / path.name)] = nonoscan.solve(puzzle).verdict
    return verdicts


def compare(names: Sequence[str], pbnsolve: Path | None, folder: Path) -> bool:
    sets: dict[str, dict[Path, str]] = defaultdict(dict)
    for record in map(json.loads, (PUZZLES / "manifest.jsonl").read_text().splitlines()):
        if record["verdict"]:
            sets[record["set"]][PUZZLES / record["file"]] = record["verdict"]
    if "blotted" in names:
        sets["blotted"] = blotted(sets["everyday"], folder)
    print(f"| Set (cap) | nonoscan | {'pbnsolve' if pbnsolve else 'plain SAT'} | Ratio |")
    print("|---|---|---|---|")
    met = True
    for name in names:
        verdicts, cap = sets[name], CAPS[name]
        ours = score_ours(verdicts, cap)
        peer = score_peer(verdicts, cap, [pbnsolve, "-u", "-b"] if pbnsolve else PLAIN_SAT, folder)
        ratio = ours.seconds / peer.seconds
        cells = (f"{len(s.finished)} of {len(verdicts)}, {s.seconds:.2f} s" for s in (ours, peer))
        print(f"| {name} ({cap} s) | {' | '.join(cells)} | {ratio:.2f} |", flush=True)
        met &= ours.finished >= peer.finished and ratio <= (
            1 if name in ("everyday", "blotted") else 0.5
        )
    return met


def saved(puzzle: Puzzle, path: Path) -> Path:
    path.write_bytes(formats.write(replace(puzzle, goal=None), "non").data)
    return path


def noise(side: int, density: float) -> Puzzle:
    draw = random.Random(side).random
    return Puzzle.from_grid(
        ["".join(".#"[draw() < density] for _ in range(side)) for _ in range(side)]
    )


def ripples(side: int) -> Puzzle:
    """A picture that line logic solves."""
    rows = ((math.hypot(x, y) % 40 < 33 for x in range(side)) for y in range(side))
    puzzle = Puzzle.from_grid(["".join(".#"[filled] for filled in row) for row in rows])
    assert "." not in "".join(propagate(puzzle) or ".")
    return puzzle


def seconds_to_stop(path: Path, after: float) -> float:
    with subprocess.Popen([*SOLVE, path], stderr=subprocess.DEVNULL) as process:
        time.sleep(after)
        process.send_signal(signal.SIGINT)
        start = time.monotonic()
    return time.monotonic() - start


def limits(folder: Path) -> bool:
    small: Command = [*SOLVE, saved(ripples(10), folder / "small.non")]
    bare = [sys.executable, "-c", "pass"]
    start = median(run(small).cpu_seconds / run(bare).cpu_seconds for _ in range(STARTS))
    print(f"solving a 10x10 file takes {start:.1f} times as long as python -c pass")
    large = run([*SOLVE, saved(ripples(200), folder / "large.non")])
    print(f"a line-solvable 200x200 takes {large.megabytes:.0f} MB and {large.cpu_seconds:.2f} s")
    late = []
    # The first is in the SAT phase by the end, and the second in probing or search.
    for puzzle in (noise(80, 0.4), noise(250, 0.4)):
        path = saved(puzzle, folder / "endless.non")
        late += [max(nonoscan.solve(puzzle, timeout=s).seconds - s for s in (0.1, 1, 8))]
        late += [seconds_to_stop(path, after=8)]
        print(f"{puzzle.width} wide: time limit {late[-2]:.2f} s late, Ctrl-C {late[-1]:.2f} s")
    lean = start <= MAX_START_RATIO and large.megabytes < MAX_MEGABYTES
    return lean and max(late) <= MAX_LATE_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pbnsolve", type=Path)
    parser.add_argument("--sets", nargs="+", choices=CAPS, default=list(CAPS))
    parser.add_argument("--limits", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = limits(folder) if args.limits else compare(args.sets, args.pbnsolve, folder)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
