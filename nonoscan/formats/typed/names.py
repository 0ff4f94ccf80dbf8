"""What people and programs call the rows and the columns."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Kind = Literal["rows", "columns"]
EXAMPLE = 'type clues as "Rows: 1 2 / 0 / 2" and "Columns: 1 1 / 1 / 1 / 1"'

_PLAIN: dict[Kind, str] = {
    "rows": "rows?|zeilen?|reihen?|lignes?|filas?|linhas?|rig(?:a|he)|rij(?:en)?|wiersze?"
    "|řádky|строк[аи]|ряды?|行|よこ|横",
    "columns": "col(?:umn)?s?|spalten?|colonn(?:a|es?)|columnas?|colunas?|kolom(?:men)?|kolumn[ay]"
    "|sloupce|столб(?:ец|цы)|колонк[аи]|列|たて|縦",
}
_PLACES: dict[Kind, str] = {"rows": "across|left|side|lines|r", "columns": "down|top|c"}
# To some programs "horizontal" is the rows, and to others the clues that stand side by side.
_VAGUE: dict[Kind, str] = {
    "rows": "hor(?:i?z|izontal\\w*)?|h|y",
    "columns": "ver(?:t|tical\\w*)?|v|x",
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_JOINED = "(?:clues?|hints?|runs|data|numbers|val(?:ue)?s|constraints|groups|blocks)?"
_LONGEST_NAME = 200


class Named(NamedTuple):
    """``is_plain`` for a word that only means a side, and ``is_vague`` if it may mean either."""

    kind: Kind
    is_plain: bool
    is_vague: bool


def side_named(name: str) -> Named | None:
    """The side that a heading, a variable or a key stands for: ``Row clues``, ``colHints``."""
    sides = filter(None, map(_side_of, _WORD.findall(name[:_LONGEST_NAME])))
    return min(sides, key=lambda side: (not side.is_plain, side.is_vague), default=None)


@lru_cache(maxsize=4096)
def _side_of(word: str) -> Named | None:
    for table in (_PLAIN, _PLACES, _VAGUE):
        for kind, names in table.items():
            if re.fullmatch(f"(?:{names}){_JOINED}", word.lower()):
                return Named(kind, table is _PLAIN, table is _VAGUE)
    return None
