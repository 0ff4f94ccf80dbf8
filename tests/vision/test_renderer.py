from itertools import groupby

import numpy as np
import pytest

from nonoscan import Puzzle
from nonoscan.vision.reader.geometry.sampling import Sampler
from scenes import fonts
from scenes.dice import Dice
from scenes.drawn import boards
from tests.vision.drawn import scene
from training import digit_lessons, lessons


def test_a_seed_gives_the_same_scene():
    for render in (boards.screen, boards.photo):
        first, again, other = (render(seed, "builtin") for seed in (3, 3, 4))
        assert np.array_equal(first.image, again.image)
        assert first.puzzle != other.puzzle


def test_held_out_fonts_are_not_trained_on():
    assert not set(fonts.packages("train")) & set(fonts.packages("held-out"))


def test_a_missing_font_is_an_error(monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda _: ())
    with pytest.raises(fonts.MissingFontError, match="is not installed"):
        boards.screen(3, "held-out")


def test_a_row_is_labelled_digit_by_digit():
    shot = scene(Puzzle([[12, 3]] * 3, [[3]] * 12 + [[]] + [[3]] * 3))
    lesson = digit_lessons.strip_lessons(shot, Sampler(shot.image), Dice(1))[0]
    centres = lesson.labels[digit_lessons.CENTRE] == 1
    glyphs = lesson.labels[[digit_lessons.VALUE, digit_lessons.JOINS]][:, centres].T.tolist()
    assert [glyph for glyph, _ in groupby(glyphs)] == [[1, 1], [2, 0], [3, 0]]


def test_labels_sit_on_ink():
    on, off = [], []
    for seed in range(15):
        scene = lessons.lesson_scene(seed, "builtin")
        for lesson in digit_lessons.strip_lessons(scene, Sampler(scene.image), Dice(seed)):
            strip = (
                lesson.picture
                if len(lesson.picture) < digit_lessons.LENGTH
                else lesson.picture.swapaxes(0, 1)
            )
            contrast = strip[8:24, ::2].std(axis=0).mean(axis=1)
            on += list(contrast[lesson.labels[0] == 1])
            off += list(contrast[lesson.labels[0] == 0])
    assert np.median(on) > 3 * np.median(off)
