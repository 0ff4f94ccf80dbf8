"""A file's own names for colours become the puzzle's letters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from nonoscan.errors import InputError
from nonoscan.formats.source import Source, shown
from nonoscan.puzzle import COLOR_LETTERS, FILLED, Clue, Puzzle, Run

BLACK = "#000000"
DEFAULT_INK = "black"
"""The name that a run has while it is read, if the file gives it no colour."""
SPARE_COLORS = (
    *(BLACK, "#d62020", "#1c54d8", "#109030", "#f09000", "#8828b0", "#00b0c0", "#805020"),
    *("#f070b8", "#808080", "#90d020", "#102070", "#e8d000", "#700828", "#006860", "#b098f0"),
    *("#787800", "#ffa080", "#78c0ff", "#f000f0", "#70e0a8", "#384820", "#c8b080", "#506888"),
    "#c0c0c0",
)
"""For colours that a file names and doesn't define: the most distinct come first."""


class Inks(NamedTuple):
    """``letters`` maps a file's names to cell characters; ``colors`` is the puzzle's palette."""

    letters: Mapping[str, str]
    colors: Mapping[str, str]

    def clues(self, named: Sequence[Clue | None]) -> list[Clue | None]:
        """The clues, with letters in place of the file's names."""
        lettered = {run: Run(run.length, self.letters[run.color]) for run in _runs_in(named)}
        return [clue and tuple(map(lettered.__getitem__, clue)) for clue in named]


def names_in(*blocks: Iterable[Clue | None]) -> list[str]:
    """The colours that the clues use, in order of appearance."""
    return list({run.color: None for run in _runs_in(chain(*blocks))})


def _runs_in(clues: Iterable[Clue | None]) -> Iterable[Run]:
    """Each once, in order of appearance."""
    return dict.fromkeys(chain(*filter(None, clues)))


def choose_inks(
    used: Sequence[str], defined: Mapping[str, str], symbols: Mapping[str, str] | None = None
) -> Inks:
    """Give each used colour a letter: its own name or symbol, where that is a free letter.

    A lone black ink makes a black-and-white puzzle, unless the file calls it by a letter.
    """
    if len(used) > len(COLOR_LETTERS):
        raise InputError(
            f"there are {len(used)} colours, and the limit is {len(COLOR_LETTERS)}; merge some"
        )
    names = [name for name in defined if name in used]
    names += [name for name in used if name not in defined]
    letters = _letters(names, symbols or {})
    spare = (rgb for rgb in SPARE_COLORS if rgb not in {defined.get(name) for name in names})
    colors = {letters[name]: defined.get(name) or next(spare) for name in names}
    if list(colors.values()) == [BLACK] and names[0] not in colors:
        return Inks({names[0]: FILLED}, {})
    return Inks(letters, colors)


def inked(
    source: Source,
    rows: Sequence[Clue | None],
    columns: Sequence[Clue | None],
    defined: Mapping[str, str],
    **details: Any,
) -> Puzzle:
    """The puzzle of clues whose runs carry the file's own names for their colours."""
    defined = {**defined, DEFAULT_INK: BLACK}
    inks = choose_inks(names_in(rows, columns), defined)
    source.warnings += undefined_colors(inks, defined)
    return Puzzle(inks.clues(rows), inks.clues(columns), colors=inks.colors, **details)


def _letters(names: Sequence[str], symbols: Mapping[str, str]) -> dict[str, str]:
    free = list(COLOR_LETTERS)
    letters = {}
    for name in names:
        if (wanted := symbols.get(name, name)) in free:
            letters[name] = wanted
            free.remove(wanted)
    return {name: letters.get(name) or free.pop(0) for name in names}


def hex_color(text: str) -> str | None:
    """``#rrggbb`` for three or six hex digits, with or without the ``#``."""
    digits = text.strip().removeprefix("#").lower()
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        return None
    return "#" + (digits if len(digits) > 3 else "".join(digit * 2 for digit in digits))


def undefined_colors(inks: Inks, defined: Mapping[str, str]) -> list[str]:
    """A warning for each colour that had to be chosen."""
    return [
        f"the colour {shown(name)} is not defined; took {inks.colors.get(letter, BLACK)}"
        for name, letter in inks.letters.items()
        if name not in defined
    ]
