import os
import random
import signal
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

import pytest

import nonoscan
from nonoscan.cli import main

PUZZLES = {
    "flag.non": "width 4\nheight 3\nrows\n4\n3\n1\ncolumns\n3\n2\n2\n1\n",
    "two.non": "width 3\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n0\n",
    "none.non": "width 3\nheight 2\nrows\n2\n1\ncolumns\n1\n1\n0\n",
    "colour.non": "width 3\nheight 1\ncolor a #ff0000\ncolor b #0000ff\n"
    "rows\n1a,1b\ncolumns\n1a\n1b\n0\n",
}


class Ended(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


@pytest.fixture(autouse=True)
def puzzles(tmp_path, monkeypatch):
    """Every test here runs in a folder that holds ``PUZZLES``, with no colour settings."""
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "NONOSCAN_TRACEBACK"):
        monkeypatch.delenv(name, raising=False)
    for name, text in PUZZLES.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def run(capfd):
    """Runs a command in this process, which is quicker than ``cli``."""

    def run(*arguments):
        ended = Ended(main([*map(str, arguments)]), *capfd.readouterr())
        assert "internal error" not in ended.stderr, ended.stderr
        return ended

    return run


@pytest.fixture
def hard(tmp_path):
    """Sparse noise, which no solver finishes in seconds."""
    dice = random.Random(1)
    grid = ["".join(dice.choices("#.", (3, 7), k=90)) for _ in range(80)]
    nonoscan.save(nonoscan.Puzzle.from_grid(grid), tmp_path / "hard.non")
    return "hard.non"


@pytest.fixture
def terminal():
    """Runs a command with a terminal for stdout and stderr, and returns all that it showed.

    It is stopped once it has shown the text ``until``, so that no test depends on a clock.
    """
    pty = pytest.importorskip("pty")

    def run(*arguments, env=None, until=None):
        ours, theirs = pty.openpty()
        settings = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"} | (env or {})
        command = [sys.executable, "-m", "nonoscan", *arguments]
        with subprocess.Popen(
            command, stdout=theirs, stderr=theirs, process_group=0, env=settings
        ) as process:
            os.close(theirs)
            shown = b""
            with suppress(OSError):  # Linux ends a terminal's output with an error.
                while chunk := os.read(ours, 4096):
                    shown += chunk
                    if until and until.encode() in shown:
                        os.killpg(process.pid, signal.SIGTERM)
                        break
        os.close(ours)
        return shown.decode(errors="replace")

    return run
