"""Sizes, crops, sprite sheets and SVG."""

import gzip

import cv2
import numpy as np
import pytest

import nonoscan
from nonoscan import InputError
from scenes.art import sprites

GRIDS = [
    ("#..##.", "######", ".#..#.", "##.###", "#...#."),
    ("###...", "#.#.##", "######", "..#..#", ".###.#"),
    ("######", "#....#", "#.##.#", "#..#.#", "######"),
    (".#..#.", "######", "#.##.#", ".####.", "#....#"),
]
CLEAR, SKY, INK, RULE = (0, 0, 0, 0), (170, 220, 250, 255), (20, 20, 60, 255), (255, 0, 255, 255)


def sheet(ground=CLEAR, pad=1, margin=0, gap=0, gutter=None):
    """Three tiles across and two down. The second and the last are empty."""
    wide, high = 6 + 2 * pad, 5 + 2 * pad
    shape = 2 * (high + margin) + gap, 3 * wide + 2 * (margin + gap), 4
    page = np.full(shape, gutter or ground, np.uint8)
    for place, grid in enumerate([GRIDS[0], None, *GRIDS[1:], None]):
        top, left = margin + place // 3 * (high + gap), margin + place % 3 * (wide + gap)
        page[top : top + high, left : left + wide] = ground
        filled = np.array([[cell == "#" for cell in row] for row in grid or ["." * 6] * 5])
        page[top + pad : top + pad + 5, left + pad : left + pad + 6][filled] = INK
    return page, (wide, high)


def grid_of(picture, **options):
    return nonoscan.make(picture, unique="off", **options).grid


def size_of(picture, **options):
    grid = nonoscan.make(picture, unique="givens", **options).grid
    return len(grid[0]), len(grid)


@pytest.mark.parametrize("colors", [None, 3])
@pytest.mark.parametrize(
    ("options", "size"),
    [({"size": 20}, (20, 8)), ({"fit": (40, 10)}, (25, 10)), ({"fit": (10, 30)}, (10, 4))],
)
def test_a_size_or_a_box_keeps_the_proportions_of_the_trimmed_picture(options, size, colors):
    page = np.full((900, 700, 3), 255, np.uint8)
    cv2.ellipse(page, (300, 200), (250, 100), 0, 0, 360, (200, 40, 40), -1)
    cv2.circle(page, (200, 200), 50, (0, 0, 0), -1)
    assert size_of(page, colors=colors, **options) == size
    assert not any("stretched" in note for note in nonoscan.make(page, **options).notes)


def test_sprites_and_text_keep_their_proportions_too():
    page, _ = sheet(pad=4)
    assert size_of(page[:13, :14], size=12) == (12, 10)
    assert grid_of(["....", ".#..", ".##."], fit=(4, 9)) == ("##..", "##..", "####", "####")
    assert grid_of(GRIDS[0], size=6) == GRIDS[0]


def test_a_crop_counts_the_pixels_of_the_file():
    page, _ = sheet(SKY)
    assert grid_of(sprites.enlarged(page, 10), crop=(160, 0, 80, 70)) == GRIDS[1]
    assert grid_of(GRIDS[0], crop=(3, 0, 3, 2)) == ("##.", "###")


@pytest.mark.parametrize("factor", [1, 3, 7.5])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"ground": SKY},
        {"pad": 0},
        {"pad": 0, "gap": 1},
        {"ground": SKY, "pad": 0, "margin": 2, "gap": 3},
        {"ground": SKY, "margin": 1, "gap": 1, "gutter": RULE},
    ],
    ids=str,
)
def test_each_sprite_of_a_sheet_comes_back_in_order(layout, factor):
    page, size = sheet(**layout)
    made = nonoscan.make_tiles(sprites.enlarged(page, factor), size, unique="off")
    assert [each.grid for each in made] == GRIDS


