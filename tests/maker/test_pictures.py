"""Logos, drawings and photos, which have no cells of their own."""

import cv2
import numpy as np
import pytest

import nonoscan
from nonoscan import InputError
from nonoscan.vision.pixelart.cells import recover_cells
from nonoscan.vision.pixelart.recipe import Recipe
from nonoscan.vision.pixelart.tracing import trace

ROOF = np.array([(600, 900), (600, 500), (960, 200), (1320, 500), (1320, 900)])


def opaque(rgb):
    return cv2.cvtColor(np.clip(rgb, 0, 255).astype(np.uint8), cv2.COLOR_RGB2RGBA)


def house(ink, paper, pen):
    page = np.full((1080, 1920, 3), paper, np.uint8)
    return cv2.polylines(page, [ROOF], True, ink, pen, cv2.LINE_AA)


def cells_of(rgb, **options):
    grid = trace(opaque(rgb), Recipe(**options)).grid
    return np.array([[cell != "." for cell in row] for row in grid], np.uint8)


def assert_is_one_thin_loop(cells):
    pieces, _ = cv2.connectedComponents(cells)
    spaces, _ = cv2.connectedComponents(np.pad(1 - cells, 1, constant_values=1), connectivity=4)
    assert (pieces - 1, spaces - 1) == (1, 2)
    assert cells.sum() < 2.2 * sum(cells.shape)


@pytest.mark.parametrize("colors", [None, 3])
@pytest.mark.parametrize(("ink", "paper"), [((0, 0, 0), 255), ((255, 240, 200), (10, 30, 60))])
def test_a_hairline_survives_on_any_ground(ink, paper, colors):
    assert_is_one_thin_loop(cells_of(house(ink, paper, 1), colors=colors))


@pytest.mark.parametrize("threshold", ["otsu", "sauvola"])
def test_pencil_on_unevenly_lit_paper(threshold):
    light = 1 - 0.5 * np.linspace(0, 1, 1920, dtype=np.float32)[:, None] ** 2
    grain = np.random.default_rng(1).integers(-5, 6, (1080, 1920, 1), np.int8)
    photo = house((110, 110, 110), (240, 235, 220), 5) * light + grain
    assert_is_one_thin_loop(cells_of(photo, threshold=threshold))


def test_the_rules_of_a_notebook_are_no_part_of_a_drawing():
    page = house((50, 50, 60), (235, 230, 215), 10)
    rules = (np.arange(1080) % 47 < 4)[:, None] & (page[..., 0] > 200)
    page[rules] = (150, 170, 210)
    grain = np.random.default_rng(1).integers(-5, 6, (1080, 1920, 1), np.int8)
    assert_is_one_thin_loop(cells_of(page * np.linspace(1, 0.7, 1920)[:, None] + grain))


def test_a_thin_gap_in_a_solid_shape_survives():
    logo = cv2.circle(np.full((500, 500, 3), 255, np.uint8), (250, 250), 230, (0, 0, 0), -1)
    cv2.line(logo, (100, 0), (380, 499), (255, 255, 255), 3)
    assert cv2.connectedComponents(cells_of(logo), connectivity=4)[0] - 1 == 2


def test_a_disc_stays_round():
    disc = cv2.circle(np.full((700, 700, 3), 255, np.uint8), (350, 350), 300, (0, 0, 0), -1)
    y, x = np.mgrid[-14.5:15, -14.5:15]
    assert np.sum(cells_of(disc) != (np.hypot(x, y) < 15)) <= 8


def test_the_size_keeps_the_aspect_unless_it_is_given():
    oval = np.full((400, 900, 3), 255, np.uint8)
    cv2.ellipse(oval, (450, 200), (400, 160), 0, 0, 360, (0, 0, 0), -1)
    assert cells_of(oval).shape == (19, 47)
    stretched = trace(opaque(oval), Recipe(size=(20, 25)))
    assert (len(stretched.grid[0]), len(stretched.grid)) == (20, 25)
    assert "--size 35x14 keeps its shape" in stretched.notes[0]


@pytest.mark.parametrize(
    ("subject", "ground"), [(40, 190), (220, 60), ((230, 50, 50), (40, 140, 40))]
)
def test_the_subject_of_a_photo_is_the_filled_part(subject, ground):
    scene = np.full((360, 480, 3), ground, np.uint8)
    cv2.circle(scene, (240, 180), 110, np.broadcast_to(subject, 3).tolist(), -1)
    texture = cv2.GaussianBlur(np.random.default_rng(2).normal(0, 220, (360, 480)), (0, 0), 3)
    cells = cells_of(scene + texture[..., None], size=(32, 24), trim=False)
    y, x = np.mgrid[-11.5:12, -15.5:16]
    assert cells[np.hypot(x, y) < 6.5].mean() > 0.7
    assert cells[np.hypot(x, y) > 9].mean() < 0.05


def test_a_drawing_on_a_designer_s_grid_is_not_pixel_art():
    icon = np.full((480, 480, 3), 255, np.uint8)
    for x in (40, 120, 200, 280, 360):
        cv2.line(icon, (x, 40), (x, 440), (0, 0, 0), 9)
        cv2.line(icon, (40, x), (360, x), (0, 0, 0), 9)
    cv2.ellipse(icon, (360, 240), (100, 160), 0, -90, 90, (0, 0, 0), 9, cv2.LINE_AA)
    assert recover_cells(opaque(icon)) is None


@pytest.mark.parametrize("colors", [None, 4])
@pytest.mark.parametrize("shape", [(1, 1), (20, 30), (300, 400), (1, 900)])
@pytest.mark.parametrize("color", [(255, 255, 255, 255), (0, 0, 0, 255), (9, 9, 9, 0)])
def test_a_plain_picture_is_an_error_that_says_what_to_try(color, shape, colors):
    with pytest.raises(InputError, match=r"every cell came out blank; try"):
        nonoscan.make(np.full((*shape, 4), color, np.uint8), colors=colors)


@pytest.mark.parametrize("colors", [None, 3])
@pytest.mark.parametrize("shape", [(1, 7), (2, 2), (1, 700), (700, 3), (9, 300), (60, 70)])
def test_noise_of_any_shape_gives_a_grid(shape, colors):
    noise = np.random.default_rng(3).integers(0, 256, (*shape, 3))
    assert cells_of(noise, colors=colors).any()
