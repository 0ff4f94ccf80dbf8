"""The terminal: results go to stdout, and all else to stderr."""

import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import TextIO

from nonoscan.errors import OutputError

# Control characters, and those that reverse the direction of the text after them.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """Text from a file or its name, made unable to steer the terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_CONTROLS, lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    """One line on stderr. A closed stderr is no reason to lose the result."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)


def write_stdout(content: str | bytes) -> None:
    """Text is written in the terminal's encoding, and a file's bytes as they are."""
    if sys.stdout is None:
        raise BrokenPipeError
    if isinstance(content, str):
        content = content.encode(sys.stdout.encoding, "backslashreplace")
    try:
        # When the reader leaves in the middle, a write comes back short, without an error.
        unwritten = memoryview(content)
        while unwritten:
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"can't write to stdout: {error.strerror}; send it elsewhere") from None


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def stdout_color_bits() -> int:
    """0, 8 or 24, by the conventions of ``NO_COLOR``, ``FORCE_COLOR`` and ``COLORTERM``."""
    able = is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"
    if os.environ.get("NO_COLOR") or not (able or os.environ.get("FORCE_COLOR")):
        return 0
    if sys.platform == "win32":  # Its classic console shows the codes raw until it is told not to.
        import_module("colorama").just_fix_windows_console()
    return 24 if os.environ.get("COLORTERM") in ("truecolor", "24bit") else 8


def stdout_takes_unicode() -> bool:
    return sys.stdout is not None and sys.stdout.encoding.lower().startswith("utf")
