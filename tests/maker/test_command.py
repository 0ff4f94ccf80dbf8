import json
import re

import pypdfium2
import pytest
from PIL import Image

import nonoscan
from tests.maker.test_parts import GRIDS, SQUARES, sheet, svg

AMBIGUOUS = "#..##\n.#.##\n.....\n#####\n"


def test_the_default_is_a_non_file_with_its_goal(cli, samples):
    done = cli("make", samples / "sprite.png", "--title", "Toadstool", "--author", "Ёж")
    puzzle = nonoscan.load(done.stdout.encode())
    assert (puzzle.title, puzzle.author, puzzle.colors) == ("Toadstool", "Ёж", {})
    assert nonoscan.solve(puzzle).solutions == (puzzle.goal,)
    assert "18x16, one solution" in done.stderr


def test_json_and_stderr_list_the_edits_from_one(cli):
    done = cli("make", "-", "--format", "json", stdin=AMBIGUOUS)
    result = json.loads(done.stdout)
    ((row, column),) = [(edit["row"], edit["column"]) for edit in result["edits"]]
    assert result["grid"][row - 1][column - 1] != AMBIGUOUS.split()[row - 1][column - 1]
    assert f"1 cell edited (row,column): ({row},{column})" in done.stderr
    assert (result["width"], result["height"], result["difficulty"]) == (5, 4, "easy")


def test_givens_are_saved_and_honoured_and_the_goal_can_be_left_out(cli, tmp_path):
    cli("make", "-", "--unique", "givens", "--no-goal", "-o", "p.non", stdin=AMBIGUOUS)
    puzzle = nonoscan.load(tmp_path / "p.non")
    assert puzzle.goal is None
    assert nonoscan.solve(puzzle).solutions == (tuple(AMBIGUOUS.split()),)


def test_off_reports_the_doubt_and_succeeds(cli):
    done = cli("make", "-", "--unique", "off", "--format", "art", stdin=AMBIGUOUS)
    assert (done.returncode, done.stdout) == (0, AMBIGUOUS)
    assert "4 cells in doubt (row,column): (1,1) (1,2) (2,1) (2,2)" in done.stderr


def test_the_result_does_not_depend_on_the_process(cli):
    text = "ab  ba a\n ba  ab \nb  a b a\n a b a b\n"
    first, second = (cli("make", "-", stdin=text, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert "edited" in first.stderr
    assert first.stdout == second.stdout


def test_a_sheet_and_a_preview(cli, samples, tmp_path):
    cli("make", samples / "sprite.png", "--colors", 4, "-o", "sheet.pdf", "--preview", "p.png")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    with Image.open(tmp_path / "p.png") as preview:
        assert preview.width > 2.5 * preview.height


@pytest.mark.parametrize(
    "text", ["☒☐☒\n☒☒☐\n", "1 0 1\n1 1 0\n", "P1 3 2 101110", "(0,1);(2,1)\n(0,2)\n", "o o\noo\n"]
)
def test_text_pictures_are_inputs(text):
    assert nonoscan.make(text.encode()).original == ("#.#", "##.")


def test_characters_keep_their_colours_unless_told_otherwise():
    text = b"1122 \n 337 \n"
    assert len(nonoscan.make(text).puzzle.colors) == 4
    assert len(nonoscan.make(text, colors=2).puzzle.colors) == 2
    assert nonoscan.make(text, colors=1).original == ("####", ".###")
    assert nonoscan.make(text, size=(8, 2)).original == ("aaaabbbb", "..ccccdd")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--threshold", "dark"], "otsu, sauvola"),
        (["--threshold", "0"], "every cell came out blank"),
        (["--preview", "p.txt"], ".png"),
        (["--preview", "in.png"], "is an input"),
        (["--preview", "p.png", "-o", "p.png"], "same file"),
        (["--no-goal", "--format", "art"], "leave out --no-goal"),
    ],
)
def test_bad_usage_is_one_line_and_writes_nothing(cli, samples, tmp_path, flags, message):
    sprite = (samples / "sprite.png").read_bytes()
    (tmp_path / "in.png").write_bytes(sprite)
    done = cli("make", "in.png", *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [sprite]


def test_a_folder_of_pictures_makes_a_booklet_that_gives_nothing_away(cli, samples, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/toadstool.png").write_bytes((samples / "sprite.png").read_bytes())
    (tmp_path / "in/broken.png").write_bytes((samples / "sprite.png").read_bytes()[:60])
    (tmp_path / "in/twins.txt").write_text(AMBIGUOUS)
    (tmp_path / "in/ring.svg").write_bytes(svg(SQUARES))
    done = cli("make", "in", "-o", "b.pdf", "--per-page=auto", "--answers", "--title=Class 4")
    assert done.returncode == 2 and "broken.png: the PNG file is damaged" in done.stderr
    assert done.stderr.splitlines()[-1] == "4 files: 1 failed, 3 made"
    with pypdfium2.PdfDocument(tmp_path / "b.pdf") as document:
        puzzles, answers = (page.get_textpage().get_text_range() for page in document)
    assert re.findall(r"Puzzle (\d)\s+\w+ · (\S+)", puzzles) == [
        ("1", "6×5"),
        ("2", "18×16"),
        ("3", "5×4"),
    ]
    assert answers.startswith("Answers")
    assert not re.search("toadstool|twins|ring", puzzles + answers, re.IGNORECASE)


def test_a_sheet_gives_a_file_and_a_preview_for_each_sprite(cli, tmp_path):
    page, (width, height) = sheet()
    Image.fromarray(page).save(tmp_path / "s.png")
    flags = f"--tiles={width}x{height}", "--unique=off", "-o", "out/", "--preview", "p.png"
    assert cli("make", "s.png", *flags).returncode == 0
    names = ["s.non", "s-2.non", "s-3.non", "s-4.non"]
    assert [nonoscan.load(tmp_path / "out" / name).goal for name in names] == GRIDS
    assert sorted(path.stem for path in tmp_path.glob("p*.png")) == ["p-1", "p-2", "p-3", "p-4"]


def test_each_picture_of_a_pack_is_made(cli, tmp_path):
    for number, grid in enumerate(GRIDS[:2]):
        nonoscan.save(nonoscan.Puzzle.from_grid(grid), tmp_path / f"{number}.non")
    cli("convert", "0.non", "1.non", "-o", "all.nonpack", "-j1")
    cli("make", "all.nonpack", "--unique=off", "-o", "out/", "-j1")
    assert [nonoscan.load(path).goal for path in sorted(tmp_path.glob("out/*"))] == GRIDS[:2]


def test_extract_loads_no_library_that_only_making_needs(cli, samples):
    done = cli("extract", samples / "screenshot.png", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "cv2" in loaded
    assert not loaded & {"skimage", "scipy", "typst", "resvg_py", "natsort"}
