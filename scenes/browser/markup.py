"""A board as HTML. Each number carries its truth in ``data-`` attributes."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from nonoscan.puzzle import CROSSED, EMPTY, UNTOUCHED, Line, Marks, Puzzle, Run, clue_of
from scenes.browser.look import Look
from scenes.browser.sheets import css, style_sheet
from scenes.dice import Dice, Rgb, opposite
from scenes.drawn import clutter

HELP = "Each clue such as 3 1 means a run of 3, then 1. You have 5 lives and 2 hints left."
CORNERS = ("0 0", "100% 0", "100% 100%", "0 100%")
ARROWS = {"left": "›", "right": "‹", "top": "↓", "bottom": "↑"}


@dataclass(frozen=True)
class Board:
    puzzle: Puzzle
    marks: Marks
    palette: Mapping[str, Rgb]
    unknown: float = 0
    """The share of numbers that are printed as a question mark."""
    triangles: float = 0
    """The share that have a triangle in their place, as in another game."""


def page(dice: Dice, board: Board, look: Look) -> str:
    def texts(tag: str, chance: float) -> str:
        items = (
            dice.choice(["<div>{}</div>", "<button>{}</button>"]).format(clutter.caption(dice))
            for _ in range(dice.randint(1, 3))
        )
        return f"<{tag}>{''.join(items)}</{tag}>" if dice.chance(chance) else ""

    chance = 0.5 * bool(look.margin)
    parts = [f"<aside>{HELP[dice.randrange(30) :]}</aside>" * look.help, _table(dice, board, look)]
    main = "".join(parts if dice.chance(0.7) else parts[::-1])
    body = f"{texts('header', chance)}<main>{main}</main>{texts('footer', chance)}"
    return f"<head><style>{style_sheet(dice, look)}</style></head><body>{body}</body>"


def _table(dice: Dice, board: Board, look: Look) -> str:
    def places(count: int, before: str, after: str) -> list[int | str]:
        """The lines of the field, and on each side a line of clues and one for the gap."""
        gap = ["gap "] * bool(look.gap)
        ends = [[side, *(one + side for one in gap)] for side in (before, after)]
        return [
            *(ends[0] if before in look.sides else []),
            *range(count),
            *(ends[1][::-1] if after in look.sides else []),
        ]

    rows = places(board.puzzle.height, "top", "bottom")
    columns = places(board.puzzle.width, "left", "right")
    corner = clutter.caption(dice)[:5] * dice.chance(0.25) * (not look.squared)
    cells = [
        _entry(dice, board, look, row, column) or ("corner", corner * (not index))
        for index, (row, column) in enumerate(product(rows, columns))
    ]
    if not look.table:
        inner = "".join(f'<div class="{names}">{content}</div>' for names, content in cells)
        tracks = f"grid-template-columns: repeat({len(columns)}, auto)"
        return f'<div class="card"><div class="grid" style="{tracks}">{inner}</div></div>'
    entries = [f'<td class="{names}">{content}</td>' for names, content in cells]
    lines = (entries[at : at + len(columns)] for at in range(0, len(entries), len(columns)))
    inner = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f'<div class="card"><table>{inner}</table></div>'


def _entry(
    dice: Dice, board: Board, look: Look, row: int | str, column: int | str
) -> tuple[str, str] | None:
    """The classes and the content of one place in the table. None in its corners."""
    if isinstance(row, int) and isinstance(column, int):
        return _cell(board, row, column)
    if isinstance(row, int) and isinstance(column, str):
        line, side = Line("row", row), column
    elif isinstance(row, str) and isinstance(column, int):
        line, side = Line("column", column), row
    else:
        return None
    if side.startswith("gap"):
        arrow = ARROWS[side.split()[1]] * (look.band == "arrows")
        return f"gap {'beside' if line.kind == 'row' else 'above'}", arrow
    return f"holder {'odd' * (line.position % 2)}", _clue(dice, board, look, line, side)


def _cell(board: Board, row: int, column: int) -> tuple[str, str]:
    classes = {
        "cell": True,
        "odd": (row + column) % 2,
        "r0": not row,
        "c0": not column,
        "rn": row == board.puzzle.height - 1,
        "cn": column == board.puzzle.width - 1,
        "x5": column and not column % 5,
        "y5": row and not row % 5,
    }
    mark = board.marks[row][column]
    paint = f' style="background: {css(board.palette[mark])}"' if mark in board.palette else ""
    content = {UNTOUCHED: "", CROSSED: '<i class="cross"></i>'}
    names = " ".join(name for name, wanted in classes.items() if wanted)
    return names, content.get(mark, f'<i class="fill"{paint}></i>')


def _clue(dice: Dice, board: Board, look: Look, line: Line, side: str) -> str:
    clue = board.puzzle.clue(line)
    done = clue == clue_of(line.of(board.marks).replace(CROSSED, EMPTY).replace(UNTOUCHED, EMPTY))
    truth = f'data-side="{side}" data-position="{line.position}"'
    if line.kind == "column" and look.columns != "stack":
        truth += ' data-across="1"' if look.columns == "wrapped" else ' data-turned="1"'
    truth += ' data-crossed="1"' * (done and look.finished == "struck")
    runs = clue or (Run(0),) * bool(look.empty)
    commas = look.rows == "commas" and line.kind == "row"
    spans = [
        _number(dice, board, look, run, truth, "," * (commas and place < len(runs)))
        for place, run in enumerate(runs, 1)
    ]
    return f'<div class="clue {line.kind} {side} {"done" * done}">{"".join(spans)}</div>'


def _number(dice: Dice, board: Board, look: Look, run: Run, truth: str, comma: str) -> str:
    kind, text, classes, style = "digits", str(run.length), "tens" * (run.least > 9), ""
    if not run.length:
        kind, text = "digits" if look.empty == "0" else "dash", look.empty
    elif dice.chance(board.unknown):
        kind, text = "unknown", "?"
    elif dice.chance(board.triangles):
        corners = ", ".join(dice.sample(CORNERS, 3))
        kind, text, classes, style = "symbol", "", "triangle", f"clip-path: polygon({corners})"
    paint = ""
    if run.length and (color := board.palette.get(run.color)):
        boxed = f"background: {css(color)}; color: {css(opposite(color))}"
        paint = boxed if look.colored == "box" else f"color: {css(color)}"
    data = f'{truth} data-kind="{kind}" data-value="{run.length}"'
    number = f'<b class="{classes}" style="{style}" {data}>{text}</b>'
    return f'<span style="{paint}">{number}{comma}</span>'
