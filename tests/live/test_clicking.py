"""``solve --click`` on a toy game: what it clicks, each refusal, and each way of stopping."""

from dataclasses import replace

import pytest

import nonoscan
from nonoscan import Cell, InputError, Puzzle, Run, Screen
from tests.live.toy import CELL, HOUSE, filled

CLICK = ("solve", "--screen", "--click")
FLAG = Puzzle.from_grid(
    ["aaaaaaa", "aabbaaa", "bbbbbbb", "aabbaa.", "aabba..", "..bb..."],
    colors={"a": "#d02020", "b": "#2040c0"},
)


def test_only_the_cells_that_need_it_are_clicked(toy, run):
    done = filled(HOUSE)[::3]
    toy.marks = dict.fromkeys(done, "#") | {(0, 0): "x", (5, 7): "x"}
    ended = run(*CLICK)
    assert sorted(toy.clicks + done) == filled(HOUSE)
    assert (ended.code, ended.out.split()) == (0, list(HOUSE.goal))
    announcement, report = ended.err.splitlines()
    assert announcement.startswith(f"clicking {len(toy.clicks)} cells of the 8x7 puzzle")
    assert report.startswith("the board is the solution")
    assert toy.at == (5, 5)


def test_a_finished_board_gets_no_click(toy):
    toy.marks = dict.fromkeys(filled(HOUSE), "#")
    assert nonoscan.click(Screen()).confirmed and not toy.clicks


def test_crosses_come_first_and_only_when_asked_for(toy):
    assert nonoscan.click(Screen(), crosses=True).confirmed
    assert toy.board == tuple(row.replace(".", "x") for row in HOUSE.goal)
    assert toy.clicks[-len(filled(HOUSE)) :] == filled(HOUSE)


def test_a_dry_run_lists_the_clicks_and_makes_none(toy, run):
    lines = run(*CLICK, "--dry-run").out.splitlines()
    clicks = run(*CLICK, "--dry-run", "--format", "json").keys["clicks"]
    assert (toy.clicks, toy.at, len(lines)) == ([], (5, 5), len(clicks))
    assert lines[0] == "row 1, column 4: click at {x},{y}".format(**clicks[0])
    for click, cell in zip(clicks, filled(HOUSE), strict=True):
        left, top, *_ = toy.box(*cell)
        assert (click["x"] - left, click["y"] - top) == pytest.approx((CELL / 2,) * 2, abs=3)


def test_the_pace_is_the_time_between_clicks(toy, run, clock):
    assert run(*CLICK, "--pace", 2).code == 0
    assert clock.now == pytest.approx(2 * (len(toy.clicks) - 1), abs=1)


def test_of_several_solutions_the_players_is_finished(toy):
    toy.puzzle = Puzzle.from_grid(["#..#####", ".#.##.##", "...#####", *HOUSE.goal[3:]])
    for solution in (solutions := nonoscan.solve(toy.puzzle).solutions):
        cells = filled(replace(toy.puzzle, goal=solution))
        own = [(r, c) for r, c in cells if any(other[r][c] == "." for other in solutions)]
        toy.marks = dict.fromkeys(own[:1], "#")
        assert nonoscan.click(Screen()).confirmed and toy.board == solution
    assert len(solutions) == 2


def test_a_doubtful_reading_is_refused_until_it_is_fixed(toy, run):
    toy.puzzle = Puzzle((*HOUSE.rows[:3], (Run(3),), *HOUSE.rows[4:]), HOUSE.columns)
    ended = run(*CLICK)
    assert (ended.code, toy.clicks) == (3, []) and "nothing was clicked" in ended.err
    assert run(*CLICK, "--fix", "row 4: 8").code == 0 and toy.board == HOUSE.goal


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_wrong_marks_are_named_and_nothing_is_clicked(toy, run, flags):
    toy.marks = dict.fromkeys(filled(HOUSE)[:14], "#") | {(0, 0): "#", (4, 3): "x"}
    toy.marks |= dict.fromkeys([(0, 1), (0, 2), (0, 5), (0, 7), (1, 0)], "x")
    ended = run(*CLICK, *flags)
    assert (ended.code, toy.clicks) == (6, [])
    assert "wrong marks in row 1, column 1; row 5, column 4;" in ended.err


def test_a_hidden_cell_is_refused(toy, run, monkeypatch):
    reading = nonoscan.extract(toy.pixels())
    hidden = (Cell(2, 1),)
    reading = replace(
        reading, unsure_marks=hidden, _evidence=replace(reading._evidence, hidden=hidden)
    )
    monkeypatch.setattr("nonoscan.api.clicking.open_image", lambda *_, **__: [reading])
    ended = run(*CLICK)
    assert (ended.code, toy.clicks) == (3, []) and "make out row 3, column 2" in ended.err


