"""The save file of Simon Tatham's Pattern: records of ``KEY:length:value``, with every move."""

import re
from collections.abc import Sequence

from nonoscan.errors import InputError
from nonoscan.formats import pattern
from nonoscan.formats.source import Source, TextLine, shown
from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Marks, Puzzle, rows_of

RECORD = re.compile(r"(\w++)\s*+:\d++:(.*)")
STROKE = re.compile(r"([FEU])(\d{1,3}),(\d{1,3}),(\d{1,3}),(\d{1,3})", re.IGNORECASE)
"""What is painted, then the left, top, width and height of the rectangle."""
PAINTS = {"F": FILLED, "E": CROSSED, "U": UNTOUCHED}
MOVES = ("MOVE", "SOLVE", "RESTART")
MAKER = "Simon Tatham's Portable Puzzle Collection"


def read(source: Source) -> Puzzle:
    records = [
        (match[1].upper(), TextLine(line.number, match[2]))
        for line in source.content
        if (match := RECORD.fullmatch(line.text))
    ]
    values, moves = dict(records), [record for record in records if record[0] in MOVES]
    if "GAME" in values and values["GAME"].text.lower() != "pattern":
        raise values["GAME"].error(
            f"this is a game of {shown(values['GAME'].text)}; give Pattern's"
        )
    for key in ("CPARAMS", "DESC", "STATEPOS"):
        if key not in values:
            raise InputError(f"the save file has no {key}; get a whole copy")
    size = values["CPARAMS"]
    width, _, height = size.text.lower().partition("x")
    puzzle = pattern.puzzle_in(values["DESC"], size.side(width), size.side(height or width))
    # The moves past this position were undone.
    made = values["STATEPOS"].integer(values["STATEPOS"].text) - 1
    if not 0 <= made <= len(moves):
        raise values["STATEPOS"].error("the save file ends before this move; get a whole copy")
    source.keep_marks(_board(puzzle, moves[:made]))
    return puzzle


def write(puzzle: Puzzle) -> str:
    size, _, description = pattern.write(puzzle).strip().partition(":")
    records = {"SAVEFILE": MAKER, "VERSION": "1", "GAME": "Pattern", "PARAMS": size}
    records |= {"CPARAMS": size, "DESC": description, "NSTATES": "1", "STATEPOS": "1"}
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records.items())


def _board(puzzle: Puzzle, moves: Sequence[tuple[str, TextLine]]) -> Marks:
    """The player's own marks. No move changes a given cell."""
    area = puzzle.width * puzzle.height
    cells = [UNTOUCHED] * area
    for kind, move in moves:
        if kind == "RESTART":
            cells = [UNTOUCHED] * area
        elif re.fullmatch(f"[Ss][01]{{{area}}}", move.text):
            cells = [FILLED if bit == "1" else CROSSED for bit in move.text[1:]]
        else:
            _paint(cells, puzzle, move)
    givens = "".join(puzzle.givens or [UNTOUCHED * area])
    own = (
        cell if given == UNTOUCHED else UNTOUCHED for cell, given in zip(cells, givens, strict=True)
    )
    return rows_of("".join(own), puzzle.width)


def _paint(cells: list[str], puzzle: Puzzle, move: TextLine) -> None:
    if match := STROKE.fullmatch(move.text):
        left, top, width, height = map(int, match.groups()[1:])
        if left + width <= puzzle.width and top + height <= puzzle.height:
            for row in range(top, top + height):
                start = row * puzzle.width + left
                cells[start : start + width] = PAINTS[match[1].upper()] * width
            return
    raise move.error(f"{shown(move.text)} is no move on this board; save the game again")
