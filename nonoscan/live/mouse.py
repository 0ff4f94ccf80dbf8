"""The mouse: through python-xlib on X11, and through pynput on macOS and Windows.

On X11 pynput itself calls python-xlib. But there it also requires evdev, which has no wheels and
can't be installed without a compiler.
"""

import ctypes
import io
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from importlib import import_module
from typing import TYPE_CHECKING

from nonoscan.errors import InputError
from nonoscan.live import desktop
from nonoscan.live.link import Click, Point, Pointer
from nonoscan.puzzle import CROSSED

if TYPE_CHECKING:
    from Xlib.display import Display

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_SM_SWAPBUTTON = 23
_ARRIVAL_SECONDS, _POLL_SECONDS = 0.2, 0.002


@contextmanager
def connect() -> Iterator[Pointer]:
    if not desktop.is_unix():
        yield _SystemMouse()
        return
    if desktop.on_wayland():
        raise InputError("can't click: Wayland doesn't allow it; log in to an X11 session")
    from Xlib.display import Display
    from Xlib.error import ConnectionClosedError, DisplayError

    try:
        with redirect_stdout(io.StringIO()):  # It prints a warning about an empty .Xauthority.
            display = Display()
        with closing(display):
            if not display.has_extension("XTEST"):
                raise InputError("can't click: the X server lacks the XTEST extension; enable it")
            with closing(_XMouse(display)) as mouse:
                yield mouse
    except (DisplayError, ConnectionClosedError) as error:
        raise InputError("can't click: the display doesn't answer; check DISPLAY") from error


class _XMouse:
    def __init__(self, display: "Display") -> None:
        self._display = display
        self._buttons = list(display.get_pointer_mapping())
        self._down: int | None = None

    def position(self) -> Point:
        found = self._display.screen().root.query_pointer()
        return found.root_x, found.root_y

    def move(self, point: Point) -> None:
        from Xlib import X
        from Xlib.ext.xtest import fake_input

        fake_input(self._display, X.MotionNotify, x=round(point[0]), y=round(point[1]))
        self._display.sync()

    def click(self, click: Click) -> None:
        from Xlib import X
        from Xlib.ext.xtest import fake_input

        button = _RIGHT_BUTTON if click.value == CROSSED else _LEFT_BUTTON
        # The server applies the user's button map, which for the left hand swaps the two.
        self._down = self._buttons.index(button) + 1 if button in self._buttons else button
        # Requests wait in a queue, so these three leave in one write: the user's hand can't take
        # the press elsewhere, and even a process that is killed can't send it without its release.
        fake_input(self._display, X.MotionNotify, x=click.x, y=click.y)
        fake_input(self._display, X.ButtonPress, self._down)
        fake_input(self._display, X.ButtonRelease, self._down)
        self._display.sync()
        self._down = None

    def close(self) -> None:
        """Ctrl-C may have come before the release, and closing the display sends what is queued."""
        from Xlib import X
        from Xlib.ext.xtest import fake_input

        if self._down:
            fake_input(self._display, X.ButtonRelease, self._down)


class _SystemMouse:
    def __init__(self) -> None:
        if desktop.is_mac() and not import_module("HIServices").AXIsProcessTrusted():
            raise InputError(
                "can't click: macOS doesn't allow it; allow your terminal under "
                "System Settings > Privacy & Security > Accessibility"
            )
        mouse = import_module("pynput.mouse")
        self._mouse = mouse.Controller()
        self._fill, self._cross = mouse.Button.left, mouse.Button.right
        # Windows swaps the buttons of a made-up click too, where the user has swapped them.
        if sys.platform == "win32" and ctypes.windll.user32.GetSystemMetrics(_SM_SWAPBUTTON):
            self._fill, self._cross = self._cross, self._fill

    def position(self) -> Point | None:
        position: Point | None = self._mouse.position
        return position

    def move(self, point: Point) -> None:
        """On macOS a move is an event that takes a moment, and a press lands where it then is."""
        x, y = self._mouse.position = round(point[0]), round(point[1])
        end = time.monotonic() + _ARRIVAL_SECONDS
        while (at := self.position()) and time.monotonic() < end:
            if max(abs(at[0] - x), abs(at[1] - y)) < 1:
                return
            time.sleep(_POLL_SECONDS)

    def click(self, click: Click) -> None:
        button = self._cross if click.value == CROSSED else self._fill
        try:
            self._mouse.press(button)
        finally:
            self._mouse.release(button)
