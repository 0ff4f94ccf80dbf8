"""An Android device's screen and touches, through the ``adb`` program."""

import os
import re
import shutil
import subprocess
from contextlib import AbstractContextManager, nullcontext

from nonoscan.errors import InputError
from nonoscan.live.link import Box, Click, Frame, Point, Pointer
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images import load_image

_PATIENCE_SECONDS = 20
_PNG = b"\x89PNG\r\n\x1a\n"
_SEVERAL_DISPLAYS = b"Multiple displays"
# Taps go to the logical display 0. On a foldable, that is whichever panel is in use.
_PANEL_IN_USE = re.compile(rb"isActive=true, displayId=0, uniqueId='local:(\d+)'")
_READY = "device"
_UNLOCK = "unlock it, and allow USB debugging in the dialog that it shows"
_CURES = {
    "unauthorized": f"has not authorised this computer; {_UNLOCK}",
    "authorizing": f"has not authorised this computer yet; {_UNLOCK}",
    "offline": "is offline; plug it in again, or run: adb reconnect offline",
    "no permissions": "is closed to this user; add a udev rule for it, and join the plugdev group",
}


def connect(serial: str | None) -> AbstractContextManager["Android"]:
    program = shutil.which("adb")
    if program is None:
        raise InputError(
            "reading a phone needs the adb program; install Android's Platform-Tools "
            "(on Debian or Ubuntu: sudo apt install adb)"
        )
    states = _states(_run(program, "devices").decode(errors="replace"))
    return nullcontext(Android(program, _chosen(states, serial or os.getenv("ANDROID_SERIAL"))))


class Android:
    """One device that is ready. It is its own pointer, whose coordinates are its pixels."""

    def __init__(self, program: str, serial: str) -> None:
        self._adb = (program, "-s", serial)
        self._is_black = False
        self._panel = ""

    def frame(self) -> Frame:
        output = self._screencap()
        # Left alone, screencap takes the first panel. The phone may also have been folded since.
        if self._panel or _SEVERAL_DISPLAYS in output.partition(_PNG)[0]:
            found = _PANEL_IN_USE.search(_run(*self._adb, "shell", "dumpsys", "display"))
            if found and found[1].decode() != self._panel:
                self._panel = found[1].decode()
                output = self._screencap()
        if _PNG not in output:
            raise InputError(
                "the phone gave no picture; unlock it, and check that the game allows screenshots"
            )
        pixels = load_image(output[output.index(_PNG) :])
        self._is_black = not pixels.any()
        return Frame(pixels)

    def part(self, box: Box) -> Pixels:
        return self.frame().pixels[box]

    def pointer(self) -> AbstractContextManager[Pointer]:
        return nullcontext(self)

    def blind_spot(self) -> str:
        black = "the phone's screen is black; wake it, and check that the game allows screenshots"
        return black if self._is_black else ""

    def position(self) -> None:
        """A finger rests nowhere."""

    def move(self, point: Point) -> None:
        """A finger needn't travel."""

    def click(self, click: Click) -> None:
        _run(*self._adb, "shell", "input", "tap", str(click.x), str(click.y))

    def _screencap(self) -> bytes:
        """Unlike shell, exec-out passes bytes unchanged. It mixes in stderr, though."""
        panel = ("-d", self._panel) if self._panel else ()
        return _run(*self._adb, "exec-out", "screencap", *panel, "-p")


def _states(listing: str) -> dict[str, str]:
    """After its heading, ``adb devices`` has a line for each: the serial, a tab and the state."""
    rows = (line.partition("\t") for line in listing.splitlines())
    return {serial: state.strip() for serial, tab, state in rows if tab}


def _chosen(states: dict[str, str], serial: str | None) -> str:
    if not states:
        raise InputError("adb sees no device; plug the phone in, and turn on its USB debugging")
    attached = ", ".join(states)
    if not serial and len(states) > 1:
        raise InputError(f"adb sees several devices; name one, as in --adb SERIAL: {attached}")
    serial = serial or attached
    if serial not in states:
        raise InputError(f"adb sees no device {serial}; choose one of: {attached}")
    state = states[serial]
    if state != _READY:
        cures = (cure for start, cure in _CURES.items() if state.startswith(start))
        other = f"is in the state '{state}'; wait until Android has started on it"
        raise InputError(f"the phone {serial} {next(cures, other)}")
    return serial


def _run(*command: str) -> bytes:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError("adb doesn't answer; plug the phone in again") from None
    except OSError as error:
        raise InputError(f"can't run adb: {error.strerror}; install it again") from None
    if done.returncode and b"INJECT_EVENTS" in done.stderr + done.stdout:
        raise InputError(
            "the phone refuses taps from adb; in its developer options turn on 'USB debugging "
            "(Security settings)', as Xiaomi calls it, and restart the phone"
        )
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
        # adb's notes on starting its server begin with a star.
        cause = next((line for line in said if line[:1] not in "*"), f"exit {done.returncode}")
        raise InputError(f"adb failed ({cause}); check the cable and the phone's USB debugging")
    return done.stdout
