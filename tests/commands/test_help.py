import subprocess

import pytest

import nonoscan
from nonoscan.cli.parser import COMMANDS, parse
from nonoscan.solver import CORE


def test_version_names_the_core(run):
    assert run("--version").stdout == f"nonoscan {nonoscan.__version__} (solver core: {CORE})\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(run, command):
    assert command in run("--help").stdout
    code, out, _ = run(command, "--help")
    assert code == 0 and f"examples:\n  nonoscan {command}" in out


def test_bash_completes_commands_and_flags(run, program):
    def completed(*words):
        script = run("--completion", "bash").stdout + (
            f"\nCOMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}; _shtab_nonoscan;"
            'echo "${COMPREPLY[@]}"'
        )
        return subprocess.check_output([program("bash")], input=script, text=True).split()

    assert completed("nonoscan", "so") == ["solve"]
    assert completed("nonoscan", "solve", "--tim") == ["--timeout"]
    assert completed("nonoscan", "solve", "fl") == ["flag.non"]


@pytest.mark.parametrize(
    "corners", [["-1,2", "9,2", "9,8", "1,8"], ["-1,2,9,2,9,8,1,8"], ["-1,2 9,2 9,8 1,8"]]
)
def test_corners_may_be_one_word_or_several(corners):
    _, args = parse(["extract", "--corners", *corners, "1.png"])
    assert (args.corners, args.inputs) == (((-1, 2), (9, 2), (9, 8), (1, 8)), ["1.png"])


@pytest.mark.parametrize("command", ["extract", "solve", "hint"])
def test_a_region_may_start_with_a_minus(command):
    _, args = parse([command, "--screen", "-1920,-5,800,600", "--format", "json"])
    assert (args.screen, args.format) == ((-1920, -5, 800, 600), "json")
