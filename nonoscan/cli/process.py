"""Settings for a process that runs one command and ends. The library never makes them."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import NoReturn

INTERRUPTED = 130
# Loading numpy and OpenCV makes some 50,000 objects, none of which is garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_REUSED_BYTES = 16 << 20


def run_alone(main: Callable[[], int]) -> NoReturn:
    """Run ``main`` as the whole life of this process, and exit with its code."""
    # numpy and OpenCV each bring a BLAS that starts a spinning thread for each core as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    # glibc hands freed memory back, and has it zeroed anew, until it has freed one block as large.
    bytes(_REUSED_BYTES)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt)
    codes: list[int] = []
    # The first handler runs last, so the libraries have cleaned up by then.
    atexit.register(_leave, codes)
    try:
        codes.append(main())
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(codes[0])


def _interrupt(_: int, frame: FrameType | None) -> NoReturn:
    """Extension modules turn a KeyboardInterrupt into a traceback if it comes while they load."""
    while frame is not None:
        if frame.f_globals.get("__name__") in ("importlib._bootstrap", "_frozen_importlib"):
            os._exit(INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt


def _leave(codes: list[int]) -> None:
    """Skip the freeing of every object, and the complaint about a stdout that has closed."""
    if codes:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with suppress(OSError):
                stream.flush()
        os._exit(codes[0])
