"""``nonoscan generate``."""

import json
import re
from pathlib import Path

import pypdfium2

import nonoscan
from nonoscan.api.generating import generate


def test_the_seed_is_said_and_gives_the_same_pack_again(run):
    code, out, err = run("generate", "--size=8x6", "--count=3")
    seed = re.search(r"--seed (\d+) gives the same", err)[1]
    assert code == 0 and run("generate", "--size=8x6", "--count=3", "--seed", seed).stdout == out
    made = [nonoscan.load(out.encode(), page=page) for page in (1, 2, 3)]
    assert made == generate((8, 6), count=3, seed=int(seed))


def test_puzzles_go_to_a_folder_to_json_lines_or_to_a_booklet(run):
    command = "generate", "--size=10", "--count=2", "--seed=1", "--difficulty=medium"
    assert run(*command, "-o", "out", "--format=pattern").stderr == "2 puzzles: 2 made\n"
    assert sorted(path.stem for path in Path("out").iterdir()) == ["random-1", "random-2"]
    lines = map(json.loads, run(*command, "--format=json", "--no-goal").stdout.splitlines())
    assert [(each["difficulty"], each.get("goal")) for each in lines] == [("medium", None)] * 2
    run(*command, "-o", "b.pdf", "--per-page=auto", "--answers")
    with pypdfium2.PdfDocument("b.pdf") as document:
        puzzles, answers = (page.get_textpage().get_text_range() for page in document)
    assert puzzles.count("medium · 10×10") == 2 and answers.startswith("Answers")


def test_a_level_that_the_size_cannot_have_is_one_line(run):
    code, out, err = run("generate", "--size=3x3", "--difficulty=expert", "--count=9")
    assert (code, out, err.count("\n")) == (2, "", 1) and "too small to be expert" in err
