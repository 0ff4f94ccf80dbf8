import numpy as np
import pytest
from PIL import Image, ImageDraw
from skimage.color import deltaE_ciede2000, rgb2lab

import nonoscan
from benchmarks.referee import has_one_solution
from nonoscan.vision.pixelart.cells import recover_cells
from nonoscan.vision.pixelart.chequer import find_chequer
from nonoscan.vision.pixelart.recipe import Recipe
from nonoscan.vision.pixelart.tracing import trace
from scenes.art import sprites, treatments

INKS = {
    " ": (0, 0, 0, 0),
    ".": (255, 255, 255, 255),
    "k": (0, 0, 0, 255),
    "n": (20, 30, 110, 255),
    "r": (210, 30, 30, 255),
    "R": (216, 36, 30, 255),
    "y": (255, 220, 60, 255),
}
FACE = ["-#####-", "#######", "##o#o##", "#######", "##ooo##", "#######", "-#####-"]
CARVED = tuple(row.replace("-", ".").replace("o", ".") for row in FACE)


def drawn(rows):
    return np.array([[INKS[cell] for cell in row] for row in rows], np.uint8)


def face(ground, skin, features):
    return drawn([row.translate(str.maketrans("-#o", ground + skin + features)) for row in FACE])


def grid_of(picture, **options):
    return trace(picture, Recipe(**options)).grid


@pytest.mark.parametrize("seed", range(3 * len(sprites.TREATMENTS)))
def test_cells_come_back_from_each_treatment(seed):
    name, sprite, ground, picture = sprites.treated_sprite(1000 + seed)
    assert sprites.agreement(recover_cells(picture), sprite, ground) >= 0.99, name


@pytest.mark.parametrize("seed", range(4 * len(treatments.TREATMENTS)))
def test_cells_come_back_from_editors_captions_and_charts(seed):
    name, sprite, ground, picture = treatments.treated_sprite(1000 + seed)
    assert treatments.is_exact(name, recover_cells(picture), sprite, ground), name


