"""``nonoscan solve --click``: its flags, and what it says."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from nonoscan.cli import values
from nonoscan.errors import InputError

if TYPE_CHECKING:
    from nonoscan.api.clicking import Clicked

UNFINISHED = 6
"""The exit code when the clicking stopped early, or left cells undone."""


def add_clicking(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("entering the solution, with --screen or --adb")
    group.add_argument(
        "--click", action="store_true", help="click the cells to fill; moving the mouse stops it"
    )
    group.add_argument("--dry-run", action="store_true", help="list the clicks, and make none")
    group.add_argument(
        "--pace", type=_pause, metavar="S", help="seconds between clicks (default: 0.03)"
    )
    group.add_argument(
        "--color",
        "--colour",
        type=values.text,
        metavar="NAME",
        help="the colour that is selected in the game; only its cells are clicked",
    )
    group.add_argument(
        "--crosses", action="store_true", help="also cross the empty cells, by right clicks"
    )


def check_clicking(args: Namespace) -> None:
    if args.click and args.screen is None and args.adb is None:
        raise InputError("--click needs a game to click in; give --screen or --adb, and no file")
    if args.click and args.all:
        raise InputError("--click enters one puzzle; leave out --all")
    given = {
        "--dry-run": args.dry_run,
        "--pace": args.pace is not None,
        "--color": args.color is not None,
        "--crosses": args.crosses,
    }
    for flag, is_given in given.items():
        if is_given and not args.click:
            raise InputError(f"{flag} is about clicking; add --click")


def announcement(plan: "Clicked", *, dry_run: bool, is_phone: bool) -> str:
    from nonoscan.render.hint.phrases import counted

    puzzle = plan.reading.puzzle
    (left, top), *_ = plan.reading.geometry.corners
    cells = counted(len(plan.clicks), "cell")
    place = f"{cells} of the {puzzle.width}x{puzzle.height} puzzle at {left:.0f},{top:.0f}"
    if dry_run:
        return f"would {'tap' if is_phone else 'click'} {place}"
    if is_phone:
        return f"tapping {place}; press Ctrl-C to stop"
    return f"clicking {place}; move the mouse or press Ctrl-C to stop"


def listed(plan: "Clicked") -> str:
    return "".join(
        f"row {each.row + 1}, column {each.column + 1}: "
        f"{'right click' if each.value == 'x' else 'click'} at {each.x},{each.y}\n"
        for each in plan.clicks
    )


def report(clicked: "Clicked") -> list[str]:
    from nonoscan.api.clicking import cells_named
    from nonoscan.render.hint.phrases import counted, listing

    clicks, left = counted(len(clicked.clicks), "click"), counted(len(clicked.left), "cell")
    if clicked.stopped and not clicked.clicks:
        return [f"nothing was clicked: {clicked.stopped}"]
    if clicked.stopped:
        return [f"stopped after {clicks}, with {left} to go: {clicked.stopped}"]
    if clicked.left:
        return [f"{left} left after {clicks}; see to {cells_named(clicked.left)}"]
    if not clicked.confirmed:
        return [f"done in {clicks}; the game put the field away after the last, as on a win"]
    if others := _colors_to_come(clicked):
        return [f"this colour is done in {clicks}; select the next: {listing(others, 'or')}"]
    return [f"the board is the solution, after {clicks}"]


def keys_of(clicked: "Clicked") -> dict[str, object]:
    from nonoscan.api.records import cells_json

    clicks = [
        each._asdict() | {"row": each.row + 1, "column": each.column + 1} for each in clicked.clicks
    ]
    return {
        "clicks": clicks,
        "left": cells_json(clicked.left),
        "stopped": clicked.stopped,
        "confirmed": clicked.confirmed,
    }


def _colors_to_come(clicked: "Clicked") -> list[str]:
    from nonoscan.render.hint.colors import color_names

    reading = clicked.reading
    pairs = zip("".join(clicked.solution), "".join(reading.marks), strict=True)
    missing = {value for value, mark in pairs if value != mark}
    missing -= {each.value for each in clicked.clicks}
    return [name for ink, name in color_names(reading.puzzle.colors).items() if ink in missing]


def _pause(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0 up")
