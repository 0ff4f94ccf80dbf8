import math

import numpy as np
import pytest

from nonoscan.puzzle import clue_text
from nonoscan.vision.reader.clues.grouping import numbers
from nonoscan.vision.reader.clues.ranking import pooled, rank
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.geometry.rectified import Rectified
from nonoscan.vision.reader.geometry.sampling import Sampler
from nonoscan.vision.reader.geometry.strips import Strip
from nonoscan.vision.reader.layout.cells import Extent, map_cells
from nonoscan.vision.reader.layout.field import Layout
from tests.vision.drawn import scene


def seen(start, end, values, chance=0.99999, joins=-math.inf):
    chances = np.zeros(251)
    chances[list(values)] = list(values.values())
    return Sighting(Strip(True, 0.5, 0.5, start, end), chance, chances, 0.5, np.eye(8)[0], joins)


def texts(options):
    return [clue_text(option.clue) for option in options]


def test_readings_are_ranked_by_their_chance():
    options = rank([seen(0, 0.3, {3: 1}), seen(1, 1.3, {1: 0.8, 7: 0.2})])
    assert texts(options) == ["3 1", "3 7"]
    assert options[1].cost == pytest.approx(math.log(4))


def test_overlapping_sightings_are_rivals():
    parts = [seen(0, 0.3, {1: 1}, 0.9), seen(0, 0.8, {12: 1}, 0.6), seen(0.5, 0.8, {2: 1}, 0.9)]
    readings = texts(rank(parts))
    assert readings[0] == "1 2"
    assert "12" in readings
    assert not {"1 12", "12 2", "1 12 2"} & set(readings)


def test_a_zero_and_a_blank_are_the_same_clue():
    assert texts(rank([seen(0, 0.3, {0: 1}, 0.5)])) == texts(rank([])) == ["0"]


def test_looks_are_averaged():
    looks = [rank([seen(0, 0.3, {1: share, 7: 1 - share})]) for share in (0.6, 0.1, 0.2)]
    options = pooled(looks)
    assert texts(options) == ["7", "1"]
    assert options[1].cost == pytest.approx(math.log(0.7 / 0.3))


def test_an_open_join_gives_both_readings():
    options = rank([seen(0, 0.2, {1: 1}, joins=1), seen(0.3, 0.5, {2: 1})])
    assert texts(options) == ["12", "1 2"]
    assert [len(option.boxes) for option in options] == [1, 2]
    assert options[1].cost == pytest.approx(1)


def test_digits_far_apart_are_never_joined():
    assert texts(rank([seen(0, 0.2, {1: 1}, joins=5), seen(1, 1.2, {2: 1})])) == ["1 2"]


@pytest.fixture(scope="module")
def layout():
    shot = scene()
    return Layout(map_cells(Rectified(Sampler(shot.image), shot.field)), Extent(0, 0, 12, 15))


def text(digits, joins, gap=0.1):
    step = 0.2 + gap
    return [seen(at * step, at * step + 0.2, {n: 1}, joins=joins) for at, n in enumerate(digits)]


def grouped(layout, lines, cells=15):
    return [texts(rank(line))[0] for line in numbers(layout, lines, cells)]


def test_a_pair_too_large_for_its_line_is_apart(layout):
    assert grouped(layout, [text([2, 4], 2)], cells=15) == ["2 4"]
    assert grouped(layout, [text([2, 4], 2)], cells=30) == ["24"]


def test_a_number_too_long_for_its_line_is_readily_parted(layout):
    lines = [numbers(layout, [text([1, 2, 1], 6)], cells)[0] for cells in (5, 125)]
    costs = [{clue_text(one.clue): one.cost for one in rank(line)} for line in lines]
    assert costs[0]["1 2 1"] < MARGIN < costs[1].get("1 2 1", math.inf)


def test_a_pair_that_ends_in_zero_is_joined(layout):
    assert grouped(layout, [text([1, 0], -2)]) == ["10"]


def test_an_open_pair_follows_those_that_are_set_alike(layout):
    apart, wider = [text([3, 4], -1)] * 6, [text([3, 4], -1, gap=0.4)] * 6
    assert grouped(layout, [text([1, 1], 1), *apart])[0] == "1 1"
    assert grouped(layout, [text([1, 1], 1), *wider])[0] == "11"
