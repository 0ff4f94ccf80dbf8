"""``hint --marks IMAGE``: the clues from a file, and the board from a picture."""

import json

import pytest
from PIL import Image

import nonoscan
from nonoscan import InputError, Puzzle, hint
from nonoscan.cli import main
from tests.live.toy import CELL, HOUSE, Toy, filled

MARKS = dict.fromkeys(filled(HOUSE)[:16], "#") | {(0, 0): "x", (1, 1): "x", (5, 0): "#"}


@pytest.mark.parametrize("cut", [0, 1.2, 0.3], ids=["whole", "clues cut short", "no clues"])
def test_the_mistake_is_found_whatever_is_left_of_the_clues(cut, tmp_path, monkeypatch, capsys):
    toy = Toy(marks=MARKS)
    top, left = (round(side - cut * CELL) if cut else 0 for side in (toy.top, toy.left))
    monkeypatch.chdir(tmp_path)
    Image.fromarray(toy.pixels()[top:, left:]).save("board.png")
    nonoscan.save(HOUSE, "house.non")
    assert main(["hint", "house.non", "--marks", "board.png", "--format", "json"]) == 0
    keys = json.loads(capsys.readouterr().out)
    assert (keys["kind"], keys["marks"]) == ("mistake", list(toy.board))
    assert keys["cells"] == [{"row": 6, "column": 1, "value": "x"}]


def test_a_reading_serves_as_the_board():
    reading = nonoscan.extract(Toy(marks=MARKS).pixels())
    assert hint(HOUSE, marks=reading).cells == ((5, 0, "x"),)


@pytest.mark.parametrize(
    ("grid", "words"), [(HOUSE.goal[:5], "the board is 8x7"), (HOUSE.goal[::-1], "other clues")]
)
def test_a_picture_of_another_puzzle_blames_nobody(grid, words):
    with pytest.raises(InputError, match=words):
        hint(Puzzle.from_grid(grid), marks=Toy(marks=MARKS).pixels())
