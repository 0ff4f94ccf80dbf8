"""What was copied: an image, a file or text."""

import os
import shutil
import subprocess
from importlib import import_module
from io import BytesIO
from pathlib import Path

from nonoscan.errors import InputError
from nonoscan.files import read_file
from nonoscan.live import desktop

# The program that owns the clipboard answers for it, and may be frozen.
_CLIPBOARD_SECONDS = 10
_TEXT_KINDS = ("text/plain;charset=utf-8", "utf8_string", "text/plain", "string")


def paste() -> bytes:
    """The copied image, file or text, as the bytes of a file."""
    desktop.need_display("read the clipboard")
    content = _paste_by_program() if desktop.is_unix() else _paste_by_library()
    if not content.strip():
        raise InputError("the clipboard holds no image or puzzle; copy one first")
    return content


def _paste_by_library() -> bytes:
    """Pillow takes images, and on Windows files, but no text."""
    from PIL import ImageGrab

    copied = ImageGrab.grabclipboard()
    if not copied:
        text: str = import_module("pyperclip").paste() or ""
        return text.encode(errors="replace")
    if isinstance(copied, list):
        return read_file(copied[0])
    file = BytesIO()
    copied.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _paste_by_program() -> bytes:
    """Pillow does this too, but waits for ever on a frozen owner, and takes nothing but PNG."""
    if desktop.on_wayland() and shutil.which("wl-paste"):
        list_types, paste = ["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"]
    elif os.getenv("DISPLAY") and shutil.which("xclip"):
        paste = ["xclip", "-selection", "clipboard", "-out", "-target"]
        list_types = [*paste, "TARGETS"]
    else:
        package = "wl-clipboard" if desktop.on_wayland() else "xclip"
        raise InputError(f"reading the clipboard needs {package}; run: sudo apt install {package}")
    offered = _output_of(list_types).decode(errors="replace").split()
    spellings = {kind.lower(): kind for kind in offered}
    images = [kind for kind in spellings if kind.startswith("image/") and "svg" not in kind]
    for kind in ("image/png", *images, "text/uri-list", *_TEXT_KINDS):
        if kind in spellings:
            content = _output_of([*paste, spellings[kind]])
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
