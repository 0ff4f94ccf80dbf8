import json
import subprocess
import sys
from pathlib import Path

import pytest

import nonoscan

FLAG = "####\n###.\n#...\n"


def test_the_picture_goes_to_stdout_and_nothing_to_stderr(run):
    assert run("solve", "flag.non") == (0, FLAG, "")


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("boxes", "☒☒☒☒\n☒☒☒☐\n☒☐☐☐\n"),
        ("blocks", "████████\n██████  \n██      \n"),
        ("matrix", "1 1 1 1\n1 1 1 0\n1 0 0 0\n"),
        (
            "grid",
            "   │ 3 2 2 1│\n───┼────────┤\n 4 │████████│\n 3 │██████ ·│\n 1 │██ · · ·│\n"
            "───┴────────┘\n",
        ),
    ],
)
def test_styles(run, format, text):
    assert run("solve", "flag.non", "--format", format).stdout == text


def test_several_solutions_are_shown_with_the_cells_that_differ(run):
    code, out, err = run("solve", "two.non")
    assert code == 0
    assert sorted(grid.split() for grid in out.split("\n\n")) == [["#..", ".#."], [".#.", "#.."]]
    assert "several solutions" in err and "row 2, columns 1, 2" in err


@pytest.mark.parametrize(("count", "listed"), [(1, 1), (5, 5), (50, 6)])
def test_count(run, count, listed):
    Path("six.non").write_text("width 3\nheight 3\nrows\n1\n1\n1\ncolumns\n1\n1\n1\n")
    keys = json.loads(run("solve", "six.non", "--count", count, "--format", "json").stdout)
    assert keys["verdict"] == "multiple"
    assert len({tuple(grid) for grid in keys["solutions"]}) == listed


def test_no_solution_says_why_and_writes_no_file(run):
    code, out, err = run("solve", "none.non", "-o", "out.non")
    assert (code, out) == (1, "")
    assert err.startswith("no solution: ") and "3" in err and "2" in err
    assert not Path("out.non").exists()


def test_a_time_out_shows_what_is_settled(run, hard):
    code, out, err = run("solve", hard, "--timeout", "0.05")
    assert code == 5 and "--timeout" in err
    assert [len(row) for row in out.split()] == [90] * 80 and "?" in out


def test_json(run):
    keys = json.loads(run("solve", "flag.non", "--format", "json", "--grade").stdout)
    assert keys["file"] == "flag.non" and keys["verdict"] == "unique"
    assert keys["solutions"] == [FLAG.split()] and keys["seconds"] >= 0
    assert keys["difficulty"] == "easy"


def test_grade(run):
    assert run("solve", "flag.non", "--grade").stdout.startswith(FLAG + "\ndifficulty: easy")


@pytest.mark.parametrize("name", ["out.non", "out.XML"])
def test_a_puzzle_file_gets_the_solution_as_its_goal(run, name):
    assert run("solve", "flag.non", "-o", name) == (0, "", "")
    assert nonoscan.load(name).goal == tuple(FLAG.split())


def test_the_extension_picks_the_format_unless_it_is_named(run):
    run("solve", "flag.non", "-o", "out.txt")
    run("solve", "flag.non", "-o", "out.png", "--format", "ascii")
    run("solve", "flag.non", "-o", "sheet.png")
    assert Path("out.txt").read_text() == Path("out.png").read_text() == FLAG
    assert Path("sheet.png").read_bytes().startswith(b"\x89PNG")


def test_stdin(cli):
    assert cli("solve", "-", stdin=Path("flag.non").read_text()).stdout == FLAG


def test_colour_only_on_a_terminal_that_wants_it(run, terminal):
    assert run("solve", "colour.non").stdout == "ab.\n"
    assert "48;5;196ma" in terminal("solve", "colour.non")
    assert "48;2;0;0;255mb" in terminal("solve", "colour.non", env={"COLORTERM": "truecolor"})
    assert terminal("solve", "colour.non", env={"NO_COLOR": "1"}) == "ab.\r\n"


@pytest.mark.parametrize("format", ["boxes", "blocks", "grid"])
def test_a_terminal_that_is_not_utf8_gets_ascii(cli, format):
    done = cli("solve", "flag.non", "--format", format, env={"PYTHONIOENCODING": "latin-1"})
    assert done.stdout.isascii() and "####" in done.stdout and "\\" not in done.stdout


def test_long_work_shows_progress_on_a_terminal(terminal, hard):
    assert "solving" in terminal("solve", hard, until="solving")


def test_a_text_file_loads_no_heavy_library():
    script = (
        "import sys; from nonoscan.cli import main; main(['solve', 'flag.non']);"
        "print({'numpy', 'cv2', 'PIL', 'rich', 'pysat', 'multiprocessing'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == FLAG + "set()\n"
