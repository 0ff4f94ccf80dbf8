"""A game as an animated GIF: the board after each move, with wrong moves in red."""

import io
import math
from collections.abc import Collection, Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from nonoscan.play import NonogramSession
from nonoscan.play.session import mark_of, played
from nonoscan.puzzle import (
    CROSSED,
    FILLED,
    UNTOUCHED,
    Cell,
    Line,
    Puzzle,
    depth_of,
    meets,
    printed,
    rgb,
)
from nonoscan.render.colors import ink_on

# Frames are drawn in palette numbers. The first are a ramp of greys, so that text is smoothed.
# The puzzle's own colours come last.
PAPER, RULE, FADED, CROSS, INK, WRONG, LATEST, COLORS = 225, 171, 148, 99, 27, 226, 227, 228
PALETTE = [round(255 * level / PAPER) for level in range(PAPER + 1) for _ in "rgb"]
PALETTE += [214, 40, 40, 30, 130, 240]

BOARD_PIXELS = 720
PITCH_RANGE = (12, 44)
"""Pixels for a cell: the least in which a clue can be read, and the most that looks right."""
DIGIT_SIZE = 0.6
CROSS_INSET = 0.3
"""Both are fractions of the pitch."""
THICK_EVERY = 5
MARGIN, CAPTION_SIZE, CAPTION_WIDTH = 14, 16, 280

MAX_FRAMES = 400
MAX_FRAME_PIXELS = 120_000_000
"""Pillow holds every frame while it writes, so a long game on a large board skips some."""
PLAY_MS = 30_000
"""A longer game is speeded up to last about this long."""
FRAME_MS_RANGE = (60, 1000)
LAST_FRAME_MS = 3000


