"""A virtual display, and programs on it. Needs Debian's xvfb and xdotool."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import mss
import numpy as np

from nonoscan.vision.arrays import Pixels

SCREEN_WIDTH, SCREEN_HEIGHT = 1920, 1200
PATIENCE_SECONDS = 60
POLL_SECONDS = 0.1

_Found = TypeVar("_Found")


def need(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program, path=environment({})["PATH"]):
            sys.exit(f"{program} is missing; install sgt-puzzles, chromium, xvfb and xdotool")


@contextmanager
def virtual_display(
    width: int = SCREEN_WIDTH, height: int = SCREEN_HEIGHT, depth: int = 24
) -> Iterator[str]:
    """Start an X server on a free display, and give that display's name."""
    screen = ("-screen", "0", f"{width}x{height}x{depth}")
    with running(("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)) as server:
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise RuntimeError("Xvfb did not start")
        yield f":{number}"


def xdotool(display: str, *words: object) -> str:
    return output(("xdotool", *map(str, words)), DISPLAY=display)


def window_of(display: str, process: int) -> tuple[str, dict[str, int]]:
    """Waits for a process's window, and gives its name and its area."""
    name = xdotool(
        display, "search", "--sync", "--all", "--onlyvisible", "--pid", process, "--name", "."
    )
    facts = dict(
        one.split("=") for one in xdotool(display, "getwindowgeometry", "-s", name).split()
    )
    keys = {"left": "X", "top": "Y", "width": "WIDTH", "height": "HEIGHT"}
    return name, {side: int(facts[key]) for side, key in keys.items()}


def grab(camera: mss.MSS, area: dict[str, int]) -> Pixels:
    return np.asarray(camera.grab(area))[..., 2::-1].copy()


def eventually(attempt: Callable[[], _Found | None], failure: str) -> _Found:
    """What another program draws or says comes in its own time."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(failure)
        time.sleep(POLL_SECONDS)
    return found


def still(picture: Callable[[], Pixels], is_drawn: Callable[[Pixels], bool], name: str) -> Pixels:
    """A window is shown before it is painted. This waits until it is, and has stopped changing."""
    seen = [picture()]

    def has_settled() -> bool:
        seen.append(picture())
        return np.array_equal(seen.pop(0), seen[0]) and is_drawn(seen[0])

    eventually(has_settled, f"{name} drew no board")
    return seen[0]


def environment(settings: dict[str, str]) -> dict[str, str]:
    # Debian puts games outside root's PATH.
    x11 = {"PATH": os.environ["PATH"] + ":/usr/games", "WAYLAND_DISPLAY": ""}
    return os.environ | x11 | settings


def output(command: Sequence[str], **settings: str) -> str:
    env = environment(settings)
    return subprocess.check_output(command, env=env, text=True, timeout=PATIENCE_SECONDS).strip()


@contextmanager
def running(command: Sequence[str], **settings: str) -> Iterator[subprocess.Popen[str]]:
    env = environment(settings)
    with subprocess.Popen(
        command, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
