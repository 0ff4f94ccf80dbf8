"""Each kind of bad input ends in one line and the right exit code."""

import json
import os
import signal
import struct
import subprocess
import sys
import time
import zlib
from pathlib import Path

import pytest

from nonoscan.limits import MAX_FILE_BYTES

resource = pytest.importorskip("resource", reason="these need POSIX limits, links and signals")
memory_cap = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
COMMAND = [sys.executable, "-m", "nonoscan"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def assert_refused(ended, words):
    assert (ended.returncode, ended.stdout) == (2, "")
    assert len(ended.stderr.splitlines()) == 1 and words in ended.stderr


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


@pytest.mark.parametrize("command", ["extract", "solve", "convert"])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing.png", "missing.png: no such file"),
        ("folder", "folder: this is a folder"),
        ("empty.png", "empty"),
        ("cut.png", "cut.png: the PNG file is damaged"),
        ("letter.png", "letter.png"),
        ("x" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_unreadable_input(run, command, name, words):
    Path("folder").mkdir()
    Path("empty.png").touch()
    Path("cut.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    Path("letter.png").write_text("Dear reader,\nthis is no puzzle.\n")
    assert_refused(run(command, name), words)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve", "nothing to read"),
        ("slove flag.non", "invalid choice"),
        ("solve flag.non --nope", "unrecognized"),
        ("solve flag.non --timeout nan", "seconds above 0"),
        ("solve flag.non --count 0", "from 1 up"),
        ("solve flag.non --size 999x5", "1 to 250"),
        ("solve flag.non --corners 1,2 3,4", "four points"),
        ("solve flag.non --clipboard", "just one"),
        ("solve --screen 1,2", "X,Y,WIDTH,HEIGHT"),
        ("solve - -", "only once"),
        ("solve flag.non -o out.docx", "'.docx' names no format"),
        ("solve flag.non -o nowhere/out.txt", "no folder"),
        ("solve flag.non -o two.non/", "can't make the folder"),
        ("extract a.png --all --size 5x5", "--all"),
        ("extract flag.non", "not an image"),
    ],
)
def test_bad_usage(run, arguments, words):
    assert_refused(run(*arguments.split()), words)


def bombs():
    header = b"IHDR" + struct.pack(">IIBBBBB", 60000, 60000, 8, 2, 0, 0, 0)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    yield b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header)), "limit"
    yield b"width 999999999\nheight 999999999\nrows\n1\ncolumns\n1\n", "250"
    yield f'<!DOCTYPE p [<!ENTITY e0 "ha">{entities}]><puzzle>&e10;</puzzle>'.encode(), "entit"


@pytest.mark.parametrize(("data", "words"), [*bombs()], ids=["png", "non", "xml"])
@memory_cap
def test_bombs_are_refused_under_a_memory_cap(cli, data, words):
    Path("bomb").write_bytes(data)
    assert_refused(cli("solve", "bomb", preexec_fn=limited(resource.RLIMIT_AS, 10**9)), words)


@memory_cap
def test_a_huge_file_and_an_endless_one_are_refused_under_a_memory_cap(cli):
    with Path("huge.png").open("wb") as file:
        file.truncate(10 * MAX_FILE_BYTES)
    for name in ("huge.png", "/dev/zero"):
        assert_refused(cli("solve", name, preexec_fn=limited(resource.RLIMIT_AS, 10**9)), "200 MB")


@memory_cap
def test_a_screenshot_is_solved_under_a_memory_cap(cli, samples):
    done = cli("solve", samples / "screenshot.png", preexec_fn=limited(resource.RLIMIT_AS, 10**9))
    assert (done.returncode, len(done.stdout.split())) == (0, 15)


def test_dev_stdout_adds_to_a_log():
    Path("log").write_text("old\n")
    with Path("log").open("a") as log:
        subprocess.run([*COMMAND, "solve", "flag.non", "-o", "/dev/stdout"], stdout=log)
    assert Path("log").read_text().startswith("old\n####")


def test_an_input_is_never_overwritten(run):
    before = Path("flag.non").read_bytes()
    Path("soft.non").symlink_to("flag.non")
    Path("hard.non").hardlink_to("flag.non")
    for name in ("flag.non", "./flag.non", "soft.non", "hard.non"):
        assert_refused(run("solve", "flag.non", "-o", name), "is an input")
    with Path("flag.non").open() as file:
        assert (
            subprocess.run([*COMMAND, "solve", "-", "-o", "flag.non"], stdin=file).returncode == 2
        )
    assert Path("flag.non").read_bytes() == before


def test_debug_pictures_never_overwrite_an_input(run):
    Path("01-input.png").write_bytes(b"\x89PNG")
    assert_refused(run("extract", "./01-input.png", "--debug", "."), "--debug")


def test_a_write_that_fails_halfway_leaves_the_old_file(cli):
    Path("out.svg").write_text("old")
    before = sorted(Path().iterdir())
    full_disk = limited(resource.RLIMIT_FSIZE, 100)
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = cli("convert", "flag.non", "-o", "out.svg", preexec_fn=full_disk, env=quiet)
    assert_refused(done, "can't write out.svg")
    assert Path("out.svg").read_text() == "old" and sorted(Path().iterdir()) == before


def test_a_failure_leaves_the_old_json_file(run):
    Path("out.json").write_text("old")
    assert run("solve", "missing.non", "-o", "out.json").returncode == 2
    assert Path("out.json").read_text() == "old"


def test_an_output_keeps_its_link_and_its_rights(run):
    Path("real.txt").touch(0o600)
    Path("link.txt").symlink_to("real.txt")
    run("solve", "flag.non", "-o", "link.txt")
    assert Path("real.txt").read_text().startswith("####")
    assert Path("real.txt").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [["solve", "flag.non"], ["--help"]])
def test_a_closed_pipe(arguments, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    settings = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        [*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE, env=settings
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_stdout():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "solve", "flag.non"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c(hard, jobs):
    with subprocess.Popen(
        [*COMMAND, "solve", "flag.non", hard, hard, "--jobs", jobs],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        # The workers hold the pipes too, so this returns only once they are gone.
        _, errors = process.communicate(timeout=20)
    assert (process.returncode, errors) == (130, b"")


@pytest.mark.parametrize("name", ["my puzzle.non", "お絵かき.non", "-dash.non", "caf\udce9.non"])
def test_any_name_works_in_an_ascii_locale(cli, name):
    if sys.platform == "darwin" and not name.isprintable():
        pytest.skip("macOS refuses a name that is not UTF-8")
    Path("flag.non").rename(name)
    done = cli("solve", "-j1", "-o", "out/", "--", name, "missing" + name, env=ASCII_LOCALE)
    assert done.returncode == 2 and done.stderr.isascii()
    assert Path("out", name).with_suffix(".txt").read_text().startswith("####")
    assert json.loads(cli("solve", "--format", "json", "--", name).stdout)["file"] == name


def test_a_title_survives_an_ascii_locale(cli):
    assert 'title "Fläg"' in cli("convert", "flag.non", "--title", "Fläg", env=ASCII_LOCALE).stdout


def test_a_name_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("solve", "\x1b[2Jgone.non").stderr


def test_a_bug_is_one_line_and_never_exit_code_1(monkeypatch, capfd):
    from nonoscan.cli import main

    monkeypatch.setattr("nonoscan.solver.solve", lambda *_, **__: 1 / 0)
    assert main(["solve", "flag.non"]) == 2
    assert "internal error (ZeroDivisionError" in capfd.readouterr().err
