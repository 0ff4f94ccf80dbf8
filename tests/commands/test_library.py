"""``nonoscan library``, and the same from Python."""

import json
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import nonoscan
from nonoscan import Cause, InputError, Library, NonoscanWarning, NoPuzzleError, OutputError, Puzzle
from nonoscan.library.database import Database
from nonoscan.library.store import Store

TITLES = ["Ant & <bee>", "../Cat", "cat"]
PUZZLES = [
    Puzzle.from_grid(["###", row], title=title)
    for row, title in zip(("#..", ".#.", "##."), TITLES, strict=True)
]


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("NONOSCAN_LIBRARY", str(tmp_path / "data" / "kept.sqlite"))
    return Library()


@pytest.fixture(scope="module")
def reading(samples):
    return nonoscan.extract(samples / "screenshot.png")


@pytest.fixture
def reader(monkeypatch, reading):
    """Gives each image the next outcome, a status or a cause, with a puzzle of its own."""

    def stage(*outcomes):
        left = list(enumerate(outcomes))

        def read_image(*_, **__):
            number, outcome = left.pop(0)
            if isinstance(outcome, Cause):
                error = NoPuzzleError(f"no puzzle, {outcome.cause}")
                error.causes = (outcome,)
                raise error
            rows = reading.puzzle.rows[number:] + reading.puzzle.rows[:number]
            return [replace(reading, status=outcome, puzzle=replace(reading.puzzle, rows=rows))]

        monkeypatch.setattr("nonoscan.api.images.read_image", read_image)
        return left

    return stage


def photos(count):
    Path("in").mkdir()
    for number in range(count):
        Image.new("L", (40, 30), number).save(f"in/{number}.png")
    return "in"


def listed(run, *flags):
    lines = run("library", "list", "--format", "json", *flags).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_a_puzzle_is_added_once_whatever_its_format_or_colours_letters(run):
    Path("again.non").write_text(
        Path("colour.non").read_text().replace("color a", "color c").replace("1a", "1c")
    )
    run("convert", "flag.non", "two.non", "-o", "pack.nonpack")
    code, out, err = run(
        "library", "add", "flag.non", "colour.non", "pack.nonpack", "again.non", "-j1"
    )
    assert (code, err) == (0, "5 inputs: 3 added, 2 there already\n")
    lines = listed(run)
    assert [line["title"] for line in lines] == ["flag.non", "colour.non", "pack.nonpack, page 2"]
    assert lines[0].items() >= {"status": "sure", "width": 4, "height": 3}.items()
    assert out == run("library", "list").stdout
    assert run("library", "add", "flag.non") == (0, "", "1 file: 1 there already\n")


def test_a_real_picture_is_kept_with_its_puzzle_by_workers_too(cli, samples, library, reading):
    done = cli("library", "add", samples / "screenshot.png", "flag.non", "missing.non", "-j2")
    assert done.returncode == 2 and "2 added, 1 failed" in done.stderr
    item, _ = library.list()
    assert item.puzzle == reading.puzzle
    store = Store(Database(library.path))
    (file,) = store.load(item.id)[0]["source"]["files"]
    assert store.attachment(file).endswith((samples / "screenshot.png").read_bytes())


@pytest.mark.parametrize("command", [("extract",), ("solve",), ("library", "add")])
def test_an_unreadable_puzzle_in_a_folder_is_a_failure_and_a_stray_photo_is_not(
    run, reader, command
):
    reader("sure", Cause("unclear"), Cause("other-puzzle"))
    assert run(*command, photos(3), "-j1").returncode == 0
    reader("sure", Cause("unclear"), Cause("blurred"))
    code, _, err = run(*command, "in", "-j1")
    assert code == 4 and "2.png: no puzzle, blurred" in err and "1 failed, 1 skipped" in err


def test_python_adds_what_it_can_and_tells_the_rest(library, reader):
    reader("doubtful", Cause("unclear"), Cause("cut-off", "left"))
    folder = photos(3)
    Path(folder, "notes.txt").write_text("For Friday's lesson.")
    with pytest.warns(NonoscanWarning) as warned:
        added = library.add(folder, "missing.non", PUZZLES, PUZZLES[0])
    assert [item.title for item in added.new] == ["0.png", *TITLES]
    assert [item.status for item in added.new[:2]] == ["doubtful", "sure"]
    assert added.known == added.new[1:2]
    assert [error.exit_code for error in added.failed] == [4, 2]
    assert [str(each.message) for each in warned] == list(map(str, added.failed))
    assert library.list() == list(added.new)


