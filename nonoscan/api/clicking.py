"""Entering a solution into the game that a device shows."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from nonoscan import solver
from nonoscan.api.options import Options
from nonoscan.api.sources import check_timeout, open_image
from nonoscan.errors import DoubtfulReadingError, InputError, TimeLimitError
from nonoscan.live.devices import Device, Phone
from nonoscan.live.link import Click, Link, read_frame
from nonoscan.puzzle import CROSSED, FILLED, UNTOUCHED, Cell, Grid, Marks, Puzzle, rgb
from nonoscan.render.hint.colors import color_names
from nonoscan.render.hint.phrases import addresses, listing
from nonoscan.solver.hints.deadline import Deadline
from nonoscan.solver.hints.mistakes import find_mistakes
from nonoscan.solver.hints.solutions import blank, mark_for, marked, overlaid
from nonoscan.vision.reader.records import Reading, sure_marks

if TYPE_CHECKING:
    from nonoscan.vision.arrays import Pixels

__all__ = ["Clicked", "click"]

PACE = 0.03
"""Seconds between clicks: two frames of a game that draws sixty a second."""
_MOST_CELLS_NAMED = 40


@dataclass(frozen=True)
class Clicked:
    """What came of entering a solution.

    ``clicks`` are those that were made, or in a dry run would be. ``left`` are the cells that are
    not known to be as in ``solution``; of a colour puzzle, only the selected colour's count.
    ``stopped`` says why the clicking ended early, if it did. ``confirmed`` is whether the board
    was seen afterwards with nothing left; a game may put it away as soon as it is won.
    """

    reading: Reading
    solution: Grid
    clicks: tuple[Click, ...]
    left: tuple[Cell, ...] = ()
    stopped: str | None = None
    confirmed: bool = False


def click(
    device: Device,
    *,
    color: str | None = None,
    crosses: bool = False,
    pace: float = PACE,
    dry_run: bool = False,
    fix: Sequence[str] = (),
    timeout: float | None = 60,
) -> Clicked:
    """Solve the puzzle on a ``Screen`` or a ``Phone``, and click the cells that need filling.

    ``color`` is the one that is selected in a colour game: its name, letter or ``#rrggbb``. With
    ``crosses``, empty cells get a right click. ``pace`` is the seconds between clicks, and
    ``timeout`` limits the reading and the solving. A refusal is an error, and comes before any
    click. A board with wrong marks gets no click either: they are ``left``, and ``stopped`` names
    them.
    """
    check_timeout(timeout)
    if not isinstance(pace, int | float) or not 0 <= pace < math.inf:
        raise InputError(f"the pace can't be {pace!r}; give the seconds between clicks")
    with game_on(device, Options(timeout=timeout, fixes=fix), crosses=crosses) as game:
        plan = game.plan(color, timeout)
        return plan if dry_run else game.enter(plan, pace)


@contextmanager
def game_on(device: Device, options: Options, *, crosses: bool) -> Iterator["Game"]:
    if not isinstance(device, Device):
        raise InputError(f"can't click on a {type(device).__name__}; give a Screen or a Phone")
    if crosses and isinstance(device, Phone):
        raise InputError("crossing takes a right click, and a phone has none; leave out --crosses")
    with device.connect() as link:
        yield Game(link, options, crosses)


class Game:
    """The puzzle that a device shows now."""

    def __init__(self, link: Link, options: Options, crosses: bool) -> None:
        self._link, self._crosses = link, crosses
        self._frame = link.frame()
        self._in_pixels = read_frame(link, self._frame, partial(open_image, options=options))[0]
        self.reading = self._frame.placed(self._in_pixels)

    def plan(self, color: str | None, timeout: float | None) -> Clicked:
        """The clicks that the board needs, or the error that says why none may be made."""
        reading, puzzle = self.reading, self.reading.puzzle
        if reading.status == "doubtful":
            raise DoubtfulReadingError(
                "nothing was clicked: the reading is doubtful; enlarge the game, or correct the "
                "lines in doubt with --fix"
            )
        ink = _selected(puzzle, color)
        marks = overlaid(blank(puzzle), marked(sure_marks(reading)))
        solution, wrong = _solution(puzzle, marks, timeout)
        if wrong:
            what, them = ("wrong marks", "them") if wrong[1:] else ("a wrong mark", "it")
            reason = f"the board has {what} in {cells_named(wrong)}; take {them} back first"
            return Clicked(reading, solution, (), wrong, reason)
        cells = [Cell(row, at) for row in range(puzzle.height) for at in range(puzzle.width)]
        wanted = {cell: mark_for(solution, cell) for cell in cells}
        # Crosses go first, since many games end with the last fill.
        values = (CROSSED, ink) if self._crosses else (ink,)
        # A click toggles, so every cell that might be clicked, or be wrong, must be plain to see.
        unclear = set(reading._evidence.hidden) | {
            cell
            for cell in reading.unsure_marks
            if wanted[cell] in values
            or reading.marks[cell.row][cell.column] not in (UNTOUCHED, wanted[cell])
        }
        if unclear:
            raise DoubtfulReadingError(
                f"nothing was clicked: can't make out {cells_named(sorted(unclear))}; "
                "move the pointer and other windows off the field"
            )
        clicks = tuple(
            Click(*cell, value, *map(round, reading.geometry.cells[cell.row][cell.column]))
            for value in values
            for cell in cells
            if wanted[cell] == value and marks[cell.row][cell.column] == UNTOUCHED
        )
        return Clicked(reading, solution, clicks, tuple(each.cell for each in clicks))

    def enter(self, plan: Clicked, pace: float) -> Clicked:
        if not plan.clicks:
            return replace(plan, confirmed=not plan.stopped)
        from nonoscan.api.images import read_marks_again
        from nonoscan.live.entering import Hand, Stopped
        from nonoscan.live.field import Field

        field = Field(self._link, self._frame, self._in_pixels)
        filled = [cell for cell, mark in marked(self.reading.marks).items() if mark != CROSSED]

        def read(look: "Pixels") -> Marks:
            return _believed(read_marks_again(self._in_pixels, field.whole(look)), plan.solution)

        with self._link.pointer() as pointer:
            hand = Hand(pointer, field, read, pace)
            try:
                board = hand.enter(plan.clicks, filled)
            except Stopped as reason:
                done = {each.cell for each in hand.done}
                left = tuple(cell for cell in plan.left if cell not in done)
                return replace(plan, clicks=tuple(hand.made), left=left, stopped=str(reason))
        left = () if board is None else _unlike(board, plan)
        return replace(plan, clicks=tuple(hand.made), left=left, confirmed=bool(board) and not left)


def cells_named(cells: Sequence[Cell]) -> str:
    more = len(cells) - _MOST_CELLS_NAMED
    return addresses(cells[:_MOST_CELLS_NAMED]) + (f"; and {more} more" if more > 0 else "")


def _believed(reading: Reading, solution: Grid) -> Marks:
    """A mark that is hard to read will do if it is the one that a click was to make."""
    right = {
        cell: mark
        for cell, mark in marked(reading.marks).items()
        if mark == mark_for(solution, cell)
    }
    return overlaid(sure_marks(reading), right)


def _unlike(board: Marks, plan: Clicked) -> tuple[Cell, ...]:
    """The cells whose click didn't take, and those that got a wrong mark."""
    made = marked(board)
    wrong = {cell for cell, mark in made.items() if mark != mark_for(plan.solution, cell)}
    return tuple(sorted(wrong | (set(plan.left) - made.keys())))


