"""``.non``: Steve Simpson's format, with the dialects of nonogram-db, nonolab and Nonny."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from nonoscan.errors import InputError
from nonoscan.formats import cluelines, nonkeys
from nonoscan.formats.goal import colored, with_goal
from nonoscan.formats.inks import DEFAULT_INK, Inks, choose_inks, names_in, undefined_colors
from nonoscan.formats.nonkeys import SIDES, Entry
from nonoscan.formats.source import Source, TextLine, plain, shown, without_comment
from nonoscan.limits import MAX_SIDE
from nonoscan.puzzle import (
    CROSSED,
    EMPTY,
    FILLED,
    NO_CLUE,
    UNTOUCHED,
    Clue,
    Grid,
    Puzzle,
    Run,
    clue_text,
    rows_of,
)
from nonoscan.puzzle.model import WHITE

CREDIT_KEYS = {"title": "title", "author": "by", "copyright": "copyright", "license": "license"}
BLANKS = "0."
# nonogram-db reserves what follows the colour letter. A digit or ? would be a run that we lose.
RUN = re.compile(r"(\d+|\?)([a-z]?)[^\d?]*")
LOOKALIKES = "oliszq"
"""Letters that are typed or scanned for digits."""
MISTYPED = re.compile(rf"[^\W\d_](?![^\W\d_])[\w\s,]*|[\d\s,{LOOKALIKES}]+", re.IGNORECASE)
USUAL_RUNS = {str(length): Run(length, DEFAULT_INK) for length in range(1, MAX_SIDE + 1)}
"""Nearly every clue is made of these. Looking them up is quicker than parsing them."""

Keys = Mapping[str, Entry]


def read(source: Source) -> Puzzle:
    lines = source.pick(nonkeys.split_pack(source.content))
    defined = nonkeys.defined_colors(lines)
    keys = nonkeys.entries(lines, defined)
    start = next(iter(keys.values())).line
    width, height = _side(keys, "columns", start), _side(keys, "rows", start)
    if "goal" in keys and not SIDES.keys() & keys.keys():
        grid, inks = _goal_alone(keys["goal"], width, height, defined)
        drawn = Puzzle.from_grid(grid, **_details(keys, width, height, inks))
        puzzle = replace(drawn, goal=None)  # It may still contradict the givens.
    else:
        rows, columns = _clues(source, keys, {"rows": height, "columns": width}, defined)
        inks = choose_inks(names_in(rows, columns), defined)
        puzzle = Puzzle(
            inks.clues(rows), inks.clues(columns), **_details(keys, width, height, inks)
        )
    source.warnings += undefined_colors(inks, defined)
    # Nonny gives the background as a colour of that name.
    if "background" in defined and "background" not in (*keys, *inks.letters):
        puzzle = replace(puzzle, background=defined["background"])
    if "goal" in keys:
        return with_goal(source, puzzle, _goal_readings(_cells(keys["goal"]), puzzle, inks))
    return puzzle


def write(puzzle: Puzzle) -> str:
    lines = [
        f"{key} {_quoted(value, bare=key == 'license')}"
        for field, key in CREDIT_KEYS.items()
        if (value := getattr(puzzle, field))
    ]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    lines += [f"color {letter} {rgb}" for letter, rgb in puzzle.colors.items()]
    if puzzle.background != WHITE:
        lines.append(f"background {puzzle.background}")
    for key, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        lines += ["", key, *(clue_text(clue, ",") for clue in clues)]
    if puzzle.givens:
        lines += ["", f'givens "{"".join(puzzle.givens)}"']
    if puzzle.goal:
        cells = "".join(puzzle.goal).replace(EMPTY, "0").replace(FILLED, "1")
        lines += ["", f'goal "{cells}"']
    return "\n".join(lines) + "\n"


def _side(keys: Keys, kind: str, start: TextLine) -> int:
    """The number of rows or columns, from ``height 5`` or from Nonny's ``rows 5``."""
    lines = [keys[key].line for key in (SIDES[kind], kind) if key in keys]
    stated = [
        line.side(text) for line in lines if (text := without_comment(line.text).strip('",;'))
    ]
    if not stated:
        raise start.error(f"the {SIDES[kind]} is missing; add a line such as: {SIDES[kind]} 10")
    if stated[0] != stated[-1]:
        raise lines[-1].error(f"{stated[-1]} {kind} disagree with the {SIDES[kind]}; correct one")
    return stated[0]


def _clues(
    source: Source, keys: Keys, counts: Mapping[str, int], defined: Mapping[str, str]
) -> tuple[list[Clue | None], list[Clue | None]]:
    taken = {}
    for kind, needed in counts.items():
        if kind not in keys:
            raise source.lines[-1].error(f"the {kind} are missing; add them under a line: {kind}")
        block: Sequence[TextLine] = keys[kind].block
        if block and block[-1] is source.content[-1]:
            block = cluelines.with_lost_blanks(block, needed)
        if sum(bool(line.text) for line in block) < needed:
            _check_next_line(source, (keys[kind].line, *block)[-1])
        taken[kind] = cluelines.take_clues(keys[kind].line, block, needed, kind)
    rows, columns = ([_clue(line, defined) for line in taken[kind]] for kind in SIDES)
    _check_letters([*taken["rows"], *taken["columns"]], rows, columns, defined)
    cluelines.confirm_ending(source, [*taken["rows"], *taken["columns"]], rows, columns)
    return rows, columns


def _check_next_line(source: Source, last: TextLine) -> None:
    """A clue that starts with a letter passes for a key, and so ends its block too early."""
    line = next((line for line in source.content if line.number > last.number), None)
    if line and MISTYPED.fullmatch(without_comment(line.text)):
        raise _letter_for_digit(line, line.text[0])


