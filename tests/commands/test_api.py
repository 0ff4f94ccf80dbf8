import subprocess
import sys
from pathlib import Path

import pytest

import nonoscan

FLAG = ("####", "###.", "#...")


def test_every_public_name_loads():
    assert all(getattr(nonoscan, name).__name__ == name for name in nonoscan.__all__)
    assert not hasattr(nonoscan, "nothing")


def test_importing_the_package_loads_nothing():
    script = "import nonoscan, sys; print([name for name in sys.modules if 'nonoscan.' in name])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize(
    "source", [str, Path, lambda name: bytearray(Path(name).read_bytes()), nonoscan.load]
)
def test_solve_takes_any_source(source):
    assert nonoscan.solve(source("flag.non")).solutions == (FLAG,)


def test_no_solution_is_a_verdict():
    assert nonoscan.solve("none.non").verdict == "none"


def test_save_warns_of_what_is_lost():
    puzzle = nonoscan.Puzzle.from_grid(FLAG, title="Flag")
    nonoscan.save(puzzle, "flag.xml")
    assert nonoscan.load("flag.xml") == puzzle
    with pytest.warns(nonoscan.NonoscanWarning, match="title") as caught:
        nonoscan.save(puzzle, "flag.nin")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nonoscan.load("missing.non"), "missing.non: no such file"),
        (lambda: nonoscan.load(42), "give a path, bytes or an array"),
        (lambda: nonoscan.solve("flag.non", timeout=-1), "time limit"),
        (lambda: nonoscan.save(nonoscan.load("flag.non"), "flag"), "names no format"),
        (lambda: nonoscan.save(nonoscan.load("two.non"), "a.non", solution=FLAG), "doesn't solve"),
        (lambda: nonoscan.save(nonoscan.solve("flag.non"), "a.non"), "give a Puzzle"),
    ],
)
def test_misuse_is_an_input_error(call, words):
    with pytest.raises(nonoscan.InputError, match=words):
        call()