@pytest.mark.parametrize("how", ["command", "python"])
def test_a_book_gives_every_page_and_an_animation_one(run, library, reader, how):
    frames = [Image.new("L", (40, 30), shade) for shade in (0, 99, 200)]
    for name in ("book.tiff", "film.gif"):
        frames[0].save(name, save_all=True, append_images=frames[1:])
    unread = reader("sure", Cause("unclear"), "sure", "sure")
    if how == "command":
        assert run("library", "add", "book.tiff", "film.gif", "-j1").returncode == 0
    else:
        assert library.add("book.tiff", "film.gif").failed == ()
    titles = [item.title for item in library.list()]
    assert (titles, unread) == (["book.tiff, page 1", "book.tiff, page 3", "film.gif"], [])


def test_a_saved_library_is_sent_to_the_page_that_restores_it(run):
    Path("saved.jsonl").write_text('{"format":"nonoscan-library"}\n{"entry":{}}\n')
    code, _, err = run("library", "add", "saved.jsonl")
    assert (code, err.count("\n")) == (2, 1) and "saved library; restore it" in err


def test_removing_is_undone_by_restoring(run, library):
    first, second, _ = (item.id for item in library.add(PUZZLES).new)
    assert run("library", "remove", first, second).returncode == 0
    assert [line["id"] for line in listed(run, "--deleted")] == [first, second]
    code, _, err = run("library", "restore", first, "nothing")
    assert code == 2 and "no item 'nothing'" in err and len(listed(run)) == 1
    assert run("library", "restore", first).returncode == 0
    assert [line["title"] for line in listed(run)] == [TITLES[0], TITLES[2]]


@pytest.mark.parametrize("how", ["command", "python"])
@pytest.mark.parametrize("name", ["all.xml", "all.nonpack", "all.json", "folder", "all.pdf"])
def test_an_export_has_every_puzzle(run, library, how, name):
    library.add(PUZZLES)
    if how == "command":
        assert run("library", "export", "-o", name, "-j1").returncode == 0
    else:
        library.export(name)
    if name == "all.pdf":
        pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(name)]
        assert [title in page for title, page in zip(TITLES, pages, strict=True)] == [True] * 3
    elif name == "folder":
        files = [Path(name, f"{stem}.non") for stem in ("Ant-bee", "Cat", "cat-2")]
        assert list(map(nonoscan.load, files)) == PUZZLES
    else:
        assert [nonoscan.load(name, page=page) for page in (1, 2, 3)] == PUZZLES


def test_doubtful_readings_are_exported_only_when_asked_for(run, library, reader):
    reader("doubtful", "sure", "doubtful")
    assert run("library", "add", photos(3), "-j1").returncode == 3
    code, _, err = run("library", "export", "-o", "all.xml")
    assert code == 0 and "left out 2 doubtful readings" in err and "--doubtful" in err
    assert Path("all.xml").read_text().count("<puzzle ") == 1
    assert (
        run("library", "export", "--doubtful", "-o", "all.xml", "-j1").stderr
        == "3 puzzles: 3 done\n"
    )
    assert Path("all.xml").read_text().count("<puzzle ") == 3
    with pytest.raises(InputError, match="nothing to export: left out 1 doubtful"):
        library.export("one.xml", library.list()[0].id)


def test_an_export_never_replaces_the_library(run, library):
    library.add(PUZZLES)
    before = library.path.read_bytes()
    for format in ("xml", "json"):
        assert run("library", "export", "-o", library.path, "--format", format).returncode == 2
    with pytest.raises(OutputError):
        library.export(library.path, format="xml")
    assert library.path.read_bytes() == before


def test_convert_writes_many_inputs_and_whole_packs_as_one_set(run):
    run("convert", "two.non", "colour.non", "-o", "pack.nonpack")
    assert run("convert", "flag.non", "pack.nonpack", "-o", "all.xml", "-j1").returncode == 0
    wanted = [nonoscan.load(name) for name in ("flag.non", "two.non", "colour.non")]
    assert [nonoscan.load("all.xml", page=page) for page in (1, 2, 3)] == wanted
    assert Path("all.xml").read_text().count("<puzzleset>") == 1
    assert run("convert", "flag.non", "all.xml", "-o", "all.xml").returncode == 2


def test_the_flag_names_another_library_wherever_it_stands(run, library):
    run("library", "--library", "add", "add", "flag.non")
    run("library", "add", "two.non", "--library", "add", "none.non", "-j1")
    assert len(listed(run, "--library", "add")) == 3
    assert listed(run) == [] and not library.path.exists(), "looking makes no file"


@pytest.mark.parametrize(
    "command", [("library", "list"), ("library", "add", "two.non"), ("serve",)]
)
def test_a_damaged_library_gets_one_line(run, library, command):
    library.add(PUZZLES)
    library.path.write_bytes(damaged := library.path.read_bytes()[:9000])
    code, out, err = run(*command)
    assert (code, out, err.count("\n")) == (2, "", 1) and f"{library.path} is damaged" in err
    assert library.path.read_bytes() == damaged
