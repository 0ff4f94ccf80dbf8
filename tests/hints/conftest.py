import pytest

import nonoscan
from nonoscan.cli import main
from tests.hints.test_interfaces import BOAT, WRONG


@pytest.fixture
def boat(tmp_path):
    nonoscan.save(BOAT, tmp_path / "boat.non")
    (tmp_path / "wrong.txt").write_text("\n".join(WRONG))
    return tmp_path


@pytest.fixture
def run(boat, monkeypatch, capsys):
    monkeypatch.chdir(boat)
    return lambda *arguments: (main(["hint", *arguments]), *capsys.readouterr())
