import json
import os
import shutil
import time
from pathlib import Path

import pytest

import nonoscan
from nonoscan.cli.inputs import options_of
from nonoscan.cli.parser import parse
from nonoscan.cli.workers import in_parallel


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_input_is_tried_in_order_and_the_highest_code_wins(cli, hard, jobs):
    names = [hard, "flag.non", "missing.non", "none.non", "two.non"]
    done = cli("solve", *names[:2], "--jobs", jobs, *names[2:], "--format=json", "--timeout=0.3")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["file"] for line in lines] == names
    assert [line.get("verdict") for line in lines] == [
        "timeout",
        "unique",
        None,
        "none",
        "multiple",
    ]
    assert "no such file" in lines[2]["error"]
    assert done.returncode == 5
    assert "none.non: no solution" in done.stderr
    assert done.stderr.splitlines()[-1].startswith("5 files: 1 out of time, 1 unique, 1 failed")


def test_no_two_inputs_share_an_output(run):
    Path("b").mkdir()
    names = ["flag.non", "b/flag.non", "b/FLAG.xml", "flag-2.non", "flag.non"]
    for name in names[1:4]:
        shutil.copy("colour.non", name)
    code, _, err = run("solve", *names, "-o", "out/", "-j1")
    written = {path.name: path.read_text() for path in Path("out").iterdir()}
    assert code == 0 and len({name.casefold() for name in written}) == len(names)
    assert written["flag.txt"].startswith("####") and written["flag-2.txt"] == "ab.\n"
    assert f"b/flag.non: written to {Path('out/flag-3.txt')}" in err


def test_a_folder_that_holds_the_inputs_keeps_them(run):
    before = Path("flag.non").read_bytes()
    assert run("solve", "flag.non", "two.non", "-o", ".", "--format", "non", "-j1").returncode == 0
    assert Path("flag.non").read_bytes() == before
    assert nonoscan.load("flag-2.non").goal


def test_one_file_holds_several_results_only_as_json_or_a_pack(run):
    inputs = ["solve", "flag.non", "colour.non", "-j1"]
    code, _, err = run(*inputs, "-o", "all.xml")
    assert code == 2 and "name a folder" in err
    run(*inputs, "-o", "all.json")
    assert len(Path("all.json").read_text().splitlines()) == 2
    run(*inputs, "-o", "all.nonpack")
    assert nonoscan.load("all.nonpack", page=2).goal == ("ab.",)


def test_results_on_stdout_are_named(run):
    out = run("solve", "flag.non", "colour.non", "-j1").stdout
    assert out == "==> flag.non <==\n####\n###.\n#...\n\n==> colour.non <==\nab.\n"


def test_a_terminal_gets_a_progress_bar(terminal, hard):
    shown = terminal("solve", "flag.non", hard, "-o", "out/", until="50%")
    assert "2 files" in shown and "50%" in shown


def double_or_die(number):
    if number % 3 == 1:
        time.sleep(0.3)  # Pebble loses a task whose worker dies before the pool has heard of it.
        os._exit(1)
    return 2 * number


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_worker_that_dies_costs_only_its_own_input():
    answers = in_parallel(double_or_die, range(6), 2, if_killed=str, on_progress=lambda _: None)
    assert list(answers) == [0, "1", 4, 6, "4", 10]


def test_a_failed_answer_has_causes(run, monkeypatch):
    def refuse(*_, **__):
        error = nonoscan.NoPuzzleError("no puzzle")
        error.causes = (nonoscan.Cause("cut-off", "left"),)
        raise error

    monkeypatch.setattr("nonoscan.api.images.read_image", refuse)
    out = run("extract", "flag.non", "missing.png", "--format=json", "-j1").stdout
    causes = [json.loads(line)["causes"] for line in out.splitlines()]
    assert causes == [[{"cause": "cut-off", "side": "left"}], []]


def test_fixes_reach_the_options_in_order():
    _, args = parse(["solve", "a.png", "--fix", "row 13: 11", "--fix", "column 2: 3a 1b"])
    assert options_of(args).fixes == ("row 13: 11", "column 2: 3a 1b")


@pytest.mark.parametrize("more", ["b.png", "--all"])
def test_a_fix_is_for_one_puzzle(run, more):
    code, _, err = run("extract", "a.png", more, "--fix", "row 1: 2")
    assert code == 2 and "--fix corrects one puzzle" in err
