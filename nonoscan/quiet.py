"""Keeping a library's warnings about a user's file from reaching that user."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast


@contextmanager
def without_warnings_from(package: str) -> Iterator[None]:
    """Each thread adds a filter and takes it away. ``catch_warnings`` is unsafe among threads."""
    ignore = ("ignore", None, Warning, re.compile(rf"{package}\."), 0)
    filters = cast("list[object]", warnings.filters)
    filters.insert(0, ignore)
    try:
        yield
    finally:
        with suppress(ValueError):  # The program has reset the filters meanwhile.
            filters.remove(ignore)
