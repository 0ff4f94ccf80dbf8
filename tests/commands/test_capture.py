"""``--screen`` and ``--clipboard``, on a display that the tests start themselves."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import nonoscan

WIDTH, HEIGHT = 1024, 768


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(attempt):
    """What another program draws or offers comes in its own time."""
    for _ in range(100):
        if result := attempt():
            return result
        time.sleep(0.1)
    pytest.fail("the other program never got ready")


@pytest.fixture
def display(program, monkeypatch):
    screen = ("-screen", "0", f"{WIDTH}x{HEIGHT}x24")
    command = (program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen)
    with running(*command, stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield


@pytest.fixture
def copied(display, program):
    @contextmanager
    def copied(data, kind):
        xclip = (program("xclip"), "-selection", "clipboard")
        Path("copied").write_bytes(data)
        with running(*xclip, "-quiet", "-target", kind, "copied"):
            offered = [*xclip, "-out", "-target", "TARGETS"]
            eventually(lambda: kind.encode() in subprocess.run(offered, capture_output=True).stdout)
            yield

    return copied


@pytest.mark.parametrize("command", ["extract", "solve", "hint"])
@pytest.mark.parametrize("flag", ["--screen", "--clipboard"])
def test_without_a_display(run, monkeypatch, command, flag):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    code, _, err = run(command, flag)
    assert code == 2 and "there is no display" in err


def test_a_region_is_cut_to_the_screen(display):
    assert nonoscan.Screen().capture().shape == (HEIGHT, WIDTH, 3)
    assert nonoscan.Screen((WIDTH - 30, -10, 100, 50)).capture().shape == (40, 30, 3)
    with pytest.raises(nonoscan.InputError, match="outside the screen"):
        nonoscan.Screen((WIDTH, 0, 10, 10)).capture()


def test_a_live_pattern_window(run, display, program, tmp_path):
    pattern = program("sgt-pattern")
    game = subprocess.check_output([pattern, "--generate", "1", "15x10#7"]).strip()
    wanted = nonoscan.solve(game).solutions
    quiet = os.environ | {"HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}
    with running(pattern, game, env=quiet):
        eventually(lambda: run("extract", "--screen").returncode == 0)
        for region in ((), (f"0,0,{WIDTH - 100},{HEIGHT - 100}",)):
            keys = json.loads(run("solve", "--screen", *region, "--format", "json").stdout)
            assert (keys["file"], keys["solutions"]) == ("screen", [list(wanted[0])])
        advice = json.loads(run("hint", "--screen", "--format", "json").stdout)
        assert advice["kind"] == "deduction" and advice["cells"]
        for cell in advice["cells"]:
            solved = wanted[0][cell["row"] - 1][cell["column"] - 1]
            assert cell["value"] == solved.replace(".", "x")


def test_a_copied_image(run, copied, samples):
    image = samples / "screenshot.png"
    with copied(image.read_bytes(), "image/png"):
        assert run("extract", "--clipboard") == (0, run("extract", image).stdout, "")


@pytest.mark.parametrize("kind", ["UTF8_STRING", "text/plain;charset=utf-8"])
def test_copied_text(run, copied, kind):
    with copied(Path("flag.non").read_bytes(), kind):
        assert run("solve", "--clipboard") == run("solve", "flag.non")


def test_a_copied_file(run, copied):
    file = Path("flag.non").rename("my flag.non").resolve()
    with copied(f"{file.as_uri()}\r\n".encode(), "text/uri-list"):
        assert run("solve", "--clipboard") == run("solve", file)


def test_an_empty_clipboard(run, display, program, monkeypatch):
    program("xclip")
    assert "copy one first" in run("solve", "--clipboard").stderr
    monkeypatch.setenv("PATH", "")
    assert "install xclip" in run("solve", "--clipboard").stderr