def _check_letters(
    lines: Sequence[TextLine],
    rows: list[Clue | None],
    columns: list[Clue | None],
    defined: Mapping[str, str],
) -> None:
    """1O would pass for a run in the colour o, though it is undefined and on one side only."""
    across, down = set(names_in(rows)), set(names_in(columns))
    for name in (across ^ down) & set(LOOKALIKES) - defined.keys():
        for line in lines:
            if found := re.search(rf"\d({name})", line.text, re.IGNORECASE):
                raise _letter_for_digit(line, found[1])


def _letter_for_digit(line: TextLine, letter: str) -> InputError:
    return line.error(
        f"{shown(line.text)} has the letter {shown(letter)} where a digit should be; correct it"
    )


def _clue(line: TextLine, defined: Mapping[str, str]) -> Clue | None:
    """A clue whose runs carry the file's own names for their colours."""
    try:
        return tuple(map(USUAL_RUNS.__getitem__, line.text.split(",", MAX_SIDE - 1)))
    except KeyError:
        return _unusual_clue(line, defined)


def _unusual_clue(line: TextLine, defined: Mapping[str, str]) -> Clue | None:
    runs = []
    ink = DEFAULT_INK
    words = cluelines.words(TextLine(line.number, without_comment(line.text).lower()), ',;:"')
    if words == [NO_CLUE]:
        return None
    for word in words:
        if match := RUN.fullmatch(word):
            runs.append(Run(line.run_length(match[1]), match[2] or ink))
        elif word in defined:
            ink = word
        elif re.fullmatch(rf"[\d{LOOKALIKES}]+", word):
            letters = (at for at in line.text if at.lower() in word and at.isalpha())
            raise _letter_for_digit(line, next(letters))
        else:
            raise line.error(f"{shown(word)} is not a run; write clues as 3,1,2 or as 3a,1b")
    return cluelines.clue_from(line, runs)


def _details(keys: Keys, width: int, height: int, inks: Inks) -> dict[str, Any]:
    """The puzzle's fields other than its clues and goal."""
    details: dict[str, Any] = {
        field: _unquoted(keys[key].line.text) for field, key in CREDIT_KEYS.items() if key in keys
    }
    if "background" in keys:
        details["background"] = nonkeys.color_value(keys["background"].line)
    if "givens" in keys:
        details["givens"] = _givens(keys["givens"], width, height, inks)
    return details | {"colors": inks.colors}


def _cells(entry: Entry) -> str:
    """The value of ``goal`` or ``givens``: quoted, bare, or spread over the lines below."""
    text = " ".join(line.text for line in (entry.line, *entry.block))
    text = text.split('"', 2)[1] if text.lstrip().startswith('"') else text
    return re.sub(r"[\s,]+", "", text).lower()


def _sized_cells(entry: Entry, width: int, height: int) -> str:
    cells = _cells(entry)
    if len(cells) != width * height:
        raise entry.line.error(
            f"{entry.key} has {len(cells)} cells; a {width}x{height} puzzle needs {width * height}"
        )
    return cells


def _givens(entry: Entry, width: int, height: int, inks: Inks) -> Grid:
    meanings = {FILLED: inks.letters.get(DEFAULT_INK, FILLED), **inks.letters}
    meanings |= {CROSSED: CROSSED, UNTOUCHED: UNTOUCHED}
    cells = _sized_cells(entry, width, height)
    if strange := set(cells) - meanings.keys():
        raise entry.line.error(
            f"{shown(min(strange))} can't be a given; use #, x, . or the letter of a clue's colour"
        )
    return rows_of("".join(meanings[cell] for cell in cells), width)


def _goal_readings(cells: str, puzzle: Puzzle, inks: Inks) -> Iterator[Grid]:
    """Row by row, as the format says; then column by column, as nonolab writes it."""
    # One cell too many is enough to show that the goal is too long.
    cells = cells[: puzzle.width * puzzle.height + 1]
    meanings = {ord(cell): inks.letters.get(cell, FILLED) for cell in set(cells)}
    cells = cells.translate(meanings | dict.fromkeys(map(ord, BLANKS), EMPTY))
    by_column = tuple(cells[row :: puzzle.height] for row in range(puzzle.height))
    for grid in (rows_of(cells, puzzle.width), by_column):
        yield colored(puzzle, grid) if puzzle.colors and FILLED in cells else grid


def _goal_alone(
    entry: Entry, width: int, height: int, defined: Mapping[str, str]
) -> tuple[Grid, Inks]:
    cells = _sized_cells(entry, width, height)
    names = {cell: cell if cell in defined else DEFAULT_INK for cell in cells if cell not in BLANKS}
    inks = choose_inks(list(dict.fromkeys(names.values())), defined)
    grid = "".join(inks.letters[names[cell]] if cell in names else EMPTY for cell in cells)
    return rows_of(grid, width), inks


def _unquoted(value: str) -> str:
    # The last quote closes the text, since people leave inner ones unescaped.
    if value.startswith('"'):
        value = value[1:].rpartition('"')[0] if value.count('"') > 1 else value[1:]
    if "&" in value:
        from html import unescape

        # Only whole entities: a browser would also make "R©right" of "R&copyright".
        value = re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), value)
    return plain(value)


def _quoted(text: str, *, bare: bool) -> str:
    if bare and re.fullmatch(r"\w[\w.+-]*", text):
        return text
    return '"' + re.sub(r"&(?=#?\w+;)", "&amp;", text).replace('"', "&quot;") + '"'
