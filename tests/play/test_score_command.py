import io
import json

import pytest
from PIL import Image

import nonoscan
from nonoscan.play import NonogramAction, NonogramClues, NonogramSession
from nonoscan.render import replay

CLUES = "1,1,0|1,1"
LOG = "F-2-0-2000,C-2-0-3000,F-0-0-4000,F-1-1-10000"


def shades(gif, frame):
    gif.seek(frame)
    return {color: count for count, color in gif.convert("RGB").getcolors()}


def test_text(cli, tmp_path):
    (tmp_path / "p.clues").write_text(CLUES)
    (tmp_path / "game.log").write_text("# one game\n" + LOG.replace(",", "\r\n"), "utf-16")
    done = cli("score", "game.log", "--puzzle", "p.clues", "--start", "1970-01-01T01:00:01+01:00")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        "X..\n.X.\n\nsolved: yes\ntime: 9.000 s\nmoves: 4\nwrong moves: 1\n"
    )
    par = 6 * 800 * (1 - (1 / 4 + 1 / 4 + 1 / 2 + 1 / 3 + 1 / 3) / 6)
    assert float(done.stdout.split("score:")[1]) == pytest.approx((2 / 4 + par / 9000) / 2)


def test_the_puzzle_may_be_an_image(cli, samples):
    image = samples / "screenshot.png"
    grid = nonoscan.solve(image).solutions[0]
    filled = [(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell == "#"]
    log = ",".join(f"F-{x}-{y}-{1000 * move}" for move, (x, y) in enumerate(filled))
    result = json.loads(cli("score", "-", "--puzzle", image, "--format", "json", stdin=log).stdout)
    assert (result["solved"], result["wrong_moves"]) == (True, 0)


def test_json_and_the_default_start(cli):
    done = cli(
        "score", "-", "--puzzle", CLUES, "--format", "json", "--formula", "release", stdin=LOG
    )
    result = json.loads(done.stdout)
    assert 0 < result.pop("score") < 1
    assert result == {
        "file": "-",
        "grid": ["#..", ".#."],
        "solved": True,
        "seconds": 8,
        "moves": 4,
        "wrong_moves": 1,
        "mistakes": [{"move": 1, "row": 1, "column": 3, "action": "F-2-0-2000"}],
        "formula": "release",
    }
    assert "timed from the first action" in done.stderr


def test_the_gif_shows_each_move(cli, tmp_path):
    done = cli("score", "-", "--puzzle", CLUES, "--start", "1000", "-o", "replay.gif", stdin=LOG)
    assert done.returncode == 0 and "wrong moves: 1" in done.stderr
    with Image.open(tmp_path / "replay.gif") as gif:
        frames = [shades(gif, frame) for frame in range(gif.n_frames)]
    red, ink = (214, 40, 40), (31, 31, 31)
    assert [red in frame for frame in frames] == [False, True, False, False, False]
    assert frames[4][ink] > frames[3][ink] > frames[2][ink]


def test_a_long_game_skips_frames(monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 5)
    actions = [NonogramAction("CF"[move % 2], 0, 0, move) for move in range(100)]
    session = NonogramSession(None, actions[0].time, NonogramClues([[1]], [[1]]), actions)
    with Image.open(io.BytesIO(replay.draw_replay(session, ()))) as gif:
        assert gif.n_frames == 6


def test_a_puzzle_with_no_solution_is_still_replayed(cli):
    done = cli("score", "-", "--puzzle", "2|1", stdin="")
    assert done.returncode == 1 and "wrong moves: unknown\nscore: 0.0\n" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bad.log", "--puzzle", CLUES], "bad.log: action 2, at line 1, character 9"),
        (["game.log", "--puzzle", "1|1"], "off the 1x1 grid"),
        (["game.log", "--puzzle", CLUES, "--start", "2020-01-01T00:00"], "no zone"),
        (["game.log", "--puzzle", CLUES, "--start", "noon"], "not a time"),
        (["game.log", "--puzzle", CLUES, "--start", "99999"], "before the start"),
        (["blue.log", "--puzzle", "red.txt"], "a colour that the puzzle lacks"),
        (["game.log", "--puzzle", "red.txt", "-o", "red.txt"], "is an input"),
    ],
)
def test_refusals(arguments, message, cli, tmp_path):
    (tmp_path / "game.log").write_text(LOG)
    (tmp_path / "blue.log").write_text("F-0-0-1-b")
    (tmp_path / "bad.log").write_text("F-0-0-1,F-0-0")
    (tmp_path / "red.txt").write_text("width 1\nheight 1\ncolor r #f00\ngoal r\n")
    done = cli("score", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("log", "grid", "wrong"),
    [
        ("F-0-0-1-a,F-1-0-2-b,F-1-0-3-a,F-2-0-4-b,F-1-1-5-b", ["aab", ".b."], [2]),
        ("F-0-0-1-a,F-1-0-3-a,F-2-0-4-a,F-1-1-5-b", ["aaa", ".b."], [3]),
        ("F-0-0-1,F-0-1-2,C-0-1-3,F-1-0-3,F-2-0-4,F-1-1-5", ["aab", ".b."], [2]),
    ],
    ids=["a wrong colour, mended", "a wrong colour, left", "no colours in the log"],
)
def test_a_colour_game(log, grid, wrong, cli, tmp_path):
    colors = {"a": "#cc0000", "b": "#0000cc"}
    nonoscan.save(nonoscan.Puzzle.from_grid(["aab", ".b."], colors=colors), tmp_path / "two.json")
    (tmp_path / "game.log").write_text(log)
    result = json.loads(cli("score", "game.log", "--puzzle", "two.json", "--format", "json").stdout)
    assert result["grid"] == grid
    assert [mistake["move"] for mistake in result["mistakes"]] == wrong
    assert result["solved"] == (result["score"] > 0) == (grid[0] == "aab")
    cli("score", "game.log", "--puzzle", "two.json", "-o", "replay.gif")
    with Image.open(tmp_path / "replay.gif") as gif:
        gif.seek(gif.n_frames - 1)
        assert {(204, 0, 0), (0, 0, 204)} < {color for _, color in gif.convert("RGB").getcolors()}
