import math

import numpy as np
import pytest

from nonoscan.puzzle import clue_text
from nonoscan.vision.reader.clues.ranking import pooled, rank
from nonoscan.vision.reader.clues.sighting import Sighting
from nonoscan.vision.reader.evidence import MARGIN
from nonoscan.vision.reader.geometry.strips import Strip


def seen(start, end, values, chance=0.99999):
    chances = np.zeros(130)
    chances[list(values)] = list(values.values())
    return Sighting(Strip(True, 0.5, 0.5, start, end), chance, chances, 0.5, np.eye(8)[0])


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


def test_a_number_too_long_for_its_line_is_readily_parted():
    costs = [rank([seen(0, 0.9, {121: 1})], cells=cells)[1] for cells in (5, 125)]
    assert texts(costs) == ["1 2 1"] * 2
    assert costs[0].cost < MARGIN < costs[1].cost
    assert len(costs[0].boxes) == 3
