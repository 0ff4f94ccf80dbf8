"""Pixels from the screen and from the clipboard."""

import os
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np

from nonoscan.errors import InputError
from nonoscan.files import read_file
from nonoscan.vision.arrays import Pixels
from nonoscan.vision.load.checks import check_pixels

# The program that owns the clipboard answers for it, and may be frozen.
_CLIPBOARD_SECONDS = 10
_NOTHING_COPIED = "the clipboard holds no image or puzzle; copy one first"


def screen(region: tuple[int, int, int, int] | None = None) -> Pixels:
    """All monitors as RGB, or the part of ``(left, top, width, height)`` that lies on them."""
    _need_display("capture the screen")
    import mss

    try:
        with mss.MSS() as camera:
            area = _clipped(region, camera.monitors[0])
            check_pixels(area["width"], area["height"])
            return np.ascontiguousarray(np.asarray(camera.grab(area))[..., 2::-1])
    except mss.ScreenShotError as error:
        cause = "Wayland doesn't allow it" if _on_wayland() else "the display doesn't answer"
        raise InputError(
            f"can't capture the screen: {cause}; take a screenshot and give its file"
        ) from error


def clipboard() -> bytes:
    """The copied image, file or text, as the bytes of a file."""
    _need_display("read the clipboard")
    content = _paste_by_pillow() if sys.platform in ("darwin", "win32") else _paste_by_program()
    if not content.strip():
        raise InputError(_NOTHING_COPIED)
    return content


def _need_display(job: str) -> None:
    if sys.platform not in ("darwin", "win32") and not (os.getenv("DISPLAY") or _on_wayland()):
        raise InputError(f"can't {job}: there is no display; give an image file instead")


def _on_wayland() -> bool:
    return bool(os.getenv("WAYLAND_DISPLAY"))


def _clipped(region: tuple[int, int, int, int] | None, whole: dict[str, int]) -> dict[str, int]:
    if region is None:
        return whole
    x, y, width, height = region
    left, top = max(x, whole["left"]), max(y, whole["top"])
    right = min(x + width, whole["left"] + whole["width"])
    bottom = min(y + height, whole["top"] + whole["height"])
    if left >= right or top >= bottom:
        size = f"{whole['width']}x{whole['height']}"
        raise InputError(f"the region lies outside the screen, which is {size}; choose another")
    return {"left": left, "top": top, "width": right - left, "height": bottom - top}


def _paste_by_pillow() -> bytes:
    from PIL import ImageGrab

    copied = ImageGrab.grabclipboard()
    if not copied:
        return b""
    if isinstance(copied, list):
        return read_file(copied[0])
    file = BytesIO()
    copied.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _paste_by_program() -> bytes:
    """Pillow does this too, but waits for ever on a frozen owner, and takes nothing but PNG."""
    if _on_wayland() and shutil.which("wl-paste"):
        list_types, paste = ["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"]
    elif os.getenv("DISPLAY") and shutil.which("xclip"):
        paste = ["xclip", "-selection", "clipboard", "-out", "-target"]
        list_types = [*paste, "TARGETS"]
    else:
        package = "wl-clipboard" if _on_wayland() else "xclip"
        raise InputError(f"reading the clipboard needs {package}; run: sudo apt install {package}")
    offered = _output_of(list_types).decode(errors="replace").split()
    images = [kind for kind in offered if kind.startswith("image/") and "svg" not in kind]
    for kind in ("image/png", *images, "text/uri-list", "UTF8_STRING", "text/plain"):
        if kind in offered:
            content = _output_of([*paste, kind])
            return _copied_file(content) if kind == "text/uri-list" else content
    return b""


def _copied_file(addresses: bytes) -> bytes:
    """A file manager copies a file as its address. Any other address is text, and is not opened."""
    from urllib.parse import unquote_to_bytes

    first = addresses.strip().partition(b"\n")[0].strip()
    if not first.startswith(b"file:///"):
        return first
    return read_file(Path(os.fsdecode(unquote_to_bytes(first.removeprefix(b"file://")))))


def _output_of(command: list[str]) -> bytes:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_CLIPBOARD_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError("the clipboard doesn't answer; copy the image again") from None
    if b"open display" in done.stderr or b"connect to a Wayland" in done.stderr:
        raise InputError("can't read the clipboard: the display doesn't answer; give a file")
    return done.stdout
