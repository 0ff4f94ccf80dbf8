"""The commands on the sample images, from end to end."""

import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import nonoscan
from nonoscan.puzzle import Cell, Line, Puzzle, Run
from nonoscan.render.colors import BLUE
from nonoscan.vision.reader.records import Doubt, Repair
from tests.images.drawn import BOAT, drawn_reading


@pytest.fixture(scope="module")
def reading(samples):
    return nonoscan.extract(samples / "screenshot.png")


@pytest.fixture
def screenshot(samples):
    return shutil.copy(samples / "screenshot.png", "screenshot.png")


@pytest.fixture
def seen(monkeypatch):
    """An image in which the vision finds just these readings."""

    def seen(*readings):
        monkeypatch.setattr(
            "nonoscan.vision.reader.pipeline.read_puzzles", lambda *_, **__: [*readings]
        )
        Image.new("RGB", (8, 8)).save("seen.png")
        return "seen.png"

    return seen


def test_extract_and_solve_agree_with_the_api(cli, screenshot, reading):
    clues = cli("extract", "-", stdin=Path(screenshot).read_bytes())
    assert (clues.returncode, clues.stderr) == (0, "")
    assert nonoscan.load(clues.stdout.encode()) == reading.puzzle
    assert reading.puzzle.is_solution(cli("solve", screenshot).stdout.split())


def test_the_api_takes_bytes_and_arrays(screenshot, reading):
    with Image.open(screenshot) as image:
        pixels = np.asarray(image.convert("RGB"))
    assert nonoscan.extract(Path(screenshot).read_bytes()) == nonoscan.extract(pixels) == reading
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_the_content_decides_and_not_the_name(run, screenshot):
    Path(screenshot).rename("image.non")
    Path("flag.non").rename("text.png")
    assert run("solve", "image.non").returncode == run("solve", "text.png").returncode == 0


def test_the_solution_is_drawn_on_the_screenshot(run, screenshot, reading):
    assert run("solve", screenshot, "-o", "solved.png") == (0, "", "")
    rows, columns = np.mgrid[:15, :15] + 0.5
    x, y = np.moveaxis(reading._evidence.field.at(rows, columns).astype(int), -1, 0)
    with Image.open("solved.png") as image:
        blue = np.abs(np.asarray(image)[y, x].astype(int) - BLUE).max(axis=2) < 30
    assert reading.puzzle.is_solution(["".join(".#"[int(cell)] for cell in row) for row in blue])


def test_size_and_corners(run, screenshot, reading):
    corners = [
        f"{x:.0f},{y:.0f}" for x, y in reading._evidence.field.at([0, 0, 15, 15], [0, 15, 15, 0])
    ]
    out = run("extract", screenshot, "--size", "15x15", "--corners", *corners).stdout
    assert nonoscan.load(out.encode()) == reading.puzzle
    for wrong, words in ((corners[::-1], "clockwise"), (["99999,0", *corners[1:]], "outside")):
        code, _, err = run("extract", screenshot, "--corners", *wrong)
        assert code == 2 and words in err


def test_a_colour_puzzle_and_a_photo_in_parallel(cli, samples):
    names = ["colour.png", "photo.jpg"]
    done = cli("extract", *(samples / name for name in names), "-o", "out/", "-j2", "--debug", "d")
    assert done.returncode == 0
    assert nonoscan.load("out/colour.non").colors and not nonoscan.load("out/photo.non").colors
    assert Path("d/colour/01-input.png").exists() and Path("d/photo/01-input.png").exists()


def test_marks_are_in_the_json_and_solve_ignores_them(run, samples):
    keys = json.loads(run("solve", samples / "in-play.png", "--format", "json").stdout)
    assert {"#", "x", "."} == set("".join(keys["marks"]))
    assert keys["givens"] is None and keys["verdict"] == "unique"


@pytest.mark.parametrize("command", ["extract", "solve", "convert"])
def test_a_misprint_is_doubtful_and_its_clues_are_written(run, samples, command):
    code, out, err = run(command, samples / "misprint.png")
    assert code == 3 and "doubtful" in err and err.startswith(("row ", "column "))
    assert nonoscan.solve(out.encode()).verdict == "none"


def test_the_api_warns_of_a_doubt_that_its_result_cannot_hold(samples):
    with pytest.warns(nonoscan.NonoscanWarning, match="doubtful in"):
        nonoscan.solve(samples / "misprint.png")


