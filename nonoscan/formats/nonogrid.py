"""nonogrid's TOML. In its lists a comma ends a whole clue, as a line end does."""

import re
import tomllib
from typing import Any

from nonoscan.errors import InputError
from nonoscan.formats.cluelines import clue_from, words
from nonoscan.formats.inks import DEFAULT_INK, hex_color, inked
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import Clue, Puzzle, Run, clue_text

RUN = re.compile(r"(\d+)([^\W\d]\w*)?")
DEFINITION = re.compile(r"\s*+(\w++)\s*+=\s*+\(([^()]*+)\)")
BLACK_NAME = "B"


def read(source: Source) -> Puzzle:
    try:
        data = tomllib.loads(source.text_without_comments())
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = TextLine(int(place[1]), "") if place else source.lines[-1]
        raise line.error("the TOML is broken; correct it") from None
    rows, columns = (
        _clues(source, _entry(data, "clues", kind), kind) for kind in ("rows", "columns")
    )
    definitions = _entry(data, "colors", "defs")
    colors = dict(map(_color, definitions if isinstance(definitions, list) else []))
    return inked(source, rows, columns, {name: rgb for name, rgb in colors.items() if rgb})


def write(puzzle: Puzzle) -> str:
    lines = ["[clues]"]
    for kind, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        lines += [f'{kind} = """', *map(clue_text, clues), '"""']
    if puzzle.colors:
        colors = puzzle.colors.items()
        definitions = (f'    "{letter} = ({rgb[1:]}) {letter}",' for letter, rgb in colors)
        lines += ["", "[colors]", "defs = [", *definitions, "]"]
    return "\n".join(lines) + "\n"


def _entry(data: dict[str, Any], table: str, key: str) -> object:
    """The value of a key in a table, whatever their letter case."""
    for name, entries in data.items():
        if name.lower() == table and isinstance(entries, dict):
            return next((value for name, value in entries.items() if name.lower() == key), None)
    return None


def _clues(source: Source, text: object, kind: str) -> list[Clue]:
    if not isinstance(text, str):
        raise InputError(f'the {kind} are missing; add them under [clues], as {kind} = "1 2, 0, 2"')
    key = next((line for line in source.content if line.text.lower().startswith(kind)), None)
    key = key or source.lines[0]
    # TOML drops a line end that comes straight after the opening quotes.
    first = key.number + source.lines[key.number - 1].text.endswith(('"""', "'''"))
    parts = [
        TextLine(number, part)
        for number, line in enumerate(text.split("\n"), first)
        for piece in re.split("[#;]|//", line)[0].split(",")
        if (part := piece.strip().strip("'\""))
    ]
    key.checked_side(len(parts))
    return [clue_from(part, [_run(part, word) for word in words(part)]) for part in parts]


def _run(line: TextLine, word: str) -> Run:
    if not (match := RUN.fullmatch(word)):
        raise line.error(f"{shown(word)} is not a run; write clues as 3 1 2 or as 3r 1")
    return Run(line.integer(match[1]), DEFAULT_INK if match[2] in (None, BLACK_NAME) else match[2])


def _color(definition: object) -> tuple[str, str | None]:
    """A colour's name and its value, which may be hex digits, three numbers or a web name."""
    if not (match := DEFINITION.match(str(definition))):
        raise InputError(f'{shown(str(definition))} is not a colour; write "r = (ff0000) %"')
    name, value = match[1], match[2].strip()
    if rgb := hex_color(value):
        return name, rgb
    from PIL import ImageColor

    try:
        return name, "#" + bytes(
            ImageColor.getrgb(f"rgb({value})" if "," in value else value)[:3]
        ).hex()
    except ValueError:
        return name, None
