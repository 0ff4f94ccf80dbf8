"""Clues in JSON that another program wrote: under other keys, further down, or as text."""

from collections.abc import Mapping
from typing import Any

from nonoscan.formats.inks import DEFAULT_INK
from nonoscan.formats.registry import CREDITS
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.formats.typed.names import Kind, side_named
from nonoscan.formats.typed.sides import clues_of_sides, typed_clue
from nonoscan.puzzle import ANY_LENGTH, Clue

_LENGTH_KEYS = ("length", "count", "size", "value")
_DEEPEST = 3
_DETAILS = {"width": int, "height": int, "colors": dict, **dict.fromkeys(CREDITS, str)}


def in_our_terms(source: Source, line: TextLine, data: Mapping[str, Any]) -> Mapping[str, Any]:
    """The object with ``rows`` and ``columns`` as lists of runs, if it has anything like them."""
    if not (found := _holder(data, _DEEPEST)):
        return _from_pair(source, line, data)
    holder, keys = found
    if any(side.is_vague for key in keys.values() if (side := side_named(key))):
        width, height = len(holder[keys["columns"]]), len(holder[keys["rows"]])
        if (data.get("height"), data.get("width")) == (width, height) and width != height:
            keys = {"rows": keys["columns"], "columns": keys["rows"]}
        source.warnings.append(
            f"took {shown(keys['rows'])} for the rows and {shown(keys['columns'])} for the columns"
        )
    rows, columns = holder[keys["rows"]], holder[keys["columns"]]
    sides = [_side(line, side) for side in (rows, columns)]
    if texts := [side for side in (rows, columns) if isinstance(side, str)]:
        # Beside a list, the text stands in for both sides, and only its own is kept.
        across, down = (
            [TextLine(line.number, text.strip()) for text in side.strip().split("\n")]
            for side in (texts[0], texts[-1])
        )
        for at, clues in enumerate(clues_of_sides(source, across, down, {})):
            if isinstance(sides[at], str):
                sides[at] = list(map(_runs, clues))
    return {**_details(data, holder), "rows": sides[0], "columns": sides[1]}


def puzzles_within(data: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The puzzles of a collection such as ``{"levels": [...]}``, or else the object itself."""
    for items in () if _holder(data, _DEEPEST) else data.values():
        if isinstance(items, list) and items and all(map(_is_puzzle, items)):
            return items
    return [data]


def _is_puzzle(item: object) -> bool:
    return isinstance(item, dict) and _holder(item, _DEEPEST) is not None


def _from_pair(source: Source, line: TextLine, data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Both sides under one key: ``{"clues": [rows, columns]}``."""
    match data.get("clues", data.get("hints")):
        case [list(rows), list(columns)]:
            source.warnings.append(
                "took the first list for the rows and the second for the columns"
            )
            return {
                **_details(data, {}),
                "rows": _side(line, rows),
                "columns": _side(line, columns),
            }
    return data


def _holder(
    data: Mapping[str, Any], depth: int
) -> tuple[Mapping[str, Any], dict[Kind, str]] | None:
    """The object that has both sides, and their keys."""
    keys: dict[Kind, str] = {}
    named = [(side, key) for key in data if (side := side_named(key))]
    for side, key in sorted(named, key=lambda pair: not pair[0].is_plain):
        if isinstance(data[key], list) or (
            isinstance(data[key], str) and not data[key].isdecimal()
        ):
            keys.setdefault(side.kind, key)
    if len(keys) == 2:
        return data, keys
    inner = (value for value in data.values() if depth and isinstance(value, dict))
    return next(filter(None, (_holder(value, depth - 1) for value in inner)), None)


def _details(data: Mapping[str, Any], holder: Mapping[str, Any]) -> dict[str, Any]:
    """In another program's object, a key of ours may hold something else, which is left out."""
    details = {**data, **holder}
    if "rows" in data and "columns" in data and not isinstance(data.get("version"), str):
        return details
    return {
        key: value
        for key, value in details.items()
        if key != "version" and isinstance(value, _DETAILS.get(key, object))
    }


def _side(line: TextLine, clues: Any) -> Any:
    """What can't be understood is passed on as it is, to be refused with its place."""
    return [_clue(line, clue) for clue in clues] if isinstance(clues, list) else clues


def _clue(line: TextLine, clue: Any) -> Any:
    if type(clue) in (str, int):
        return _runs(typed_clue(TextLine(line.number, str(clue))))
    return [_run(line, run) for run in clue] if isinstance(clue, list) else clue


def _run(line: TextLine, run: Any) -> Any:
    if isinstance(run, str) and (run.isdecimal() or run == ANY_LENGTH):
        return line.run_length(run)
    if isinstance(run, dict) and len(run) == 1 and next(iter(run)) in _LENGTH_KEYS:
        return next(iter(run.values()))
    return run


def _runs(clue: Clue | None) -> list[Any] | None:
    if clue is None:
        return None
    return [run.length if run.color == DEFAULT_INK else list(run) for run in clue]