def test_a_colour_puzzle_is_entered_a_colour_at_a_time(toy, run):
    toy.puzzle, toy.ink = FLAG, "a"
    for flags in ((), ("--color", "green")):
        ended = run(*CLICK, *flags)
        assert (ended.code, toy.clicks) == (2, []) and "--color" in ended.err
    assert "select the next: blue" in run(*CLICK, "--color", "Red").err
    toy.ink = "b"
    assert "the board is the solution" in run(*CLICK, "--color", "#0000ff").err
    assert toy.board == FLAG.goal


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ({"lost": {1}}, ()),
        ({"ink": "x"}, ()),
        ({"puzzle": FLAG, "ink": "b"}, ("--color", "red")),
    ],
    ids=["no answer", "the crossing tool", "another colour"],
)
def test_it_stops_if_the_first_click_does_not_fill(toy, run, game, flags):
    vars(toy).update(game)
    ended = run(*CLICK, *flags)
    assert (ended.code, len(toy.clicks)) == (6, 1) and "did not become filled" in ended.err


def test_missed_cells_are_clicked_once_more(toy):
    count = len(filled(HOUSE))
    toy.lost = {4, 9, count + 2}
    clicked = nonoscan.click(Screen())
    assert (toy.board, clicked.confirmed, len(clicked.clicks)) == (HOUSE.goal, True, count + 3)


def test_what_is_missed_twice_is_reported(toy, run):
    count = len(filled(HOUSE))
    toy.lost = {4, count}
    ended = run(*CLICK, "--format", "json")
    assert (ended.code, len(toy.clicks), ended.keys["confirmed"]) == (6, count + 1, False)
    assert ended.keys["left"] == [{"row": 2, "column": 3}] and "row 2, column 3" in ended.err


def test_a_game_that_lags_is_waited_for_and_no_click_is_repeated(toy, clock):
    def thaw():
        toy.frozen &= clock.now < 6

    toy.after, toy.on_look = {3: {"frozen": True}}, thaw
    assert nonoscan.click(Screen()).confirmed and toy.clicks == filled(HOUSE)


def test_it_stops_when_the_game_freezes(toy, run):
    toy.after = {3: {"frozen": True}}
    ended = run(*CLICK, "--format", "json")
    assert (ended.code, toy.clicks) == (6, filled(HOUSE)[:14]) and "no more clicks" in ended.err
    assert len(ended.keys["left"]) == len(filled(HOUSE)) - 2


@pytest.mark.parametrize("after", [1, 7])
@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"at": (300, 20)}, "the mouse was moved"),
        ({"left": 170 + CELL}, "the field has moved"),
        ({"top": 150 + CELL // 3}, "the field has moved"),
        ({"cover": (255, 235, 335, 305)}, "something covers it"),
        ({"cover": (0, 0, 560, 440)}, "something covers it"),
        ({"veiled": True}, "something covers it"),
    ],
    ids=["mouse", "moved by a cell", "nudged", "a white note", "a window", "a dialog's veil"],
)
def test_it_stops_before_the_next_click(toy, run, event, words, after):
    toy.after = {after: event}
    ended = run(*CLICK, "--format", "json")
    assert (ended.code, len(toy.clicks)) == (6, after) and words in ended.keys["stopped"]
    assert len(ended.keys["left"]) == len(filled(HOUSE)) - after


def test_a_strong_highlight_that_follows_the_clicks_is_no_cover(toy):
    toy.after = {number: {"lit": cell} for number, cell in enumerate(filled(HOUSE), 1)}
    nonoscan.click(Screen())
    assert (toy.board, toy.clicks) == (HOUSE.goal, filled(HOUSE))


def test_a_game_may_put_the_field_away_when_it_is_won(toy, run):
    toy.after = {len(filled(HOUSE)): {"cover": (0, 0, 560, 440)}}
    ended = run(*CLICK, "--format", "json")
    assert (ended.code, ended.keys["confirmed"], toy.board) == (0, False, HOUSE.goal)
    assert "as on a win" in ended.err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--click", "game.png"), "give --screen or --adb"),
        (("--click", "--clipboard"), "give --screen or --adb"),
        (("--screen", "--dry-run"), "add --click"),
        (("--screen", "--click", "--all"), "leave out --all"),
        (("--screen", "--click", "--pace", "nan"), "not a number of seconds"),
        (("--screen", "--click", "--color", "red"), "has no colours"),
        (("--adb", "--click", "--crosses"), "a phone has none"),
    ],
)
def test_flags_that_do_not_fit_are_refused(toy, run, flags, words):
    ended = run("solve", *flags)
    assert (ended.code, toy.clicks) == (2, []) and words in ended.err


def test_the_function_checks_its_arguments(toy):
    for device, options in (
        ("game.png", {}),
        (Screen(), {"pace": -1}),
        (Screen(), {"timeout": -1}),
    ):
        with pytest.raises(InputError):
            nonoscan.click(device, **options)
    assert not toy.clicks
