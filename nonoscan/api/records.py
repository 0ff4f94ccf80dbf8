"""Cells, lines, clues and readings in JSON, as the commands and the routes write them."""

from collections.abc import Iterable

from nonoscan.errors import Cause
from nonoscan.formats.jsonform import clue_json
from nonoscan.puzzle import Cell, Line
from nonoscan.vision.reader.records import Reading


def reading_keys(reading: Reading) -> dict[str, object]:
    """The JSON keys that an image adds to those of its puzzle."""
    return {
        "status": reading.status,
        "confidence": reading.confidence,
        "marks": reading.marks,
        "unsure_marks": cells_json(reading.unsure_marks),
        "repairs": [
            {**line_json(line), "read": clue_json(read), "now": clue_json(now)}
            for line, read, now in reading.repairs
        ],
        "doubts": [{**line_json(line), "reason": reason} for line, reason in reading.doubts],
        "notes": reading.notes,
        "causes": causes_json(reading.causes),
        "geometry": {
            "corners": _rounded(reading.geometry.corners),
            "cells": [_rounded(row) for row in reading.geometry.cells],
        },
    } | ({} if reading.page is None else {"page": reading.page})


def causes_json(causes: Iterable[Cause]) -> list[dict[str, str]]:
    named = ({"cause": one.cause, "side": one.side, "variant": one.variant} for one in causes)
    return [{key: value for key, value in one.items() if value} for one in named]


def _rounded(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    return [(round(x, 1), round(y, 1)) for x, y in points]


def cells_json(cells: Iterable[Cell]) -> list[dict[str, int]]:
    return [{"row": row + 1, "column": column + 1} for row, column in cells]


def line_json(line: Line) -> dict[str, object]:
    return {"line": line.kind, "number": line.number}


def values_json(cells: Iterable[tuple[int, int, str]]) -> list[dict[str, object]]:
    """A hint's cells, each with its right value."""
    return [{"row": row + 1, "column": column + 1, "value": value} for row, column, value in cells]
