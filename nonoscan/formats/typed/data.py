"""Clues in JSON that another program wrote: under other keys, further down, or as text."""

from collections.abc import Mapping
from typing import Any

from nonoscan.formats.inks import DEFAULT_INK
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.formats.typed.names import Kind, side_named
from nonoscan.formats.typed.sides import clues_of_sides, typed_clue
from nonoscan.puzzle import Clue

_LENGTH_KEYS = ("length", "count", "size", "value")
_DEEPEST = 3


def in_our_terms(source: Source, line: TextLine, data: Mapping[str, Any]) -> Mapping[str, Any]:
    """The object with ``rows`` and ``columns`` as lists of runs, if it has anything like them."""
    if not (found := _holder(data, _DEEPEST)):
        return data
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
    return {**data, **holder, "version": _version(data), "rows": sides[0], "columns": sides[1]}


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


def _version(data: Mapping[str, Any]) -> Any:
    """Only an object with our keys has our version."""
    return data.get("version") if "rows" in data and "columns" in data else None


def _side(line: TextLine, clues: Any) -> Any:
    """What can't be understood is passed on as it is, to be refused with its place."""
    return [_clue(line, clue) for clue in clues] if isinstance(clues, list) else clues


def _clue(line: TextLine, clue: Any) -> Any:
    if clue is None or type(clue) in (str, int):
        return _runs(typed_clue(TextLine(line.number, str(clue))))
    return [_run(line, run) for run in clue] if isinstance(clue, list) else clue


def _run(line: TextLine, run: Any) -> Any:
    if isinstance(run, str) and run.isdecimal():
        return line.integer(run)
    if isinstance(run, dict) and len(run) == 1 and next(iter(run)) in _LENGTH_KEYS:
        return next(iter(run.values()))
    return run


def _runs(clue: Clue) -> list[Any]:
    return [run.length if run.color == DEFAULT_INK else list(run) for run in clue]
