"""Exit codes, and the one line that each kind of failure gets."""

import os
import re
from importlib import import_module

from nonoscan.cli.process import INTERRUPTED
from nonoscan.errors import DoubtfulReadingError, InputError, NonoscanError, NoPuzzleError

DOUBTFUL = DoubtfulReadingError.exit_code
CLOSED_PIPE = 141
_FLAGS = {
    "this is the largest": "--all gives each",
    r"this is page 1 of \d+": "--page picks another",
    "corners and size": "--corners, --size",
    "all of it": "or give several pictures and --join",
    "allow more": "--timeout",
    "as givens": "leave out --givens",
    "doubtful ones too": "--doubtful",
}


def with_flags(message: str) -> str:
    """A sentence of the library's, with the flags that go with it."""
    for words, flags in _FLAGS.items():
        message = re.sub(f"{words}(?=$|;)", rf"\g<0> ({flags})", message)
    return message


def explain(error: BaseException) -> tuple[int, str]:
    """The exit code and the message for an error. Ctrl-C and a closed pipe need no message."""
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED, ""
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE, ""
    if os.environ.get("NONOSCAN_TRACEBACK"):
        raise error
    if isinstance(error, NoPuzzleError):
        return error.exit_code, with_flags(str(error))
    if isinstance(error, NonoscanError):
        return error.exit_code, str(error)
    if _is_lack_of_memory(error):
        return InputError.exit_code, "out of memory; use a smaller input, or allow more memory"
    if isinstance(error, ImportError | AttributeError) and (fault := _fault_of_opencv()):
        return fault.exit_code, str(fault)
    # Left alone, Python would exit with 1, which here means that the puzzle has no solution.
    return InputError.exit_code, (
        f"internal error ({type(error).__name__}: {' '.join(str(error).split())}); "
        "run again with NONOSCAN_TRACEBACK=1 and report what it prints"
    )


def _fault_of_opencv() -> NonoscanError | None:
    """The image loader gives the cure for a broken OpenCV, but other modules may meet it first."""
    try:
        import_module("nonoscan.vision.images")
    except (NonoscanError, ImportError) as fault:
        return fault if isinstance(fault, NonoscanError) else None
    return None


def _is_lack_of_memory(error: BaseException) -> bool:
    """OpenCV and the loader of shared libraries have no class of error for it."""
    signs = ("Insufficient memory", "bad_alloc", "failed to map segment", "Cannot allocate memory")
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)
