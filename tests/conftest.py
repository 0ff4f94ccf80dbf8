"""Fixtures for all the tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from scenes import fonts

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The random walk takes the longest by far, so it starts first and the others run beside it."""
    items.sort(key=lambda item: item.path.name != "test_walk.py")


def _missing(reason):
    """CI installs everything, so a skip there would hide a test that no longer runs."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session", autouse=True)
def _no_real_library(tmp_path_factory):
    """Commands and servers that a test starts keep away from the user's own library."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NONOSCAN_LIBRARY", str(tmp_path_factory.mktemp("library") / "library.sqlite"))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's images and puzzles, which lies beside the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "puzzles").is_dir():
        pytest.skip("the measuring material in ../shared is missing")
    return folder


@pytest.fixture(scope="session")
def samples():
    return ROOT / "samples"


@pytest.fixture(scope="session")
def program():
    """Finds a system program by name."""

    def find(name):
        # Debian puts games outside root's PATH.
        path = shutil.which(name) or shutil.which(name, path="/usr/games")
        return path or _missing(f"{name} is not installed")

    return find


@pytest.fixture(scope="session")
def held_out_fonts():
    """The benchmarks' scenes come out the same only with every one of these installed."""
    for package in fonts.packages("held-out"):
        if not fonts.installed(package):
            _missing(f"{package} is not installed")


@pytest.fixture
def cli(tmp_path):
    """Runs ``nonoscan`` in a process of its own, in ``tmp_path``, and returns how it ended."""

    def run(*arguments, stdin=b"", env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "nonoscan", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
            timeout=120,
            **options,
        )
        done.stdout = done.stdout.decode(errors="surrogateescape")
        done.stderr = done.stderr.decode(errors="surrogateescape")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
