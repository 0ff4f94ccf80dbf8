"""A cell's options as a bit set: bit 0 is empty, and bit ``n`` is the ``n``-th ink, from 1.

The inks are ``#`` in black and white, else the colours' letters.
"""

from nonoscan.puzzle import CROSSED, UNTOUCHED


def options_by_mark(inks: str) -> dict[str, int]:
    """The options that each character of marks stands for."""
    single = {mark: 1 << value for value, mark in enumerate(CROSSED + inks)}
    return {**single, UNTOUCHED: sum(single.values())}


def is_open(options: int) -> bool:
    """Whether more than one option is left."""
    return options & (options - 1) != 0


def mark_of(options: int, inks: str) -> str:
    return UNTOUCHED if is_open(options) else (CROSSED + inks)[options.bit_length() - 1]


def values_of(options: int) -> list[int]:
    """The numbers of the bits that are set."""
    values = []
    while options:
        values.append((options & -options).bit_length() - 1)
        options &= options - 1
    return values
