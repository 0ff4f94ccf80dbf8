"""``hint --watch`` on a toy game."""

import json
from dataclasses import replace

import pytest

import nonoscan
from nonoscan import Cause, Cell, Puzzle, Screen
from nonoscan.api import watching
from nonoscan.api.images import read_marks_again
from tests.live.toy import HOUSE, filled

BOAT = Puzzle.from_grid(
    ["...#....", "...#....", "...##...", "...###..", "...#....", "########", ".######."]
)
BEGUN = dict.fromkeys(filled(HOUSE)[:10], "#")


@pytest.fixture
def watch(toy, run, clock):
    """Watches while each change comes in its turn, and then presses Ctrl-C."""

    def watch(*changes, flags=("--format", "json")):
        def on_look():
            due = int(clock.now // 5)
            if due > len(changes):
                raise KeyboardInterrupt
            for change in changes[:due]:
                vars(toy).update(change)

        toy.on_look = on_look
        ended = run("hint", "--screen", "--watch", *flags)
        assert ended.code == 130
        return [*map(json.loads, ended.out.splitlines())] if ended.keys else ended.out, ended.err

    return watch


def test_each_move_gets_a_hint_and_the_clues_are_read_once(watch, monkeypatch):
    reads, read = [], watching.open_image
    monkeypatch.setattr(watching, "open_image", lambda *given: reads.append(1) or read(*given))
    boards = [BEGUN, BEGUN | {(5, 0): "#"}, BEGUN, dict.fromkeys(filled(HOUSE), "#")]
    hints, _ = watch({}, *({"marks": marks} for marks in boards), {})
    kinds = ["deduction", "deduction", "mistake", "deduction", "solved"]
    assert ([hint["kind"] for hint in hints], reads) == (kinds, [1])
    assert hints[2]["cells"] == [{"row": 6, "column": 1, "value": "x"}]


def test_a_wrong_mark_that_is_hard_to_read_gets_a_warning_first(watch, toy, monkeypatch):
    def read(*given):
        reading = read_marks_again(*given)
        return replace(reading, unsure_marks=(Cell(5, 0),) * (toy.lit is None))

    monkeypatch.setattr("nonoscan.api.images.read_marks_again", read)
    toy.marks = BEGUN
    hints, _ = watch({"marks": BEGUN | {(5, 0): "#"}}, {"lit": (6, 7)})
    assert [hint["kind"] for hint in hints] == ["deduction", "deduction", "mistake"]
    assert "check row 6, column 1" in hints[1]["warnings"][0]


def test_a_moved_window_is_followed(watch):
    hints, said = watch({"left": 230, "top": 180}, {"marks": BEGUN})
    assert "has moved" in said and [hint["progress"] > 0 for hint in hints] == [False, True]
    assert hints[1]["geometry"]["corners"][0] == pytest.approx([230, 180], abs=3)


def test_a_new_puzzle_of_the_same_size_is_noticed(watch, toy):
    toy.marks = BEGUN
    hints, said = watch({"puzzle": BOAT, "marks": {}})
    assert "a new puzzle" in said and len(hints) == 2
    assert all(
        BOAT.goal[cell["row"] - 1][cell["column"] - 1] == cell["value"].replace("x", ".")
        for cell in hints[1]["cells"]
    )


def test_it_waits_while_no_puzzle_is_in_sight(watch, toy):
    toy.cover = (0, 0, 560, 440)
    hints, said = watch({"cover": None}, {"cover": toy.cover}, {"cover": None, "marks": BEGUN})
    assert said.count("waiting") == 2 and [hint["kind"] for hint in hints] == ["deduction"] * 2


def test_a_doubtful_reading_is_made_again_when_the_cover_goes(watch, toy, monkeypatch):
    reading = nonoscan.extract(toy.pixels())
    covered = replace(reading, status="doubtful", causes=(Cause("covered", "right"),))
    monkeypatch.setattr(watching, "open_image", lambda *_: [covered if toy.cover else reading])
    toy.cover = toy.box(4, 7, 2, 2)
    hints, said = watch({"cover": None})
    assert "out of sight" in hints[0]["error"] and "read again" in said
    assert [hint["kind"] for hint in hints[1:]] == ["deduction"]


def test_hints_in_words_are_set_apart(watch):
    text, _ = watch({"marks": BEGUN}, flags=("--level", "1"))
    assert [part.split()[0] for part in text.split("-" * 79)] == ["Look", "Look"]


def test_the_function_yields_hints(toy):
    hints = nonoscan.watch(Screen())
    assert next(hints).progress == 0
    toy.marks = BEGUN | {(5, 0): "#"}
    assert next(hints).cells == ((5, 0, "x"),)
    hints.close()


@pytest.mark.parametrize(
    "flags", [("game.png",), ("--clipboard",), ("--screen", "--steps"), ("--screen", "-o", "a.png")]
)
def test_flags_that_do_not_fit_are_refused(toy, run, flags):
    ended = run("hint", "--watch", *flags)
    assert ended.code == 2 and "--watch" in ended.err
