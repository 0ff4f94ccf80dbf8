"""Pages with more than one puzzle."""

import json

import numpy as np
from PIL import Image

import nonoscan
from nonoscan import Puzzle
from scenes import canvas
from scenes.dice import Dice
from scenes.drawn.samples import PRINT
from scenes.pictures import random_grid
from scenes.typeface import choose_typeface
from tests.vision.drawn import PUZZLE, draw


def page_of(puzzles, across, step):
    page = np.full((step * -(-len(puzzles) // across) + 20, step * across + 20, 3), 255, np.uint8)
    for at, puzzle in enumerate(puzzles):
        part = draw(puzzle, theme=PRINT, pitch=26 + at % 2, margin=0).image
        bottom, right = step * (at // across + 1), step * (at % across + 1)
        page[bottom - len(part) : bottom, right - part.shape[1] : right] = part
    return page


def test_all_small_puzzles_of_a_crowded_page_are_given_in_reading_order(cli, tmp_path):
    puzzles = [Puzzle.from_grid(random_grid(Dice(seed), 5, 5)) for seed in range(16)]
    Image.fromarray(page_of(puzzles, 4, 250)).save(tmp_path / "page.png")
    lines = cli("extract", "page.png", "--all", "--format", "json").stdout.splitlines()
    assert [json.loads(line)["rows"] for line in lines] == [
        [[run.length for run in clue] for clue in puzzle.rows] for puzzle in puzzles
    ]


def test_a_listing_of_the_clues_beside_a_board_is_no_second_puzzle():
    board = draw(theme=PRINT, margin=0).image
    page = np.full((700, 1300, 3), 255, np.uint8)
    page[40 : 40 + len(board), 600 : 600 + board.shape[1]] = board
    face = choose_typeface(Dice(0), 10, "builtin")
    for row, clue in enumerate((*PUZZLE.rows, *PUZZLE.columns)):
        for place, number in enumerate((row, *(run.length for run in clue), 0, 0, 0)):
            spot = 40 + 22 * place, 40 + 20 * row
            canvas.stamp(page, face.write(f"{number},").mask, spot, PRINT.ink)
    assert [one.puzzle.rows for one in nonoscan.extract_all(page)] == [PUZZLE.rows]


def test_source_code_beside_a_real_board_is_no_second_puzzle(shared):
    assert len(nonoscan.extract_all(shared / "images" / "fresh" / "minsoo-1.png")) == 1


def test_boards_that_nearly_touch_and_have_cells_of_about_one_size_are_told_apart():
    puzzles = [Puzzle.from_grid(random_grid(Dice(seed), 12, 10)) for seed in range(2)]
    page, left = np.full((500, 1000, 3), 255, np.uint8), 10
    for puzzle, pitch in zip(puzzles, (26, 28), strict=True):
        part = draw(puzzle, theme=PRINT, pitch=pitch, holder="boxes", margin=0).image
        page[20 : 20 + len(part), left : left + part.shape[1]] = part
        left += part.shape[1] + 10
    found = {one.puzzle.rows for one in nonoscan.extract_all(page) if one.status != "doubtful"}
    assert found == {puzzle.rows for puzzle in puzzles}


def test_boards_with_no_closed_cells_are_all_found():
    puzzles = [Puzzle.from_grid(random_grid(Dice(seed), 10, 10)) for seed in range(3)]
    page = np.full((520, 1500, 3), 255, np.uint8)
    for at, puzzle in enumerate(puzzles):
        part = draw(puzzle, theme=PRINT, field={"build": "specks"}, margin=0).image
        page[20 : 20 + len(part), 20 + 490 * at : 20 + 490 * at + part.shape[1]] = part
    found = {one.puzzle.rows for one in nonoscan.extract_all(page) if one.status != "doubtful"}
    assert found == {puzzle.rows for puzzle in puzzles}
