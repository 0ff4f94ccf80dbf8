"""Olšák's ``.g``: free text, a colour table, then rows and columns between ``:`` lines."""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import clue_from, words
from nonoscan.formats.inks import BLACK, Inks, choose_inks, hex_color, names_in, undefined_colors
from nonoscan.formats.registry import CREDITS
from nonoscan.formats.source import COMMENT_MARKS, Source, TextLine, plain, shown
from nonoscan.formats.x11 import x11_color
from nonoscan.puzzle import FILLED, Clue, Puzzle, Run, clue_text
from nonoscan.puzzle.model import WHITE

BACKGROUND = "0"
DEFAULT_INK = "1"
TABLE_ENTRY = re.compile(r"\s*+(\S):(.)\s*+(\S+)")
CREDIT = re.compile(r"(title|author|copyright|licen[cs]e):(.*)", re.IGNORECASE)
RUN = re.compile(r"(\d+)(\D?)")


def read(source: Source) -> Puzzle:
    starts = [line.number for line in source.content if line.text.startswith(":")]
    if len(starts) < 2:
        raise InputError("the rows and the columns each need a line that starts with : above them")
    header = source.lines[: starts[0] - 1]
    _refuse_triddler(header, blocks=len(starts) - 1)
    table = _table(header)
    ends = [*starts[1:3], len(source.lines) + 1]
    rows, columns = (
        _block(source, start, end, table) for start, end in zip(starts[:2], ends, strict=False)
    )
    if len(starts) == 2 and not source.content[-1].text:
        source.warnings.append("took the blank lines at the end as empty columns")
    defined = {name: rgb for name, rgb in table.items() if rgb}
    inks = choose_inks(names_in(rows, columns), defined)
    source.warnings += undefined_colors(inks, defined)
    if list(inks.colors.values()) == [BLACK] and any(map(_names_black, header)):
        inks = Inks(dict.fromkeys(inks.letters, FILLED), {})
    return Puzzle(
        inks.clues(rows),
        inks.clues(columns),
        colors=inks.colors,
        background=defined.get(BACKGROUND, WHITE),
        **_credits(header),
    )


def write(puzzle: Puzzle) -> str:
    credits = {field: value for field in CREDITS if (value := getattr(puzzle, field))}
    lines = [f"{field.title()}: {value}" for field, value in credits.items()]
    if puzzle.title[:1].isalpha() and not CREDIT.match(puzzle.title):
        lines[0] = puzzle.title
    if puzzle.colors or puzzle.background != WHITE:
        # Nonny tells colours apart by the names after them.
        inks = [
            f"   {ink}:{ink}  {rgb}  {_name(puzzle, ink)}" for ink, rgb in puzzle.colors.items()
        ]
        lines += ["#d", f"   {BACKGROUND}:.  {puzzle.background}  background"]
        lines += inks or [f"   {DEFAULT_INK}:X  {BLACK}  black"]
    for heading, clues in ((": rows", puzzle.rows), (": columns", puzzle.columns)):
        lines += [heading, *(clue_text(clue) if clue else "" for clue in clues)]
    return "\n".join([*lines, ": end"]) + "\n"


def _name(puzzle: Puzzle, ink: str) -> str:
    """Nonny needs black under that name, but a lone ink of that name means black and white."""
    blacks = [letter for letter, rgb in puzzle.colors.items() if rgb == BLACK]
    return "black" if blacks[:1] == [ink] and len(puzzle.colors) > 1 else f"color_{ink}"


def _refuse_triddler(header: Sequence[TextLine], *, blocks: int) -> None:
    """A triddler has a line ``#t``, and six blocks. A comment may start with ``#t`` too."""
    for line in header:
        text = line.text.strip().lower()
        if text.startswith("#t") and (blocks > 2 or text.split()[0] == "#t"):
            raise line.error("this is a triddler; nonoscan reads puzzles with square cells only")


def _names_black(line: TextLine) -> bool:
    """Nonny writes black and white as one colour of this name."""
    entry = TABLE_ENTRY.match(line.text)
    return entry is not None and line.text[entry.end() :].strip().lower() == "black"


def _opens_table(line: TextLine) -> bool:
    return line.text.lstrip().lower().startswith("#d")


def _table(header: Sequence[TextLine]) -> dict[str, str | None]:
    """The colour of each suffix, or None where its name is unknown."""
    table: dict[str, str | None] = {}
    for line in dropwhile(lambda line: not _opens_table(line), header):
        if entry := TABLE_ENTRY.match(line.text):
            suffix, _, color = entry.groups()
            if "/" in color or "\\" in color:
                raise line.error("this colour is a triangle; nonoscan reads whole cells only")
            table[suffix] = hex_color(color) or x11_color(color)
    return table or {DEFAULT_INK: BLACK}


def _credits(header: Sequence[TextLine]) -> dict[str, str]:
    """The title is the first line of the free text, unless a line says ``Title:``."""
    credits: dict[str, str] = {}
    for line in header:
        text = plain(line.text)
        if _opens_table(line):
            break
        if match := CREDIT.match(text):
            credits[match[1].lower().replace("licence", "license")] = match[2].strip()
        elif "title" in credits and text.startswith("by "):
            credits.setdefault("author", text.removeprefix("by ").strip())
        elif text and not text.startswith(COMMENT_MARKS):
            credits.setdefault("title", text)
    return credits


def _block(source: Source, start: int, end: int, table: Mapping[str, object]) -> list[Clue]:
    lines = [line for line in source.content if start < line.number < end]
    TextLine(start, "").checked_side(len(lines))
    return [_clue(line, table) for line in lines]


def _clue(line: TextLine, table: Mapping[str, object]) -> Clue:
    runs = []
    for word in words(line, "".join(mark for mark in ",;" if mark not in table)):
        if word.startswith(COMMENT_MARKS):
            break
        if not (match := RUN.fullmatch(word)):
            raise line.error(f"{shown(word)} is not a run; write clues as 3 1 2 or as 3r 1")
        if length := line.integer(match[1]):
            runs.append(Run(length, _ink(line, match[2] or DEFAULT_INK, table)))
    return clue_from(line, runs)


def _ink(line: TextLine, suffix: str, table: Mapping[str, object]) -> str:
    """Suffixes are case-sensitive, but one that the table lacks can only mean its other case."""
    for name in (suffix, suffix.swapcase()):
        if name in table:
            return name
    raise line.error(f"the colour table has no entry {shown(suffix)}; add one under a line #d")
