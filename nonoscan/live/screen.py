"""Pixels from the monitors."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module

import cv2
import mss
import numpy as np

from nonoscan.errors import InputError
from nonoscan.live import desktop
from nonoscan.live.link import Box, Frame, Pointer
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.images.checks import check_pixels

Region = tuple[int, int, int, int]
_XCB_PACKAGES = "libxcb1 libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0"


@contextmanager
def connect(region: Region | None) -> Iterator["Monitors"]:
    desktop.need_display("capture the screen")
    if desktop.is_mac():
        _ask_for_every_pixel()
    try:
        # On Windows this also makes the process aware of scaling, so that the pointer's
        # coordinates are the screen's true pixels.
        with mss.MSS() as camera:
            yield Monitors(camera, region)
    except mss.ScreenShotError as error:
        if library := re.search(r"(libxcb[-\w]*)\.so not found", str(error)):
            raise InputError(
                f"capturing the screen needs {library[1]}; install it (on Debian or Ubuntu: "
                f"sudo apt install {_XCB_PACKAGES})"
            ) from error
        raise InputError(
            f"can't capture the screen: {_cause(error)}; take a screenshot and give its file"
        ) from error


class Monitors:
    """The part of a region that lies on the monitors, or all of them."""

    def __init__(self, camera: mss.MSS, region: Region | None) -> None:
        self._camera = camera
        self._area = _clipped(region, camera.monitors[0])
        self._scale = 1.0

    def frame(self) -> Frame:
        left, top, width, height = self._area
        check_pixels(width, height)
        pixels = self._grab(self._area)
        self._scale = width / pixels.shape[1]
        return Frame(pixels, left, top, self._scale)

    def part(self, box: Box) -> Pixels:
        rows, columns = box
        width, height = columns.stop - columns.start, rows.stop - rows.start
        x, y, across, down = (
            round(length * self._scale) for length in (columns.start, rows.start, width, height)
        )
        pixels = self._grab((self._area[0] + x, self._area[1] + y, across, down))
        if pixels.shape[:2] == (height, width):
            return pixels
        # The size was rounded, or this part lies on a coarser monitor than the rest of the frame.
        return np.asarray(cv2.resize(pixels, (width, height)), np.uint8)

    def pointer(self) -> AbstractContextManager[Pointer]:
        from nonoscan.live.mouse import connect

        return connect()

    def blind_spot(self) -> str:
        if desktop.is_mac() and not import_module("Quartz").CGPreflightScreenCaptureAccess():
            return (
                "macOS shows this program only the wallpaper; allow your terminal under System "
                "Settings > Privacy & Security > Screen Recording, and start it again"
            )
        if desktop.on_wayland():
            return "Wayland hides its windows from this program; give a screenshot's file"
        return ""

    def _grab(self, area: Region) -> Pixels:
        shot = self._camera.grab(dict(zip(("left", "top", "width", "height"), area, strict=True)))
        return np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2RGB), np.uint8)


def _ask_for_every_pixel() -> None:
    """Left alone, mss captures a Retina screen at half its size, where small digits are lost."""
    from mss import darwin

    darwin.IMAGE_OPTIONS &= ~darwin.kCGWindowImageNominalResolution


def _cause(error: mss.ScreenShotError) -> str:
    if depth := re.search(r"color depth 24 or 32 are supported, not (\d+)", str(error)):
        return f"the display has {depth[1]}-bit colour, and only 24 or 32 bits can be read"
    return "Wayland doesn't allow it" if desktop.on_wayland() else "the display doesn't answer"


def _clipped(region: Region | None, whole: dict[str, int]) -> Region:
    x, y, width, height = region or (whole["left"], whole["top"], whole["width"], whole["height"])
    left, top = max(x, whole["left"]), max(y, whole["top"])
    right = min(x + width, whole["left"] + whole["width"])
    bottom = min(y + height, whole["top"] + whole["height"])
    if left >= right or top >= bottom:
        size = f"{whole['width']}x{whole['height']}"
        raise InputError(f"the region lies outside the screen, which is {size}; choose another")
    return left, top, right - left, bottom - top
