"""Shaded pictures and photos in black and white."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image

import nonoscan
from nonoscan.maker.legibility import flaw_of
from nonoscan.vision.pixelart.recipe import STYLES

EYES, CHEEK, MOUTH = [(7, 6), (7, 13)], (11, 10), (14, 10)


def face(skin=(250, 200, 40), features=(90, 50, 20)):
    """Lit from the top left, on a clear ground. A cell of 20x20 has 15 pixels."""
    light = 1.05 - 0.2 * np.hypot(*np.mgrid[:300, :300] / 420)
    picture = np.zeros((300, 300, 4), np.uint8)
    picture[..., :3] = np.clip(light[..., None] * skin, 0, 255)
    picture[..., 3] = cv2.circle(np.zeros((300, 300), np.uint8), (150, 150), 149, 255, -1)
    for row, column in EYES:
        cv2.circle(picture, (15 * column + 7, 15 * row + 7), 20, (*features, 255), -1)
    return cv2.ellipse(picture, (150, 170), (75, 48), 0, 20, 160, (*features, 255), 16)


def cells_of(picture, **options):
    grid = nonoscan.make(picture, unique="off", **options).grid
    return np.array([[cell != "." for cell in row] for row in grid])


@pytest.mark.parametrize("style", [None, *STYLES])
@pytest.mark.parametrize("skin", [(250, 200, 40), (90, 150, 230)])
def test_a_face_does_not_become_a_disc(skin, style):
    cells = cells_of(face(skin), size=20, style=style)
    assert all(cells[place] != cells[CHEEK] for place in (*EYES, MOUTH))
    assert cells[[0, 10, 10, -1], [10, 0, -1, 10]].all() and not cells[0, 0]
    if style in ("outline", "solid"):
        assert cells[CHEEK] == (style == "solid")


def test_the_edge_between_colours_of_one_tone_is_kept():
    ball = np.full((400, 400, 3), 255, np.uint8)
    cv2.circle(ball, (200, 200), 180, (200, 30, 30), -1, cv2.LINE_AA)
    cv2.ellipse(ball, (200, 200), (180, 180), 30, 0, 180, (20, 110, 40), -1, cv2.LINE_AA)
    middle = cells_of(ball, size=20, style="solid")[4:16, 4:16]
    assert middle.mean() > 0.8 and not middle.all(axis=0).any()


def test_an_outline_steps_along_its_curves_so_that_it_needs_few_edits():
    cells = cells_of(face(), size=20, style="outline").astype(np.uint8)
    assert cv2.connectedComponents(cells)[0] == cv2.connectedComponents(cells, connectivity=4)[0]


def test_invert_swaps_every_cell_of_a_style():
    plain, inverted = (cells_of(face(), size=20, trim=False, invert=each) for each in (False, True))
    assert (plain != inverted).all()


def test_the_preview_has_a_panel_for_each_style(cli, tmp_path):
    Image.fromarray(face()).save(tmp_path / "face.png")
    done = cli("make", "face.png", "--size=20", "--style=solid", "--preview=p.png", "--format=json")
    assert json.loads(done.stdout)["style"] == "solid" and "style solid" in done.stderr
    with Image.open(tmp_path / "p.png") as preview:
        assert round(preview.width / 544) == len(STYLES) + 2


def test_a_shaded_picture_on_an_editor_s_chequerboard_is_cut_out():
    board = np.where((np.indices((360, 360)) // 12).sum(axis=0) % 2, 255, 204).astype(np.uint8)
    shown = Image.fromarray(board).convert("RGBA")
    shown.alpha_composite(Image.fromarray(face()), (30, 30))
    assert np.mean(cells_of(np.array(shown), size=20) == cells_of(face(), size=20)) > 0.95


def grounds():
    noise = cv2.GaussianBlur(np.random.default_rng(5).normal(0, 150, (420, 520)), (0, 0), 2)
    bricks = np.full((420, 520, 3), (60, 110, 70), np.uint8)
    bricks[np.arange(420) % 37 < 3] = bricks[:, np.arange(520) % 83 < 3] = (120, 160, 125)
    grain = noise[..., None] / 15
    return {"grass": noise[..., None] + (60, 110, 70), "bricks": bricks + grain}


@pytest.mark.parametrize("colors", [None, 3])
@pytest.mark.parametrize("ground", ["grass", "bricks"])
def test_a_photo_loses_its_ground(ground, colors):
    photo = Image.fromarray(np.clip(grounds()[ground], 0, 255).astype(np.uint8)).convert("RGBA")
    photo.alpha_composite(Image.fromarray(face()), (130, 70))
    made = nonoscan.make(np.array(photo), size=20, colors=colors, unique="off")
    cells = np.array([*map(list, made.grid)])
    assert cells.shape == (20, 20) and made.puzzle.background == "#ffffff"
    assert (cells[np.hypot(*np.mgrid[-9.5:10, -9.5:10]) > 11] == ".").all()
    assert all(cells[place] != cells[CHEEK] for place in (*EYES, MOUTH))


def test_a_photo_of_texture_alone_says_so():
    noise = cv2.GaussianBlur(np.random.default_rng(6).normal(128, 400, (300, 400)), (0, 0), 4)
    notes = nonoscan.make(np.clip(noise, 0, 255).astype(np.uint8), size=15, unique="givens").notes
    assert "no subject stands out" in notes[0] and "--crop" in notes[0]


def test_a_solid_or_speckled_result_says_what_to_try():
    disc = cv2.circle(np.full((300, 300), 255, np.uint8), (150, 150), 140, 0, -1)
    (solid,) = nonoscan.make(disc, size=20).notes
    assert "nearly solid; try --style outline" in solid
    dots = np.random.default_rng(7).choice(np.uint8([0, 255]), (16, 16))
    assert "mostly specks; try --crop" in nonoscan.make(dots, unique="givens").notes[0]
    assert nonoscan.make(face(), size=20, style="solid").notes == ()


def test_thin_lines_are_no_specks():
    cross = np.eye(12, dtype=bool) | np.eye(12, dtype=bool)[::-1]
    assert flaw_of(tuple(map("".join, np.where(cross, "#", ".")))) is None


def test_a_style_that_would_be_a_blob_is_passed_over():
    screen = np.full((400, 400, 3), 255, np.uint8)
    cv2.rectangle(screen, (20, 20), (380, 330), (60, 60, 70), -1)
    cv2.rectangle(screen, (26, 26), (374, 324), (30, 110, 220), -1)
    cv2.ellipse(screen, (200, 330), (70, 40), 0, 0, 180, (60, 60, 70), -1, cv2.LINE_AA)
    assert cells_of(screen, size=20, style="solid").mean() > 0.85
    assert cells_of(screen, size=20).mean() < 0.5
