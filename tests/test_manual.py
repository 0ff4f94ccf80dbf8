"""The examples in the README and the docs.

A page's ``console`` and ``python`` blocks run in order, in one folder that holds a copy of
``samples/``. Output that is shown below a command must match what a terminal would show, and
``...`` in it stands for any text. A command must succeed, unless ``echo $?`` follows it.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.promises import surface

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("samples/*.md")]
BLOCK = re.compile(r"^( *)```(console|python)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
OTHER_SPELLINGS = {"-h", "-j", "--colour", "--output"}


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8").lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def blocks_of(page):
    return [
        (kind, re.sub(f"(?m)^{indent}", "", text))
        for indent, kind, text in BLOCK.findall(page.read_text(encoding="utf-8"))
    ]


def commands_of(block):
    """Each command, with the output shown below it."""
    for example in re.split(r"(?m)^\$ ", block.replace("\\\n", ""))[1:]:
        command, _, shown = example.partition("\n")
        yield command, shown


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())


def matches(shown, output):
    pattern = ".*".join(map(re.escape, re.split(r"(?<!\S)\.\.\.(?![^\s,}])\n?", tidy(shown))))
    return re.fullmatch(pattern, tidy(output), re.DOTALL)


def run_console(block, bash):
    python = shlex.quote(sys.executable)
    prelude = f"""
        set -o pipefail
        python() {{ {python} "$@"; }}
        nonoscan() {{ python -m nonoscan "$@"; }}
        extract() {{ nonoscan extract "$@"; }}
    """
    code = 0
    for command, shown in commands_of(block):
        if command == "echo $?":
            assert str(code) == shown.strip()
            code = 0
            continue
        assert code == 0, f"the command before {command!r} failed"
        done = subprocess.run(
            [bash, "-c", prelude + command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1", "NO_COLOR": "1"},
            timeout=120,
        )
        code = done.returncode
        assert not shown.strip() or matches(shown, done.stdout), f"{command}\n{done.stdout}"
    assert code == 0, f"the last command failed:\n{block}"


def run_python(block, names, page):
    if not block.startswith(">>>"):
        exec(compile(block, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(block, names, page.name, page.name, 0)
    assert (
        not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    )
    names.update(test.globs)


@pytest.mark.parametrize("page", [*filter(blocks_of, PAGES)], ids=lambda page: page.name)
def test_examples(page, samples, program, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in blocks_of(page):
        if kind == "console":
            run_console(block, program("bash"))
        else:
            run_python(block, names, page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_every_flag_and_public_name_is_in_the_manual():
    words = set(re.findall(r"[\w-]+", " ".join(page.read_text(encoding="utf-8") for page in PAGES)))
    flags = {flag.split()[-1] for flag in surface.flags()} - OTHER_SPELLINGS
    names = {name.split(".")[-1] for name in surface.public_names()}
    assert (flags | names) - words == set()


def test_shown_output_is_compared():
    assert matches("##.\n...\n.#\n", "##.\n###\n#..\n.#\n") and matches("a ... c", "a b c")
    assert not matches("#...#", "#####") and not matches("a\n", "a\nb\n")