def graph_paper():
    page = Image.new("RGB", (600, 800), "white")
    for place in range(0, 800, 25):
        ImageDraw.Draw(page).line((place, 0, place, 800), "steelblue")
        ImageDraw.Draw(page).line((0, place, 600, place), "steelblue")
    return page


@pytest.mark.parametrize(
    "draw",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 2)),
        lambda: Image.new("RGBA", (300, 200)),
        lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 500, 3), np.uint8)),
        graph_paper,
    ],
    ids=["one pixel", "sliver", "transparent", "noise", "graph paper"],
)
def test_an_image_with_no_puzzle(run, draw):
    draw().save("image.png")
    code, out, err = run("solve", "image.png", "-o", "solved.png")
    assert (code, out, err.count("\n")) == (4, "", 1) and not Path("solved.png").exists()


def test_a_pdf_says_that_it_has_more_pages(run, screenshot, reading):
    with Image.open(screenshot) as image:
        Image.new("RGB", (80, 80)).save(
            "book.pdf", save_all=True, append_images=[image.convert("RGB")], resolution=300
        )
    code, _, err = run("extract", "book.pdf")
    assert code == 4 and "page 1 of 2" in err
    assert nonoscan.load(run("extract", "book.pdf", "--page", 2).stdout.encode()) == reading.puzzle


def test_repairs_doubts_and_notes_in_words_and_in_json(run, seen):
    image = seen(
        drawn_reading(
            status="doubtful",
            repairs=(Repair(Line("row", 6), (Run(1), Run(7)), (Run(1), Run(1))),),
            doubts=(Doubt(Line("column", 0), "it is covered"),),
            unsure_marks=(Cell(0, 4),),
            causes=(nonoscan.Cause("too-small"),),
        )
    )
    code, out, err = run("extract", image, "--format", "json")
    remedy = "the digits are too small to read: zoom in, or use the screenshot at its full size"
    said = ["row 7: read 1 7, corrected to 1 1", "column 1: it is covered", remedy]
    assert code == 3 and err.splitlines()[:3] == said
    keys = json.loads(out)
    assert keys["repairs"] == [{"line": "row", "number": 7, "read": [1, 7], "now": [1, 1]}]
    assert keys["doubts"] == [{"line": "column", "number": 1, "reason": "it is covered"}]
    assert keys["unsure_marks"] == [{"row": 1, "column": 5}]
    assert (keys["causes"], keys["notes"]) == ([{"cause": "too-small"}], [remedy])
    assert (keys["file"], keys["status"], keys["width"], keys["height"]) == (
        image,
        "doubtful",
        12,
        7,
    )


def test_givens_are_suggested_only_where_they_settle_the_puzzle(run, seen):
    marked = drawn_reading(Puzzle.from_grid(["#..", ".#."]), marks=(".#.", "..."))
    assert "--givens" in run("solve", seen(marked)).stderr
    assert run("solve", seen(marked), "--givens") == (0, ".#.\n#..\n", "")
    assert 'givens ".#...."' in run("extract", seen(marked), "--givens").stdout
    for useless in ({"marks": ("..x", "...")}, {"unsure_marks": (Cell(0, 1),)}):
        assert "--givens" not in run("solve", seen(replace(marked, **useless))).stderr


@pytest.mark.parametrize("command", ["extract", "solve"])
def test_givens_that_contradict_the_clues_are_a_doubt(run, seen, command):
    wrong = drawn_reading(marks=("#" * 12, *["." * 12] * 6))
    assert run(command, seen(wrong)).returncode == 0
    code, _, err = run(command, seen(wrong), "--givens")
    assert code == 3 and "marks contradict" in err


def test_all_gives_each_puzzle(run, seen):
    image = seen(drawn_reading(), drawn_reading(Puzzle.from_grid(BOAT[:3])))
    pack = run("extract", image, "--all").stdout.encode()
    assert [nonoscan.load(pack, page=page).height for page in (1, 2)] == [7, 3]
    lines = run("extract", image, "--all", "--format", "json").stdout.splitlines()
    assert [json.loads(line)["puzzle"] for line in lines] == [1, 2]
    assert "page-2.xml" in run("extract", image, "--all", "-o", "page.xml").stderr
    assert [nonoscan.load(name).height for name in ("page.xml", "page-2.xml")] == [7, 3]


def test_extract_stops_at_its_time_limit(run, samples):
    Image.open(samples / "screenshot.png").rotate(180).save("turned.png")
    done = run("extract", "turned.png", "--timeout", "0.001", "--format", "json")
    assert done.returncode in (3, 4)
    assert json.loads(done.stdout)["causes"][0] == {"cause": "time"}
