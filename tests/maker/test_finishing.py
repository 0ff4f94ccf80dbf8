"""What a picture must keep on its way to a puzzle, and the frames that it can be put in."""

import cv2
import numpy as np
import pypdfium2
import pytest
import segno
from PIL import Image, ImageDraw

import nonoscan
from benchmarks.referee import has_one_solution
from nonoscan import InputError
from nonoscan.vision.pixelart.cells import recover_cells
from nonoscan.vision.pixelart.recipe import Recipe
from nonoscan.vision.pixelart.tracing import trace
from scenes.art.drawings import line_drawing, losses


def rgba(grey):
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGBA)


def smooth(side, draw):
    """``draw(pen)`` draws on a clear square of 480 pixels."""
    draw(ImageDraw.Draw(image := Image.new("RGBA", (480, 480))))
    return np.array(image.resize((side, side), Image.Resampling.BOX))


def toadstool(pen):
    pen.rounded_rectangle((190, 200, 300, 470), 40, "#e8d8b0")
    pen.pieslice((10, 10, 470, 470), 180, 360, "#c02020")
    pen.ellipse((130, 90, 210, 170), "white")
    pen.ellipse((290, 130, 360, 200), "white")


@pytest.mark.parametrize("seed", [*range(24), 5013, 5075])
def test_every_stroke_and_every_enclosed_region_survives(seed):
    picture, size = line_drawing(seed)
    assert losses(picture, trace(rgba(picture), Recipe(size)).grid) == []


def test_a_wall_about_a_cell_wide_survives_wherever_it_falls():
    for x in range(140, 152):
        picture = cv2.circle(np.full((300, 300), 255, np.uint8), (150, 150), 144, 0, 8)
        picture[10:290, x : x + 9] = 0
        assert losses(picture, trace(rgba(picture), Recipe(30)).grid) == [], x


def test_the_shared_drawings_keep_their_lines(shared):
    for name, size in (("cup", 37), ("cup", 41), ("window", 20)):
        picture = cv2.imread(shared / f"cases/print/{name}.png", cv2.IMREAD_GRAYSCALE)
        assert losses(picture, nonoscan.make(picture, size=size).grid) == []


@pytest.mark.parametrize("side", [32, 48])
def test_a_smooth_icon_is_no_pixel_art_but_a_sprite_of_its_size_is(side):
    icon = smooth(side, toadstool)
    assert recover_cells(icon) is None
    sprite = smooth(480, toadstool)[:: 480 // side, :: 480 // side].copy()
    assert recover_cells(sprite).shape == sprite.shape


def test_the_style_is_chosen_by_the_finished_puzzle_and_edits_that_show_are_said():
    def racket(pen):
        pen.line((20, 460, 250, 230), "#e8d090", 70)
        pen.ellipse((190, 10, 470, 290), "#e8d090")
        pen.ellipse((290, 90, 390, 190), "#503010")

    picture = smooth(240, racket)
    drawn = nonoscan.make(picture, unique="off").style
    first, chosen = nonoscan.make(picture, style=drawn), nonoscan.make(picture)
    assert chosen.style != drawn and 3 * len(chosen.edits) < len(first.edits)
    assert "the edits may show" in first.notes[-1] and chosen.notes == ()


def test_black_and_dark_grey_are_moved_apart_and_both_kept():
    inks = np.array([(255, 255, 255), (70, 70, 70), (0, 0, 0), (200, 30, 30)], np.uint8)
    picture = inks[np.pad([[1, 1, 1, 1], [1, 2, 1, 3], [1, 1, 1, 3]], 2)]
    puzzle = nonoscan.make(picture, colors=3, unique="off").puzzle
    assert puzzle.goal == ("aaaa", "acab", "aaab")
    assert puzzle.colors["c"] == "#000000" and int(puzzle.colors["a"][1:3], 16) > 115


@pytest.mark.parametrize(("scale", "border"), [(1, 4), (6, 0)])
def test_a_qr_code_is_not_called_specks(scale, border):
    code = np.array([*segno.make("nonogram", micro=False).matrix_iter(scale, border)])
    made = nonoscan.make(np.uint8(255 - 255 * code), unique="givens")
    assert (made.puzzle.width, made.notes) == (21, ())


@pytest.mark.parametrize("unique", ["edit", "givens"])
def test_padding_centres_the_picture_and_moves_all_with_it(unique):
    grid = ["#..##.#", ".#.##.#", ".......", "#######"]
    plain, made = (nonoscan.make(grid, unique=unique, pad=pad) for pad in (None, 5))
    assert made.grid == (*(f".{row}.." for row in plain.grid), "." * 10)
    assert made.edits + made.givens == tuple((r, c + 1) for r, c in plain.edits + plain.givens)
    assert has_one_solution(made.puzzle) and made.difficulty == plain.difficulty
    with pytest.raises(InputError, match="is 252x7"):
        nonoscan.make(["#." * 124 + "#"], pad=7)


@pytest.mark.parametrize("colors", [None, 3])
def test_a_mosaic_is_the_picture_in_untrimmed_tiles_with_one_solution_each(colors):
    picture, options = smooth(240, toadstool), {"size": (24, 20), "colors": colors}
    tiles = nonoscan.make_tiles(picture, (8, 10), **options)
    whole = nonoscan.make(picture, unique="off", style=tiles[0].style, **options).grid
    parts = [
        tuple(row[x : x + 8] for row in whole[y : y + 10]) for y in (0, 10) for x in (0, 8, 16)
    ]
    assert [tile.original for tile in tiles] == parts
    assert all(has_one_solution(tile.puzzle) for tile in tiles)
    assert "blank" in tiles[3].notes[0]


def test_the_answers_show_a_mosaic_whole(cli, tmp_path):
    Image.fromarray(smooth(240, toadstool)).save(tmp_path / "in.png")
    done = cli("make", "in.png", "--size=19x20", "--tiles=10x10", "-o", "m.pdf", "--answers")
    assert done.returncode == 0
    with pypdfium2.PdfDocument(tmp_path / "m.pdf") as document:
        pages = [page.get_textpage().get_text_range().splitlines() for page in document]
    assert all("10×10 · tile of a larger picture" in page[-1] for page in pages[:4])
    assert pages[5][2] == "Puzzles 1–4 together" and len(pages) == 6