@pytest.mark.parametrize("square", [8, 80, 128])
@pytest.mark.parametrize("surroundings", ["none", "name", "window"])
def test_a_canvas_is_found_among_an_editors_tools_however_few_its_squares(square, surroundings):
    sprite = np.pad(face(" ", "r", "y"), ((5, 4), (3, 6), (0, 0)))
    large = sprites.enlarged(sprite, 12)
    greys = np.array([(128, 128, 128, 255), (192, 192, 192, 255)], np.uint8)
    board = greys[(np.indices(large.shape[:2]) // square).sum(axis=0) % 2]
    picture = np.where(large[..., 3:] > 0, large, board)
    if surroundings != "none":
        window = Image.new("RGBA", (420, 320), "#655561")
        pen = ImageDraw.Draw(window)
        if surroundings == "window":
            pen.rectangle((0, 0, 420, 30), "#d3cbbe")
            pen.rectangle((0, 30, 70, 320), "#7d929e")
        pen.text((130, 50), "face.png  1200%", "white")
        pen.rectangle((129, 79, 130 + 192, 80 + 192), "black")
        window.paste(Image.fromarray(picture), (130, 80))
        picture = np.array(window)
    assert grid_of(picture) == CARVED


def test_four_grey_squares_with_nothing_on_them_are_a_picture():
    greys = np.array([(128, 128, 128, 255), (192, 192, 192, 255)], np.uint8)
    assert find_chequer(greys[(np.indices((160, 160)) // 80).sum(axis=0) % 2]) is None


def test_the_shared_cases_come_back_cell_for_cell(shared):
    folder = shared / "cases" / "art"
    grids = {path.name: nonoscan.make(path, unique="off").grid for path in folder.glob("*.png")}
    assert len(grids) >= 6
    assert grids == dict.fromkeys(grids, tuple((folder / "expected.art").read_text().split()))


@pytest.mark.parametrize("resampling", list(sprites.FILTERS))
def test_sixteen_cells_enlarged_seven_and_a_half_times_are_sixteen(resampling):
    sprite = drawn(np.random.default_rng(4).choice(["k", "."], (16, 16)))
    assert grid_of(sprites.enlarged(sprite, 7.5, resampling)) == grid_of(sprite)
    assert np.shape(list(map(list, grid_of(sprite)))) == (16, 16)


def test_the_shared_sprites_come_back(shared):
    scores = [
        sprites.agreement(recover_cells(picture), *truth)
        for _, picture, truth in sprites.versions_in(shared / "art")
    ]
    assert len(scores) == 30
    assert np.mean(np.array(scores) >= 0.99) >= 0.95


@pytest.mark.parametrize("colors", [None, 4])
def test_the_shared_pictures_become_unique_with_few_edits(shared, colors):
    paths = [
        path for path in (shared / "art").glob("*.png") if path.suffixes[:-1] in ([], [".truth"])
    ]
    made = [nonoscan.make(path, colors=colors, timeout=None) for path in paths]
    assert len(made) == 14
    assert all(has_one_solution(each.puzzle) for each in made)
    assert np.median([len(each.edits) / len("".join(each.grid)) for each in made]) <= 0.02


def test_a_black_ring_on_a_transparent_ground_is_a_ring():
    assert grid_of(drawn([" kkk ", "k   k", "k   k", " kkk "])) == (
        ".###.",
        "#...#",
        "#...#",
        ".###.",
    )


@pytest.mark.parametrize(
    "inks", [".nk", " nk", ".yk", "ky" + "k", " .k", "nyr"], ids=lambda inks: repr(inks)
)
def test_the_subject_is_filled_and_keeps_its_inner_detail(inks):
    picture = np.pad(face(*inks), ((3, 3), (3, 3), (0, 0)))
    picture[np.pad(np.zeros((7, 7), bool), 3, constant_values=True)] = INKS[inks[0]]
    assert grid_of(picture) == CARVED


def test_an_outline_keeps_what_is_drawn_inside_it():
    rows = ["kkkkkkkk.", "k......k.", "k.rr...k.", "k..r...k.", "k......k.", "kkkkkkkk.", "." * 9]
    assert grid_of(drawn(rows))[2:4] == ("#.##...#", "#..#...#")


def test_a_sprite_that_touches_a_corner_keeps_its_colour():
    tracing = trace(drawn(["rrr...", "rr....", "r..n..", "......"]), Recipe(colors=3))
    assert tracing.grid == ("aaa.", "aa..", "a..b")
    assert (tracing.colors, tracing.background) == ({"a": "#d21e1e", "b": "#141e6e"}, "#ffffff")


def test_margins_thresholds_and_inversion():
    picture = drawn(["......", ".kyk..", ".kk...", "......"])
    assert grid_of(picture, threshold=128) == ("#.#", "##.")
    assert grid_of(picture, threshold=240) == ("###", "##.")
    assert grid_of(picture, threshold=128, trim=False) == ("......", ".#.#..", ".##...", "......")
    assert grid_of(picture, threshold=128, invert=True) == ("######", "#.#.##", "#..###", "######")


def test_colours_too_close_to_print_are_merged():
    assert trace(drawn(["rrRn..", "rRRn..", "......"]), Recipe(colors=8)).grid == ("aaab", "aaab")


@pytest.mark.parametrize("count", [2, 5, 25])
def test_kept_colours_are_few_enough_and_far_apart(count):
    picture = np.random.default_rng(1).integers(0, 256, (20, 24, 4), np.uint8) | np.uint8(
        [0, 0, 0, 255]
    )
    tracing = trace(picture, Recipe(colors=count))
    colors = [tracing.background, *tracing.colors.values()]
    lab = rgb2lab(np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8))
    first, second = np.triu_indices(len(colors), 1)
    assert 2 <= len(tracing.colors) <= count
    assert deltaE_ciede2000(lab[first], lab[second]).min() > 8


def test_a_white_sprite_gets_a_ground_to_show_on():
    tracing = trace(face(" ", ".", "k"), Recipe(colors=2))
    assert tracing.colors == {"a": "#ffffff", "b": "#000000"}
    assert tracing.background != "#ffffff"


def test_size_enlarges_a_sprite_cell_for_cell():
    assert grid_of(drawn(["k..", "kk.", "..."]), size=(4, 4)) == ("##..", "##..", "####", "####")


def test_a_path_bytes_and_an_array_give_the_same_puzzle(samples):
    path = samples / "sprite.png"
    with Image.open(path) as image:
        sources = path, str(path), path.read_bytes(), np.array(image)
    (made,) = {nonoscan.make(source, colors=4) for source in sources}
    assert (made.puzzle.width, made.puzzle.height, len(made.puzzle.colors)) == (18, 16, 4)
