"""Boards that Chromium lays out, each with one choice fixed and the others left to chance."""

import numpy as np
import pytest

import nonoscan
from benchmarks.accuracy import judge
from nonoscan.api.records import causes_json
from scenes import canvas
from scenes.browser import markup
from scenes.browser.boards import screen
from scenes.browser.look import random_look
from scenes.dice import Dice
from scenes.drawn.samples import PRINT, blank
from scenes.scene import Scene
from scenes.truth import as_printed, same_clues
from tests.vision.drawn import PUZZLE, read_or_none

KINDS = {
    "tight rows": {"rows": "tight", "space": 0.05, "tens": (220, 120, 0), "holder": "none"},
    "columns turned clockwise": {"columns": "clockwise", "holder": "none"},
    "columns turned anticlockwise": {"columns": "anticlockwise", "holder": "none"},
    "centred": {"align": "centre", "holder": "rules"},
    "on four sides": {"sides": ("left", "top", "right", "bottom")},
    "beside help text": {"help": True},
    "beyond arrows": {"band": "arrows", "gap": 20},
    "beyond a band": {"band": "stripe", "gap": 20},
    "flush with the window": {"margin": 0},
}
PLAIN = {
    "skin": "ruled", "pitch": 28, "size": 16, "scale": 1, "rows": "flow", "space": 0.5,
    "columns": "stack", "band": "none", "gap": 0, "squared": False, "help": False,
    "align": "near", "sides": ("left", "top"),
}  # fmt: skip


def draw(browser, seed, choices, **board):
    dice = Dice(seed)
    look = random_look(dice, PRINT, 15, "held-out", colors=False)
    look = type(look)(**vars(look) | PLAIN | choices)
    html = markup.page(dice, markup.Board(PUZZLE, blank(PUZZLE), {}, **board), look)
    return browser.draw(html, look.scale)


def test_the_truth_lies_on_the_ink(browser):
    page = draw(browser, 0, {"holder": "none", "empty": "0"})
    assert [len(rules) for rules in page.rules] == [16, 13]
    assert [one.value for one in page.numbers if one.side == "left"] == [
        run.length for clue in PUZZLE.rows for run in clue
    ]
    for number in page.numbers:
        boxes = (number.box.inset(-by) for by in (0.5, 1.5))
        inside, around = (255 - canvas.region(page.image, box) for box in boxes)
        assert inside.sum() > 0.95 * around.sum() > 0
        assert len(number.digits) == len(str(number.value))


def test_a_seed_gives_the_same_scene(browser):
    first, other, again = (screen(browser, seed) for seed in (3, 4, 3))
    assert np.array_equal(first.image, again.image)
    assert first.puzzle != other.puzzle


@pytest.mark.parametrize("kind", KINDS)
def test_kind(browser, kind):
    pages = [draw(browser, seed, KINDS[kind]) for seed in range(2)]
    assert [judge(read_or_none(page.image), PUZZLE) for page in pages] == ["exact"] * 2


def test_squared_paper_gets_no_further_line(browser):
    page = draw(browser, 0, {"squared": True, "holder": "boxes", "rows": "slots", "table": True})
    assert same_clues(nonoscan.extract(page.image).puzzle, PUZZLE)


@pytest.mark.parametrize("seed", range(2))
def test_triangles_among_the_clues_are_another_game(browser, seed):
    page = draw(browser, seed, {"holder": "boxes", "rows": "slots"}, triangles=0.3)
    with pytest.raises(nonoscan.NoPuzzleError) as refusal:
        nonoscan.extract(page.image)
    assert causes_json(refusal.value.causes) == [{"cause": "other-puzzle", "variant": "triangles"}]


def test_printed_question_marks_are_mostly_kept_and_never_silently_wrong(browser):
    outcomes = []
    for page in (draw(browser, seed, {}, unknown=0.08) for seed in range(1, 7)):
        printed = as_printed(Scene(page.image, PUZZLE, blank(PUZZLE), page, lambda at: at))
        assert printed.has_unknowns
        outcomes.append(judge(read_or_none(page.image), printed))
    assert set(outcomes) <= {"exact", "flagged"}
    assert outcomes.count("exact") >= 3


def test_advice_from_a_rival_with_another_palette_is_left_out(browser):
    reading = nonoscan.extract(screen(browser, 60117).image)
    advised = {run.color for strip in reading._evidence.strips for run in strip.suggested or ()}
    assert reading.puzzle.colors
    assert advised <= reading.puzzle.colors.keys()
