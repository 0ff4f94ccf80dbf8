"""Loads the reader on another core, while the image is decoded and its lattice is found."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from nonoscan.vision.reader import network


@contextmanager
def preloading() -> Iterator[None]:
    loader = threading.Thread(target=_load)
    if not _is_capped():
        with suppress(RuntimeError):  # No more threads are allowed.
            loader.start()
    try:
        yield
    finally:
        if loader.is_alive():
            loader.join()


def _is_capped() -> bool:
    """Linux enforces a cap on address space, and glibc reserves 64 MB of it for each thread."""
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def _load() -> None:
    with suppress(Exception):  # The reading meets the same fault, and reports it.
        import_module("nonoscan.vision.reader.pipeline")
        for name in ("layout", "rows", "columns"):
            network.load(name)
