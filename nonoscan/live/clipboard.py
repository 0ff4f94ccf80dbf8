"""What was copied: a file, text or an image."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Protocol

from nonoscan import formats
from nonoscan.errors import InputError
from nonoscan.files import read_file
from nonoscan.live import desktop

# The program that owns the clipboard answers for it, and may be frozen.
_CLIPBOARD_SECONDS = 10
_TEXT_KINDS = ("text/plain;charset=utf-8", "utf8_string", "text/plain", "string")
# Unasked, AppleScript would make a path out of any text.
_COPIED_FILE_SCRIPT = (
    "if (clipboard info for «class furl») is not {} "
    "then return POSIX path of (the clipboard as «class furl»)"
)


class _Clipboard(Protocol):
    """One copy may be offered in several forms. Each is empty if it is not."""

    def path(self) -> str: ...

    def text(self) -> bytes: ...

    def image(self) -> bytes: ...


def paste(*, image_only: bool = False) -> bytes:
    """The bytes of a copied file; or else text that is a puzzle; or else an image.

    Spreadsheets offer a picture beside copied cells, and the Finder an icon beside a file.
    ``image_only`` is for a job that has no use for text.
    """
    desktop.need_display("read the clipboard")
    clipboard: _Clipboard = _UnixClipboard() if desktop.is_unix() else _SystemClipboard()
    if path := clipboard.path():
        return read_file(Path(path))
    text = clipboard.text()
    content = text if not image_only and _is_puzzle(text) else clipboard.image() or text
    if not content.strip():
        raise InputError("the clipboard holds no image or puzzle; copy one first")
    return content


def _is_puzzle(text: bytes) -> bool:
    """A picture's caption, such as ``x`` or ``1``, may pass for a single line of cells."""
    with suppress(InputError):
        puzzle = formats.parse(text).puzzle
        return min(puzzle.width, puzzle.height) > 1
    return False


class _SystemClipboard:
    """Pillow takes images, and on Windows files, but no text."""

    def __init__(self) -> None:
        from PIL import ImageGrab

        self._copied = ImageGrab.grabclipboard()

    def path(self) -> str:
        if desktop.is_mac():
            answer = _output_of(["osascript", "-e", _COPIED_FILE_SCRIPT])
            return os.fsdecode(answer.removesuffix(b"\n"))
        return self._copied[0] if self._copied and isinstance(self._copied, list) else ""

    def text(self) -> bytes:
        text: str = import_module("pyperclip").paste() or ""
        return text.encode(errors="replace")

    def image(self) -> bytes:
        if self._copied is None or isinstance(self._copied, list):
            return b""
        file = BytesIO()
        self._copied.save(file, "PNG", compress_level=1)
        return file.getvalue()


class _UnixClipboard:
    """Pillow does this too, but waits for ever on a frozen owner, and takes nothing but PNG."""

    def __init__(self) -> None:
        if desktop.on_wayland() and shutil.which("wl-paste"):
            self._paste = ["wl-paste", "--no-newline", "--type"]
            list_types = ["wl-paste", "--list-types"]
        elif os.getenv("DISPLAY") and shutil.which("xclip"):
            self._paste = ["xclip", "-selection", "clipboard", "-out", "-target"]
            list_types = [*self._paste, "TARGETS"]
        else:
            package = "wl-clipboard" if desktop.on_wayland() else "xclip"
            raise InputError(
                f"reading the clipboard needs {package}; run: sudo apt install {package}"
            )
        offered = _output_of(list_types).decode(errors="replace").split()
        self._spellings = {kind.lower(): kind for kind in offered}

    def path(self) -> str:
        """A file manager copies a file as its address. Any other address is not opened."""
        from urllib.parse import unquote_to_bytes

        first = self._first_of(["text/uri-list"]).strip().partition(b"\n")[0].strip()
        if not first.startswith(b"file:///"):
            return ""
        return os.fsdecode(unquote_to_bytes(first.removeprefix(b"file://")))

    def text(self) -> bytes:
        return self._first_of([*_TEXT_KINDS, "text/uri-list"])

    def image(self) -> bytes:
        images = (each for each in self._spellings if each.startswith("image/"))
        return self._first_of(["image/png", *(each for each in images if "svg" not in each)])

    def _first_of(self, kinds: Iterable[str]) -> bytes:
        kind = next(filter(None, map(self._spellings.get, kinds)), None)
        return _output_of([*self._paste, kind]) if kind else b""


def _output_of(command: list[str]) -> bytes:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_CLIPBOARD_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise InputError("the clipboard doesn't answer; copy it again") from None
    if b"open display" in done.stderr or b"connect to a Wayland" in done.stderr:
        raise InputError("can't read the clipboard: the display doesn't answer; give a file")
    return done.stdout
