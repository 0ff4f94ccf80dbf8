"""Load on the server: 200 mixed requests on loopback, 20 at a time, and its memory around them.

    python -m benchmarks.serve

Each answer is checked. Memory is the resident size of the server and its workers, from Linux's
/proc. The exit code is 1 if any answer was wrong, or the memory stayed up.
"""

import json
import random
import signal
import statistics
import subprocess
import sys
import time
from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from nonoscan import Puzzle, formats
from nonoscan.render.sheet import draw_sheet
from nonoscan.web.limits import Limits

AT_ONCE = 20
SETTLED_GROWTH = 2.0
"""Memory has come back down if it ends within this factor of where it began. Python's resource
tracker, a process of 13 MB, starts with the first job and stays."""

Answer = dict[str, Any]


class Probe(NamedTuple):
    kind: str
    route: str
    body: bytes
    status: int
    holds: Callable[[Answer], object]


class Result(NamedTuple):
    kind: str
    right: bool
    seconds: float
    answer: str


class Memory(NamedTuple):
    before: float
    peak: float
    after: float


def random_puzzle(chance: random.Random, width: int, height: int, density: float) -> Puzzle:
    cells = ("#" if chance.random() < density else "." for _ in range(width * height))
    text = "".join(cells)
    return Puzzle.from_grid([text[start : start + width] for start in range(0, len(text), width)])


def posed(puzzle: Puzzle, **fields: object) -> bytes:
    return json.dumps({"puzzle": formats.to_json(puzzle), **fields}).encode()


def about(puzzle: Puzzle, kind: str) -> Probe:
    """A request that should succeed. Each puzzle differs, so a swapped answer would be noticed."""
    goal = list(puzzle.goal or ())

    def same(other: Puzzle) -> bool:
        return (other.rows, other.columns) == (puzzle.rows, puzzle.columns)

    def read_back(answer: Answer) -> bool:
        return same(formats.from_json(answer["puzzle"]))

    def solves(answer: Answer) -> bool:
        return puzzle.is_solution(answer["solutions"][0])

    def exported(answer: Answer) -> bool:
        return same(formats.parse(b64decode(answer["data"])).puzzle)

    def hinted(answer: Answer) -> bool:
        cells = [(goal[at["row"] - 1][at["column"] - 1], at["value"]) for at in answer["cells"]]
        return bool(cells) and all(cell == value.replace("x", ".") for cell, value in cells)

    if kind == "image":
        return Probe(kind, "extract", draw_sheet(puzzle, "png"), 200, read_back)
    if kind == "puzzle file":
        return Probe(kind, "extract", formats.write(puzzle, "non").data, 200, read_back)
    holds = {"solve": solves, "hint": hinted, "export": exported}[kind]
    return Probe(kind, kind, posed(puzzle, format="xml"), 200, holds)


def probes() -> list[Probe]:
    chance = random.Random(7)
    served = {"solve": 50, "hint": 30, "export": 30, "puzzle file": 24, "image": 10}
    mix = [
        about(random_puzzle(chance, 12, 9, density=0.65), kind)
        for kind, times in served.items()
        for _ in range(times)
    ]
    # Smaller noise is now and then solved within the two seconds.
    hard = posed(random_puzzle(chance, 150, 140, density=0.4))
    mix += [Probe("hard puzzle", "solve?timeout=2", hard, 200, _timed_out)] * 4
    image = draw_sheet(random_puzzle(chance, 12, 9, density=0.65), "png")
    noise = chance.randbytes(1 << 20)
    refused = [
        ("cut-off image", "extract", image[: len(image) // 3], 400, 12),
        ("noise, 20 MB", "extract", b"\xff\xd8\xff" + noise * 20, 400, 10),
        ("broken JSON", "solve", hard[:1000], 400, 15),
        ("oversized", "extract", bytes(Limits().upload_bytes + 1), 413, 15),
    ]
    for kind, route, body, status, times in refused:
        mix += [Probe(kind, route, body, status, _explains)] * times
    chance.shuffle(mix)
    return mix


def _timed_out(answer: Answer) -> bool:
    return bool(answer["verdict"] == "timeout")


def _explains(answer: Answer) -> bool:
    """One line, with a cause and a remedy."""
    return "; " in answer["error"] and "\n" not in answer["error"]


def send(address: str, probe: Probe) -> Result:
    start = time.perf_counter()
    connection = HTTPConnection(address, timeout=180)
    try:
        connection.request("POST", f"/api/{probe.route}", probe.body)
        response = connection.getresponse()
        answer = json.load(response)
    finally:
        connection.close()
    right = response.status == probe.status and bool(probe.holds(answer))
    return Result(probe.kind, right, time.perf_counter() - start, str(answer)[:200])


def megabytes(pid: int) -> float:
    """The resident size of a process and its children. One that has just ended counts as 0."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1000
        return own + sum(map(megabytes, _children(pid)))
    return 0


def _children(pid: int) -> Iterator[int]:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                yield int(stat.parent.name)


@contextmanager
def serving(library: Path) -> Iterator[tuple[str, int]]:
    """A server's address, with its token, and its process."""
    command = [sys.executable, "-m", "nonoscan", "serve", "--port", "0", "--no-browser"]
    command += ["--library", str(library)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.send_signal(signal.SIGTERM)


def measure() -> tuple[list[Result], Memory]:
    mix = probes()
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder, "library.sqlite")) as (url, pid),
        ThreadPoolExecutor(AT_ONCE) as clients,
    ):
        address = urlsplit(url).netloc
        send(address, Probe("waking", "none", b"", 404, _explains))
        before = peak = megabytes(pid)
        pending = [clients.submit(send, address, probe) for probe in mix]
        while wait(pending, timeout=0.2).not_done:
            peak = max(peak, megabytes(pid))
        time.sleep(Limits().idle_seconds + 2)
        return [each.result() for each in pending], Memory(before, peak, megabytes(pid))


def main() -> int:
    results, memory = measure()
    kinds = defaultdict(list)
    for result in results:
        kinds[result.kind].append(result)
    print(f"{'request':14} {'right':>8} {'median s':>9} {'longest s':>10}")
    for kind, group in sorted(kinds.items()):
        seconds = [result.seconds for result in group]
        right = f"{sum(result.right for result in group)}/{len(group)}"
        print(f"{kind:14} {right:>8} {statistics.median(seconds):9.2f} {max(seconds):10.2f}")
    print("memory: {:.0f} MB before, {:.0f} MB at the peak, {:.0f} MB after".format(*memory))
    wrong = [result for result in results if not result.right]
    for result in wrong:
        print(f"wrong: {result.kind}: {result.answer}")
    return int(bool(wrong) or memory.after > SETTLED_GROWTH * memory.before)


if __name__ == "__main__":
    sys.exit(main())
