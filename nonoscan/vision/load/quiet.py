"""Keeping decoders' complaints from the user, with no lock and no hand on the process's stderr."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import cast

from PIL import Image

_IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)


@contextmanager
def without_pillow_warnings() -> Iterator[None]:
    """Each thread adds a filter and takes it away. ``catch_warnings`` is unsafe among threads."""
    filters = cast("list[object]", warnings.filters)
    filters.insert(0, _IGNORE_PILLOW)
    try:
        yield
    finally:
        with suppress(ValueError):  # The program has reset the filters meanwhile.
            filters.remove(_IGNORE_PILLOW)


@cache
def silence_libtiff() -> None:
    """Pillow turns libtiff's warnings off, but leaves it to print errors that it also raises."""
    import ctypes

    # On Windows, libtiff is part of Pillow's module and can't be reached.
    with suppress(OSError, AttributeError):
        ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)
