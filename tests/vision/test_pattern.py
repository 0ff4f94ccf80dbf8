"""Live captures of Simon Tatham's Pattern read exactly, and his other games don't."""

import pytest

from benchmarks.pattern import Game, capture, judge
from scenes.live.desktop import virtual_display
from scenes.live.others import other_game
from tests.vision.drawn import causes_of

GAMES = [
    Game(5, 7, seed=101, whole_screen=False),
    Game(20, 15, seed=102, whole_screen=True),
    Game(40, 30, seed=103, whole_screen=False),
]


@pytest.fixture(scope="module")
def display(program):
    for name in ("sgt-pattern", "Xvfb", "xdotool"):
        program(name)
    with virtual_display() as name:
        yield name


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_capture_reads_exactly(game, display):
    shot = capture(game, display)
    assert (shot.puzzle.width, shot.puzzle.height) == (game.width, game.height)
    assert judge(shot) == "exact"


@pytest.mark.parametrize("name", ["tents", "towers", "tracks"])
def test_another_game_with_numbers_at_its_sides_is_never_trusted(name, display):
    assert "other-puzzle" in [one.cause for one in causes_of(other_game(display, 1, name))]


@pytest.mark.parametrize("seed", [60005, 60018, 60020, 60033, 61050, 61051])
def test_nor_is_one_whose_numbers_solve_as_a_nonogram(seed, display):
    """Tents twice, Towers, Magnets, and Tracks twice."""
    assert "other-puzzle" in [one.cause for one in causes_of(other_game(display, seed))]
