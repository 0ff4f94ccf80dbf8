"""nonoscan's JSON: one object for a puzzle, and one object a line for several."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nonoscan.errors import InputError
from nonoscan.formats.goal import with_goal
from nonoscan.formats.registry import CREDITS
from nonoscan.formats.source import SHOWN_CHARACTERS, Source, TextLine, plain, shown
from nonoscan.limits import MAX_DIGITS, MAX_SIDE, MAX_TEXT_LINES
from nonoscan.puzzle import FILLED, Clue, Puzzle, is_known
from nonoscan.puzzle.model import WHITE
from nonoscan.puzzle.totals import shortfall

VERSION = 2
"""It added null for unknown clues. A puzzle with none is still written as version 1."""
KIND_NAMES = {list: "a list", dict: "an object", str: "a string", int: "a whole number"}


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as JSON data. Credits, background and goal appear only where there are any."""
    data = {
        "version": VERSION if puzzle.has_unknowns else 1,
        "width": puzzle.width,
        "height": puzzle.height,
        "colors": dict(puzzle.colors),
        "rows": list(map(clue_json, puzzle.rows)),
        "columns": list(map(clue_json, puzzle.columns)),
        "givens": puzzle.givens and list(puzzle.givens),
    }
    optional = {field: getattr(puzzle, field) for field in CREDITS}
    optional["background"] = puzzle.background if puzzle.background != WHITE else None
    optional["goal"] = puzzle.goal and list(puzzle.goal)
    return data | {key: value for key, value in optional.items() if value}


def clue_json(clue: Clue | None) -> list[Any] | None:
    if clue is None:
        return None
    return [run.length if run.color == FILLED else list(run) for run in clue]


def from_json(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle in JSON data. Other keys are ignored."""
    if not isinstance(data, Mapping):
        raise InputError('a puzzle in JSON is an object; give one with "rows" and "columns"')
    version = _value(data, "version", int)
    if version is not None and version > VERSION:
        raise InputError(
            f"the puzzle has version {_brief(version)}, and this nonoscan reads up to {VERSION}; "
            "upgrade nonoscan"
        )
    if "rows" not in data and (failure := _value(data, "error", str)):
        raise InputError(f"this is the record of a failure, {shown(failure)}; read it again")
    colors = _value(data, "colors", dict) or {}
    return Puzzle(
        _clues(data, "rows", "height"),
        _clues(data, "columns", "width"),
        colors={_brief(name): _brief(rgb) for name, rgb in colors.items()},
        background=_brief(_value(data, "background", str) or WHITE),
        givens=_value(data, "givens", list),
        goal=_value(data, "goal", list),
        **{field: plain(_value(data, field, str) or "") for field in CREDITS},
    )


def read(source: Source) -> Puzzle:
    found = objects(source)
    if len(found) == 1 and not _is_ours(found[0][1]):
        from nonoscan.formats.typed.data import puzzles_within

        found = [(found[0][0], data) for data in puzzles_within(found[0][1])]
    line, data = source.pick(found)
    if not _is_ours(data):
        from nonoscan.formats.typed.data import in_our_terms

        data = in_our_terms(source, line, data)
    try:
        puzzle = from_json({**data, "goal": None})
        goal = _value(data, "goal", list)
    except InputError as error:
        raise line.error(str(error)) from None
    if data.get("version") != VERSION:
        puzzle = _with_nulls_as_empty(puzzle)
    return puzzle if goal is None else with_goal(source, puzzle, [[str(row) for row in goal]])


def write(puzzle: Puzzle) -> str:
    import json

    return json.dumps(to_json(puzzle)) + "\n"


def objects(source: Source) -> list[tuple[TextLine, Any]]:
    """The values in the file, one after another or in a list, each with the line it starts on."""
    import json
    import re

    text = source.text_without_comments()
    decoder, visible = json.JSONDecoder(parse_float=_number), re.compile(r"\S")
    found: list[tuple[TextLine, Any]] = []
    line, start, end = TextLine(1, ""), 0, 0
    while match := visible.search(text, end):
        line = TextLine(line.number + text.count("\n", start, match.start()), "")
        start = match.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = f"the JSON is broken ({error.msg.removesuffix(' at')}); correct it"
            raise TextLine(error.lineno, "").error(fault) from None
        except (RecursionError, ValueError):
            raise line.error(
                "the JSON is nested too deeply or has a huge number; check it"
            ) from None
        for item in value if isinstance(value, list) else [value]:
            if not (isinstance(item, dict) and item):
                raise line.error('this is no puzzle; give an object with "rows" and "columns"')
            found.append((line, item))
        if len(found) > MAX_TEXT_LINES:
            raise line.error(f"over the limit of {MAX_TEXT_LINES} puzzles; split the file")
    return found


def _with_nulls_as_empty(puzzle: Puzzle) -> Puzzle:
    """Other programs write null for an empty line, which shows in totals that agree."""
    rows, columns = ([clue or () for clue in side] for side in (puzzle.rows, puzzle.columns))
    if shortfall(rows, columns) or not all(map(is_known, (*rows, *columns))):
        return puzzle
    return replace(puzzle, rows=tuple(rows), columns=tuple(columns))


def _is_ours(data: Mapping[str, Any]) -> bool:
    has_sides = all(_has_lists(data.get(key)) for key in ("rows", "columns"))
    return has_sides and not isinstance(data.get("version"), str)


def _has_lists(clues: object) -> bool:
    """Whether a side is written as we write it."""
    return isinstance(clues, list) and all(map(_is_clue, clues))


def _number(text: str) -> float:
    """Some programs write every number with a point: 5.0 is 5."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _value(data: Mapping[str, Any], key: str, kind: type) -> Any:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise InputError(f'"{key}" must be {KIND_NAMES[kind]}; correct it')
    return value


def _brief(value: object) -> str:
    """A value that should be short, cut so that a wrong one can be quoted in the error."""
    return str(value)[:SHOWN_CHARACTERS]


def _clues(data: Mapping[str, Any], key: str, side: str) -> list[Any]:
    clues: list[Any] | None = _value(data, key, list)
    if clues is None:
        raise InputError(f'"{key}" is missing; give a list of clues such as [[1, 2], [], [3]]')
    if len(clues) > MAX_SIDE:
        raise InputError(f"there are {len(clues)} {key}; the limit is {MAX_SIDE}")
    if _value(data, side, int) not in (None, len(clues)):
        raise InputError(f'"{side}" disagrees with the {len(clues)} {key}; correct one of them')
    for number, clue in enumerate(clues, 1):
        if not _is_clue(clue) or len(clue or ()) > MAX_SIDE:
            raise InputError(
                f"the clue of {key.removesuffix('s')} {number} is not a list of runs; "
                'write it as [3, 1] or as [[3, "a"], [1, "b"]]'
            )
    return clues


def _is_clue(clue: object) -> bool:
    return clue is None or (isinstance(clue, list) and all(map(_is_run, clue)))


def _is_run(run: object) -> bool:
    if isinstance(run, list) and len(run) == 2 and isinstance(run[1], str) and len(run[1]) == 1:
        run = run[0]
    return run is None or (type(run) is int and 0 <= run < 10**MAX_DIGITS)
