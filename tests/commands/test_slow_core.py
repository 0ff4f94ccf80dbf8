"""What a user hears when the solver's core could not be compiled."""

import pytest

from nonoscan.cli.slowness import SLOW_CORE


@pytest.mark.parametrize("core", ["C", "Python"])
@pytest.mark.parametrize("command", ["solve", "hint"])
def test_only_a_slow_puzzle_names_the_missing_core(run, hard, monkeypatch, core, command):
    monkeypatch.setattr("nonoscan.solver.CORE", core)
    assert SLOW_CORE not in run(command, "flag.non").stderr
    ended = run(command, hard, "--timeout", "0.001")
    assert (ended.returncode, ended.stderr.count(SLOW_CORE)) == (5, core == "Python")


def test_a_batch_names_it_once(run, monkeypatch):
    monkeypatch.setattr("nonoscan.solver.CORE", "Python")
    monkeypatch.setattr("nonoscan.cli.verdicts._SLOW_SECONDS", 0)
    assert run("solve", "flag.non", "two.non", "--jobs", "1").stderr.count(SLOW_CORE) == 1
