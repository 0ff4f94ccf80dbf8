"""Which kind of desktop this is."""

import os
import sys

from nonoscan.errors import InputError


def is_mac() -> bool:
    return sys.platform == "darwin"


def is_unix() -> bool:
    """Whether windows are X11's or Wayland's business."""
    return sys.platform not in ("darwin", "win32")


def on_wayland() -> bool:
    return bool(os.getenv("WAYLAND_DISPLAY"))


def need_display(job: str) -> None:
    if is_unix() and not (os.getenv("DISPLAY") or on_wayland()):
        raise InputError(f"can't {job}: there is no display; give an image file instead")