def _solution(puzzle: Puzzle, marks: Marks, timeout: float | None) -> tuple[Grid, tuple[Cell, ...]]:
    """One that agrees with the marks; or else any, and the marks that are wrong."""
    deadline = Deadline(timeout)
    solve = partial(solver.solve, timeout=timeout, count=1, explain=False)
    outcome, wrong = solve(replace(puzzle, givens=marks)), {}
    if outcome.verdict == "none":
        outcome, wrong = solve(puzzle), find_mistakes(puzzle, marks, deadline).cells
    if not outcome.solutions:
        raise TimeLimitError("nothing was clicked: found no solution in time; raise --timeout")
    return outcome.solutions[0], tuple(sorted(wrong))


def _selected(puzzle: Puzzle, color: str | None) -> str:
    """The value that a click gives a cell."""
    if not puzzle.colors:
        if color is not None:
            raise InputError("nothing was clicked: the puzzle has no colours; leave out --color")
        return FILLED
    names = color_names(puzzle.colors)
    typed = " ".join(str(color or "").lower().replace("gray", "grey").split())
    if re.fullmatch("#[0-9a-f]{6}", typed):
        return min(names, key=lambda letter: math.dist(rgb(puzzle.colors[letter]), rgb(typed)))
    exact = [letter for letter, name in names.items() if typed in (letter, name)]
    loose = [letter for letter, name in names.items() if typed == name.split()[-1]]
    if len(found := exact or loose) == 1:
        return found[0]
    problem = "the puzzle has colours" if color is None else f"no one colour is {color!r}"
    raise InputError(
        f"nothing was clicked: {problem}; select one in the game, and name it with --color: "
        f"{listing(names.values(), 'or')}"
    )