def test_a_sheet_may_be_wider_than_any_puzzle_or_be_text():
    page, size = sheet()
    made = nonoscan.make_tiles(sprites.enlarged(np.tile(page, (1, 12, 1)), 2), size, unique="off")
    assert len(made) == 48 and {each.grid for each in made} == {*GRIDS}
    text = [left + right for left, right in zip(*GRIDS[:2], strict=True)]
    assert [each.grid for each in nonoscan.make_tiles(text, (6, 5), unique="off")] == GRIDS[:2]


def test_a_sprite_that_gives_no_puzzle_is_named_and_the_rest_are_made():
    page, size = sheet()
    page[2:5, 10:14] = INK
    with pytest.warns(nonoscan.NonoscanWarning, match="sprite 2 was left out: every cell"):
        assert len(nonoscan.make_tiles(page, size)) == 4


def svg(body, head='viewBox="0 0 6 5"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {head}>{body}</svg>'.encode()


SQUARES = "".join(
    f'<rect x="{x}" y="{y}" width="1" height="1"/>'
    for y, row in enumerate(GRIDS[0])
    for x, cell in enumerate(row)
    if cell == "#"
)


@pytest.mark.parametrize(
    "data",
    [
        svg(SQUARES),
        gzip.compress(svg(SQUARES), mtime=0),
        svg(SQUARES, 'width="1e6" height="1e6" viewBox="-2 -2 11 11"'),
        svg(SQUARES, 'width="60mm" height="50mm" viewBox="0 0 6 5"'),
        f'<svg viewBox="0 0 6 5">{SQUARES}</svg>'.encode(),
        b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a > b --><!DOCTYPE svg [<!ENTITY ink "navy">]>'
        + svg(f'<g fill="&ink;">{SQUARES}</g>'),
    ],
    ids=["plain", "svgz", "huge", "millimetres", "no namespace", "prologue"],
)
def test_pixel_art_in_svg_comes_back_cell_for_cell(data):
    assert grid_of(data) == GRIDS[0]


def test_a_drawing_in_svg_is_cropped_as_a_browser_shows_it():
    body = '<circle cx="10" cy="10" r="8"/><ellipse cx="30" cy="10" rx="4" ry="8"/>'
    drawing = svg(body, 'width="400" height="200" viewBox="0 0 40 20"')
    assert size_of(drawing, size=16, crop=(200, 0, 200, 200)) == (8, 16)


@pytest.mark.parametrize(
    ("picture", "options", "words"),
    [
        (svg(SQUARES)[:-9], {}, "SVG file is damaged"),
        (svg("<g>" * 5000 + "</g>" * 5000), {}, "SVG file is damaged"),
        (svg('<image href="other.png" width="6" height="5"/>'), {}, "links to .*embed"),
        (svg(SQUARES), {"page": 2}, "no page 2"),
        (GRIDS[0], {"crop": (2, 0, 5, 5)}, "outside the picture, which is 6x5"),
        (GRIDS[0], {"crop": (0, 0, 0, 5)}, "four whole numbers"),
        (GRIDS[0], {"size": 0}, "from 1 to 250"),
        (GRIDS[0], {"size": 9, "fit": (9, 9)}, "give one"),
        (GRIDS[0], {"style": "cubist"}, "tones, outline, solid"),
        (GRIDS[0], {"style": "solid", "colors": 3}, "--style and --colors"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(picture, options, words):
    with pytest.raises(InputError, match=words):
        nonoscan.make(picture, **options)


@pytest.mark.parametrize("size", [(64, 64), (5, 4)])
def test_tiles_that_do_not_fit_are_refused_with_the_sheet_s_size(size):
    with pytest.raises(InputError, match="this sheet of 24x14 art pixels"):
        nonoscan.make_tiles(sprites.enlarged(sheet()[0], 8), size)


def test_too_many_sprites_are_refused_at_once():
    noise = np.random.default_rng(8).integers(0, 256, (400, 400), np.uint8)
    with pytest.raises(InputError, match="over 1000 sprites"):
        nonoscan.make_tiles(noise, (4, 4))
