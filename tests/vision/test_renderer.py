import numpy as np

from nonoscan.vision.reader.geometry.sampling import Sampler
from scenes import fonts
from scenes.dice import Dice
from scenes.drawn import boards
from training import dataset, lessons


def test_a_seed_gives_the_same_scene():
    for render in (boards.screen, boards.photo):
        first, again, other = (render(seed, "builtin") for seed in (3, 3, 4))
        assert np.array_equal(first.image, again.image)
        assert first.puzzle != other.puzzle


def test_held_out_fonts_are_not_trained_on():
    assert not set(fonts.packages("train")) & set(fonts.packages("held-out"))


def test_labels_sit_on_ink():
    on, off = [], []
    for seed in range(15):
        scene = lessons.lesson_scene(seed, "builtin")
        for lesson in lessons.strip_lessons(scene, Sampler(scene.image), Dice(seed)):
            strip = (
                lesson.picture
                if len(lesson.picture) < lessons.LENGTH
                else lesson.picture.swapaxes(0, 1)
            )
            contrast = strip[8:24, ::2].std(axis=0).mean(axis=1)
            on += list(contrast[lesson.labels[0] == 1])
            off += list(contrast[lesson.labels[0] == 0])
    assert np.median(on) > 3 * np.median(off)


def test_shards_are_read_back_as_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "SCENES_A_SHARD", 3)
    dataset.render_shard(tmp_path, 0, "builtin")
    pictures, labels, shapes = dataset.Examples(tmp_path, "builtin", "rows").batch(Dice(0), 5)
    assert (pictures.shape, labels.shape, shapes.shape) == ((5, 32, 128, 3), (5, 3, 64), (5, 4, 64))