def draw_replay(session: NonogramSession, wrong: Collection[int]) -> bytes:
    """``wrong`` has the positions of the wrong moves in the session's actions."""
    board = _Board(played(session))
    moves = len(session.actions)
    most = max(1, min(MAX_FRAMES, MAX_FRAME_PIXELS // math.prod(board.image.size)))
    stops = [*range(0, moves, math.ceil(moves / most) or 1), moves]
    frames = _frames(board, session, stops, set(wrong))
    output = io.BytesIO()
    next(frames).save(
        output,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=_durations([_elapsed(session, stop) for stop in stops]),
        loop=0,
        optimize=False,
    )
    return output.getvalue()


def _frames(
    board: "_Board", session: NonogramSession, stops: Sequence[int], wrong: set[int]
) -> Iterator[Image.Image]:
    """The board after each of these numbers of moves."""
    moves = len(session.actions)
    for done, stop in zip([0, *stops], stops, strict=False):
        cell = None
        for position in range(done, stop):
            action = session.actions[position]
            cell = Cell(action.y, action.x)
            board.mark(cell, mark_of(session, action), is_wrong=position in wrong)
        minutes, seconds = divmod(int(_elapsed(session, stop).total_seconds()), 60)
        caption = f"{minutes}:{seconds:02}    move {stop} of {moves}"
        if stop == moves:
            caption, cell = caption + ("    solved" if session.is_solved else "    unsolved"), None
        yield board.frame(caption, cell)


def _elapsed(session: NonogramSession, moves: int) -> timedelta:
    time = session.actions[moves - 1].time if moves else session.start_time
    return max(time - session.start_time, timedelta())


def _durations(times: Sequence[timedelta]) -> list[int]:
    """Milliseconds for each frame, in the rhythm of the game."""
    moments = [time / timedelta(milliseconds=1) for time in times]
    pace = PLAY_MS / max(moments[-1], PLAY_MS)
    shortest, longest = FRAME_MS_RANGE
    waits = (round((later - now) * pace) for now, later in pairwise(moments))
    return [*(min(max(wait, shortest), longest) for wait in waits), LAST_FRAME_MS]


class _Board:
    """The picture of the game so far. Only what a move changes is drawn again."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.marks = [[UNTOUCHED] * puzzle.width for _ in range(puzzle.height)]
        self.changed = set(puzzle.lines())
        self.inks = {FILLED: INK} | {ink: at for at, ink in enumerate(puzzle.colors, COLORS)}
        self.palette = PALETTE + [part for color in puzzle.colors.values() for part in rgb(color)]
        across, down = depth_of(puzzle.rows), depth_of(puzzle.columns)
        cells = max(across + puzzle.width, down + puzzle.height)
        self.pitch = pitch = min(max(BOARD_PIXELS // cells, PITCH_RANGE[0]), PITCH_RANGE[1])
        width = max((across + puzzle.width) * pitch, CAPTION_WIDTH) + 2 * MARGIN
        self.left = (width + (across - puzzle.width) * pitch) // 2
        self.top = MARGIN + down * pitch
        self.bottom = self.top + puzzle.height * pitch
        self.image = Image.new("L", (width, self.bottom + CAPTION_SIZE + 2 * MARGIN), PAPER)
        self.draw = ImageDraw.Draw(self.image)
        self.font = ImageFont.load_default(DIGIT_SIZE * pitch)
        self.caption_font = ImageFont.load_default(CAPTION_SIZE)
        self._rule()

    def mark(self, cell: Cell, mark: str, *, is_wrong: bool) -> None:
        self.marks[cell.row][cell.column] = mark
        self.changed |= {Line("row", cell.row), Line("column", cell.column)}
        left, top, right, bottom = self._inside(cell)
        ink = WRONG if is_wrong else self.inks.get(mark, CROSS)
        self.draw.rectangle((left, top, right, bottom), ink if mark in self.inks else PAPER)
        if is_wrong and mark in self.puzzle.colors:
            # Red may be one of the colours, so a wrong one is ringed as well.
            self.draw.ellipse((left + 1, top + 1, right - 1, bottom - 1), self.inks[mark], PAPER, 2)
        if mark == CROSSED:
            inset = round(CROSS_INSET * (right - left))
            for start, end in ((top + inset, bottom - inset), (bottom - inset, top + inset)):
                self.draw.line((left + inset, start, right - inset, end), ink, width=2)

    def frame(self, caption: str, latest: Cell | None) -> Image.Image:
        marks = ["".join(row) for row in self.marks]
        while self.changed:
            line = self.changed.pop()
            self._write_clue(line, is_met=meets(line.of(marks), self.puzzle.clue(line)))
        frame = self.image.copy()
        draw = ImageDraw.Draw(frame)
        draw.text((frame.width / 2, self.bottom + MARGIN), caption, INK, self.caption_font, "mt")
        if latest:
            draw.rectangle(self._inside(latest), outline=LATEST, width=max(2, self.pitch // 12))
        frame.putpalette(self.palette)
        return frame

    def _inside(self, cell: Cell) -> tuple[int, int, int, int]:
        """A cell's pixels, clear of the rules. Cells before the first hold the clues."""
        left, top = self.left + cell.column * self.pitch, self.top + cell.row * self.pitch
        return left + 2, top + 2, left + self.pitch - 1, top + self.pitch - 1

    def _write_clue(self, line: Line, *, is_met: bool) -> None:
        runs = printed(self.puzzle.clue(line))
        for offset, (number, color) in enumerate(runs, -len(runs)):
            left, top, right, bottom = self._inside(line.cell(offset))
            self.draw.rectangle((left - 2, top - 2, right, bottom), PAPER)
            middle = (left + right) / 2, (top + bottom) / 2
            if is_met or color == FILLED:
                self.draw.text(middle, number, FADED if is_met else INK, self.font, "mm")
                continue
            self.draw.rectangle((left, top, right, bottom), self.inks[color])
            # Smoothing would blend the palette's numbers, not its colours.
            self.draw.fontmode = "1"
            shade = PAPER if any(ink_on(rgb(self.puzzle.colors[color]))) else INK
            self.draw.text(middle, number, shade, self.font, "mm")
            self.draw.fontmode = "L"

    def _rule(self) -> None:
        width, height = self.puzzle.width, self.puzzle.height
        right = self.left + width * self.pitch
        for shade, every, extra in ((RULE, 1, 0), (INK, THICK_EVERY, 1)):
            for column in (*range(0, width, every), width):
                x = self.left + column * self.pitch
                self.draw.rectangle((x, self.top, x + extra, self.bottom + extra), shade)
            for row in (*range(0, height, every), height):
                y = self.top + row * self.pitch
                self.draw.rectangle((self.left, y, right + extra, y + extra), shade)
