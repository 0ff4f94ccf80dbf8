"""A board as text: ``#`` and ``.``, ballot boxes, blocks, or a ruled grid with its clues."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from nonoscan.puzzle import (
    CROSSED,
    EMPTY,
    FILLED,
    UNTOUCHED,
    Cell,
    Clue,
    Grid,
    Marks,
    Puzzle,
    depth_of,
    printed,
    rgb,
)
from nonoscan.render.colors import AMBER, Color, ink_on

STYLES = ("ascii", "boxes", "blocks", "grid")
UNKNOWN = "?"

_GROUP = 5
"""Cells between two rules, as in print."""
_RULES = {True: ("│", "─", "┼", "┤", "┴", "┘"), False: ("|", "-", "+", "+", "+", "+")}
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE_START = 16


class Terminal(NamedTuple):
    """What the place that shows the text can do."""

    unicode: bool = True
    color_bits: int = 0
    """0 for no colour, 8 for the 256 colours of xterm, or 24."""


def marks_of(grid: Grid) -> Marks:
    """A finished picture as a board, on which every empty cell is known to be so."""
    return tuple(row.replace(EMPTY, CROSSED) for row in grid)


def draw_text(
    puzzle: Puzzle,
    cells: Marks,
    style: str,
    terminal: Terminal,
    *,
    differing: Collection[Cell] = (),
) -> str:
    """The board in one of ``STYLES``. A colour terminal highlights the ``differing`` cells."""
    if style == "grid":
        return _ruled(puzzle, cells, terminal, differing)
    if style == "blocks":
        glyphs = {FILLED: "██" if terminal.unicode else "##", CROSSED: "  ", UNTOUCHED: UNKNOWN * 2}
    elif style == "boxes" and terminal.unicode:
        glyphs = {FILLED: "☒", CROSSED: "☐", UNTOUCHED: UNKNOWN}
    else:
        glyphs = {FILLED: FILLED, CROSSED: EMPTY, UNTOUCHED: UNKNOWN}
    if not (terminal.color_bits or puzzle.colors):
        table = str.maketrans(glyphs)
        return "".join(f"{row.translate(table)}\n" for row in cells)
    rows = _drawn_cells(puzzle, cells, glyphs, terminal, differing)
    return "".join(f"{''.join(row)}\n" for row in rows)


def _drawn_cells(
    puzzle: Puzzle,
    cells: Marks,
    glyphs: dict[str, str],
    terminal: Terminal,
    differing: Collection[Cell],
) -> Iterator[list[str]]:
    """Each cell's text. A colour shows as its letter, unless a wide cell can show it as itself."""
    width = len(glyphs[FILLED])
    solid = width > 1 and terminal.color_bits
    texts = glyphs | {letter: (" " if solid else letter) * width for letter in puzzle.colors}
    grounds = {letter: rgb(color) for letter, color in puzzle.colors.items()}
    if grounds:
        grounds[CROSSED] = rgb(puzzle.background)
    usual = {value: _painted(text, grounds.get(value), terminal) for value, text in texts.items()}
    # A solid block would hide the ground that marks it.
    plain = glyphs | {value: value * width for value in (FILLED, *puzzle.colors)}
    marked = set(differing if terminal.color_bits else ())
    for row, values in enumerate(cells):
        yield [
            _painted(plain[value], AMBER, terminal) if (row, column) in marked else usual[value]
            for column, value in enumerate(values)
        ]


def _ruled(puzzle: Puzzle, cells: Marks, terminal: Terminal, differing: Collection[Cell]) -> str:
    def label(number: str, color: str) -> str:
        return number if terminal.color_bits or color == FILLED else number + color

    def labels(clue: Clue | None, places: int, width: int) -> list[str]:
        """The clue, pushed up against the field."""
        texts = [
            _painted(
                label(number, color).rjust(width),
                rgb(ink) if (ink := inks.get(color)) else None,
                terminal,
            )
            for number, color in printed(clue)
        ]
        return [" " * width] * (places - len(texts)) + texts

    def widest(clues: Iterable[Clue | None]) -> int:
        return max(len(label(*sign)) for clue in clues for sign in printed(clue))

    inks = puzzle.colors
    # Numbers of two digits need a space between them.
    width, side_width = widest(puzzle.columns) + 1, widest(puzzle.rows) + 1
    depth, side_depth = depth_of(puzzle.columns), depth_of(puzzle.rows)
    block, dot = ("█", "·") if terminal.unicode else (FILLED, EMPTY)
    glyphs = {FILLED: block * width, CROSSED: dot.rjust(width), UNTOUCHED: " " * width}
    heading = zip(*(labels(clue, depth, width) for clue in puzzle.columns), strict=True)
    body = _drawn_cells(puzzle, cells, glyphs, terminal, differing)
    sides = ("".join(labels(clue, side_depth, side_width)) + " " for clue in puzzle.rows)
    margin = side_depth * side_width + 1
    bar, dash, cross, right, bottom, corner = _RULES[terminal.unicode]
    lines = [_joined(" " * margin, row, bar, bar) for row in heading]
    rule = [dash * width] * puzzle.width
    for position, (side, row) in enumerate(zip(sides, body, strict=True)):
        if position % _GROUP == 0:
            lines.append(_joined(dash * margin, rule, cross, right))
        lines.append(_joined(side, row, bar, bar))
    lines.append(_joined(dash * margin, rule, bottom, corner))
    return "".join(f"{line}\n" for line in lines)


def _joined(side: str, cells: Sequence[str], between: str, end: str) -> str:
    groups = ("".join(cells[start : start + _GROUP]) for start in range(0, len(cells), _GROUP))
    return between.join([side, *groups]) + end


def _painted(text: str, ground: Color | None, terminal: Terminal) -> str:
    if ground is None or not terminal.color_bits:
        return text
    ink, paper = (_color_code(color, terminal) for color in (ink_on(ground), ground))
    return f"\x1b[38;{ink};48;{paper}m{text}\x1b[0m"


def _color_code(color: Color, terminal: Terminal) -> str:
    if terminal.color_bits > 8:
        return "2;{};{};{}".format(*color)
    number = 0
    for channel in color:
        distances = [abs(level - channel) for level in _CUBE_LEVELS]
        number = number * len(_CUBE_LEVELS) + distances.index(min(distances))
    return f"5;{_CUBE_START + number}"
