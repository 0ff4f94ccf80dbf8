"""The caller's side of the SAT process.

CaDiCaL can't be interrupted and holds the GIL. Even on a budget of 50 conflicts, one call can take
seconds on a large puzzle. In a process of its own it can be ended at any moment, and its memory
goes with it.

No pool serves here, since ``solve`` runs inside other people's programs. Through multiprocessing,
a spawned worker would run an unguarded script a second time, a forked one is unsafe beside threads,
and a pool's own worker may start none. The worker also keeps its learnt clauses between turns.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from nonoscan.puzzle import Line, Puzzle
from nonoscan.solver.engine import clues_of, inks_of
from nonoscan.solver.options import is_open

MAX_SIZE = 600_000
"""Runs times open cells, over all lines. The formula has about three clauses for each."""

TICK_SECONDS = 0.02


class SatProcess:
    """It searches only during its turns, so a solve never takes more than one processor.

    If the formula would be too large, or the process can't start or dies, it passes every turn.
    The core's own search is complete, so that costs time and never an answer.
    """

    def __init__(self, puzzle: Puzzle, free: Collection[Line], options: list[int]) -> None:
        self.refuted = False
        self._unsent: list[object] = [(*clues_of(puzzle, free), inks_of(puzzle), options)]
        self._excluded = 0
        self._replies: SimpleQueue[tuple[str | None, bool] | None] = SimpleQueue()
        self._process = _start() if _size(puzzle, options) <= MAX_SIZE else None

    def search(self, found: Sequence[str], seconds: float, tick: Callable[[], None]) -> str | None:
        """A solution besides those found so far. None if there is none, or the turn ends."""
        if self._process is None:
            return None
        requests = [*self._unsent, (found[self._excluded :], seconds)]
        self._unsent, self._excluded = [], len(found)
        Thread(target=self._exchange, args=(self._process, requests), daemon=True).start()
        reply = self._await_reply(tick)
        if reply is None:
            self.close()
            return None
        grid, self.refuted = reply
        return grid

    def close(self) -> None:
        if self._process is not None:
            process, self._process = self._process, None
            process.kill()
            # Leaving the block closes the pipes, one of which may hold data that can't be sent.
            with suppress(OSError), process:
                process.wait()

    def _await_reply(self, tick: Callable[[], None]) -> tuple[str | None, bool] | None:
        while True:
            tick()
            with suppress(Empty):
                return self._replies.get(timeout=TICK_SECONDS)

    def _exchange(self, process: subprocess.Popen[bytes], requests: list[object]) -> None:
        """Runs in a thread, since Windows can't wait on a pipe with a time limit."""
        assert process.stdin and process.stdout
        try:
            process.stdin.write(b"".join(map(pickle.dumps, requests)))
            process.stdin.flush()
            self._replies.put(pickle.load(process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._replies.put(None)


def _start() -> subprocess.Popen[bytes] | None:
    # In a frozen or embedded program, the executable is not Python.
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "nonoscan.solver.sat.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
    except OSError:
        return None


def _size(puzzle: Puzzle, options: Sequence[int]) -> int:
    is_cell_open = list(map(is_open, options))
    width = puzzle.width
    rows = (is_cell_open[start : start + width] for start in range(0, len(options), width))
    columns = (is_cell_open[column::width] for column in range(width))
    lines = zip((*puzzle.rows, *puzzle.columns), (*rows, *columns), strict=True)
    return sum(len(clue or ()) * sum(cells) for clue, cells in lines)
