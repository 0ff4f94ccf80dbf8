"""Games of Simon Tatham's Pattern on a virtual display, set up by a save file.

The window's board is told from Pattern's own measurements, so it owes nothing to our reader.
"""

import random
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import mss

import nonoscan
from nonoscan import Cell, Puzzle, formats
from nonoscan.puzzle import CROSSED, EMPTY, FILLED, UNTOUCHED, Marks
from nonoscan.vision.arrays import Pixels
from scenes.live.desktop import grab, output, running, still, window_of, xdotool

SMALLEST_CELL, LARGEST_CELL = 16, 48
"""In pixels. Pattern's own choice is 24."""
MENU_HEIGHT = 40
_SHADES = {0: FILLED, 127: UNTOUCHED, 128: UNTOUCHED, 255: CROSSED}


def generate(width: int, height: int, seed: int) -> Puzzle:
    game_id = output(("sgt-pattern", "--generate", "1", f"{width}x{height}#{seed}"))
    return formats.parse(game_id.encode()).puzzle


def right_marks(puzzle: Puzzle) -> dict[Cell, str]:
    (solution,) = nonoscan.solve(puzzle).solutions
    return {
        Cell(row, column): value.replace(EMPTY, CROSSED)
        for row, values in enumerate(solution)
        for column, value in enumerate(values)
    }


def board_with(puzzle: Puzzle, moves: Mapping[Cell, str]) -> Marks:
    return tuple(
        "".join(moves.get(Cell(row, column), UNTOUCHED) for column in range(puzzle.width))
        for row in range(puzzle.height)
    )


@dataclass
class Window:
    puzzle: Puzzle
    cell: int
    display: str
    camera: mss.MSS
    name: str
    area: dict[str, int]

    def move_to(self, left: int, top: int) -> None:
        xdotool(self.display, "windowmove", self.name, left, top)
        self.area |= {"left": left, "top": top}

    def picture(self, *, whole_screen: bool = False) -> Pixels:
        return grab(self.camera, self.camera.monitors[0] if whole_screen else self.area)

    def centre(self, cell: Cell) -> tuple[int, int]:
        """On the screen."""
        x, y = self._centre(cell)
        return self.area["left"] + x, self.area["top"] + y

    def play(self, cell: Cell, mark: str) -> None:
        button = {FILLED: 1, UNTOUCHED: 2, CROSSED: 3}[mark]
        xdotool(
            self.display, "mousemove", *self.centre(cell), "mousedown", button, "mouseup", button
        )

    def board(self) -> Marks:
        """With ``?`` for a cell that has none of Pattern's three shades."""
        picture, puzzle = self.picture(), self.puzzle
        cells = (Cell(row, at) for row in range(puzzle.height) for at in range(puzzle.width))
        shades = {cell: int(picture[self._centre(cell)[::-1]][0]) for cell in cells}
        return board_with(puzzle, {cell: _SHADES.get(shade, "?") for cell, shade in shades.items()})

    def _centre(self, cell: Cell) -> tuple[int, int]:
        """The drawing is centred below the menu, with 3/4 of a cell round it."""
        border, width, height = 3 * self.cell // 4, self.puzzle.width, self.puzzle.height
        drawn = 2 * border + self.cell // 2 + (width + width // 5 + 2) * self.cell
        right, bottom = (self.area["width"] + drawn) // 2 - border, self.area["height"] - border
        x, y = right - (width - cell.column) * self.cell, bottom - (height - cell.row) * self.cell
        return x + self.cell // 2, y + self.cell // 2


@contextmanager
def pattern(
    puzzle: Puzzle,
    display: str,
    chance: random.Random,
    moves: Mapping[Cell, str] | None = None,
    cell: int | None = None,
) -> Iterator[Window]:
    """Open the game at a random scale and place, and wait until it is drawn."""
    with tempfile.TemporaryDirectory() as home, mss.MSS(display=display) as camera:
        screen = camera.monitors[0]
        cell = cell or chance.randint(SMALLEST_CELL, _largest_cell(puzzle, screen))
        (saved := Path(home, "game.sav")).write_text(_save_file(puzzle, moves or {}))
        settings = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "PATTERN_TILESIZE": str(cell)}
        with running(("sgt-pattern", str(saved)), DISPLAY=display, HOME=home, **settings) as game:
            name, area = window_of(display, game.pid)
            window = Window(puzzle, cell, display, camera, name, area)
            room = (screen[side] - area[side] for side in ("width", "height"))
            window.move_to(*(chance.randint(0, spare) for spare in room))
            board = board_with(puzzle, moves or {})
            still(window.picture, lambda _: window.board() == board, "Pattern")
            yield window


def _largest_cell(puzzle: Puzzle, screen: dict[str, int]) -> int:
    """The largest cell with which the window fits on the screen."""

    def with_clues(side: int) -> int:
        # Pattern's clues take a fifth of the side and two cells; its margins take under three.
        return side + side // 5 + 5

    across = screen["width"] // with_clues(puzzle.width)
    down = (screen["height"] - MENU_HEIGHT) // with_clues(puzzle.height)
    return min(LARGEST_CELL, across, down)


def _save_file(puzzle: Puzzle, moves: Mapping[Cell, str]) -> str:
    size, _, description = (
        str(formats.write(puzzle, "pattern").data, "ascii").strip().partition(":")
    )
    states = str(len(moves) + 1)
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *(("VERSION", "1"), ("GAME", "Pattern"), ("PARAMS", size), ("CPARAMS", size)),
        *(("DESC", description), ("NSTATES", states), ("STATEPOS", states)),
        *(
            ("MOVE", f"{'F' if mark == FILLED else 'E'}{column},{row},1,1")
            for (row, column), mark in moves.items()
        ),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)
