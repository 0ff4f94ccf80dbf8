"""Other games of Simon Tatham's collection. They have grids and numbers, and are no nonograms."""

import tempfile
from functools import partial

import mss

from nonoscan.vision.arrays import Pixels
from scenes.dice import Dice
from scenes.live.desktop import grab, running, still, window_of

GAMES = {
    "tents": ["5x5de", "5x5de", "6x6de", "8x8de", "10x10de"],
    "towers": ["4de", "5de", "6de"],
    "magnets": ["5x6de", "8x7de"],
    "tracks": ["5x5de", "8x8de"],
    "undead": ["4x4de", "5x5de"],
    "mosaic": ["5x5", "10x10"],
    "range": ["9x6"],
    "solo": ["2x3", "3x3"],
    "singles": ["5x5de", "8x8de"],
}
"""Each with some of its sizes. Those that are played between clues at the sides come first."""
SHARES = [8, 3, 2, 3, 2, 1, 1, 1, 1]


def other_game(display: str, seed: int, name: str | None = None) -> Pixels:
    """The window of a fresh game."""
    dice = Dice(f"other game {seed}")
    name = name or dice.choices(list(GAMES), SHARES)[0]
    command = f"sgt-{name}", f"{dice.choice(GAMES[name])}#{seed}"
    settings = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "DISPLAY": display}
    settings[f"{name.upper()}_TILESIZE"] = str(dice.randint(24, 64))
    with (
        tempfile.TemporaryDirectory() as home,
        mss.MSS(display=display) as camera,
        running(command, HOME=home, **settings) as game,
    ):
        _, area = window_of(display, game.pid)
        return still(partial(grab, camera, area), _shows_a_board, name)


def _shows_a_board(picture: Pixels) -> bool:
    return bool(picture[len(picture) // 3 :].std(axis=(0, 1)).any())
